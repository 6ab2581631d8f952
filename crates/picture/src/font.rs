//! The font, DejaVu Sans. It is as large as the rest of a static site's first download, so a site
//! starts with its common characters, and fetches the whole only if a game draws another.

use ttf_parser::{Face, GlyphId, PlatformId, Tag, loca, name_id};

/// The names by which a site's host knows the two files.
const COMMON: &str = "fonts/common";
const WHOLE: &str = "fonts/whole";

pub fn common_characters() -> impl Iterator<Item = char> {
    (' '..='~').chain('♔'..='♟').chain(['♠', '♣', '♥', '♦']).chain('⚀'..='⚅')
}

/// A font that has the characters of `text`, if any has.
#[cfg(not(all(feature = "hosted", target_os = "unknown")))]
pub fn face_for(_text: &str) -> Option<&'static Face<'static>> {
    static FONT: std::sync::LazyLock<Face<'static>> = std::sync::LazyLock::new(whole);
    Some(&FONT)
}

#[cfg(all(feature = "hosted", target_os = "unknown"))]
pub fn face_for(text: &str) -> Option<&'static Face<'static>> {
    static FONTS: [std::sync::OnceLock<Option<Face<'static>>>; 2] =
        [const { std::sync::OnceLock::new() }; 2];
    let open = |index: usize| {
        let file = anyply_io::hosted::find([COMMON, WHOLE][index])?;
        FONTS[index].get_or_init(|| Face::parse(file, 0).ok()).as_ref()
    };
    let is_rare = text.chars().any(|c| common_characters().all(|common| common != c));
    is_rare.then(|| open(1)).flatten().or_else(|| open(0))
}

fn whole() -> Face<'static> {
    Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound")
}

/// The files that a static site hosts, each with its name.
pub fn hosted_fonts() -> [(&'static str, Vec<u8>); 2] {
    let common = common_only().expect("the built-in font has these tables");
    [(COMMON, common), (WHOLE, dejavu::sans::regular().to_vec())]
}

/// The font's copyright notices and licence, in ASCII, which must go with every copy of it.
pub fn font_licence() -> &'static [u8] {
    // The names for other platforms are in UTF-16.
    let mut names = whole().names().into_iter().filter(|n| n.platform_id == PlatformId::Macintosh);
    names.find(|name| name.name_id == name_id::LICENSE).expect("the built-in font has one").name
}

/// The font with zeros for all that the common characters do not need, which compress to nothing.
fn common_only() -> Option<Vec<u8>> {
    let (face, file) = (whole(), dejavu::sans::regular());
    let table = |tag| face.raw_face().table(Tag::from_bytes(tag));
    let mut kept = vec![0; file.len()];
    let mut keep = |part: &[u8]| {
        let start = part.as_ptr().addr() - file.as_ptr().addr();
        kept[start..][..part.len()].copy_from_slice(part);
    };
    // The directory: a header, and then a record for each table.
    keep(&file[..12 + 16 * usize::from(face.raw_face().table_records.len())]);
    for tag in [b"head", b"hhea", b"maxp", b"cmap"] {
        keep(table(tag)?);
    }
    let format = face.tables().head.index_to_location_format;
    let places = loca::Table::parse(face.tables().maxp.number_of_glyphs, format, table(b"loca")?)?;
    let glyphs = common_characters().filter_map(|c| face.glyph_index(c)).chain([GlyphId(0)]);
    for glyph in glyphs {
        // Each glyph has four bytes of metrics, and its outline lies between two long offsets.
        let at = 4 * usize::from(glyph.0);
        keep(table(b"hmtx")?.get(at..at + 4)?);
        keep(table(b"loca")?.get(at..at + 8)?);
        keep(&table(b"glyf")?[places.glyph_range(glyph).unwrap_or_default()]);
    }
    Some(kept)
}
