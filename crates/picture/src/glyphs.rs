//! Text as outlines from DejaVu Sans. A game's text thus never reaches the SVG as markup.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::colour::Paint;
use crate::font::face_for;

/// The height of a digit, as a part of the font's size.
const DIGIT_HEIGHT: f32 = 0.73;

/// The closed curves of some glyphs, as path data.
pub struct Outline {
    pub contours: Vec<String>,
    scale: f32,
    origin: (f32, f32),
}

impl Outline {
    /// `symbol` at this font `size`, centred from left to right on 0 and standing on `floor`.
    pub fn figure(symbol: char, size: f32, floor: f32) -> Option<Outline> {
        let font = face_for(symbol.encode_utf8(&mut [0; 4]))?;
        let glyph = font.glyph_index(symbol)?;
        let (bounds, scale) = (font.glyph_bounding_box(glyph)?, scale_of(font, size));
        let middle = f32::from(bounds.x_min).midpoint(bounds.x_max.into());
        let origin = (-middle * scale, floor + f32::from(bounds.y_min) * scale);
        let mut outline = Outline { contours: Vec::new(), scale, origin };
        font.outline_glyph(glyph, &mut outline)?;
        Some(outline)
    }

    /// `text`, whose baseline starts at `origin`.
    fn of_text(font: &Face, text: &str, origin: (f32, f32), size: f32) -> Outline {
        let mut outline = Outline { contours: Vec::new(), scale: scale_of(font, size), origin };
        for glyph in glyphs(font, text) {
            font.outline_glyph(glyph, &mut outline);
            outline.origin.0 += advance(font, glyph) * outline.scale;
        }
        outline
    }

    fn add(&mut self, command: char, points: &[(f32, f32)]) {
        let place = |&(x, y): &(f32, f32)| {
            format!("{:.1} {:.1}", self.origin.0 + x * self.scale, self.origin.1 - y * self.scale)
        };
        let step = format!("{command}{}", points.iter().map(place).collect::<Vec<_>>().join(" "));
        match self.contours.last_mut() {
            Some(contour) if command != 'M' => *contour += &step,
            _ => self.contours.push(step),
        }
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}

pub fn width(text: &str, size: f32) -> f32 {
    let Some(font) = face_for(text) else { return 0.0 };
    glyphs(font, text).map(|glyph| advance(font, glyph)).sum::<f32>() * scale_of(font, size)
}

/// `text` centred on a point, at `size` or as much smaller as it must be to fit `room`.
pub fn text(text: &str, (x, y): (f32, f32), size: f32, room: f32, paint: Paint) -> String {
    let size = size * (room / width(text, size)).min(1.0);
    match path(text, (x - width(text, size) / 2.0, y + size * DIGIT_HEIGHT / 2.0), size) {
        path if path.is_empty() => path,
        path => format!(r#"<path fill="{paint}" d="{path}"/>"#),
    }
}

/// The path data of `text`, whose baseline starts at `origin`.
pub fn path(text: &str, origin: (f32, f32), size: f32) -> String {
    let outline = face_for(text).map(|font| Outline::of_text(font, text, origin, size));
    outline.map_or(String::new(), |outline| outline.contours.concat())
}

/// Glyph 0 is the box that stands for a missing character.
fn glyphs(font: &Face, text: &str) -> impl Iterator<Item = GlyphId> {
    text.chars().map(|c| font.glyph_index(c).unwrap_or_default())
}

fn advance(font: &Face, glyph: GlyphId) -> f32 {
    font.glyph_hor_advance(glyph).map_or(0.0, f32::from)
}

fn scale_of(font: &Face, size: f32) -> f32 {
    size / f32::from(font.units_per_em())
}

#[test]
fn the_small_font_draws_its_characters_as_the_whole_one_does() {
    let files = crate::font::hosted_fonts();
    let [small, whole] = files.each_ref().map(|(_, file)| Face::parse(file, 0).unwrap());
    let drawn = |face: &Face, c: char| Outline::of_text(face, &format!("{c}."), (0.0, 0.0), 99.0);
    for c in crate::font::common_characters() {
        assert_eq!(drawn(&small, c).contours, drawn(&whole, c).contours, "{c}");
    }
    assert_ne!(drawn(&small, 'Ж').contours, drawn(&whole, 'Ж').contours);
}
