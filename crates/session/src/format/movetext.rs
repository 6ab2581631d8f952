//! The moves of a saved game of version 2: `d3 $1 {a comment} ( c4 e3 ) c5`. A game names its
//! moves as it likes, so a bracket counts only as a word of its own.

use anyply_game_core::InputError;
use anyply_game_core::text::quote;

use super::tree::{GameTree, Step};

/// Goes before a `}` in a comment, and before a move's name that would be read as something else.
const ESCAPE: char = '\\';
/// The most moves, marks, comments and brackets.
const MAX_TOKENS: usize = 500_000;

/// The pieces between which a line may break.
pub fn write(tree: &GameTree) -> Vec<String> {
    let braced = |comments: &[String]| -> Vec<String> {
        let escaped = |text: &String| text.replace(ESCAPE, r"\\").replace('}', r"\}");
        let on_one_line = |text: String| format!("{{{}}}", text.replace(char::is_control, " "));
        comments.iter().map(escaped).map(on_one_line).collect()
    };
    let mut words = braced(&tree.comments);
    for step in tree.steps().unwrap_or_default() {
        match step {
            Step::Open(index) => {
                words.push("(".to_owned());
                words.extend(braced(&tree.nodes[index].before));
            }
            Step::Close(index) => {
                words.push(")".to_owned());
                words.extend(braced(&tree.nodes[index].after));
            }
            Step::Move(index) => {
                let (node, name) = (&tree.nodes[index], &tree.nodes[index].name);
                let is_odd =
                    name.starts_with(['{', '$', '#', ESCAPE]) || name == "(" || name == ")";
                words.push(if is_odd { format!("{ESCAPE}{name}") } else { name.clone() });
                words.extend(node.marks.iter().map(|mark| format!("${mark}")));
                words.extend(braced(&node.comments));
            }
        }
    }
    words
}

/// A line that is being read.
#[derive(Default)]
struct Line {
    /// The move that it follows.
    parent: Option<usize>,
    first: Option<usize>,
    last: Option<usize>,
    /// The comments before its first move.
    before: Vec<String>,
    /// The first move of the variation that has just ended.
    closed: Option<usize>,
}

/// Reads `text` into a `tree` that has no moves yet. It does not check that they are legal.
pub fn read(mut text: &str, tree: &mut GameTree) -> Result<(), InputError> {
    let (mut line, mut outer) = (Line::default(), Vec::new());
    for _ in 0..=MAX_TOKENS {
        text = text.trim_start();
        let refuse = |cause: &str| InputError::new(format!("moves, at {}: {cause}", quote(text)));
        if let Some(inside) = text.strip_prefix('{') {
            let (comment, rest) = comment(inside).ok_or_else(|| refuse("it is never closed"))?;
            match (line.closed, line.last) {
                (Some(first), _) => tree.nodes[first].after.push(comment),
                (None, Some(last)) => tree.nodes[last].comments.push(comment),
                (None, None) if outer.is_empty() => tree.comments.push(comment),
                (None, None) => line.before.push(comment),
            }
            text = rest;
            continue;
        }
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let last = line.last.ok_or_else(|| refuse("it follows no move"));
        match word {
            "" if outer.is_empty() => return Ok(()),
            "" => return Err(InputError::new("moves: a variation is never closed")),
            "(" => {
                let inner = Line { parent: tree.nodes[last?].parent, ..Line::default() };
                outer.push(std::mem::replace(&mut line, inner));
            }
            ")" => {
                let resumed = outer.pop().ok_or_else(|| refuse("it closes no variation"))?;
                line = Line { closed: last.map(|_| line.first)?, ..resumed };
            }
            _ if word.starts_with('$') => {
                let mark = word[1..].parse().map_err(|_| refuse("a mark is from $0 to $255"))?;
                tree.nodes[last?].marks.push(mark);
            }
            _ => {
                let name = word.strip_prefix(ESCAPE).unwrap_or(word);
                let index = tree.add(line.last.or(line.parent), name.to_owned());
                tree.nodes[index].before = std::mem::take(&mut line.before);
                (line.last, line.closed) = (Some(index), None);
                line.first.get_or_insert(index);
            }
        }
        text = rest;
    }
    Err(InputError::new(format!("moves: there are more than {MAX_TOKENS} tokens")))
}

/// A comment, and what follows its closing brace.
fn comment(text: &str) -> Option<(String, &str)> {
    let (mut comment, mut chars) = (String::new(), text.chars());
    loop {
        match chars.next()? {
            '}' => return Some((comment, chars.as_str())),
            ESCAPE => comment.push(chars.next()?),
            '\n' => comment.push(' '),
            other => comment.push(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn again(text: &str) -> Result<String, InputError> {
        let mut tree = GameTree::default();
        read(text, &mut tree).map(|()| write(&tree).join(" "))
    }

    #[test]
    fn what_is_read_is_written() {
        let text = r"{first} a $1 {x \} \\} ( {or} (1,2) b ( \$c ) ) {then} ( d ) e {1} {2}";
        assert_eq!(again(text).unwrap(), text);
    }

    #[test]
    fn broken_text_is_refused_with_its_cause() {
        for (text, cause) in [
            ("a {b", "never closed"),
            ("a ( b", "never closed"),
            ("( a )", "follows no move"),
            ("a ( )", "follows no move"),
            ("a )", "closes no variation"),
            ("a $256", "$255"),
        ] {
            assert!(again(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
