use std::error::Error;
use std::io;

use plotters::prelude::*;

use crate::Epoch;

const SIZE: (u32, u32) = (720, 420);
const MARGIN: i32 = 20;
const AXIS_ROOM: i32 = 70;
const FONT: (&str, i32) = ("sans-serif", 16);
/// Blue and vermilion, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];

/// An SVG plot of the loss after each epoch. Where the held-out loss stops falling with the
/// training loss, the model needs more data or less width.
pub fn learning_curve(epochs: &[Epoch]) -> io::Result<String> {
    let mut svg = String::new();
    draw(&mut svg, epochs).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(svg)
}

fn draw(svg: &mut String, epochs: &[Epoch]) -> Result<(), Box<dyn Error>> {
    let points = |loss: fn(&Epoch) -> Option<f64>| -> Vec<(usize, f64)> {
        (1..).zip(epochs).filter_map(|(number, epoch)| Some((number, loss(epoch)?))).collect()
    };
    let curves = [
        ("Trained on", points(|epoch| Some(epoch.loss))),
        ("Held out", points(|epoch| epoch.held_out_loss)),
    ];
    let losses = || curves.iter().flat_map(|(_, points)| points).map(|&(_, loss)| loss);
    let highest = losses().fold(f64::EPSILON, f64::max);
    let lowest = losses().fold(highest, f64::min);

    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(MARGIN)
        .set_left_and_bottom_label_area_size(AXIS_ROOM)
        .build_cartesian_2d(1..epochs.len().max(2), 0.95 * lowest..1.05 * highest)?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .label_style(FONT)
        .x_desc("Epoch")
        .y_desc("Loss")
        .draw()?;
    for ((name, points), colour) in curves.iter().zip(COLOURS) {
        let line = move |points| PathElement::new(points, colour.stroke_width(2));
        chart
            .draw_series([PathElement::new(points.clone(), colour.stroke_width(2))])?
            .label(*name)
            .legend(move |(x, y)| line([(x, y), (x + MARGIN, y)]));
    }
    chart
        .configure_series_labels()
        .label_font(FONT)
        .background_style(WHITE)
        .position(SeriesLabelPosition::UpperRight)
        .draw()?;
    Ok(page.present()?)
}
