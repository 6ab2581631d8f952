//! The engine against the `minimax` crate, on the same game code, evaluator, move priorities,
//! depth and table size. Neither prunes anything that could change the value.

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::ops::Range;
use std::time::Duration;

use anyply_search::{Params, prelude::*};
use anyply_testkit::random_position;
use minimax::{Evaluation, IterativeOptions, IterativeSearch, Negamax, Strategy, Winner};

use crate::{print_times, timed};

const POSITIONS: usize = 16;
const TABLE_MIB: usize = 16;
const ASPIRATION_WINDOW: Evaluation = 40;

/// A game as the peer wants it: with its own stack of undos.
struct State<G: Game> {
    game: G,
    undos: Vec<G::Undo>,
}

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        State { game: self.game.clone(), undos: Vec::new() }
    }
}

/// One of our games, whose sides must alternate, and its evaluator, behind the peer's traits.
struct Adapter<G, E>(E, PhantomData<G>);

impl<G: Game, E> minimax::Game for Adapter<G, E> {
    type S = State<G>;
    type M = G::Move;

    fn generate_moves(state: &State<G>, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            let mut list = Moves::from(std::mem::take(moves));
            state.game.moves(&mut list);
            *moves = list.into();
            sort_by_priority(&state.game, moves);
        }
        winner
    }

    fn apply(state: &mut State<G>, mv: G::Move) -> Option<State<G>> {
        state.undos.push(state.game.apply(mv));
        None
    }

    fn undo(state: &mut State<G>, mv: G::Move) {
        if let Some(undo) = state.undos.pop() {
            state.game.undo(mv, undo);
        }
    }

    fn get_winner(state: &State<G>) -> Option<Winner> {
        state.game.outcome().map(|outcome| match outcome.winner() {
            Some(side) if side == state.game.turn() => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
            None => Winner::Draw,
        })
    }

    /// The peer does not mix keys, and gives wrong answers without.
    fn zobrist_hash(state: &State<G>) -> u64 {
        anyply_game_core::mix(state.game.key())
    }

    fn table_index(mv: G::Move) -> u16 {
        key_of(&mv) as u16 & Self::max_table_index()
    }

    fn max_table_index() -> u16 {
        1023
    }
}

/// An insertion sort that asks for each priority once and does not allocate.
fn sort_by_priority<G: Game>(game: &G, moves: &mut [G::Move]) {
    let mut ranks = [Reverse(0); 64];
    for next in 0..moves.len() {
        let (mv, rank) = (moves[next], Reverse(game.priority(moves[next])));
        let mut place = next;
        while place > 0 && ranks[place - 1] > rank {
            (moves[place], ranks[place]) = (moves[place - 1], ranks[place - 1]);
            place -= 1;
        }
        (moves[place], ranks[place]) = (mv, rank);
    }
}

impl<G: Game, E: Fn(&G) -> Score> minimax::Evaluator for Adapter<G, E> {
    type G = Self;

    fn evaluate(&self, state: &State<G>) -> Evaluation {
        self.0(&state.game).raw() as Evaluation
    }
}

/// The peer's one-thread strategies. `None` is its plain negamax, which has no table.
fn strategies() -> [(&'static str, Option<IterativeOptions>); 8] {
    let plain = IterativeOptions::new().with_table_byte_size(TABLE_MIB << 20);
    let double = plain.with_double_step_increment();
    [
        ("minimax: negamax", None),
        ("minimax: iterative", Some(plain)),
        ("minimax: aspiration", Some(plain.with_aspiration_window(ASPIRATION_WINDOW))),
        ("minimax: countermoves", Some(plain.with_countermoves())),
        ("minimax: MTD(f)", Some(plain.with_mtdf())),
        ("minimax: double steps", Some(double)),
        ("minimax: double steps, countermoves", Some(double.with_countermoves())),
        ("minimax: double steps, MTD(f)", Some(double.with_mtdf())),
    ]
}

/// Searches positions some `plies` into random games to `depth`. Setting up a table is not timed.
pub fn compare<G: Game>(
    start: &G,
    evaluator: impl Fn(&G) -> Score + Copy + Send + 'static,
    plies: Range<usize>,
    depth: u8,
) {
    let mut engine = Engine::new(evaluator);
    engine.set_params(Params::exact());
    engine.set_table(TABLE_MIB).expect("the table fits");
    let mut our_time = Duration::ZERO;
    let mut peer_times = strategies().map(|(name, _)| (name, Duration::ZERO));
    for (seed, plies) in plies.cycle().take(POSITIONS).enumerate() {
        let game = random_position(start.clone(), seed as u64, plies);
        engine.reset(None);
        let limits = Limits::new().depth(depth.into());
        let score = timed(&mut our_time, || engine.search(&game, &limits)).expect("a move").score;
        // The peer reports neither distances nor margins.
        let ours = if score.is_decisive() {
            score.raw().signum() * i32::from(minimax::BEST_EVAL)
        } else {
            score.raw()
        };

        let state = State { game, undos: Vec::new() };
        for ((name, options), (_, time)) in strategies().into_iter().zip(&mut peer_times) {
            let adapter = Adapter(evaluator, PhantomData);
            let theirs = if let Some(options) = options {
                let mut search = IterativeSearch::new(adapter, options);
                search.set_max_depth(depth);
                timed(time, || search.choose_move(&state));
                search.root_value()
            } else {
                let mut search = Negamax::new(adapter, depth);
                timed(time, || search.choose_move(&state));
                search.root_value()
            };
            assert_eq!(ours, i32::from(theirs), "{name}, position {seed}");
        }
    }
    print_times(our_time, &peer_times, POSITIONS);
}
