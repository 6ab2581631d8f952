//! A short, exhaustive search for forced losses.

use anyply_game_core::{Game, Moves, Rng, Score, Side};

use crate::toolkit::{Budget, Stopped};
use crate::{Limits, Report};

/// Tells whether a move loses by force within a few plies, such as one that ignores an open three
/// in Gomoku. Sampling can miss that, and so can a search that a level keeps shallow.
///
/// It asks only yes or no, and first tries the move that last decided a node at the same depth. So
/// four plies cost about the square of the number of moves.
pub struct Lookahead<G: Game> {
    game: G,
    side: Side,
    /// An ending that scores less is a loss.
    threshold: Score,
    budget: Budget,
    nodes: u64,
    /// By the plies left: the moves that last decided a node, the latest first.
    killers: Vec<[Option<G::Move>; 2]>,
    lists: Vec<Moves<G::Move>>,
    /// A move that held out, if the limits ended [`drop_losers`](Self::drop_losers) under a threat.
    fallback: Option<G::Move>,
}

impl<G: Game> Lookahead<G> {
    /// However long a search may take, it spends no more nodes on looking ahead.
    const MOST_NODES: u64 = 4_000_000;

    /// The most of a move's effort that should go into [`drop_losers`](Self::drop_losers).
    pub const SHARE: f64 = 0.3;
    /// If this many moves at random are all safe, there is taken to be no threat.
    const SAFE_MOVES: usize = 3;
    /// Once the killers refute a move, it takes fewer nodes than this for each legal move.
    const RECHECK_NODES_PER_MOVE: u64 = 16;

    /// Looks at most `plies` ahead of `game`, the move in question included.
    pub fn new(game: &G, plies: u32, limits: &Limits) -> Self {
        Lookahead {
            game: game.clone(),
            side: game.turn(),
            // A margin has no distance, and is left to the search.
            threshold: Score::margin(-Score::MAX_MARGIN),
            budget: Budget::new(&limits.clone().at_most(Self::MOST_NODES)),
            nodes: 0,
            killers: vec![[None; 2]; plies as usize],
            lists: vec![Moves::new(); plies as usize],
            fallback: None,
        }
    }

    /// Also takes a margin that scores less than `score` for a loss.
    pub(crate) fn losing_below(self, score: Score) -> Self {
        Lookahead { threshold: self.threshold.max(score), ..self }
    }

    /// The moves applied so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What the position after `mv` is at best worth to the mover, if that is a forced loss.
    pub fn loss_after(&mut self, mv: G::Move) -> Result<Option<Score>, Stopped> {
        for plies in 0..self.lists.len() {
            if self.is_lost_after(mv, plies)? {
                return Ok(Some(Score::loss_in(plies as u32)));
            }
        }
        Ok(None)
    }

    /// Shuffles `moves`, and takes out and returns those that are shown to lose. The limits may
    /// leave some unexamined, so [`recheck`](Self::recheck) the move that is then chosen.
    pub fn drop_losers(&mut self, moves: &mut Vec<G::Move>) -> Vec<(G::Move, Score)> {
        Rng::new(self.game.key()).shuffle(moves);
        let (mut safe, mut losers, mut dearest_loser) = (0, Vec::new(), 0);
        while safe < moves.len() && (!losers.is_empty() || safe < Self::SAFE_MOVES) {
            let before = self.nodes;
            match self.loss_after(moves[safe]) {
                Ok(Some(loss)) => {
                    dearest_loser = dearest_loser.max(self.nodes - before);
                    losers.push((moves.swap_remove(safe), loss));
                    // Where pieces are placed, the answer to a threat is among the attacker's moves.
                    for killer in self.killers.iter().flat_map(|[latest, _]| *latest) {
                        bring_forward(&mut moves[safe..], killer);
                    }
                }
                Ok(None) => safe += 1,
                Err(Stopped) => {
                    // Showing a move to be safe costs far more than showing it to lose.
                    let has_held_out = safe > 0 || self.nodes - before > 2 * dearest_loser;
                    self.fallback = (has_held_out && !losers.is_empty()).then_some(moves[0]);
                    break;
                }
            }
        }
        losers
    }

    /// If the move of `report` was left unexamined, and loses as others did, replaces it by one
    /// that held out. The few nodes that this takes are outside the limits.
    pub fn recheck(&mut self, report: &mut Report<G::Move>) {
        let Some(fallback) = self.fallback.take().filter(|&mv| mv != report.best) else { return };
        let nodes = Self::RECHECK_NODES_PER_MOVE * self.game.legal_moves().len() as u64;
        self.budget = Budget::new(&Limits::new().nodes(self.nodes + nodes));
        if let Ok(Some(_)) = self.loss_after(report.best) {
            report.replace_loser(fallback);
        }
    }

    /// Whether the game is lost within `plies` more after `mv`.
    #[inline]
    fn is_lost_after(&mut self, mv: G::Move, plies: usize) -> Result<bool, Stopped> {
        self.budget.check(self.nodes)?;
        self.nodes += 1;
        let undo = self.game.apply(mv);
        let is_lost = match self.game.outcome() {
            Some(outcome) => Ok(Score::of(outcome, self.side, 0) < self.threshold),
            None if plies == 0 => Ok(false),
            None => self.is_lost(plies),
        };
        self.game.undo(mv, undo);
        is_lost
    }

    /// The attacker needs one move that wins, and the defender one move or roll that does not lose.
    fn is_lost(&mut self, plies: usize) -> Result<bool, Stopped> {
        let is_chance = G::HAS_CHANCE && self.game.is_chance();
        let attacks = !is_chance && self.game.turn() != self.side;
        let mut moves = std::mem::take(&mut self.lists[plies]);
        moves.clear();
        if is_chance {
            self.game.moves(&mut moves)
        } else {
            self.game.candidate_moves(&mut moves)
        }
        // Where pieces are placed, the best defence is often the attacker's own next move.
        let [latest, earlier] = self.killers[plies];
        for killer in [earlier, self.killers[plies - 1][0], latest].into_iter().flatten() {
            bring_forward(&mut moves, killer);
        }
        let mut is_lost = !attacks && !moves.is_empty();
        for &mv in &moves {
            if self.is_lost_after(mv, plies - 1)? == attacks {
                if latest != Some(mv) {
                    self.killers[plies] = [Some(mv), latest];
                }
                is_lost = attacks;
                break;
            }
        }
        self.lists[plies] = moves;
        Ok(is_lost)
    }
}

#[inline]
fn bring_forward<M: Copy + Eq>(moves: &mut [M], wanted: M) {
    if let Some(place) = moves.iter().position(|&mv| mv == wanted) {
        moves[..=place].rotate_right(1);
    }
}
