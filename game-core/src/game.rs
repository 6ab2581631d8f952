use std::fmt::Debug;
use std::hash::Hash;

use crate::{Moves, Outcome, Score, Side, key_of};

/// The rules of a two-player, zero-sum game of perfect information.
///
/// Six methods are required. The rest are facts and hints with safe defaults: they make searches
/// faster and never change an answer. Heuristics that may change one belong in
/// [`Tactics`](crate::Tactics).
///
/// ```
/// use anyply_game_core::*;
///
/// /// Take one to three sticks; whoever takes the last one wins.
/// #[derive(Clone, Hash)]
/// struct Sticks { left: u8, turn: Side }
///
/// impl Game for Sticks {
///     type Move = u8;
///     type Undo = ();
///
///     fn turn(&self) -> Side { self.turn }
///     fn moves(&self, out: &mut Moves<u8>) { out.extend(1..=self.left.min(3)) }
///     fn apply(&mut self, take: u8) { self.left -= take; self.turn = !self.turn }
///     fn undo(&mut self, take: u8, (): ()) { self.left += take; self.turn = !self.turn }
///     fn outcome(&self) -> Option<Outcome> { (self.left == 0).then_some(Outcome::Win(!self.turn)) }
///     fn key(&self) -> u64 { key_of(self) }
/// }
///
/// assert_eq!(Sticks { left: 2, turn: Side::First }.legal_moves(), [1, 2]);
///
/// // The other traits are optional. With these two, it can be played in a terminal or a browser.
/// impl Notation for Sticks {
///     fn write_move(&self, take: u8) -> String { take.to_string() }
/// }
///
/// impl View for Sticks {
///     fn picture(&self) -> Picture { Picture::new(self.left.into(), 1, |_| Some(Token::new(None, '|'))) }
/// }
///
/// // With this, it can learn an evaluator.
/// impl Features for Sticks {
///     fn feature_set(&self) -> FeatureSet { FeatureSet::new("sticks", "left", 256) }
///     fn features(&self, mut add: impl FnMut(Side, usize)) { add(self.turn, self.left.into()) }
/// }
///
/// // Or any function is one.
/// let evaluator = |game: &Sticks| Score::new(if game.left % 4 == 0 { -100 } else { 100 });
///
/// let game = Sticks { left: 9, turn: Side::First };
/// conformance::Check::new(game).notation().view().evaluator("basic", evaluator).assert_sound();
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// A move, a pass, or a roll of the dice.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// What [`undo`](Game::undo) needs: `()`, a captured piece, or the whole old state.
    type Undo;

    /// Promises that every move hands the turn to the other side, which saves a test a node.
    const ALTERNATES: bool = false;
    /// Declares that some positions are [chance nodes](Game::is_chance).
    const HAS_CHANCE: bool = false;
    /// Declares that the rules look at more than the [key](Game::key) covers, such as earlier
    /// positions or a move counter. Proofs then take no result from one line of play to another.
    const HISTORY_MATTERS: bool = false;

    /// The side to move; at a chance node, the side that rolls.
    fn turn(&self) -> Side;

    /// Adds every legal move to `out`, which arrives empty.
    ///
    /// A side that must pass has a pass as its move. A finished game has no moves, except that
    /// one drawn by rule (by repetition, say) may list them still.
    fn moves(&self, out: &mut Moves<Self::Move>);

    /// Plays a legal move.
    #[doc(alias = "make_move")]
    fn apply(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back `mv`, the last move applied.
    #[doc(alias = "unmake_move")]
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of the position, including the side to move. [`key_of`] makes one from anything
    /// hashable. It need not look random: transposition tables mix it.
    #[doc(alias("hash", "zobrist"))]
    fn key(&self) -> u64;

    /// A number that identifies the options under which this type can be played, such as board
    /// sizes; any constant if it has none. With it, a search may keep what it has proven from one
    /// position to any other, and not only as one game goes on.
    #[inline]
    fn rules_key(&self) -> Option<u64> {
        None
    }

    /// [`outcome`](Game::outcome), except that it may miss an ending that leaves no moves.
    /// Override it if finding those means generating moves, which the search does anyway.
    #[inline]
    fn quick_outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    /// Whether the dice move next. [`moves`](Game::moves) then lists the possible rolls.
    /// A game that ever says yes also sets [`HAS_CHANCE`](Game::HAS_CHANCE).
    #[inline]
    fn is_chance(&self) -> bool {
        false
    }

    /// The probability of a roll, relative to the others at this chance node. At least 1.
    #[inline]
    fn weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// A move-ordering score. Higher ones are searched first.
    #[doc(alias = "move ordering")]
    #[inline]
    fn priority(&self, _mv: Self::Move) -> i16 {
        0
    }

    /// The code under which transposition and history tables store a move. Two moves that share one
    /// only slow the search.
    #[inline]
    fn move_code(&self, mv: Self::Move) -> u16 {
        key_of(&mv) as u16
    }

    /// The worst and the best that perfect play can give the side to move in this unfinished
    /// position, with wins and losses counted in plies from here.
    #[inline]
    fn bounds(&self) -> (Score, Score) {
        (Score::loss_in(1), Score::win_in(1))
    }

    /// Adds some of the legal moves to `out`, among them at least one that is best under perfect
    /// play, by distance or margin too.
    #[inline]
    fn candidate_moves(&self, out: &mut Moves<Self::Move>) {
        self.moves(out);
    }

    /// The solver's [`priority`](Game::priority). It wants the move that is good enough and leaves
    /// the least to search, which need not be the best.
    #[inline(always)]
    fn solver_priority(&self, mv: Self::Move) -> i16 {
        self.priority(mv)
    }

    /// A key that positions of the same exact value may share, such as mirror images.
    #[doc(alias = "canonical key")]
    #[inline]
    fn symmetric_key(&self) -> u64 {
        self.key()
    }

    /// In a game of margins, the part of the mover's final lead that is already settled, such as
    /// points in store. Positions that differ only by it may share a
    /// [`symmetric_key`](Game::symmetric_key). What is left to win must itself fit a margin.
    #[inline]
    fn settled_lead(&self) -> i32 {
        0
    }

    /// Solves the last few plies of an unfinished game by faster code of its own, or else returns
    /// `None`. If the value is at least `target`, it returns a lower bound that is too, and
    /// otherwise an upper bound below `target`. It adds the moves that it tried to `nodes`.
    #[inline]
    fn solve_ending(&self, _target: Score, _nodes: &mut u64) -> Option<Score> {
        None
    }

    /// In a game whose [history](Game::HISTORY_MATTERS) can only ever draw it: for how many plies
    /// from here it draws no line that repeats none of its own positions. Proof-number search may
    /// then take results from one line to another.
    #[inline]
    fn history_free_plies(&self) -> Option<u32> {
        None
    }

    /// In a game that is drawn after a long time without progress, the plies since the last move
    /// that made some. A weak level that is well ahead then tries harder.
    #[doc(alias = "halfmove clock")]
    #[inline]
    fn idle_plies(&self) -> u32 {
        0
    }

    /// The legal moves in a new list. Searches use [`moves`](Game::moves), which does not allocate.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Moves::new();
        self.moves(&mut moves);
        moves.into()
    }
}
