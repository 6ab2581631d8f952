//! Reads lines of text in mixed encodings and line endings.
//!
//! Each line is decoded by itself. A library's reader would take one encoding for a whole file,
//! and a collection of games is often joined from files in several.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use yore::code_pages::CP1252;

use crate::InputError;

/// The longest line that [`Lines`] reads, in bytes.
pub const MAX_LINE_BYTES: usize = 16 << 20;

const CHUNK_BYTES: usize = 16 << 10;
/// The start of a line in UTF-16 shows a zero byte within this many.
const SAMPLE_BYTES: usize = 256;
/// DOS ended its text files with this.
const CONTROL_Z: char = '\u{1a}';
const BYTE_ORDER_MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Bytes),
    (b"\xff\xfe", Encoding::Utf16Little),
    (b"\xfe\xff", Encoding::Utf16Big),
];
/// How the files start that people most often mistake for text.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "rich text (RTF)"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, and Windows-1252 wherever the bytes are not that.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// A text file's lines, each with its number from 1 and without its ending, read as needed.
///
/// Lines may end in LF, CRLF or CR, and the text may be UTF-8, UTF-16 or Windows-1252. All of that
/// may change within a file that was joined from several. Blank lines are included.
/// An error names its line and is the last item.
///
/// ```
/// use anyply_io::lines::Lines;
///
/// let lines: Result<Vec<_>, _> = Lines::new(&b"Bj\xf8rn\r\nAnn"[..]).collect();
/// assert_eq!(lines?, [(1, "Bjørn".to_owned()), (2, "Ann".to_owned())]);
/// # Ok::<(), anyply_io::InputError>(())
/// ```
#[derive(Debug)]
pub struct Lines<R = File> {
    source: R,
    buffer: Vec<u8>,
    /// The bytes of `buffer` before this have been used.
    used: usize,
    encoding: Encoding,
    number: usize,
    after_carriage_return: bool,
    source_ended: bool,
    failed: bool,
    bytes_read: u64,
    max_mib: u32,
}

impl Lines {
    /// The lines of the file at `path`. Only the error from opening it names the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        open_file(path.as_ref()).map(Lines::new)
    }
}

/// Opens a file that a user named, with an error that names it too.
pub fn open_file(path: &Path) -> Result<File, InputError> {
    let file =
        if path.is_dir() { Err(io::Error::other("it is a folder")) } else { File::open(path) };
    file.map_err(|error| InputError::new(format!("cannot read {}: {error}", path.display())))
}

impl<R: Read> Lines<R> {
    /// The lines of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Lines {
            source,
            buffer: Vec::new(),
            used: 0,
            encoding: Encoding::Bytes,
            number: 1,
            after_carriage_return: false,
            source_ended: false,
            failed: false,
            bytes_read: 0,
            max_mib: u32::MAX,
        }
    }

    /// Ends with an error once the source turns out to be larger than `mib` MiB.
    pub fn up_to_mib(self, mib: u32) -> Self {
        Lines { max_mib: mib, ..self }
    }

    /// Only the lines that hold something, [trimmed](crate::words::trim): not those that are blank or
    /// start with `#`.
    pub fn records(self) -> impl Iterator<Item = Result<(usize, String), InputError>> {
        self.map(|line| line.map(|(number, line)| (number, crate::words::trim(&line).to_owned())))
            .filter(
                |line| !matches!(line, Ok((_, line)) if line.is_empty() || line.starts_with('#')),
            )
    }

    /// The unused bytes: at least `count` unless the source has fewer.
    fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.buffer.len() - self.used < count && !self.source_ended {
            self.buffer.drain(..std::mem::take(&mut self.used));
            let mut chunk = [0; CHUNK_BYTES];
            match self.source.read(&mut chunk) {
                Ok(0) => self.source_ended = true,
                Ok(length) => {
                    self.bytes_read += length as u64;
                    if self.bytes_read > u64::from(self.max_mib) << 20 {
                        let limit = self.max_mib;
                        return Err(io::Error::other(format!("it is larger than {limit} MiB")));
                    }
                    self.buffer.extend_from_slice(&chunk[..length]);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[self.used..])
    }

    /// The code unit that starts `offset` bytes ahead, and its length in bytes.
    fn unit_at(&mut self, offset: usize) -> io::Result<Option<(u16, usize)>> {
        let encoding = self.encoding;
        let width = if encoding == Encoding::Bytes { 1 } else { 2 };
        Ok(match (encoding, &self.peek(offset + width)?[offset..]) {
            (Encoding::Utf16Little, &[low, high, ..]) | (Encoding::Utf16Big, &[high, low, ..]) => {
                Some((u16::from_le_bytes([low, high]), 2))
            }
            (_, &[byte, ..]) => Some((byte.into(), 1)),
            (_, []) => None,
        })
    }

    /// The byte order mark that starts `offset` bytes ahead, if one does.
    fn mark_at(&mut self, offset: usize) -> io::Result<Option<(&'static [u8], Encoding)>> {
        for (mark, encoding) in BYTE_ORDER_MARKS {
            if self.peek(offset + 1)?.get(offset) == mark.first()
                && self.peek(offset + mark.len())?[offset..].starts_with(mark)
            {
                return Ok(Some((mark, encoding)));
            }
        }
        Ok(None)
    }

    /// Detects the encoding of the next line: by its byte order mark, or else by where its zero
    /// bytes are.
    fn detect_encoding(&mut self) -> io::Result<()> {
        while let Some((mark, encoding)) = self.mark_at(0)? {
            self.used += mark.len();
            self.encoding = encoding;
        }
        if self.encoding == Encoding::Bytes {
            // Someone who has typed an empty line may not type more until it is answered.
            let wanted = if self.peek(1)?.starts_with(b"\n") { 1 } else { 2 };
            match self.peek(wanted)? {
                [1..0x80, 0, 1..0x80, 0, ..] => self.encoding = Encoding::Utf16Little,
                [0, 1..0x80, 0, 1..0x80, ..] => self.encoding = Encoding::Utf16Big,
                _ => {}
            }
        } else {
            let ahead = self.peek(SAMPLE_BYTES)?;
            let mut sample = ahead.iter().take(SAMPLE_BYTES);
            if matches!(ahead, [..0x80, ..0x80, ..0x80, ..]) && sample.all(|&byte| byte != 0) {
                self.encoding = Encoding::Bytes;
            }
        }
        Ok(())
    }

    fn refuse_other_formats(&mut self) -> io::Result<()> {
        let start = self.peek(1)?;
        match OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
            Some((_, name)) => {
                Err(io::Error::other(format!("this is not plain text: it is {name}")))
            }
            None => Ok(()),
        }
    }

    /// The length of the next line in bytes, and the code unit that ends it. A byte order mark
    /// ends a line too, since it shows where a file without a last newline was joined to another.
    fn measure_line(&mut self) -> io::Result<(usize, Option<(u16, usize)>)> {
        let mut length = 0;
        loop {
            if self.encoding == Encoding::Bytes {
                let ahead = &self.buffer[self.used + length..];
                length += ahead.iter().take_while(|byte| (b' '..0x80).contains(*byte)).count();
            }
            if length > MAX_LINE_BYTES {
                let limit = MAX_LINE_BYTES >> 20;
                return Err(io::Error::other(format!("the line is longer than {limit} MiB")));
            }
            match self.unit_at(length)? {
                ending @ (None | Some((0x0a | 0x0d, _))) => return Ok((length, ending)),
                _ if self.mark_at(length)?.is_some() => return Ok((length, None)),
                Some((_, width)) => length += width,
            }
        }
    }

    fn read_line(&mut self) -> io::Result<Option<(usize, String)>> {
        if std::mem::take(&mut self.after_carriage_return)
            && let Some((0x0a, width)) = self.unit_at(0)?
        {
            self.used += width;
        }
        if self.number == 1 {
            self.refuse_other_formats()?;
        }
        self.detect_encoding()?;
        if self.peek(1)?.is_empty() {
            return Ok(None);
        }
        let (length, ending) = self.measure_line()?;
        let line = (self.number, decode(&self.buffer[self.used..][..length], self.encoding)?);
        self.used += length;
        if let Some((unit, width)) = ending {
            self.used += width;
            self.number += 1;
            self.after_carriage_return = unit == 0x0d;
        }
        Ok(Some(line))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read_line();
        self.failed = line.is_err();
        line.map_err(|error| {
            InputError::new(format!("line {}: {error}; the rest is not read", self.number))
        })
        .transpose()
    }
}

fn decode(bytes: &[u8], encoding: Encoding) -> io::Result<String> {
    let mut text = match encoding {
        Encoding::Bytes => decode_bytes(bytes),
        _ if bytes.len() % 2 == 1 => return Err(io::Error::other("the UTF-16 text is cut short")),
        Encoding::Utf16Little => decode_utf16(bytes, u16::from_le_bytes),
        Encoding::Utf16Big => decode_utf16(bytes, u16::from_be_bytes),
    };
    // Old programs pad a file to the end of its block.
    text.truncate(text.trim_end_matches(['\0', CONTROL_Z]).len());
    text.drain(..text.len() - text.trim_start_matches(CONTROL_Z).len());
    if text.contains('\0') {
        return Err(io::Error::other("this is not plain text: it holds zero bytes"));
    }
    Ok(text)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
}

fn decode_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&CP1252.decode(chunk.invalid()));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: impl Read) -> Vec<String> {
        let show = |line: Result<_, InputError>| match line {
            Ok((number, text)) => format!("{number} {text}"),
            Err(error) => error.to_string(),
        };
        Lines::new(source).map(show).collect()
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_encoding_and_ending_reads_alike() {
        for ending in ["\n", "\r\n", "\r"] {
            for (mark, last) in [("", ""), ("\u{feff}", ending), ("", "\u{1a}\0\0")] {
                let text = format!("{mark}Bjørn{ending}{ending}♘ 上 😀{last}");
                let (little, big) =
                    (utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes));
                for bytes in [text.as_bytes(), &little, &big] {
                    assert_eq!(read(bytes), ["1 Bjørn", "2 ", "3 ♘ 上 😀"], "{bytes:?}");
                }
            }
        }
        assert_eq!(read(&b"\x93Bj\xf8rn\x94 \x80\x9f"[..]), ["1 “Bjørn” €Ÿ"]);
        assert!(read(&b""[..]).is_empty());
    }

    #[test]
    fn joined_files_stay_apart() {
        let wide = utf16("\u{feff}three\r\n", u16::to_le_bytes);
        let joined = ["one\u{feff}two".as_bytes(), &wide, b"four\n"].concat();
        let expected = ["1 one", "1 two", "1 three", "2 four"];
        for split in 0..joined.len() {
            assert_eq!(read(joined[..split].chain(&joined[split..])), expected);
        }
    }

    #[test]
    fn what_is_not_text_ends_the_reading() {
        assert_eq!(
            read(io::repeat(b'x')),
            ["line 1: the line is longer than 16 MiB; the rest is not read"]
        );
        assert!(read(&b"one\ntwo\0x\nthree"[..])[1].starts_with("line 2: this is not plain text"));
        assert!(read(&b"\x1f\x8b\x08"[..])[0].contains("gzip"));
    }
}
