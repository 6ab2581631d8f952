//! Splits the text of a tree into brackets and values, and tells what its commas are.

use anyply_game_core::InputError;
use anyply_game_core::text::{bare, quote, words};
use anyply_io::pasted::is_title;

pub const OPENING: [char; 3] = ['(', '[', '{'];
pub const CLOSING: [char; 3] = [')', ']', '}'];

/// What stands between two tokens. Of several, the last in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    /// A comma with nothing beside it, which may be a decimal comma.
    BareComma,
    Space,
    Comma,
    Semicolon,
    Line,
}

/// A bracket or a value.
#[derive(Debug)]
pub struct Token {
    pub text: String,
    /// What stands before it.
    pub gap: Gap,
    line: usize,
    column: usize,
}

impl Token {
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(cause).at(format_args!("line {}, column {}", self.line, self.column))
    }

    fn is_value(&self) -> bool {
        !self.text.starts_with(is_bracket)
    }
}

fn is_bracket(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c)
}

pub fn number(word: &str) -> Option<f64> {
    let plain = bare(word).replace('∞', "inf").replace(',', ".");
    plain.parse().ok().filter(|value: &f64| !value.is_nan())
}

pub fn tokens(
    lines: impl Iterator<Item = Result<(usize, String), InputError>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Token>, InputError> {
    let mut tokens: Vec<Token> = Vec::new();
    for line in lines {
        let (number, line) = line?;
        let code = without_comment(&line);
        let start = if tokens.is_empty() { after_heading(number, code, warnings) } else { 0 };
        let mut gap = Gap::Line;
        for (column, (at, c)) in (1..).zip(code.char_indices()) {
            match (c, tokens.last_mut()) {
                _ if at < start => {}
                (';', _) => gap = gap.max(Gap::Semicolon),
                (',', _) if gap == Gap::Nothing => gap = Gap::BareComma,
                (',', _) => gap = gap.max(Gap::Comma),
                _ if c.is_whitespace() || "\"'“”‘’`".contains(c) => {
                    gap = gap.max(if gap == Gap::BareComma { Gap::Comma } else { Gap::Space });
                }
                (_, Some(last)) if gap == Gap::Nothing && last.is_value() && !is_bracket(c) => {
                    last.text.push(c);
                }
                _ => {
                    let gap = std::mem::replace(&mut gap, Gap::Nothing);
                    tokens.push(Token { text: c.into(), gap, line: number, column });
                }
            }
        }
    }
    join_decimals(tokens, warnings)
}

fn without_comment(line: &str) -> &str {
    let code = line.split("//").next().unwrap_or_default();
    let Some((before, comment)) = code.split_once('#') else { return code };
    // A spreadsheet's `#N/A` or `#DIV/0!` stands for a leaf.
    let word = comment.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_cell = word == "N/A" || (word.ends_with(['!', '?']) && word == word.to_uppercase());
    if is_cell { code } else { before }
}

/// Where the tree starts in a line that may hold its name, as in `tree = [`, or a title.
fn after_heading(line: usize, text: &str, warnings: &mut Vec<String>) -> usize {
    let is_value = |word: &str| number(word).is_some();
    let mut parts = text.split(|c: char| is_bracket(c) || c.is_whitespace() || ",;\"'".contains(c));
    if parts.find(|word| !word.is_empty()).is_none_or(is_value) {
        return 0;
    }
    let opens = |rest: &str| rest.trim_start().starts_with(OPENING);
    if let Some((_, rest)) = ["=", "<-", ":"].into_iter().find_map(|sign| text.split_once(sign))
        && !text.trim_start().starts_with(OPENING)
        && (opens(rest)
            || rest.split([' ', ',', ';']).all(|word| word.is_empty() || is_value(word)))
    {
        return text.len() - rest.len();
    }
    let holds_values = |inside: &str| inside.trim_start().starts_with(char::is_numeric);
    let is_row = 2 * words(text).filter(|word| is_value(word)).count() > words(text).count()
        || text.split([',', ';', '\t']).any(is_value);
    if is_title(text, &|_| false) && !is_row && !text.split(OPENING).skip(1).any(holds_values) {
        warnings.push(format!("line {line}: taking {} for a title", quote(text.trim())));
        return text.len();
    }
    0
}

/// In `(1,5; 3,5)` the commas are decimal, since something else separates the leaves.
fn join_decimals(tokens: Vec<Token>, warnings: &mut Vec<String>) -> Result<Vec<Token>, InputError> {
    let pairs = || tokens.windows(2).filter(|pair| pair[0].is_value() && pair[1].is_value());
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let may_be_decimal = |pair: &[Token]| {
        is_digits(pair[0].text.trim_start_matches(['-', '+', '−', '–'])) && is_digits(&pair[1].text)
    };
    let commas = || pairs().filter(|pair| pair[1].gap == Gap::BareComma);
    let is_list =
        |three: &[Token]| three[1..].iter().all(|t| t.gap == Gap::BareComma && t.is_value());
    // In `((3,5) (6 9))`, a decimal comma would leave a node with one leaf.
    let fills_node = |four: &&[Token]| {
        four.iter().map(Token::is_value).eq([false, true, true, false])
            && four[2].gap == Gap::BareComma
    };
    let all_fill_nodes = tokens.windows(4).filter(fills_node).count() == commas().count()
        && tokens.iter().all(|token| token.gap != Gap::Semicolon);
    let Some(first) = commas().next() else { return Ok(tokens) };
    if all_fill_nodes
        || !commas().all(may_be_decimal)
        || tokens.windows(3).any(|three| three[0].is_value() && is_list(three))
        || pairs().all(|pair| matches!(pair[1].gap, Gap::BareComma | Gap::Line))
    {
        return Ok(tokens);
    }
    let written = |pair: &[Token]| quote(&format!("{},{}", pair[0].text, pair[1].text));
    let may_be_thousands =
        |pair: &&[Token]| pair[1].text.len() == 3 && number(&pair[0].text) != Some(0.0);
    let has_other_commas = pairs().any(|pair| pair[1].gap == Gap::Comma);
    // `[3,12; 2,4]` is how some languages write two rows.
    let is_matrix = tokens.iter().filter(|token| !token.is_value()).count() <= 2
        && pairs().any(|pair| pair[1].gap == Gap::Semicolon)
        && pairs().all(|pair| pair[1].gap != Gap::Line);
    let unclear =
        commas().find(may_be_thousands).or((has_other_commas || is_matrix).then_some(first));
    if let Some(pair) = unclear {
        let advice = "write decimals with a point, and the same separator between all leaves";
        return Err(pair[0].error(format!("{} may be one leaf or two; {advice}", written(pair))));
    }
    warnings
        .push(format!("taking the commas for decimal commas, so {} is one leaf", written(first)));
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        match joined.last_mut() {
            Some(last) if token.gap == Gap::BareComma && last.is_value() && token.is_value() => {
                last.text.extend([",", &token.text]);
            }
            _ => joined.push(token),
        }
    }
    Ok(joined)
}
