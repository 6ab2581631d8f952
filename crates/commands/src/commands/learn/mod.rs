//! The training commands.

mod general;
pub(super) mod generate;
mod options;
pub(crate) mod train;
pub(crate) mod train_options;
