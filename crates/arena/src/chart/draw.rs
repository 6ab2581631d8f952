//! Lays a chart out, with plotters.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{Chart, Panel, printable};

pub const FONT: (&str, u32) = ("sans-serif", 17);
/// Colours that the colour-blind can tell apart (Okabe and Ito).
pub const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
/// The size of a panel among up to two in a row, and among more.
const LARGE_PANEL: (u32, u32) = (600, 420);
const SMALL_PANEL: (u32, u32) = (380, 270);
const SMALL_PANELS_IN_A_ROW: usize = 4;
const MARGIN: u32 = 16;
const AXIS_ROOM: (u32, u32) = (84, 46);
const TEXT_LINE: u32 = 24;
const LEGEND_SAMPLE: i32 = 30;
/// The points of a curve are marked if it has no more than this.
const MOST_MARKED: usize = 40;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

pub fn svg(chart: &Chart) -> Result<String, Box<dyn Error>> {
    let (count, mut svg) = (chart.panels.len().max(1), String::new());
    let (columns, (width, height)) = match count > 2 * SMALL_PANELS_IN_A_ROW {
        true => (SMALL_PANELS_IN_A_ROW, SMALL_PANEL),
        false => (count.min(2), LARGE_PANEL),
    };
    let rows = count.div_ceil(columns);
    let legend = if chart.legend.len() > 1 { &chart.legend[..] } else { &[] };
    let title_height = if chart.title.is_empty() { 0 } else { TEXT_LINE + MARGIN };
    let size = (
        columns as u32 * width,
        title_height + rows as u32 * height + legend.len() as u32 * TEXT_LINE + MARGIN,
    );
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, rest) = page.split_vertically(title_height);
        let (grid, bottom) = rest.split_vertically(rows as u32 * height);
        top.draw_text(&printable(&chart.title), &FONT.into(), (MARGIN as i32, MARGIN as i32))?;
        for (panel, area) in chart.panels.iter().zip(grid.split_evenly((rows, columns))) {
            draw_panel(panel, &area)?;
        }
        for (index, name) in legend.iter().enumerate() {
            let (x, y) = (AXIS_ROOM.0 as i32, index as i32 * TEXT_LINE as i32);
            let middle = y + FONT.1 as i32 / 3;
            bottom.draw(&PathElement::new(
                [(x, middle), (x + LEGEND_SAMPLE, middle)],
                style(index),
            ))?;
            bottom.draw(&Circle::new((x + LEGEND_SAMPLE / 2, middle), 4, marker(index)))?;
            bottom.draw_text(
                &printable(name),
                &FONT.into(),
                (x + LEGEND_SAMPLE + MARGIN as i32, y),
            )?;
        }
        page.present()?;
    }
    Ok(svg)
}

fn draw_panel(panel: &Panel, area: &Area<'_>) -> Drawn {
    let height = |value: f64| if panel.is_logarithmic { value.log10() } else { value };
    let place = |curve: &Vec<(u64, f64)>| -> Vec<(u64, f64)> {
        curve.iter().map(|&(x, y)| (x, height(y))).filter(|(_, y)| y.is_finite()).collect()
    };
    let curves: Vec<_> = panel.curves.iter().map(place).collect();
    let (xs, ys) = (curves.iter().flatten().map(|it| it.0), curves.iter().flatten().map(|it| it.1));
    let left = xs.clone().min().unwrap_or(0);
    let right = xs.fold(left + 1, u64::max);
    let (low, high) =
        (ys.clone().reduce(f64::min).unwrap_or(0.0), ys.reduce(f64::max).unwrap_or(1.0));
    let padding = ((high - low) / 20.0).max(high.abs() / 100.0).max(f64::EPSILON);
    let (low, high, labels) = match panel.is_logarithmic {
        true => (low.floor(), high.floor() + 1.0, (high.floor() - low.floor()) as usize + 2),
        false => (low - padding, high + padding, 6),
    };
    let mut chart = ChartBuilder::on(area)
        .margin(MARGIN)
        .y_label_area_size(AXIS_ROOM.0)
        .x_label_area_size(AXIS_ROOM.1)
        .build_cartesian_2d(left..right, low..high)?;
    let label = |&y: &f64| short(if panel.is_logarithmic { 10f64.powf(y) } else { y });
    chart
        .configure_mesh()
        .max_light_lines(1)
        .label_style(FONT)
        .x_labels(area.dim_in_pixel().0 as usize / 50)
        .y_labels(labels)
        .x_label_formatter(&|&x| short(x as f64))
        .y_label_formatter(&label)
        .x_desc(printable(&panel.x_label))
        .y_desc(printable(&panel.y_label))
        .draw()?;
    for (index, points) in curves.into_iter().enumerate() {
        for &point in points.iter().filter(|_| points.len() <= MOST_MARKED) {
            chart.plotting_area().draw(&Circle::new(point, 4, marker(index)))?;
        }
        chart.plotting_area().draw(&PathElement::new(points, style(index)))?;
    }
    Ok(())
}

fn style(curve: usize) -> ShapeStyle {
    COLOURS[curve % COLOURS.len()].stroke_width(2)
}

/// Hollow, once the colours have come round again.
fn marker(curve: usize) -> ShapeStyle {
    if (curve / COLOURS.len()).is_multiple_of(2) { style(curve).filled() } else { style(curve) }
}

/// A number in few characters, such as `20k`.
fn short(number: f64) -> String {
    // A tick at zero may be off by a rounding error.
    let number = if number.abs() < 1e-15 { 0.0 } else { number };
    if number != 0.0 && number.abs() < 0.9e-5 {
        return format!("{number:.0e}");
    }
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (unit, letter) =
        units.into_iter().find(|&(unit, _)| number.abs() >= unit * 0.9999).unwrap_or((1.0, ""));
    let digits = format!("{:.5}", number / unit);
    format!("{}{letter}", digits.trim_end_matches('0').trim_end_matches('.'))
}
