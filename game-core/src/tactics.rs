use crate::{Game, Moves, Score};

/// What a selective search needs to know about a game, all of it optional.
///
/// Unlike the hints on [`Game`], these are heuristics: with them the engine searches deeper, but
/// may miss something. An empty `impl` already lets the engine reduce late moves. The solver takes
/// none.
pub trait Tactics<G: Game>: Clone + Send + Sync + 'static {
    /// Whether the engine may prune, reduce and extend at all.
    const SELECTIVE: bool = true;
    /// Declares that some moves are [noisy](Tactics::is_noisy).
    const HAS_NOISY: bool = false;
    /// How many values [`slot`](Tactics::slot) has. Each thread's continuation history has about
    /// `SLOTS * SLOTS` entries.
    const SLOTS: usize = 1;
    /// How many values [`victim`](Tactics::victim) has.
    const VICTIMS: usize = 1;
    /// How many values [`threat_class`](Tactics::threat_class) has.
    const THREAT_CLASSES: usize = 1;
    /// Set by [`NoTactics`] alone, so that nothing is compiled to check it.
    const IS_EMPTY: bool = false;

    /// About the most that one quiet move gains, in the evaluator's unit; a pawn, in chess. Pruning
    /// margins are multiples of it. With `None`, no move is pruned by the static evaluation.
    #[inline]
    fn unit(&self) -> Option<i32> {
        None
    }

    /// Whether a move changes the evaluation so much that it is searched in quiescence. Every run
    /// of noisy moves must end. A game that ever says yes also sets
    /// [`HAS_NOISY`](Tactics::HAS_NOISY) and implements [`noisy_moves`](Tactics::noisy_moves).
    #[doc(alias("is_tactical", "quiescence"))]
    #[inline]
    fn is_noisy(&self, _game: &G, _mv: G::Move) -> bool {
        false
    }

    /// Adds the legal moves that are noisy to `out`, which arrives empty.
    #[inline]
    fn noisy_moves(&self, _game: &G, _out: &mut Moves<G::Move>) {}

    /// Adds the legal moves that are not noisy to `out`, which arrives empty.
    #[inline]
    fn quiet_moves(&self, game: &G, out: &mut Moves<G::Move>) {
        game.moves(out);
        out.retain(|&mv| !self.is_noisy(game, mv));
    }

    /// The legal move with this [code](Game::move_code), if it can be found without listing the
    /// moves. The code may come from any other position.
    #[inline]
    fn decode(&self, _game: &G, _code: u16) -> Option<G::Move> {
        None
    }

    /// A quick prediction of the [key](Game::key) after `mv`, for prefetching the transposition
    /// table's entry before the move is applied. A wrong one costs only time.
    #[doc(alias = "key_after")]
    #[inline]
    fn likely_key(&self, _game: &G, _mv: G::Move) -> Option<u64> {
        None
    }

    /// Whether the side to move must answer a threat, so that its evaluation means little.
    #[inline]
    fn in_check(&self, _game: &G) -> bool {
        false
    }

    /// Whether `mv` looks like putting the other side [in check](Tactics::in_check). Such moves are
    /// not pruned as futile.
    #[inline]
    fn gives_check(&self, _game: &G, _mv: G::Move) -> bool {
        false
    }

    /// Static exchange evaluation: what `mv` gains once the captures that it starts are over, in
    /// the evaluator's unit.
    #[doc(alias = "SEE")]
    #[inline]
    fn exchange(&self, _game: &G, _mv: G::Move) -> i32 {
        0
    }

    /// Whether [`exchange`](Tactics::exchange) reaches `threshold`, which is often quicker to tell.
    #[doc(alias = "see_ge")]
    #[inline]
    fn exchange_reaches(&self, game: &G, mv: G::Move, threshold: i32) -> bool {
        self.exchange(game, mv) >= threshold
    }

    /// Whether the search may try a null move here: only where zugzwang is unlikely. A game that
    /// ever says yes implements the next two methods.
    #[inline]
    fn allows_null(&self, _game: &G) -> bool {
        false
    }

    /// Makes a null move, which passes the turn, or returns `None` and changes nothing.
    #[inline]
    fn apply_null(&self, _game: &mut G) -> Option<G::Undo> {
        None
    }

    /// Takes back a null move.
    #[inline]
    fn undo_null(&self, _game: &mut G, _undo: G::Undo) {}

    /// What a move does, such as which piece goes where, as a number below
    /// [`SLOTS`](Tactics::SLOTS). It indexes continuation and capture history.
    #[doc(alias = "piece_to")]
    #[inline]
    fn slot(&self, _game: &G, _mv: G::Move) -> usize {
        0
    }

    /// What a noisy move takes, as a number below [`VICTIMS`](Tactics::VICTIMS).
    #[inline]
    fn victim(&self, _game: &G, _mv: G::Move) -> usize {
        0
    }

    /// What the opponent threatens, such as the squares that they attack, in any 64 bits. It is
    /// worked out once in a position, for [`threat_class`](Tactics::threat_class).
    #[inline]
    fn threats(&self, _game: &G) -> u64 {
        0
    }

    /// How a quiet move stands to the [`threats`](Tactics::threats), such as whether it flees one,
    /// as a number below [`THREAT_CLASSES`](Tactics::THREAT_CLASSES). Each has its own history.
    #[inline]
    fn threat_class(&self, _threats: u64, _mv: G::Move) -> usize {
        0
    }

    /// A key for the slow-changing part of a position, such as its pawns. It indexes correction
    /// history, which learns the evaluator's error in positions that share one.
    #[doc(alias = "pawn_key")]
    #[inline]
    fn structure_key(&self, _game: &G) -> Option<u64> {
        None
    }

    /// Calls `add` with a few keys like the [`structure_key`](Tactics::structure_key), each for
    /// another part of the position and with a correction of its own. By default, with that one.
    #[inline]
    fn structure_keys(&self, game: &G, add: impl FnMut(u64)) {
        self.structure_key(game).into_iter().for_each(add);
    }

    /// The evaluator's `score` for the side to move, shrunk if the side that leads can hardly win.
    #[doc(alias = "scale factor")]
    #[inline]
    fn drawish_ending(&self, _game: &G, score: Score) -> Score {
        score
    }

    /// A score for the side to move that replaces the evaluator's, in an ending so one-sided that
    /// an evaluator could not tell how to make progress.
    #[doc(alias = "mop-up")]
    #[inline]
    fn simple_ending(&self, _game: &G) -> Option<Score> {
        None
    }

    /// Whether this position came up within the last `plies` moves, in a game where repeating
    /// draws. A side that can repeat once can do so again, so the search stops there.
    #[inline]
    fn repeats_within(&self, _game: &G, _plies: u32) -> bool {
        false
    }

    /// How many plies may pass before a counter that is not in the key draws the game. Stored
    /// scores that look further ahead than this are not trusted.
    #[inline]
    fn plies_until_draw(&self, _game: &G) -> u32 {
        u32::MAX
    }
}

/// No pruning, reductions or extensions: every move is searched to the full depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoTactics;

impl<G: Game> Tactics<G> for NoTactics {
    const SELECTIVE: bool = false;
    const IS_EMPTY: bool = true;
}
