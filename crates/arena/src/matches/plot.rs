//! `score.svg`: each score or mean payoff, and its 95% interval, as the games add up.

use std::error::Error;
use std::io;

use plotters::prelude::*;

use crate::chart::{COLOURS, FONT};
use crate::{Estimate, Standings};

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
    /// The games played, and each curve's value then.
    history: Vec<(u64, Vec<Estimate>)>,
    /// How often the points have been thinned out.
    halvings: u32,
}

/// Each player's payoff, or else its score in percent. Two players' scores need only one curve.
fn values(standings: &Standings) -> Vec<Estimate> {
    let players = standings.players.len();
    if standings.is_for_payoffs {
        return (0..players).map(|player| standings.payoffs.of_player(player)).collect();
    }
    let score = |player: usize| {
        let tally = &standings.players[player].tally;
        let (low, high) = tally.score_interval();
        Estimate { mean: 100.0 * tally.score(), low: 100.0 * low, high: 100.0 * high }
    };
    (0..if players == 2 { 1 } else { players }).map(score).collect()
}

/// Room for the payoffs of these points, but not for the wide intervals of the first games.
fn payoff_range<'a>(
    points: impl Iterator<Item = &'a (u64, Vec<Estimate>)>,
    played: u64,
) -> (f64, f64) {
    let values = points.filter(|(games, _)| *games >= played / 4).flat_map(|(_, values)| values);
    let ends = values.flat_map(|it| [it.mean, it.low, it.high]).filter(|end| end.is_finite());
    let (low, high) =
        ends.fold((f64::MAX, f64::MIN), |(low, high), end| (low.min(end), high.max(end)));
    let padding = if high > low { (high - low) / 10.0 } else { 1.0 + high.abs() / 10.0 };
    (low - padding, high + padding)
}

impl Plot {
    pub fn observe(&mut self, standings: &Standings) {
        let is_kept = |played: u64, halvings: u32| played.is_multiple_of(2 << halvings);
        if is_kept(standings.played, self.halvings) {
            self.history.push((standings.played, values(standings)));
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
        let now = (standings.played, values(standings));
        let (width, height) = CHART_SIZE;
        let legend_height = (now.1.len() as i32 * LEGEND_LINE + MARGIN) as u32;
        let page =
            SVGBackend::with_string(svg, (width, height + legend_height)).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, legend) = page.split_vertically(height);
        let games = standings.played.max(2);
        let history = || self.history.iter().chain([&now]);
        let ((bottom, top), quantity) = match standings.is_for_payoffs {
            true => (payoff_range(history(), standings.played), "Mean payoff"),
            false => ((0.0, 100.0), "Score in %"),
        };
        let digits = (1.0 - (top - bottom).log10()).clamp(0.0, 6.0).ceil() as usize;
        let mut chart = ChartBuilder::on(&above)
            .margin(MARGIN)
            .set_left_and_bottom_label_area_size(AXIS_ROOM)
            .y_label_area_size(AXIS_ROOM + if standings.is_for_payoffs { 30 } else { 0 })
            .build_cartesian_2d(0..games, bottom..top)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .label_style(FONT)
            .y_label_formatter(&|value| format!("{value:.digits$}"))
            .x_desc("Games played")
            .y_desc(format!("{quantity}, with its 95% interval"))
            .draw()?;
        for (curve, colour) in COLOURS.iter().cycle().take(now.1.len()).enumerate() {
            let points = |end: fn(&Estimate) -> f64| {
                history().map(move |(played, all)| (*played, end(&all[curve]).clamp(bottom, top)))
            };
            let band: Vec<_> = points(|it| it.low).chain(points(|it| it.high).rev()).collect();
            let line: Vec<_> = points(|it| it.mean).collect();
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
    if standings.is_for_payoffs {
        return format!("Payoff {}: {}", standings.payoffs.of_player(curve), player.name);
    }
    let opponent = if let [_, other] = &standings.players[..] { &other.name } else { "the rest" };
    format!("Elo {}: {} against {opponent}", player.tally.elo(), player.name)
}
