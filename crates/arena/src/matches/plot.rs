//! `score.svg`: each score and its 95% interval, as the games add up.

use std::error::Error;
use std::io;

use plotters::prelude::*;

use crate::chart::{COLOURS, FONT};
use crate::{Standings, Tally};

/// With this many points on a curve, every other one is dropped.
const MAX_POINTS: usize = 256;
const CHART_SIZE: (u32, u32) = (800, 420);
const MARGIN: i32 = 20;
const AXIS_ROOM: i32 = 50;
const LEGEND_LINE: i32 = 22;
const BAND_OPACITY: f64 = 0.15;

/// The history of a match, at a bounded number of points.
#[derive(Default)]
pub(super) struct Plot {
    /// The games played, and each curve's tally then.
    history: Vec<(u64, Vec<Tally>)>,
    /// How often the points have been thinned out.
    halvings: u32,
}

/// Two players need one curve. More have one each, against all the others.
fn tallies(standings: &Standings) -> Vec<Tally> {
    let curves = if standings.players.len() == 2 { 1 } else { standings.players.len() };
    standings.players[..curves].iter().map(|player| player.tally.clone()).collect()
}

impl Plot {
    pub fn observe(&mut self, standings: &Standings) {
        let is_kept = |played: u64, halvings: u32| played.is_multiple_of(2 << halvings);
        if is_kept(standings.played, self.halvings) {
            self.history.push((standings.played, tallies(standings)));
        }
        if self.history.len() == MAX_POINTS {
            self.halvings += 1;
            self.history.retain(|&(played, _)| is_kept(played, self.halvings));
        }
    }

    pub fn draw(&self, standings: &Standings) -> io::Result<String> {
        let mut svg = String::new();
        self.draw_into(&mut svg, standings).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(svg)
    }

    fn draw_into(&self, svg: &mut String, standings: &Standings) -> Result<(), Box<dyn Error>> {
        let now = (standings.played, tallies(standings));
        let (width, height) = CHART_SIZE;
        let legend_height = (now.1.len() as i32 * LEGEND_LINE + MARGIN) as u32;
        let page =
            SVGBackend::with_string(svg, (width, height + legend_height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, legend) = page.split_vertically(height);
        let games = standings.played.max(2);
        let mut chart = ChartBuilder::on(&above)
            .margin(MARGIN)
            .set_left_and_bottom_label_area_size(AXIS_ROOM)
            .build_cartesian_2d(0..games, 0.0..100.0)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .label_style(FONT)
            .y_label_formatter(&|percent| format!("{percent:.0}"))
            .x_desc("Games played")
            .y_desc("Score in %, with its 95% interval")
            .draw()?;
        for (curve, colour) in COLOURS.iter().cycle().take(now.1.len()).enumerate() {
            let points = |value: fn(&Tally) -> f64| {
                let history = self.history.iter().chain([&now]);
                history.map(move |(played, tallies)| (*played, 100.0 * value(&tallies[curve])))
            };
            let (lows, highs) =
                (points(|t| t.score_interval().0), points(|t| t.score_interval().1));
            let band: Vec<_> = lows.chain(highs.rev()).collect();
            let line: Vec<_> = points(Tally::score).collect();
            chart.plotting_area().draw(&Polygon::new(band, colour.mix(BAND_OPACITY)))?;
            chart.plotting_area().draw(&PathElement::new(line, colour.stroke_width(2)))?;
            let place = (MARGIN, curve as i32 * LEGEND_LINE);
            legend.draw_text(&caption(standings, curve), &FONT.into_font().color(colour), place)?;
        }
        Ok(page.present()?)
    }
}

fn caption(standings: &Standings, curve: usize) -> String {
    let player = &standings.players[curve];
    let opponent = if let [_, other] = &standings.players[..] { &other.name } else { "the rest" };
    format!("Elo {}: {} against {opponent}", player.tally.elo(), player.name)
}
