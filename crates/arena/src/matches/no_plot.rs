//! WebAssembly has no `score.svg`, since there plotters would tie a program to wasm-bindgen.

use std::io;

use crate::Standings;

#[derive(Default)]
pub(super) struct Plot {}

impl Plot {
    pub fn observe(&mut self, _: &Standings) {}

    pub fn draw(&self, _: &Standings) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
