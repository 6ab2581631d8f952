//! Features for a game that lists none, worked out from its picture.

mod encoder;
mod model;
mod symmetry;

pub use encoder::PictureEncoder;
pub use model::PictureModel;
pub use symmetry::with_symmetries;
