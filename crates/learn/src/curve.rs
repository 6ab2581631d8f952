use std::io;

use anyply_arena::{Chart, Panel};

use crate::train::Epoch;

const LEGEND: [&str; 2] = ["Trained on", "Held out"];

/// An SVG plot of the loss after each epoch. Where the held-out loss stops falling with the
/// training loss, the model needs more data or less width.
pub fn learning_curve(epochs: &[Epoch]) -> io::Result<String> {
    let points = |loss: fn(&Epoch) -> Option<f64>| {
        (1..).zip(epochs).filter_map(|(number, epoch)| Some((number, loss(epoch)?))).collect()
    };
    let curves = vec![points(|epoch| Some(epoch.loss)), points(|epoch| epoch.held_out_loss)];
    let panel =
        Panel { x_label: "Epoch".into(), y_label: "Loss".into(), curves, ..Panel::default() };
    let legend = LEGEND.map(String::from).into();
    Chart { legend, panels: vec![panel], ..Chart::default() }.svg()
}

/// Whether `svg` is a plot that [`learning_curve`] drew.
pub fn is_learning_curve(svg: &str) -> bool {
    LEGEND.iter().all(|name| svg.contains(&format!("\n{name}\n</text>")))
}
