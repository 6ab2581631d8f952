//! A game with its variations, comments, marks and tags.

use anyply_game_core::{InputError, Notation};

/// The deepest that variations lie within each other.
const MAX_NESTING: usize = 128;

/// The nodes are a flat list, so that a long game needs no deep recursion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameTree {
    /// Names and values, other than the players, the start and the result.
    pub tags: Vec<(String, String)>,
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// Each comes after its parent. The first of a node's children continues its line.
    pub nodes: Vec<MoveNode>,
}

/// A move of a [`GameTree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveNode {
    /// The index of the move before; `None` for a first move.
    pub parent: Option<usize>,
    /// The move's name.
    pub name: String,
    /// PGN's numeric annotation glyphs.
    pub marks: Vec<u8>,
    /// The comments after the move.
    pub comments: Vec<String>,
    /// The comments before the move, if it starts a variation.
    pub before: Vec<String>,
    /// The comments after the variation that it starts.
    pub after: Vec<String>,
}

/// A step through a tree, in the order of PGN.
#[derive(Clone, Copy)]
pub enum Step {
    /// The move of this node.
    Move(usize),
    /// A variation starts at this node, in place of the last move.
    Open(usize),
    /// The variation that started at this node ends.
    Close(usize),
}

impl GameTree {
    /// A tree of one line, with a comment after each move that has one.
    pub fn of_line(names: Vec<String>, comments: &[String]) -> Self {
        let node = |(index, name): (usize, String)| MoveNode {
            parent: index.checked_sub(1),
            name,
            comments: comments.get(index).filter(|c| !c.is_empty()).into_iter().cloned().collect(),
            ..MoveNode::default()
        };
        GameTree { nodes: names.into_iter().enumerate().map(node).collect(), ..Self::default() }
    }

    /// Adds a move after `parent`, and returns its index.
    pub fn add(&mut self, parent: Option<usize>, name: String) -> usize {
        self.nodes.push(MoveNode { parent, name, ..MoveNode::default() });
        self.nodes.len() - 1
    }

    /// The nodes of the main line.
    pub fn main_line(&self) -> Vec<usize> {
        let mut line = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent == line.last().copied() {
                line.push(index);
            }
        }
        line
    }

    /// Whether it is one line of moves, and nothing else.
    pub fn is_bare(&self) -> bool {
        *self == Self::of_line(self.nodes.iter().map(|node| node.name.clone()).collect(), &[])
    }

    /// Every move, with each variation after the move that it replaces.
    pub fn steps(&self) -> Result<Vec<Step>, InputError> {
        // Those of the start come first.
        let mut children = vec![Vec::new(); self.nodes.len() + 1];
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.is_some_and(|parent| parent >= index) {
                return Err(InputError::new(format!("node {index} does not follow its parent")));
            }
            children[node.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        let mut steps = Vec::new();
        add_steps(&children, &children[0], 0, &mut steps)?;
        Ok(steps)
    }

    /// For each node, what `each` makes of its move and the position before it; or the first move
    /// that is not legal.
    pub fn map_moves<G: Notation, T: Clone>(
        &self,
        start: &G,
        each: impl Fn(&G, G::Move) -> T,
    ) -> Result<Vec<T>, InputError> {
        let (mut found, mut outer) = (vec![None; self.nodes.len()], Vec::new());
        // The position before the last move, and the number of moves, with that one.
        let (mut game, mut last, mut plies) = (start.clone(), None, 0);
        for step in self.steps()? {
            match step {
                Step::Open(_) => {
                    outer.push((game.clone(), last.take(), plies));
                    plies -= 1;
                }
                Step::Close(_) => (game, last, plies) = outer.pop().expect("it was opened"),
                Step::Move(index) => {
                    if let Some(mv) = last {
                        game.apply(mv);
                    }
                    plies += 1;
                    let within = if outer.is_empty() { "" } else { ", in a variation" };
                    let mv = game.read_move(&self.nodes[index].name);
                    let mv = mv.map_err(|error| error.at(format_args!("move {plies}{within}")))?;
                    (last, found[index]) = (Some(mv), Some(each(&game, mv)));
                }
            }
        }
        Ok(found.into_iter().flatten().collect())
    }
}

fn add_steps<'a>(
    children: &'a [Vec<usize>],
    mut siblings: &'a [usize],
    nesting: usize,
    steps: &mut Vec<Step>,
) -> Result<(), InputError> {
    if nesting > MAX_NESTING {
        return Err(InputError::new(format!("variations nest over {MAX_NESTING} deep")));
    }
    while let Some((&main, others)) = siblings.split_first() {
        steps.push(Step::Move(main));
        for other in others {
            steps.push(Step::Open(*other));
            add_steps(children, std::slice::from_ref(other), nesting + 1, steps)?;
            steps.push(Step::Close(*other));
        }
        siblings = &children[main + 1];
    }
    Ok(())
}
