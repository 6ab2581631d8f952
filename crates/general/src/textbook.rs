//! Depth-first search for any number of seats with no secrets: max^n, and paranoid alpha-beta.

use std::time::Duration;

use anyply_game_core::{GeneralGame, MAX_SEATS, Rng, Seat, SeatView, Turn};
use anyply_search::{Limits, MAX_DEPTH, SearchError};

use crate::decision::candidates;
use crate::work::Work;
use crate::{Decision, GeneralSearch};

/// With no other limit, a search goes this deep, or for this long in a very wide game.
const USUAL_DEPTH: u32 = 4;
const USUAL_TIME: Duration = Duration::from_secs(5);

/// Max^n (Luckhardt and Irani, 1986): each seat takes the move that is best for itself, and chance is
/// averaged. At its depth it asks [`evaluate`](GeneralGame::evaluate), or else counts 0 for all.
#[derive(Clone, Debug)]
pub struct MaxN(Rng);

/// Paranoid search (Sturtevant and Korf, 2000): all the other seats play against the searcher, which
/// leaves two sides and allows alpha-beta. It evaluates as [`MaxN`] does.
#[derive(Clone, Debug)]
pub struct Paranoid(Rng);

/// One iteration. Each search returns `None` once the work is spent.
struct Iteration<'a> {
    work: &'a mut Work,
    seat: Seat,
    met_horizon: bool,
}

type Values = [f64; MAX_SEATS];

impl Iteration<'_> {
    fn leaf<G: GeneralGame>(&mut self, game: &G, depth: u32) -> Option<Values> {
        let payoffs = game.payoffs();
        if payoffs.is_none() && depth > 0 {
            return None;
        }
        self.met_horizon |= payoffs.is_none();
        let payoffs = payoffs.or_else(|| game.evaluate()).map_or(Vec::new(), |it| it.0);
        Some(std::array::from_fn(|seat| payoffs.get(seat).copied().unwrap_or(0.0)))
    }

    fn after<G: GeneralGame>(&mut self, game: &G, mv: G::Move) -> Option<G> {
        self.work.nodes += 1;
        let mut child = (!self.work.is_spent()).then(|| game.clone())?;
        child.apply(mv);
        Some(child)
    }

    fn max_n<G: GeneralGame>(&mut self, game: &G, depth: u32) -> Option<Values> {
        if let Some(values) = self.leaf(game, depth) {
            return Some(values);
        }
        let (mut best, mut mean) = (None::<Values>, [0.0; MAX_SEATS]);
        for (mv, odds) in with_odds(game) {
            let child = self.after(game, mv)?;
            let values = self.max_n(&child, depth - 1)?;
            match game.turn() {
                Turn::Chance(_) => {
                    mean.iter_mut().zip(values).for_each(|(sum, it)| *sum += odds * it)
                }
                Turn::Seat(Seat(seat)) if best.is_none_or(|best| values[seat] > best[seat]) => {
                    best = Some(values)
                }
                Turn::Seat(_) => {}
            }
        }
        Some(best.unwrap_or(mean))
    }

    fn paranoid<G: GeneralGame>(
        &mut self,
        game: &G,
        depth: u32,
        mut alpha: f64,
        mut beta: f64,
    ) -> Option<f64> {
        if let Some(values) = self.leaf(game, depth) {
            return Some(values[self.seat.0]);
        }
        let (turn, mut mean) = (game.turn(), 0.0);
        for (mv, odds) in with_odds(game) {
            let child = self.after(game, mv)?;
            if turn.is_chance() {
                mean += odds * self.paranoid(&child, depth - 1, f64::MIN, f64::MAX)?;
                continue;
            }
            let value = self.paranoid(&child, depth - 1, alpha, beta)?;
            if turn.seat() == self.seat {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            if alpha >= beta {
                break;
            }
        }
        Some(match turn {
            Turn::Chance(_) => mean,
            Turn::Seat(seat) if seat == self.seat => alpha,
            Turn::Seat(_) => beta,
        })
    }
}

/// The legal moves, each with its probability if chance moves.
fn with_odds<G: GeneralGame>(game: &G) -> impl Iterator<Item = (G::Move, f64)> {
    let (moves, is_chance) = (game.legal_moves(), game.turn().is_chance());
    let weight = move |mv| if is_chance { f64::from(game.weight(mv)) } else { 1.0 };
    let total: f64 = moves.iter().map(|&mv| weight(mv)).sum();
    moves.into_iter().map(move |mv| (mv, weight(mv) / total))
}

/// Deepens, with `value` for the position after each move. That is given the depth and the best value so far.
fn deepen<G: GeneralGame>(
    view: &SeatView<G>,
    limits: &Limits,
    (name, rng): (&'static str, &mut Rng),
    value: impl Fn(&mut Iteration, &G, u32, f64) -> Option<(f64, bool)>,
) -> Result<Decision<G::Move>, SearchError> {
    let mut candidates = candidates(view)?;
    let mut game = view.start().clone();
    for sight in view.sights() {
        game.apply(sight.mv.ok_or(SearchError::Secrets(name))?);
    }
    let is_unlimited = limits.nodes.is_none() && limits.time.is_none() && limits.clock.is_none();
    let deepest = limits.depth.unwrap_or(if is_unlimited { USUAL_DEPTH } else { MAX_DEPTH });
    let mut work =
        Work::new(limits, if limits.depth.is_some() { Duration::MAX } else { USUAL_TIME });
    let mut finished = 0;
    rng.shuffle(&mut candidates);
    'deepening: for depth in 0..deepest.clamp(1, MAX_DEPTH) {
        let mut iteration = Iteration { work: &mut work, seat: view.seat(), met_horizon: false };
        let (mut next, mut best) = (candidates.clone(), (f64::MIN, 0));
        for (index, candidate) in next.iter_mut().enumerate() {
            let child = iteration.after(&game, candidate.mv);
            let found = child.and_then(|child| value(&mut iteration, &child, depth, best.0));
            let Some((payoff, is_exact)) = found else { break 'deepening };
            candidate.payoff = is_exact.then_some(payoff);
            best = if payoff > best.0 { (payoff, index) } else { best };
        }
        next[..=best.1].rotate_right(1);
        (candidates, finished) = (next, depth + 1);
        if !iteration.met_horizon {
            break;
        }
    }
    candidates[0].probability = 1.0;
    Ok(work.finish(Decision { depth: finished, ..Decision::draw(candidates, name, rng) }))
}

impl MaxN {
    /// A search that goes four plies deep unless it is given a limit.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        MaxN(Rng::new(0))
    }
}

impl Paranoid {
    /// A search that goes four plies deep unless it is given a limit.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Paranoid(Rng::new(0))
    }
}

impl<G: GeneralGame> GeneralSearch<G> for MaxN {
    fn choose(
        &mut self,
        view: &SeatView<G>,
        limits: &Limits,
    ) -> Result<Decision<G::Move>, SearchError> {
        deepen(view, limits, ("max^n", &mut self.0), |iteration, game, depth, _| {
            Some((iteration.max_n(game, depth)?[view.seat().0], true))
        })
    }

    fn reset(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }
}

impl<G: GeneralGame> GeneralSearch<G> for Paranoid {
    fn choose(
        &mut self,
        view: &SeatView<G>,
        limits: &Limits,
    ) -> Result<Decision<G::Move>, SearchError> {
        deepen(
            view,
            limits,
            ("paranoid alpha-beta", &mut self.0),
            |iteration, game, depth, alpha| {
                let value = iteration.paranoid(game, depth, alpha, f64::MAX)?;
                Some((value, value > alpha))
            },
        )
    }

    fn reset(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }
}
