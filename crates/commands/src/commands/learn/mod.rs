//! The training commands.

pub(super) mod generate;
mod options;
pub(crate) mod train;
