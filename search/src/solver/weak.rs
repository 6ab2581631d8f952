//! Finds who wins by proof-number search: one search for each side's win.

use anyply_game_core::{Game, Score};

use super::dfpn::{Child, Dfpn, Goal, Numbers};
use super::pacer::{Pacer, Task};
use super::solution::{Bounds, Solution};
use super::strategy;

/// The two searches alternate. A slice is the nodes so far over this divisor, within these bounds.
/// Threads see each other's results between slices.
const SLICE_DIVISOR: u64 = 16;
const SHORTEST_SLICE: u64 = 2_000;
const LONGEST_SLICE: u64 = 200_000;
/// The search with the smaller proof number gets this many times the other's nodes.
const NODE_RATIO: u64 = 15;
/// The other side's proof number is multiplied by this first, since the mover more often wins.
const MOVER_BIAS: f32 = 4.0;

struct Attempt<'a, G: Game> {
    search: Dfpn<'a, G>,
    numbers: Numbers,
    nodes: u64,
}

/// One thread's solve. It may end with no result and no limit reached, in a game with cycles.
pub fn solve<G: Game>(
    task: &Task<G>,
    progress: &mut dyn FnMut(&Solution<G::Move>),
) -> Solution<G::Move> {
    let (mut pacer, mover) = (Pacer::new(task), task.game.turn());
    let attempt = |side, may_share| Attempt {
        search: Dfpn::new(task, Goal::win(side), may_share),
        numbers: Numbers::open(1.0, 1.0),
        nodes: 0,
    };
    let mut attempts = [attempt(mover, true), attempt(!mover, true)];
    while let Some(next) = next_attempt(&attempts) {
        let (own, before) = (&mut attempts[next], pacer.nodes());
        let slice = (before / SLICE_DIVISOR).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let Ok(numbers) = own.search.search(slice, &mut pacer) else { break };
        (own.numbers, own.nodes) = (numbers, own.nodes + pacer.nodes() - before);
        if numbers.is_proven() && !own.search.is_sound(numbers) {
            *own = attempt(own.search.goal.side, false);
        }
        if pacer.is_report_due() {
            progress(&pacer.with_work(solution(&attempts), pacer.nodes()));
        }
    }
    pacer.with_work(solution(&attempts), pacer.nodes())
}

/// The best play after a weak solution of `task` in which a side wins.
pub fn line<G: Game>(task: &Task<G>, goal: Goal) -> Vec<G::Move> {
    let mut pacer = Pacer::new(task);
    let Ok(Some(mut search)) = strategy::proven(task, goal, &mut pacer) else { return Vec::new() };
    strategy::line(&mut search, &mut pacer)
}

fn next_attempt<G: Game>(attempts: &[Attempt<G>; 2]) -> Option<usize> {
    let [own, other] = attempts.each_ref().map(|attempt| attempt.numbers);
    if own.is_proven() || other.is_proven() || own.is_settled() && other.is_settled() {
        return None;
    }
    if own.is_settled() || other.is_settled() {
        return Some(usize::from(own.is_settled()));
    }
    let leader = usize::from(other.proof * MOVER_BIAS < own.proof);
    let is_due = attempts[1 - leader].nodes * NODE_RATIO < attempts[leader].nodes;
    Some(if is_due { 1 - leader } else { leader })
}

fn solution<G: Game>(attempts: &[Attempt<G>; 2]) -> Solution<G::Move> {
    // What each attempt shows of the value to its own side.
    let [own, other] = attempts.each_ref().map(|Attempt { search, numbers, .. }| match numbers {
        _ if !numbers.is_settled() || !search.is_sound(*numbers) => Bounds::unbounded(),
        _ if numbers.is_disproven() => Bounds { upper: Score::DRAW, ..Bounds::unbounded() },
        _ => Bounds { lower: win_within(numbers.plies), ..Bounds::unbounded() },
    });
    let value = own.intersect(Bounds { lower: -other.upper, upper: -other.lower });
    let attacks = own.upper > Score::DRAW && !other.lower.is_win();
    let Attempt { search, numbers, .. } = &attempts[usize::from(!attacks)];
    let children = if search.children().is_empty() {
        attempts[0].search.children()
    } else {
        search.children()
    };
    let is_settled = |child: &&Child<G::Move>| child.numbers.is_settled();
    Solution {
        settled_moves: (children.iter().filter(is_settled).count(), children.len()),
        proof_numbers: (!numbers.is_settled())
            .then_some((numbers.proof as u64, numbers.disproof as u64)),
        ..Solution::new(value, strategy::best(children, attacks))
    }
}

fn win_within(plies: u16) -> Score {
    let plies = u32::from(plies);
    if plies <= Score::MAX_PLIES {
        Score::win_in(plies)
    } else {
        Score::known_win(Score::MAX_PLIES)
    }
}
