use anyply_game_core::{Game, Outcome, Rng, Score, Side};

/// A game that somebody has played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedGame<G: Game> {
    /// The first position.
    pub start: G,
    /// The moves from there.
    pub moves: Vec<G::Move>,
    /// How it ended, if that is known.
    pub outcome: Option<Outcome>,
    /// What the position before each move is worth to the side to move, as far as that is known.
    pub scores: Vec<Option<Score>>,
}

impl<G: Game> RecordedGame<G> {
    /// A game without scores.
    pub fn new(start: G, moves: Vec<G::Move>, outcome: Option<Outcome>) -> Self {
        RecordedGame { start, moves, outcome, scores: Vec::new() }
    }

    /// A number that differs for games that differ.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut game = self.start.clone();
        let mut parts = vec![
            game.key(),
            self.outcome.map_or(0, |end| Score::of(end, Side::First, 1).raw() as u64 ^ 1),
        ];
        parts.extend(self.scores.iter().flatten().map(|score| score.raw() as u64));
        for &mv in &self.moves {
            game.apply(mv);
            parts.push(game.key());
        }
        Rng::of(&parts).bits()
    }
}
