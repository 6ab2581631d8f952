//! A player whose games differ. With no dice and no secrets, a search would play one game again and
//! again, and random openings would hand out wins that the real start does not have.

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::{Rng, Score};
use anyply_search::Report;
use anyply_session::{MoveId, State};

/// For its first moves, it takes any of its best few lines that is nearly as good as the best.
const VARIED_MOVES: usize = 4;
const LINES: usize = 4;
/// In utility, where a loss is -1 and a win is 1.
const TOLERANCE: f64 = 0.05;
/// Each search gives up a random part of its nodes, up to this share.
const NODE_JITTER: f64 = 0.25;

pub struct Varied {
    player: Box<dyn Player<State>>,
    nodes: u64,
    moves_made: usize,
    rng: Rng,
}

impl Varied {
    pub fn new(player: Box<dyn Player<State>>, nodes: u64) -> Self {
        Varied { player, nodes, moves_made: 0, rng: Rng::new(0) }
    }
}

impl Player<State> for Varied {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let mut request =
            request.clone().lines(if self.moves_made < VARIED_MOVES { LINES } else { 1 });
        let share = 1.0 - NODE_JITTER * self.rng.fraction();
        request.limits.nodes = Some((share * self.nodes as f64) as u64);
        self.moves_made += 1;
        let mut report = self.player.choose(record, &request, progress)?;
        let utility = |score: Score, payoff: Option<f64>| match record.position().general() {
            Some(game) => payoff.map(|payoff| game.profile().utility(payoff)),
            None => Some(score.utility()),
        };
        let best = utility(report.score, report.payoff);
        let near_best = report.alternatives.iter().filter(|line| {
            let gap = best.zip(utility(line.score, line.payoff)).map(|(best, own)| best - own);
            line.score.is_decisive() == report.score.is_decisive()
                && gap.is_some_and(|gap| gap.abs() <= TOLERANCE)
        });
        let moves = Vec::from_iter(near_best.map(|line| line.moves[0]).chain([report.best]));
        report.best = moves[self.rng.below(moves.len())];
        Ok(report)
    }

    fn new_game(&mut self, seed: u64) {
        (self.rng, self.moves_made) = (Rng::new(seed), 0);
        self.player.new_game(self.rng.bits());
    }
}
