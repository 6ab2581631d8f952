//! Reads a tree of leaf values, such as `((3 12 8) (2 4 6) (14 5 2))`.

use anyply_game_core::InputError;
use anyply_game_core::text::quote;

use super::tokens::{CLOSING, Gap, OPENING, Token, number, tokens};

/// Each leaf's rank must fit a margin of victory.
pub const MAX_LEAVES: usize = 5_000;
const MAX_NODES: usize = 4 * MAX_LEAVES;
pub const MAX_DEPTH: usize = 100;

/// A node. The root is the first, and the rest follow in the order of the text.
#[derive(Debug, Default, PartialEq)]
pub struct Node {
    pub children: Vec<usize>,
    /// For a leaf, its value and how that was written.
    pub value: Option<(f64, String)>,
}

/// A node as it is written.
struct Item {
    gap: Gap,
    value: Option<(f64, String)>,
    children: Vec<Item>,
}

/// The outermost brackets may be left out.
pub fn read(
    lines: impl Iterator<Item = Result<(usize, String), InputError>>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Node>, InputError> {
    let mut children = read_items(&mut tokens(lines, warnings)?.into_iter(), None, 0)?;
    let has_brackets = matches!(&children[..], [only] if only.value.is_none());
    if has_brackets {
        children = children.remove(0).children;
    }
    // Within brackets, a line also breaks where it is too long.
    let has_rows = !has_brackets || children.iter().all(|child| child.value.is_some());
    let root = Item { gap: Gap::Nothing, value: None, children };
    let mut builder = Builder { nodes: Vec::new(), has_rows: false, has_mixed_gaps: false };
    builder.add(root, 0, has_rows)?;
    if builder.has_rows {
        warnings.push("taking each row of leaves for the children of one node".to_owned());
    }
    if builder.has_mixed_gaps {
        warnings
            .push("commas and spaces both separate leaves; only brackets group them".to_owned());
    }
    match builder.nodes.iter().filter(|node| node.value.is_some()).count() {
        0 => Err(InputError::new("expected values in brackets, such as ((3 12 8) (2 4 6))")),
        1..=MAX_LEAVES => Ok(builder.nodes),
        _ => Err(InputError::new(limits())),
    }
}

fn limits() -> String {
    format!("a tree has at most {MAX_LEAVES} leaves, {MAX_NODES} nodes and {MAX_DEPTH} levels")
}

/// Reads up to the bracket that closes `opening`.
fn read_items(
    tokens: &mut impl Iterator<Item = Token>,
    opening: Option<&Token>,
    depth: usize,
) -> Result<Vec<Item>, InputError> {
    let mut items = Vec::new();
    while let Some(token) = tokens.next() {
        let (text, gap) = (&token.text, token.gap);
        if let Some(kind) = CLOSING.iter().position(|&bracket| text.starts_with(bracket)) {
            return match opening.filter(|opening| opening.text.starts_with(OPENING[kind])) {
                None => Err(token.error(format!("this {text} closes no {}", OPENING[kind]))),
                Some(_) if items.is_empty() => Err(token.error("these brackets hold no value")),
                Some(_) => Ok(items),
            };
        }
        items.push(match number(text) {
            // Adding zero makes -0 the same as 0.
            Some(value) => {
                Item { gap, value: Some((value + 0.0, text.clone())), children: Vec::new() }
            }
            None if !text.starts_with(OPENING) => {
                return Err(token.error(format!("{} is not a number", quote(text))));
            }
            None if depth == MAX_DEPTH => return Err(token.error(limits())),
            None => {
                Item { gap, value: None, children: read_items(tokens, Some(&token), depth + 1)? }
            }
        });
    }
    match opening {
        Some(opening) => Err(opening.error(format!("this {} is never closed", opening.text))),
        None => Ok(items),
    }
}

struct Builder {
    nodes: Vec<Node>,
    has_rows: bool,
    has_mixed_gaps: bool,
}

impl Builder {
    /// Adds `item` and all below it. With `by_lines`, each line may be a row of its children.
    fn add(&mut self, item: Item, depth: usize, by_lines: bool) -> Result<usize, InputError> {
        let index = self.nodes.len();
        if index == MAX_NODES || depth > MAX_DEPTH {
            return Err(InputError::new(limits()));
        }
        self.nodes.push(Node { children: Vec::new(), value: item.value });
        for child in self.group_rows(item.children, by_lines) {
            let child = self.add(child, depth + 1, false)?;
            self.nodes[index].children.push(child);
        }
        Ok(index)
    }

    /// Makes a node of each row in `3 12; 2 4`, or in several lines of leaves.
    fn group_rows(&mut self, items: Vec<Item>, by_lines: bool) -> Vec<Item> {
        let leaves = items.windows(2).filter(|pair| pair.iter().all(|item| item.value.is_some()));
        let gaps: Vec<Gap> = leaves.map(|pair| pair[1].gap).collect();
        let has_commas = gaps.contains(&Gap::Comma) || gaps.contains(&Gap::BareComma);
        self.has_mixed_gaps |= has_commas && gaps.contains(&Gap::Space);
        let is_spaced = gaps.iter().any(|&gap| gap < Gap::Semicolon);
        // Semicolons may be all that separates the leaves of a line.
        let has_semicolon_rows = is_spaced && gaps.contains(&Gap::Semicolon);
        let ends_row = |gap: Gap| match gap {
            Gap::Semicolon => has_semicolon_rows,
            Gap::Line => by_lines || has_semicolon_rows,
            _ => false,
        };
        if gaps.iter().all(|&gap| ends_row(gap)) || !gaps.iter().any(|&gap| ends_row(gap)) {
            return items;
        }
        self.has_rows = true;
        let mut rows: Vec<Item> = Vec::new();
        for item in items {
            match rows.last_mut() {
                Some(row) if !ends_row(item.gap) => row.children.push(item),
                _ => rows.push(Item { gap: Gap::Nothing, value: None, children: vec![item] }),
            }
        }
        let unwrap =
            |mut row: Item| if row.children.len() == 1 { row.children.remove(0) } else { row };
        rows.into_iter().map(unwrap).collect()
    }
}
