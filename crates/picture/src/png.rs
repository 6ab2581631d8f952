use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::{Drawing, glyphs};

/// Twice the SVG's size stays sharp on dense screens.
const SCALE: f32 = 2.0;
const MOST_PIXELS_A_SIDE: f32 = 4096.0;
/// The unit `ex`, as a part of the font's size.
const X_HEIGHT: f32 = 0.55;

impl Drawing {
    /// The bytes of a PNG file, of at most 4,096 pixels a side.
    pub fn png(&self) -> Vec<u8> {
        svg_to_png(&self.svg()).expect("our own SVG is sound")
    }
}

/// A drawing or a chart in SVG, as the bytes of a PNG file. `None` if it is no SVG.
pub fn svg_to_png(svg: &str) -> Option<Vec<u8>> {
    let svg = with_text_as_paths(svg)?;
    let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default()).ok()?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(MOST_PIXELS_A_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).expect("the size is within bounds");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap.encode_png().expect("writing to memory cannot fail"))
}

/// Sets a chart's labels in the built-in font. `resvg` can set text too, but that would add a tenth
/// to the time of a release build.
fn with_text_as_paths(svg: &str) -> Option<String> {
    let (mut converted, mut copied) = (String::new(), 0);
    for label in Document::parse(svg).ok()?.descendants().filter(|node| node.has_tag_name("text")) {
        converted.extend([&svg[copied..label.range().start], &label_as_path(label)?]);
        copied = label.range().end;
    }
    Some(converted + &svg[copied..])
}

fn label_as_path(label: Node) -> Option<String> {
    let number = |name| label.attribute(name)?.parse::<f32>().ok();
    let (text, size) = (label.text().unwrap_or_default().trim(), number("font-size")?);
    let before_anchor = match label.attribute("text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let shift = label.attribute("dy").unwrap_or("0em");
    let (shift, unit) = shift.split_at_checked(shift.len().checked_sub(2)?)?;
    let shift = shift.parse::<f32>().ok()? * size * if unit == "ex" { X_HEIGHT } else { 1.0 };
    let origin = (number("x")? - before_anchor * glyphs::width(text, size), number("y")? + shift);
    let kept = ["fill", "opacity", "transform"].into_iter();
    let kept = kept.filter_map(|name| Some(format!(r#"{name}="{}" "#, label.attribute(name)?)));
    Some(format!(r#"<path {}d="{}"/>"#, String::from_iter(kept), glyphs::path(text, origin, size)))
}

#[test]
fn a_label_is_drawn_on_the_side_that_its_anchor_says() {
    let ink_left_and_right = |anchor: &str| {
        let label =
            format!(r#"<text x="50" y="5" dy="0.76em" text-anchor="{anchor}" font-size="20">"#);
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="30">"#;
        let png = svg_to_png(&format!("{svg}{label}\nM&amp;\n</text></svg>")).unwrap();
        let pixmap = Pixmap::decode_png(&png).unwrap();
        let rows = pixmap.pixels().chunks(100);
        [0, 1].map(|half| rows.clone().skip(half).step_by(2).flatten().any(|dot| dot.alpha() > 0))
    };
    let expected = [[false, true], [true, true], [true, false]];
    assert_eq!(["start", "middle", "end"].map(ink_left_and_right), expected);
}
