//! What a check reports.

use std::fmt;

/// The result of a [`Check`](super::Check). `Display` writes all of it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The positions in the sample, some of which may be the same.
    pub positions: usize,
    /// The random games in the sample.
    pub games: usize,
    /// The parts of the check that found nothing.
    pub passed: Vec<String>,
    /// At most one fault for each part.
    pub faults: Vec<Fault>,
    /// What leaves the game sound, but keeps it from being learned well, or may give a secret away.
    pub warnings: Vec<Fault>,
    /// What was left unchecked, or looks odd without being wrong.
    pub notes: Vec<String>,
    /// Two lines to one key of which only one is drawn, in a game that does not set
    /// [`HISTORY_MATTERS`](crate::Game::HISTORY_MATTERS). A note says so too.
    pub undeclared_history: Option<Fault>,
    /// Whether the sample has every short line, besides its games.
    pub(super) has_short_lines: bool,
}

impl Findings {
    /// Whether no fault was found.
    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.passed.iter().try_for_each(|part| writeln!(f, "ok     {part}"))?;
        self.faults.iter().try_for_each(|fault| writeln!(f, "FAULT  {fault}"))?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "WARN   {warning}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "note   {note}"))?;
        match self.faults.len() {
            0 => write!(f, "No faults")?,
            1 => write!(f, "1 fault")?,
            count => write!(f, "{count} faults")?,
        }
        let lines = if self.has_short_lines { "short lines and " } else { "" };
        writeln!(f, " in {} positions, from {lines}{} games.", self.positions, self.games)
    }
}

/// A mistake in a game, and how to see it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What sort of mistake it is.
    pub kind: FaultKind,
    /// The part of the check that found it.
    pub part: String,
    /// What goes wrong.
    pub problem: String,
    /// The shortest line found from the start to a position that shows it.
    pub moves: Vec<String>,
    /// The line to a second position, if it takes two.
    pub other_moves: Option<Vec<String>>,
}

impl Fault {
    /// A fault with these fields.
    pub fn new(
        kind: FaultKind,
        part: &str,
        problem: String,
        moves: Vec<String>,
        other_moves: Option<Vec<String>>,
    ) -> Self {
        Fault { kind, part: part.to_owned(), problem, moves, other_moves }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |moves: &[String]| match moves {
            [] => "(none: the starting position)".to_owned(),
            moves => moves.join(" "),
        };
        writeln!(f, "{}: {}", self.part, self.problem)?;
        writeln!(f, "       moves: {}", line(&self.moves))?;
        if let Some(moves) = &self.other_moves {
            writeln!(f, "       and:   {}", line(moves))?;
        }
        write!(f, "       fix:   {}", self.kind.fix())
    }
}

/// Declares each kind of fault once, with its name, its meaning and its fix.
macro_rules! fault_kinds {
    ($($(#[$doc:meta])* $kind:ident, $name:literal, $fix:literal;)*) => {
        /// The sorts of [`Fault`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FaultKind {
            $($(#[$doc])* $kind,)*
        }

        impl FaultKind {
            /// A name for scripts, such as `key_collision`.
            pub fn name(self) -> &'static str {
                match self {
                    $(FaultKind::$kind => $name,)*
                }
            }

            /// What to change.
            pub fn fix(self) -> &'static str {
                match self {
                    $(FaultKind::$kind => $fix,)*
                }
            }
        }
    };
}

fault_kinds! {
    /// The game's code panicked.
    Panic, "panic", "play these moves in a test, and follow the backtrace";
    /// A move is listed twice.
    DuplicateMove, "duplicate_move", "`moves` must add each move once; give a likelier roll more `weight`";
    /// An unfinished game has no moves.
    NoMoves, "no_moves", "end the game here in `outcome` or `payoffs`, or list a pass in `moves`";
    /// A decided game still has moves.
    MovesAfterEnd, "moves_after_end", "`moves` must add nothing once the game is won";
    /// `quick_outcome` contradicts `outcome`.
    QuickOutcome, "quick_outcome", "`quick_outcome` must equal `outcome`, or be `None` where there are no moves";
    /// Some games end in a win and others in a margin.
    MixedOutcomes, "mixed_outcomes", "`outcome` must use either `Win` or `Margin`, never both";
    /// `ALTERNATES` is set, but a move kept the turn.
    Alternates, "alternates", "remove `const ALTERNATES`, or hand the turn over on every move, the last one too";
    /// There are dice, but the game does not say so.
    UndeclaredChance, "undeclared_chance", "a game with dice sets `const HAS_CHANCE: bool = true` and implements `is_chance`";
    /// A roll's weight is wrong.
    Odds, "odds", "`weight` must be the number of ways to make the roll; do not list a roll that cannot happen";
    /// The same move from the same position has different results.
    Unrepeatable, "unrepeatable", "`apply` must not roll dice or share state between clones; list rolls as moves of a chance node";
    /// A move changes nothing.
    NoEffect, "no_effect", "`apply` must change `self`, and not a copy, and `key` must show the change";
    /// The other side never gets to move.
    OneSided, "one_sided", "hand the turn over in `apply`, as in `self.turn = !self.turn`, and return it from `turn`";
    /// `undo` does not restore the position.
    Undo, "undo", "`undo` must restore every field that `apply` changes; the simplest `Undo` is the whole old state";
    /// Two positions with different sides to move share a key.
    KeyIgnoresSide, "key_ignores_side", "put the side to move into `key`, as in `key_of(&(board, turn))`";
    /// Two positions that play differently share a key.
    KeyCollision, "key_collision", "put everything that decides moves and results into `key`; `key_of(self)` does";
    /// `bounds` excludes the true value.
    Bounds, "bounds", "widen `bounds`: it is for the side to move, with plies counted from this position";
    /// `candidate_moves` is no subset of the moves, or leaves out all the best.
    CandidateMoves, "candidate_moves", "`candidate_moves` must keep a legal move that is best by distance or margin, even in a lost position";
    /// Two positions of different value share a symmetric key.
    SymmetricKey, "symmetric_key", "`symmetric_key` may join only positions that the rules treat alike, for the side to move";
    /// A move's name is not read back as that move.
    MoveName, "move_name", "`write_move` must give each move its own one-word name, which `read_move` accepts";
    /// A position's text is not read back as that position.
    PositionText, "position_text", "`write_position` must write the whole position, and `read_position` restore it, key included";
    /// The picture is no grid, or a marker or a move's cell is off it.
    Picture, "picture", "cells are (column, row), counted from 0 at the top left of `picture`";
    /// Two positions that play differently look the same to learning. It is only a warning.
    LooksAlike, "looks_alike", "show what differs: add a counter or a marker, with `Picture::counter` or `Picture::markers`";
    /// An evaluator's scores are not for the side to move.
    EvaluatorSide, "evaluator_side", "score for `game.turn()`: multiply the first side's lead by `game.turn().sign()`";
    /// An evaluator's incremental state differs from a fresh one.
    EvaluatorOutOfStep, "evaluator_out_of_step", "`push` must update, `pop` restore and `reset` rebuild all that `evaluate` reads";
    /// The noisy and the quiet moves do not make up the legal ones, or a run of noisy moves never
    /// ends.
    NoisyMoves, "noisy_moves", "`noisy_moves` lists the legal moves that are `is_noisy`, `quiet_moves` the rest, and a run of noisy moves must end";
    /// `decode` returns a wrong move.
    Decode, "decode", "`decode` must return `None` unless a move with this code is legal here";
    /// `exchange_reaches` contradicts `exchange`.
    Exchange, "exchange", "`exchange_reaches` must equal `exchange(game, mv) >= threshold`";
    /// A null move does not pass the turn, or is not taken back.
    NullMove, "null_move", "`apply_null` must change the turn and the key, and `undo_null` restore everything";
    /// A slot or a victim is out of range.
    Slot, "slot", "`slot` must be below `SLOTS`, and `victim` below `VICTIMS`";
    /// A move changes the picture otherwise than `token_changes` says, or than it did elsewhere.
    TokenChanges, "token_changes", "`token_changes` must name each cell that the move changes, with its new token, and return true";
    /// A feature is out of range, or there are too many at once.
    FeatureRange, "feature_range", "every feature must be below the set's `count`, and `most_at_once` counts both sides";
    /// `feature_changes` contradicts `features`.
    FeatureChanges, "feature_changes", "`feature_changes` must give all that `features` gains and loses by the move, or return false";
    /// A declared mirror is no symmetry.
    Mirror, "mirror", "remove this `mirror`, or make it map each feature to that of the mirrored position";
    /// Cards seem to be dealt, but no seat is kept from seeing them. It is only a warning.
    HiddenDeal, "hidden_deal", "if any of it is secret, the engine will cheat: write a `GeneralGame` whose `sees` hides the deal";
    /// The number of seats, or the seat to move, is out of range.
    Seats, "seats", "`seats` must always be the same number, from 1 to 8, and `turn` must count seats from 0";
    /// Payoffs are missing, or not finite.
    Payoffs, "payoffs", "give one finite number for each seat";
    /// The start holds something that the picture hides.
    SecretStart, "secret_start", "start with nothing shuffled or dealt, and deal by chance moves that `sees` hides; draw what all know face up";
    /// A secret appears with no unseen move to bring it.
    InnerGenerator, "inner_generator", "keep no shuffled pack or generator in the game, and draw each card by a chance move that `sees` hides; draw what all know face up";
    /// The picture hides a move that `sees` shows.
    UnhiddenMove, "unhidden_move", "`sees` must hide the move from each seat that is not to know it, or the engine will cheat; draw what all know face up";
    /// A picture shows what its viewer has not seen.
    PictureLeak, "picture_leak", "draw a secret only if `viewer.may_see` its seat; if the seat is meant to know it, tell it in `sees`";
    /// A seat's legal moves, their order, names or cells depend on what it has not seen.
    MovesLeak, "moves_leak", "a seat's moves, their order, names and cells must follow from what it has seen; if it is meant to know more, tell it in `sees`";
    /// What a seat is told of a move depends on what it has not seen.
    LogLeak, "log_leak", "the name and cells of a move must hold no secret, and a fact's key must cover its words; reveal things with `Seen::and`";
    /// What `engine` learns from depends on what the seat has not seen.
    FactsLeak, "facts_leak", "`facts` and `move_facts` may use only what the seat has seen";
    /// A resampler or a search gets more than the view.
    SharedState, "shared_state", "keep no state in statics or behind shared pointers: a resampler may use only the view and the generator that it is given";
    /// A resampler draws a game that is illegal, or does not fit the view.
    SampleMisfit, "sample_misfit", "give one move for each that was not seen, in order, and respect all that the seat has learned, such as who lacks a suit; or remove `resampler`";
    /// A resampler draws some games too often.
    SampleOdds, "sample_odds", "shuffle afresh in every call, with the generator that is passed in, and by the odds of the chance moves; or remove `resampler`";
}
