use std::cmp::Reverse;
use std::collections::HashMap;

use anyply_game_core::{Outcome, Side};
use shakmaty::{Chess as Board, Position};

use super::{Entry, PolyglotBook, code_of, key_of};
use crate::pgn::{PgnGame, PgnMove};
use crate::rules::side_of;

/// The glyphs of `?` and `??`.
const BAD_MOVE_GLYPHS: [u8; 2] = [2, 4];

/// Makes a [`PolyglotBook`] from games.
///
/// A move's weight is the half points that it scored: 2 for each win, and 1 for each draw or game
/// without a result. A move that only ever lost is left out. A variation has no result, and its
/// moves that are marked `?` or `??` score nothing, so a repertoire keeps only its answers to them.
///
/// ```
/// use anyply_chess::BookBuilder;
/// use anyply_chess::pgn::PgnReader;
///
/// let mut builder = BookBuilder::new(20);
/// for game in PgnReader::new("1. e4 e5 1-0 1. e4 c5 0-1".as_bytes()) {
///     builder.add(&game?);
/// }
/// assert_eq!(builder.build(1).moves(), 2); // e4, and c5 in reply
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookBuilder {
    plies: usize,
    tallies: HashMap<(u64, u16), Tally>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    games: u32,
    half_points: u32,
}

/// A move of one game.
struct Played {
    key_and_move: (u64, u16),
    in_variation: bool,
    half_points: u32,
}

/// Where a line of moves stands in its game.
#[derive(Clone, Copy)]
enum Line {
    Main { winner: Option<Side> },
    Variation,
}

/// Lists the first `plies` of `moves`, and the variations that branch from them.
fn list(mut position: Board, moves: &[PgnMove], plies: usize, line: Line, out: &mut Vec<Played>) {
    for (ply, played) in moves.iter().take(plies).enumerate() {
        for variation in &played.variations {
            list(position.clone(), &variation.moves, plies - ply, Line::Variation, out);
        }
        let is_bad = || played.glyphs.iter().any(|glyph| BAD_MOVE_GLYPHS.contains(glyph));
        let half_points = match line {
            Line::Main { winner: Some(side) } => 2 * u32::from(side == side_of(position.turn())),
            Line::Main { winner: None } => 1,
            Line::Variation => u32::from(!is_bad()),
        };
        let (mv, in_variation) = (played.mv.to_shakmaty(), matches!(line, Line::Variation));
        out.push(Played {
            key_and_move: (key_of(&position), code_of(mv)),
            in_variation,
            half_points,
        });
        position.play_unchecked(mv);
    }
}

impl BookBuilder {
    /// A builder that takes the first `plies` of each game's main line and variations.
    pub fn new(plies: usize) -> Self {
        BookBuilder { plies, tallies: HashMap::new() }
    }

    /// Counts a game's opening, with its variations.
    pub fn add(&mut self, game: &PgnGame) {
        let line = Line::Main { winner: game.outcome().and_then(Outcome::winner) };
        let mut played = Vec::new();
        list(game.start.to_shakmaty(), &game.moves, self.plies, line, &mut played);
        // A game that repeats a move is still one game, and its main line takes precedence.
        played.sort_unstable_by_key(|mv| (mv.key_and_move, mv.in_variation, mv.half_points));
        played.dedup_by_key(|mv| mv.key_and_move);
        for Played { key_and_move, half_points, .. } in played {
            let tally = self.tallies.entry(key_and_move).or_default();
            tally.games = tally.games.saturating_add(1);
            tally.half_points = tally.half_points.saturating_add(half_points);
        }
    }

    /// The book of the moves that were played in at least `min_games` games.
    pub fn build(&self, min_games: u32) -> PolyglotBook {
        let kept = self
            .tallies
            .iter()
            .filter(|(_, tally)| tally.games >= min_games && tally.half_points > 0);
        let mut moves: Vec<_> =
            kept.map(|(&(key, mv), tally)| (key, Reverse(tally.half_points), mv)).collect();
        moves.sort_unstable();
        let mut entries = Vec::with_capacity(moves.len());
        for position in moves.chunk_by(|a, b| a.0 == b.0) {
            // Weights have 16 bits, and only their ratios within a position matter.
            let (_, Reverse(heaviest), _) = position[0];
            let divisor = heaviest.div_ceil(u16::MAX.into());
            entries.extend(position.iter().map(|&(key, Reverse(half_points), mv)| Entry {
                key,
                mv,
                weight: half_points.div_ceil(divisor) as u16,
            }));
        }
        PolyglotBook { entries }
    }
}
