use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::Drawing;

/// Twice the SVG's size stays sharp on dense screens.
const SCALE: f32 = 2.0;
const MOST_PIXELS_A_SIDE: f32 = 4096.0;

impl Drawing {
    /// The bytes of a PNG file, of at most 4,096 pixels a side.
    pub fn png(&self) -> Vec<u8> {
        svg_to_png(&self.svg()).expect("our own SVG is sound")
    }
}

/// Any SVG, such as a chart, as the bytes of a PNG file. `None` if it is no SVG.
#[doc(hidden)]
pub fn svg_to_png(svg: &str) -> Option<Vec<u8>> {
    let resolvers = Resolvers { font: &BuiltInFont, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).ok()?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(MOST_PIXELS_A_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).expect("the size is within bounds");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap.encode_png().expect("writing to memory cannot fail"))
}

/// Sets all text in DejaVu Sans, so that a picture is the same on every machine.
struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
