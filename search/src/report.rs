use std::time::Duration;

use anyply_game_core::{Game, Score};

use crate::{Limits, MAX_TABLE_MIB};

/// An algorithm that chooses a move.
pub trait Search<G: Game>: Send {
    /// Searches `game`, and calls `progress` each time that it knows more.
    ///
    /// However soon it is stopped, the report holds a legal move. A game that is drawn by rule but
    /// still lists moves is searched as if it went on.
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError>;

    /// Searches `game` in silence.
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, SearchError> {
        self.search_with(game, limits, &mut |_| {})
    }

    /// Forgets earlier searches. With a `seed`, later ones choose between equal moves at random.
    fn reset(&mut self, seed: Option<u64>);

    /// Says that the next position comes after the last one searched, by these `moves`. Otherwise a
    /// search keeps what it has found only as far as [`Game::rules_key`] shows that to be safe.
    fn advance(&mut self, _moves: &[G::Move]) {}

    /// Asks later searches for this many best moves, each with its line. A search may give only one.
    #[doc(alias = "MultiPV")]
    fn want_lines(&mut self, _lines: usize) {}
}

impl<G: Game, S: Search<G> + ?Sized> Search<G> for Box<S> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        (**self).search_with(game, limits, progress)
    }

    fn reset(&mut self, seed: Option<u64>) {
        (**self).reset(seed);
    }

    fn advance(&mut self, moves: &[G::Move]) {
        (**self).advance(moves);
    }

    fn want_lines(&mut self, lines: usize) {
        (**self).want_lines(lines);
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play.
    pub best: M,
    /// What it is worth to the side to move.
    pub score: Score,
    /// The expected play, starting with `best`.
    pub line: Vec<M>,
    /// In a search that grows a tree, how often it visited `best`. See [`Line::visits`].
    pub visits: Option<u64>,
    /// In a general game, the seat's expected payoff after `best`, if that was estimated.
    pub payoff: Option<f64>,
    /// In a general game, how often the player chooses `best` here.
    pub probability: Option<f64>,
    /// The next best moves, in order, if more than one line was asked for.
    pub alternatives: Vec<Line<M>>,
    /// Whether `score` is the game's exact value.
    pub proven: bool,
    /// The depth of the last search that was finished, in plies; 0 if none was.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub longest_line: u32,
    /// The moves applied, over all threads.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// How full the table is, in thousandths.
    pub table_permille: u32,
    /// The positions that a tablebase answered.
    pub tablebase_hits: u64,
    /// Which search this is, in a few words, from a player that has several to choose from.
    pub algorithm: Option<&'static str>,
}

impl<M: Copy> Report<M> {
    /// A report of one move and no work. Set the other fields afterwards.
    pub fn new(best: M, score: Score) -> Self {
        Report {
            best,
            score,
            line: vec![best],
            visits: None,
            payoff: None,
            probability: None,
            alternatives: Vec::new(),
            proven: false,
            depth: 0,
            longest_line: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            table_permille: 0,
            tablebase_hits: 0,
            algorithm: None,
        }
    }

    /// The report of a search that found these `lines`, best first. There must be one.
    pub(crate) fn of_lines(mut lines: Vec<Line<M>>) -> Self {
        let Line { score, moves, visits, .. } = lines.remove(0);
        let report = Report::new(moves[0], score);
        Report { depth: moves.len() as u32, line: moves, visits, alternatives: lines, ..report }
    }

    /// Plays the alternative at `index`, and puts the best line in its place.
    pub fn swap_with_alternative(&mut self, index: usize) {
        let other = &mut self.alternatives[index];
        std::mem::swap(&mut self.score, &mut other.score);
        std::mem::swap(&mut self.line, &mut other.moves);
        std::mem::swap(&mut self.visits, &mut other.visits);
        std::mem::swap(&mut self.payoff, &mut other.payoff);
        std::mem::swap(&mut self.probability, &mut other.probability);
        (self.best, self.proven) = (self.line[0], false);
    }

    /// The same report with other moves. `convert` is given each line, and may cut it short. `None`
    /// if it gives nothing for the best move.
    pub fn with_moves<N: Copy>(&self, convert: impl Fn(&[M]) -> Vec<N>) -> Option<Report<N>>
    where
        M: PartialEq,
    {
        let is_best = self.line.first() == Some(&self.best);
        let line = convert(if is_best { &self.line } else { std::slice::from_ref(&self.best) });
        let other = |&Line { score, ref moves, visits, payoff, probability }: &Line<M>| Line {
            score,
            moves: convert(moves),
            visits,
            payoff,
            probability,
        };
        let Report { payoff, probability, .. } = *self;
        let Report { score, proven, depth, longest_line, nodes, elapsed, .. } = *self;
        let Report { table_permille, tablebase_hits, algorithm, visits, .. } = *self;
        Some(Report {
            best: *line.first()?,
            line,
            alternatives: self
                .alternatives
                .iter()
                .map(other)
                .filter(|it| !it.moves.is_empty())
                .collect(),
            score,
            proven,
            depth,
            longest_line,
            nodes,
            elapsed,
            table_permille,
            tablebase_hits,
            algorithm,
            visits,
            payoff,
            probability,
        })
    }

    /// Whether a search is behind the score. A move from a book or at random has no depth and no nodes.
    pub fn is_searched(&self) -> bool {
        self.depth > 0 || self.nodes > 0
    }

    /// The best line and then the alternatives, each with its score.
    pub fn lines(&self) -> impl Iterator<Item = (Score, &[M])> {
        let others = self.alternatives.iter().map(|line| (line.score, &line.moves[..]));
        std::iter::once((self.score, &self.line[..])).chain(others)
    }
}

impl<M: Copy + Eq> Report<M> {
    /// Plays `mv`, which ends the game with this `score`.
    pub(crate) fn take_win(&mut self, mv: M, score: Score) {
        let count = self.alternatives.len();
        let win = Line::of(score, vec![mv], self.visits_of(mv));
        self.alternatives.insert(0, win);
        self.swap_with_alternative(0);
        self.alternatives.retain(|line| line.moves[0] != mv);
        self.alternatives.truncate(count);
        (self.proven, self.depth) = (score == Score::win_in(1), self.depth.max(1));
    }

    /// Drops the best line, which has been shown to lose, and plays `mv`. If that has no line, the
    /// search's estimate of the position stands for its score.
    pub(crate) fn replace_loser(&mut self, mv: M) {
        let index = self.alternatives.iter().position(|line| line.moves[0] == mv);
        let index = index.unwrap_or_else(|| {
            let score = if self.score.is_decisive() { Score::DRAW } else { self.score };
            self.alternatives.push(Line::of(score, vec![mv], None));
            self.alternatives.len() - 1
        });
        self.swap_with_alternative(index);
        self.alternatives.remove(index);
    }

    fn visits_of(&self, mv: M) -> Option<u64> {
        let other = self.alternatives.iter().find(|line| line.moves[0] == mv);
        if mv == self.best { self.visits } else { other?.visits }
    }
}

/// A move with the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// What the first move is worth to the side that makes it.
    pub score: Score,
    /// The moves, never empty.
    pub moves: Vec<M>,
    /// In a search that grows a tree, how often it visited the first move. A score from few visits
    /// is unreliable, so such a search may rank a line above one with a higher score.
    pub visits: Option<u64>,
    /// See [`Report::payoff`].
    pub payoff: Option<f64>,
    /// See [`Report::probability`].
    pub probability: Option<f64>,
}

impl<M> Line<M> {
    /// A line of these moves, if there are any.
    pub fn new(score: Score, moves: Vec<M>) -> Option<Self> {
        (!moves.is_empty()).then_some(Line::of(score, moves, None))
    }

    pub(crate) fn of(score: Score, moves: Vec<M>, visits: Option<u64>) -> Self {
        Line { score, moves, visits, payoff: None, probability: None }
    }
}

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no move to choose.
    #[error("the game is over")]
    GameOver,
    /// The dice move next, and not a player.
    #[error("the dice are to be rolled, so there is no move to choose")]
    ChanceToMove,
    /// Another seat moves next than the one whose view was given.
    #[error("it is another seat's turn")]
    OutOfTurn,
    /// The named algorithm takes only games without dice.
    #[error("{0} cannot take a game with dice")]
    Dice(&'static str),
    /// The named algorithm takes only games without secrets.
    #[error("{0} cannot take a game with secrets; try engine or ismcts")]
    Secrets(&'static str),
    /// A table of this many MiB is too large.
    #[error(
        "cannot make a table of {0} MiB: the limit is the free memory, and {MAX_TABLE_MIB} MiB"
    )]
    TableSize(usize),
}

/// The moves to choose from at the root of a search. Never empty.
pub(crate) fn root_moves<G: Game>(game: &G) -> Result<Vec<G::Move>, SearchError> {
    match game.legal_moves() {
        moves if moves.is_empty() => Err(SearchError::GameOver),
        _ if game.is_chance() => Err(SearchError::ChanceToMove),
        moves => Ok(moves),
    }
}

/// Refuses a game with dice on behalf of `algorithm`.
pub(crate) fn refuse_dice<G: Game>(algorithm: &'static str) -> Result<(), SearchError> {
    if G::HAS_CHANCE { Err(SearchError::Dice(algorithm)) } else { Ok(()) }
}
