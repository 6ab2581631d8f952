//! Shades that follow from the few colours that a game names.

use std::fmt;

use anyply_game_core::Colour;

pub const BLACK: Paint = Paint(0x15_14_17);
pub const WHITE: Paint = Paint(0xff_ff_ff);

/// A colour that prints as SVG wants it.
#[derive(Clone, Copy)]
pub struct Paint(pub Colour);

impl Paint {
    /// This colour, `part` of the way to `other`.
    pub fn towards(self, other: Paint, part: f32) -> Paint {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let blend = |at: usize| f32::from(from[at]) * (1.0 - part) + f32::from(to[at]) * part;
        Paint(u32::from_be_bytes(std::array::from_fn(|at| blend(at).round() as u8)))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn ink(self) -> Paint {
        let [_, red, green, blue] = self.0.to_be_bytes().map(f32::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue > 140.0 { BLACK } else { WHITE }
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0 & WHITE.0)
    }
}
