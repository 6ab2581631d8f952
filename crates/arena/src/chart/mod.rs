//! Line charts, as SVG: one panel or a grid of them, over a shared legend.

use std::io;

#[cfg(not(target_arch = "wasm32"))]
mod draw;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use draw::{COLOURS, FONT};

/// Panels whose curves have the same names, in the same order.
#[derive(Default)]
pub struct Chart {
    /// Text above the panels; possibly empty.
    pub title: String,
    /// Left out if there is only one.
    pub legend: Vec<String>,
    /// From left to right, and then down.
    pub panels: Vec<Panel>,
}

/// One pair of axes.
#[derive(Default)]
pub struct Panel {
    /// What runs from left to right.
    pub x_label: String,
    /// What runs upwards.
    pub y_label: String,
    /// Whether that axis is.
    pub is_logarithmic: bool,
    /// Each curve's points. Their first numbers are whole.
    pub curves: Vec<Vec<(u64, f64)>>,
}

impl Chart {
    /// Not in WebAssembly, where plotters would tie a program to wasm-bindgen.
    pub fn svg(&self) -> io::Result<String> {
        #[cfg(target_arch = "wasm32")]
        return Err(io::ErrorKind::Unsupported.into());
        #[cfg(not(target_arch = "wasm32"))]
        draw::svg(self).map_err(|error| io::Error::other(error.to_string()))
    }
}

/// XML allows no control characters.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ")
}
