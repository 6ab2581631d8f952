//! Players as text: `KIND[:key=value,...]`.

mod keys;
mod values;

use std::fmt;
use std::str::FromStr;

use anyply_game_core::InputError;
use anyply_game_core::text::{advice, letters, quote, trim};

pub use keys::Keys;

/// The longest description of a player, in bytes.
const MAX_SPEC_BYTES: usize = 16_384;
/// Each mark that opens a quoted value, with the one that closes it.
const QUOTES: [(char, char); 6] =
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»')];
/// Keys that start so name an option of another program, and may hold spaces.
const OPTION_PREFIX: &str = "option.";

/// A player as the user describes it. A [`Roster`](crate::Roster) makes the player itself.
///
/// ```
/// use anyply_arena::PlayerSpec;
///
/// let spec: PlayerSpec = "Alpha-Beta: Depth = 3; eval=material".parse()?;
/// assert_eq!(spec.to_string(), "alphabeta:depth=3,eval=material");
/// assert_eq!(spec.get("depth"), Some("3"));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    kind: String,
    pairs: Vec<(String, String)>,
}

impl PlayerSpec {
    /// A player of this kind, with no keys.
    pub fn new(kind: &str) -> Self {
        PlayerSpec { kind: letters(kind), pairs: Vec::new() }
    }

    /// The same player with `key` set to `value`.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.pairs.retain(|(other, _)| !same_word(other, key));
        self.pairs.push((normalise_key(key), value.to_string()));
        self
    }

    /// The kind, in lower case and without hyphens or spaces.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The value of `key`, as it was written.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(other, _)| same_word(other, key)).map(|(_, value)| &value[..])
    }

    /// The keys that take a list of folders, such as those of endgame tables, with their values.
    pub(crate) fn path_lists(&self) -> impl Iterator<Item = &(String, String)> {
        self.pairs.iter().filter(|(key, _)| lists_paths(key))
    }

    /// What to call the player: its `name` key, or else the whole description.
    pub fn name(&self) -> String {
        self.get("name").map_or_else(|| self.to_string(), str::to_owned)
    }

    /// Text that identifies the player: its keys in a fixed order, and a hash of the contents of
    /// each file that they name.
    pub fn identity(&self) -> String {
        // The keys whose values may be files that decide how a player plays.
        const FILE_KEYS: [&str; 4] = ["eval", "book", "cmd", "params"];
        let mut sorted = self.clone();
        sorted.pairs.sort();
        let mut identity = sorted.to_string();
        for key in FILE_KEYS {
            let file =
                self.get(key).filter(|path| std::fs::metadata(path).is_ok_and(|m| m.is_file()));
            if let Some(bytes) = file.and_then(|path| std::fs::read(path).ok()) {
                identity += &format!(" ({key} file {:016x})", anyply_game_core::stable_key(bytes));
            }
        }
        identity
    }

    fn read(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_SPEC_BYTES {
            return Err(InputError::new(format!("it is longer than {MAX_SPEC_BYTES} bytes")));
        }
        let (kind, mut rest) = split_kind(unwrap_quotes(text));
        let mut spec = PlayerSpec::new(kind);
        if spec.kind.is_empty() {
            return Err(InputError::new("it must start with a kind, as in engine:depth=3"));
        }
        loop {
            rest = rest.trim_start_matches(|c| is_separator(c) || c == ':' || is_blank(c));
            if rest.is_empty() {
                return Ok(spec);
            }
            let (key, after_key) = split_key(rest)?;
            let (value, after_value) = split_value(after_key, lists_paths(key))?;
            if spec.get(key).is_some_and(|earlier| earlier != value) {
                return Err(InputError::new(format!("{} is given twice", quote(key))));
            }
            spec = spec.with(key, value);
            rest = after_value;
        }
    }
}

impl FromStr for PlayerSpec {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text).map_err(|error| error.at(format_args!("player {}", quote(text))))
    }
}

/// The canonical form, which reads back as the same player.
impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        for (index, (key, value)) in self.pairs.iter().enumerate() {
            write!(f, "{}{key}=", if index == 0 { ':' } else { ',' })?;
            let reads_back = split_value(value, false).is_ok_and(|(read, _)| read == value);
            match QUOTES.iter().find(|(_, close)| !value.contains(*close)) {
                Some((open, close)) if !reads_back => write!(f, "{open}{value}{close}")?,
                _ => f.write_str(value)?,
            }
        }
        Ok(())
    }
}

fn is_separator(c: char) -> bool {
    ",;，".contains(c)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

/// Whether two names differ only in case, spaces and punctuation.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    letters(a) == letters(b)
}

/// The name of the option that `key` sets, if it sets one.
fn option_name(key: &str) -> Option<&str> {
    let (prefix, name) = key.split_at_checked(OPTION_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(OPTION_PREFIX).then_some(name)
}

fn normalise_key(key: &str) -> String {
    match option_name(key) {
        Some(name) => format!("{OPTION_PREFIX}{}", trim(name)),
        // The lower case of `İ` has a combining dot, which is no letter.
        None => key.replace('İ', "i").to_lowercase().replace(['-', '–', '‑', ' '], "_"),
    }
}

/// `text` without quotes around the whole of it.
fn unwrap_quotes(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().chain(&[('`', '`')]).find_map(inside).unwrap_or(text)
}

/// The kind, and the keys after it. A space or brackets may stand for the colon.
fn split_kind(text: &str) -> (&str, &str) {
    let called = text.strip_suffix(')').and_then(|text| text.split_once('('));
    if let Some(parts) = called.filter(|(kind, _)| !kind.contains([':', '='])) {
        return parts;
    }
    let end = text.find(|c| c == ':' || c == '=' || is_separator(c)).unwrap_or(text.len());
    if text[end..].starts_with('=') {
        return text.split_at(text[..end].trim_end().rfind(is_blank).unwrap_or(0));
    }
    text.split_at(end)
}

/// The first key, and what follows its equals sign; failing that, a colon or a space.
fn split_key(text: &str) -> Result<(&str, &str), InputError> {
    let piece = text.split(is_separator).next().unwrap_or(text).trim_end();
    let sign = piece.find('=').or_else(|| piece.find(':')).or_else(|| piece.find(' '));
    match sign.map(|at| (trim(&text[..at]), &text[at + 1..])) {
        Some((key, rest)) if is_key(key) => Ok((key, rest)),
        _ if piece.bytes().all(|byte| byte.is_ascii_digit()) => Err(InputError::new(format!(
            "{} has no key; a comma ends a value, so write 1000 or 0.2",
            quote(piece)
        ))),
        _ => Err(InputError::new(format!("{} is not of the form key=value", quote(piece)))),
    }
}

/// The first value, and what follows it. Unless it is in quotes, it ends at a comma or the next
/// key, and at a semicolon that does not separate two paths of a list.
fn split_value(text: &str, lists_paths: bool) -> Result<(&str, &str), InputError> {
    let text = text.trim_start_matches(is_blank);
    for (open, close) in QUOTES {
        if let Some(inside) = text.strip_prefix(open) {
            let unclosed = || InputError::new(format!("{} has no closing quote", quote(text)));
            return inside.split_once(close).ok_or_else(unclosed);
        }
    }
    let ends_value = |&(at, mark): &(usize, &str)| {
        !(lists_paths && mark == ";" && starts_with_path(&text[at + mark.len()..]))
    };
    let piece =
        text.match_indices(is_separator).find(ends_value).map_or(text, |(at, _)| &text[..at]);
    let next_key = piece.match_indices(is_blank).find(|&(at, _)| starts_with_key(&piece[at..]));
    let (value, rest) = text.split_at(next_key.map_or(piece.len(), |(at, _)| at));
    Ok((value.trim_end_matches(is_blank), rest))
}

/// Whether `key` takes a list of folders, as `syzygy` and `option.SyzygyPath` do.
fn lists_paths(key: &str) -> bool {
    ["syzygy", "path"].iter().any(|ending| letters(key).ends_with(ending))
}

/// Whether `text` starts with something other than a key. A drive, as in `D:\tb`, is no key.
fn starts_with_path(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    match split_key(text) {
        _ if text.is_empty() || text.starts_with(is_separator) => false,
        _ if matches!(text.as_bytes(), [_, b':', b'\\' | b'/', ..]) => true,
        // `My Tables\5` is a folder, although a space may stand for an equals sign.
        Ok((_, value)) if text[..text.len() - value.len()].ends_with(' ') => {
            value.split(is_separator).next().is_some_and(|value| value.contains(['/', '\\']))
        }
        other => other.is_err(),
    }
}

fn is_key(text: &str) -> bool {
    let is_inner = |c: char| c.is_alphanumeric() || "_-–‑ .".contains(c);
    option_name(text).is_some()
        || text.starts_with(char::is_alphabetic) && text.chars().all(is_inner)
}

fn starts_with_key(text: &str) -> bool {
    let key = text.split_once('=').map_or("", |(key, _)| key.trim_matches(is_blank));
    option_name(key).is_some() || is_key(key) && !key.contains([' ', '.'])
}

/// The error for a `text` that is no known `thing`, with the nearest choice or else all of them.
pub(crate) fn unknown(thing: &str, text: &str, choices: &[&str]) -> InputError {
    InputError::new(format!("unknown {thing} {}; {}", quote(text), advice(text, choices)))
}
