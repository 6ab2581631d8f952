use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::Drawing;

/// Twice the SVG's size stays sharp on dense screens.
const SCALE: f32 = 2.0;
const MOST_PIXELS_A_SIDE: f32 = 4096.0;

impl Drawing {
    /// The bytes of a PNG file, of at most 4,096 pixels a side.
    pub fn png(&self) -> Vec<u8> {
        let tree = Tree::from_str(&self.svg(), &Options::default(), &Resolvers::default())
            .expect("our own SVG is sound");
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = SCALE.min(MOST_PIXELS_A_SIDE / width.max(height));
        let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
        let mut pixmap = Pixmap::new(width, height).expect("the size is within bounds");
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap.encode_png().expect("writing to memory cannot fail")
    }
}
