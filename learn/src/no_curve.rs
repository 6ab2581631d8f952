use std::io;

use crate::Epoch;

/// Not in WebAssembly, where plotters would tie a program to wasm-bindgen.
pub fn learning_curve(_: &[Epoch]) -> io::Result<String> {
    Err(io::ErrorKind::Unsupported.into())
}
