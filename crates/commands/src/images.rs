//! Writes a picture in the format that its file's name asks for.

use std::path::Path;

use anyply_io::files::{check_extension, check_writable, write_atomically};
use anyply_session::Error;

/// Refuses, before the work, a file that cannot be written, whose name asks for none of `formats`, or
/// that holds something else.
pub(crate) fn check(path: &Path, formats: &[&str]) -> Result<(), Error> {
    check_extension(path, formats)?;
    let is_named_so = formats.iter().any(|format| has_extension(path, format));
    if !is_named_so && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        let (path, format) = (path.display(), formats[0]);
        return Err(Error::Input(format!(
            "{path} exists, and is no .{format}; choose another name"
        )));
    } else if !cfg!(feature = "png") && has_extension(path, "png") {
        return Err(no_png());
    }
    Ok(check_writable(path)?)
}

/// As PNG if the name ends so.
pub(crate) fn write_svg(path: &Path, svg: String) -> Result<(), Error> {
    write(path, &if has_extension(path, "png") { png(&svg)? } else { svg.into_bytes() })
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Ok(write_atomically(path, |file| file.write_all(bytes))?)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

#[cfg(feature = "png")]
pub(crate) fn png(svg: &str) -> Result<Vec<u8>, Error> {
    anyply_picture::svg_to_png(svg)
        .ok_or_else(|| Error::Failed("the picture cannot be drawn".to_owned()))
}

#[cfg(not(feature = "png"))]
pub(crate) fn png(_: &str) -> Result<Vec<u8>, Error> {
    Err(no_png())
}

fn no_png() -> Error {
    Error::Input("this program was built without anyply's feature `png`".to_owned())
}
