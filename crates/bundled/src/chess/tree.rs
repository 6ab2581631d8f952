//! Between PGN's nested variations and a [`GameTree`].

use anyply_chess::Chess;
use anyply_chess::pgn::{PgnGame, PgnMove, Variation};
use anyply_session::prelude::*;
use anyply_session::{GameTree, Step};

/// These are written from the game's start, players and result.
const DERIVED_TAGS: [&str; 7] =
    ["White", "Black", "WhitePlayer", "BlackPlayer", "Result", "FEN", "SetUp"];

pub fn from_pgn(game: &PgnGame) -> GameTree {
    let is_kept = |(name, value): &&(String, String)| {
        let is_unknown = ["Event", "Site", "Round", "Date"].contains(&&name[..])
            && ["?", "????.??.??"].contains(&&value[..]);
        !is_unknown && !DERIVED_TAGS.contains(&&name[..])
    };
    let tags = game.tags.iter().filter(is_kept).cloned().collect();
    let mut tree = GameTree { tags, comments: game.comments.clone(), nodes: Vec::new() };
    add_line(&mut tree, None, game.start.clone(), &game.moves);
    tree
}

fn add_line(tree: &mut GameTree, mut parent: Option<usize>, mut game: Chess, line: &[PgnMove]) {
    for played in line {
        let index = tree.add(parent, game.write_move(played.mv));
        tree.nodes[index].marks.clone_from(&played.glyphs);
        tree.nodes[index].comments.clone_from(&played.comments);
        for Variation { comments, moves, comments_after, .. } in &played.variations {
            let first = tree.nodes.len();
            add_line(tree, parent, game.clone(), moves);
            match tree.nodes.get_mut(first) {
                Some(node) => {
                    (node.before, node.after) = (comments.clone(), comments_after.clone())
                }
                // Brackets around nothing but comments.
                None => tree.nodes[index].comments.extend([&comments[..], comments_after].concat()),
            }
        }
        game.apply(played.mv);
        parent = Some(index);
    }
}

/// Gives `game` the tags, moves and annotations of `tree`.
pub fn fill_pgn(game: &mut PgnGame, tree: &GameTree) -> Result<(), InputError> {
    let moves = tree.map_moves(&game.start, |_, mv| mv)?;
    let (mut line, mut outer) = (Variation::default(), Vec::new());
    for step in tree.steps()? {
        match step {
            Step::Move(index) => {
                let mut played = PgnMove::new(moves[index]);
                played.glyphs.clone_from(&tree.nodes[index].marks);
                played.comments.clone_from(&tree.nodes[index].comments);
                line.moves.push(played);
            }
            Step::Open(_) => outer.push(std::mem::take(&mut line)),
            Step::Close(first) => {
                let mut variation = std::mem::replace(&mut line, outer.pop().unwrap_or_default());
                variation.comments.clone_from(&tree.nodes[first].before);
                variation.comments_after.clone_from(&tree.nodes[first].after);
                line.moves.last_mut().expect("it replaces a move").variations.push(variation);
            }
        }
    }
    (game.moves, game.comments) = (line.moves, tree.comments.clone());
    let is_own = |(name, _): &&(String, String)| {
        !DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name))
    };
    game.tags.extend(tree.tags.iter().filter(is_own).cloned());
    Ok(())
}
