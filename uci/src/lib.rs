//! Other chess programs as players, over the Universal Chess Interface.

pub use anyply_bundled::chess::UciPlayer;
