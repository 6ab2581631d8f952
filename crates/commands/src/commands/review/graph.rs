//! Plots a game's scores.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyply_game_core::Side;
use plotters::prelude::*;

use super::analysis::{MARKS, ReviewedMove};
use super::operation::Review;

const SIZE: (u32, u32) = (900, 420);
const MARGIN: i32 = 20;
const AXIS_LABEL_SIZE: i32 = 55;
const FONT: (&str, u32) = ("sans-serif", 17);
const DOT_RADIUS: i32 = 5;
/// The offset of a mark's sign from its dot.
const SIGN_OFFSET: (i32, i32) = (7, -16);
const EVEN_PERCENT: f64 = 50.0;
const CURVE: RGBColor = RGBColor(0, 114, 178);
const AREA_OPACITY: f64 = 0.15;
/// One for each of `MARKS`.
const MARK_COLOURS: [RGBColor; 3] =
    [RGBColor(0, 158, 115), RGBColor(230, 159, 0), RGBColor(213, 60, 0)];
const Y_LABEL: &str = "expected score in %";
/// A PNG chunk that names the program, with its length and its checksum.
const PNG_SIGNATURE: &[u8] = b"\0\0\0\x16tEXtSoftware\0anyply review\xd9\xd7\x57\x34";
/// A graph has its label or its signature within this many bytes.
const SIGNED_WITHIN: u64 = 1 << 16;

/// The formats that a graph can have, by their extensions.
pub const FORMATS: &[&str] = if cfg!(feature = "png") { &["svg", "png"] } else { &["svg"] };

impl Review {
    /// A plot of the first side's expected score.
    pub fn svg(&self) -> io::Result<String> {
        let mut svg = String::new();
        draw(&mut svg, self).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(svg)
    }
}

/// The contents of the file at `path`: PNG if its name says so, and otherwise SVG.
pub fn file(path: &Path, review: &Review) -> io::Result<Vec<u8>> {
    let svg = review.svg()?;
    match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        #[cfg(feature = "png")]
        true => {
            const HEADER_BYTES: usize = 33;
            let png = anyply_picture::svg_to_png(&svg).ok_or(io::ErrorKind::InvalidData)?;
            Ok([&png[..HEADER_BYTES], PNG_SIGNATURE, &png[HEADER_BYTES..]].concat())
        }
        _ => Ok(svg.into_bytes()),
    }
}

/// Whether a review drew the file at `path`.
pub fn is_graph(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(SIGNED_WITHIN).read_to_end(&mut start));
    let has = |mark: &[u8]| start.windows(mark.len()).any(|part| part == mark);
    has(PNG_SIGNATURE) || has(format!("{Y_LABEL}\n</text>").as_bytes())
}

fn draw(svg: &mut String, Review { game, moves: reviews }: &Review) -> Result<(), Box<dyn Error>> {
    // Where moves are numbered in pairs, the second is plotted halfway to the next number.
    let x_of = |index: usize| match game.first_half_move {
        Some(first) => (first + index) as f64 / 2.0,
        None => (index + 1) as f64,
    };
    let point = |(index, review): (usize, &ReviewedMove)| {
        (x_of(index), EVEN_PERCENT * (1.0 + review.for_first(review.score).utility()))
    };
    let points: Vec<(f64, f64)> = reviews.iter().enumerate().map(point).collect();

    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(game.title(), FONT)
        .margin(MARGIN)
        .set_left_and_bottom_label_area_size(AXIS_LABEL_SIZE)
        .build_cartesian_2d(x_of(0)..x_of(points.len() + 1), 0.0..100.0)?;
    let whole =
        |number: &f64| if number.fract() == 0.0 { format!("{number}") } else { String::new() };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(AREA_OPACITY))
        .label_style(FONT)
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .x_desc("Move")
        .y_desc(format!("{}'s {Y_LABEL}", game.state.seat_name(Side::First)))
        .draw()?;
    let ends = [points.last(), points.first()].into_iter().flatten();
    let area = Vec::from_iter(points.iter().copied().chain(ends.map(|it| (it.0, EVEN_PERCENT))));
    chart.draw_series([Polygon::new(area, CURVE.mix(AREA_OPACITY))])?;
    chart.draw_series([PathElement::new(points.clone(), CURVE.stroke_width(2))])?;
    for (mark, colour) in MARKS.iter().zip(MARK_COLOURS) {
        let has_mark =
            |review: &ReviewedMove| review.mistake.as_ref().is_some_and(|f| f.mark == mark);
        let marked = points.iter().zip(reviews).filter(|(_, review)| has_mark(review));
        chart.draw_series(marked.map(|(&point, _)| {
            // Near the top, a sign above its dot would run into the title.
            let offset = if point.1 > 95.0 { (SIGN_OFFSET.0, DOT_RADIUS) } else { SIGN_OFFSET };
            EmptyElement::at(point)
                + Circle::new((0, 0), DOT_RADIUS, colour.filled())
                + Text::new(mark.sign, offset, FONT.into_font().color(&colour))
        }))?;
    }
    Ok(page.present()?)
}
