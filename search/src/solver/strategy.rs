//! Reads what proof-number search has proven out of its table: a line, or a whole strategy.
//! Whatever the table has lost, or a game's hooks have skipped, is searched again.

use std::collections::HashSet;

use anyply_game_core::proof::MAX_STEPS;
use anyply_game_core::{Game, Score};

use super::dfpn::{Child, Dfpn, Goal};
use super::pacer::{Pacer, Task};
use crate::toolkit::Stopped;

/// A search that has proven `goal` under the real rules, if that can be done.
pub fn proven<'a, G: Game>(
    task: &Task<'a, G>,
    goal: Goal,
    pacer: &mut Pacer,
) -> Result<Option<Dfpn<'a, G>>, Stopped> {
    for may_share in [true, false] {
        let mut search = Dfpn::new(task, goal, may_share);
        let numbers = search.search(u64::MAX, pacer)?;
        if !numbers.is_proven() || search.is_sound(numbers) {
            return Ok(numbers.is_proven().then_some(search));
        }
    }
    Ok(None)
}

/// The attacker's quickest win, the defender's longest resistance, or else the most-proving move.
pub fn best<M: Copy>(children: &[Child<M>], attacks: bool) -> Option<M> {
    let rank = |child: &Child<M>| {
        let plies = i32::from(child.numbers.plies);
        (child.numbers.for_mover(attacks).0.to_bits(), if attacks { plies } else { -plies })
    };
    children.iter().min_by_key(|child| rank(child)).map(|child| child.mv)
}

/// The best move of the current position, if the goal is proven there.
fn proven_move<G: Game>(search: &mut Dfpn<G>, pacer: &mut Pacer) -> Option<G::Move> {
    let numbers = search.search(u64::MAX, pacer).ok()?;
    best(search.children(), search.game().turn() == search.goal.side)
        .filter(|_| numbers.is_proven())
}

/// The moves from here to the end, or as far as the limits allow.
pub fn line<G: Game>(search: &mut Dfpn<G>, pacer: &mut Pacer) -> Vec<G::Move> {
    let mut line = Vec::new();
    while (line.is_empty() || search.game().outcome().is_none())
        && line.len() < Score::MAX_PLIES as usize
        && let Some(mv) = proven_move(search, pacer)
    {
        search.enter(mv);
        line.push(mv);
    }
    line
}

/// Adds the attacker's strategy to `steps`, as [`anyply_game_core::proof`] describes it. Returns
/// `None` if that would be too long, or the limits end it.
pub fn write<G: Game>(
    search: &mut Dfpn<G>,
    pacer: &mut Pacer,
    steps: &mut Vec<Option<G::Move>>,
) -> Option<()> {
    let mut written = HashSet::new();
    // For each position of the line: its moves that are left, and the move that led to it.
    let mut open = vec![(moves_to_write(search, pacer)?, None)];
    while let Some((moves, _)) = open.last_mut() {
        let Some(mv) = moves.pop() else {
            written.extend(search.shares_results().then(|| search.game().key()));
            open.pop()?.1.into_iter().for_each(|(mv, undo)| search.leave(mv, undo));
            continue;
        };
        steps.push(Some(mv));
        let undo = search.enter(mv);
        if search.game().outcome().is_some() {
            search.leave(mv, undo);
        } else if written.contains(&search.game().key()) {
            steps.push(None);
            search.leave(mv, undo);
        } else if steps.len() < MAX_STEPS && open.len() < Score::MAX_PLIES as usize {
            open.push((moves_to_write(search, pacer)?, Some((mv, undo))));
        } else {
            return None;
        }
    }
    Some(())
}

/// The attacker's one move, or all of the defender's, the first last.
fn moves_to_write<G: Game>(search: &mut Dfpn<G>, pacer: &mut Pacer) -> Option<Vec<G::Move>> {
    let mut moves = search.game().legal_moves();
    moves.reverse();
    let attacks = search.game().turn() == search.goal.side && !moves.is_empty();
    if attacks { Some(vec![proven_move(search, pacer)?]) } else { Some(moves) }
}
