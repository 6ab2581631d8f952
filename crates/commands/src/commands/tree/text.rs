//! Reads a tree of leaf values, such as `((3 12 8) (2 4 6) (14 5 2))`.

use anyply_game_core::InputError;
use anyply_game_core::text::quote;

/// Each leaf's rank must fit a margin of victory.
pub const MAX_LEAVES: usize = 5_000;
const MAX_NODES: usize = 4 * MAX_LEAVES;
pub const MAX_DEPTH: usize = 100;
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A node. The root is the first, and the rest follow in the order of the text.
#[derive(Debug, Default, PartialEq)]
pub struct Node {
    pub children: Vec<usize>,
    /// For a leaf, its value and how that was written.
    pub value: Option<(f64, String)>,
}

/// Takes a tree a line at a time. The outermost brackets may be left out.
pub struct Reader {
    nodes: Vec<Node>,
    /// The nodes that are still open, the root first, each with its bracket and where that is.
    open: Vec<(usize, char, String)>,
    leaves: usize,
}

impl Reader {
    pub fn new() -> Self {
        Reader { nodes: vec![Node::default()], open: vec![(0, ' ', String::new())], leaves: 0 }
    }

    pub fn read_line(&mut self, number: usize, line: &str) -> Result<(), InputError> {
        let is_bracket = |c| BRACKETS.iter().any(|&(open, close)| c == open || c == close);
        let ends_word = |c: char| is_bracket(c) || c.is_whitespace() || ",;\"'“”".contains(c);
        let mut column = 1;
        for part in line.split('#').next().unwrap_or_default().split_inclusive(ends_word) {
            let word = part.trim_end_matches(ends_word);
            let place = |column| format!("line {number}, column {column}");
            if !word.is_empty() {
                self.add_leaf(word).map_err(|error| error.at(place(column)))?;
            }
            column += part.chars().count();
            if let Some(bracket) = part.chars().next_back().filter(|&c| is_bracket(c)) {
                self.add_bracket(bracket, place(column - 1))
                    .map_err(|error| error.at(place(column - 1)))?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Node>, InputError> {
        if let [_, .., (_, bracket, place)] = &self.open[..] {
            return Err(InputError::new(format!("this {bracket} is never closed")).at(place));
        }
        // The root that stood in for brackets that were left out is not needed.
        if self.nodes[0].children == [1] && self.nodes[1].value.is_none() {
            self.nodes.remove(0);
            self.nodes.iter_mut().flat_map(|node| &mut node.children).for_each(|child| *child -= 1);
        }
        match self.leaves {
            0 => Err(InputError::new("expected values in brackets, such as ((3 12 8) (2 4 6))")),
            _ => Ok(self.nodes),
        }
    }

    fn add_leaf(&mut self, word: &str) -> Result<(), InputError> {
        let number = word.replace(['−', '–'], "-").replace('∞', "inf").parse::<f64>().ok();
        let value = number.filter(|value| !value.is_nan());
        let value =
            value.ok_or_else(|| InputError::new(format!("{} is not a number", quote(word))))?;
        self.leaves += 1;
        // Adding zero makes -0 the same as 0.
        self.add(Node { children: Vec::new(), value: Some((value + 0.0, word.to_owned())) })
            .map(drop)
    }

    fn add_bracket(&mut self, bracket: char, place: String) -> Result<(), InputError> {
        let Some(&(opening, _)) = BRACKETS.iter().find(|&&(_, close)| close == bracket) else {
            let node = self.add(Node::default())?;
            self.open.push((node, bracket, place));
            return Ok(());
        };
        match self.open.pop_if(|(_, own, _)| *own == opening) {
            None => Err(InputError::new(format!("this {bracket} closes no {opening}"))),
            Some((node, ..)) if self.nodes[node].children.is_empty() => {
                Err(InputError::new("these brackets hold no value"))
            }
            Some(_) => Ok(()),
        }
    }

    fn add(&mut self, node: Node) -> Result<usize, InputError> {
        if self.leaves > MAX_LEAVES
            || self.nodes.len() > MAX_NODES
            || self.open.len() > MAX_DEPTH + 1
        {
            return Err(InputError::new(format!(
                "a tree has at most {MAX_LEAVES} leaves, {MAX_NODES} nodes and {MAX_DEPTH} levels"
            )));
        }
        let (index, parent) = (self.nodes.len(), self.open.last().map_or(0, |open| open.0));
        self.nodes[parent].children.push(index);
        self.nodes.push(node);
        Ok(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Node>, InputError> {
        let mut reader = Reader::new();
        (1..).zip(text.lines()).try_for_each(|(number, line)| reader.read_line(number, line))?;
        reader.finish()
    }

    #[test]
    fn any_brackets_and_separators_give_the_same_tree() {
        let clean = read("((3 12) (2.5 (4 6)))").unwrap();
        for text in
            ["[[3,12],[2.5,[4,6]]]", "(3 12) # left\n{2.5; (4, 6,)}", "\"((3\t12)(2.5(4 6)))\""]
        {
            assert_eq!(read(text).unwrap(), clean, "{text}");
        }
        assert_eq!(read("−∞ 1").unwrap()[1].value.as_ref().unwrap().0, f64::NEG_INFINITY);
    }

    #[test]
    fn a_fault_is_named_with_its_place() {
        for (text, cause) in [
            ("((3 x))", "line 1, column 5: 'x' is not a number"),
            ("(1\n (2 3]", "line 2, column 6: this ] closes no ["),
            ("(1 (2 3)", "line 1, column 1: this ( is never closed"),
            ("(1 ())", "column 5: these brackets hold no value"),
            ("1 2)", "closes no ("),
            ("", "expected values"),
            (&"(".repeat(1000), "100 levels"),
            (&"1 ".repeat(6000), "5000 leaves"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
