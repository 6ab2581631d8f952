//! Outside programs as players, over UCI or GTP.

mod gtp;
mod process;
mod system;
mod tail;
mod uci;

pub use gtp::{GtpBoard, GtpClient, Stones};
pub use uci::{UciClient, UciDialect, UciVariant};
