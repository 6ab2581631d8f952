//! The same criterion benchmarks for any game.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyply_game_core::{Evaluator, Game, Moves, Rng, Tactics};
use criterion::{Criterion, Throughput};

use crate::{
    Algorithm, BestFirst, Engine, Expectimax, Expectiminimax, Limits, Mcts, MoveOrder, Search,
    Solver, Textbook,
};

/// The rules are measured on this many positions from random games.
const POSITIONS: usize = 256;
/// Each search is measured on this many nodes, or until it has nothing left to find.
const NODES: u64 = 50_000;
const TABLE_MIB: usize = 16;

/// Measures `game`'s move generation, apply and undo, and evaluator, and then the nodes a second
/// of every search that can take it. Needs the feature `criterion`, whose flags the
/// program then takes.
///
/// A file in `benches/`, with `harness = false`, is no more than this:
///
/// ```no_run
/// use anyply_search::{benchmark, prelude::*};
/// use anyply_tictactoe::{TicTacToe, open_lines};
///
/// benchmark("tictactoe", &TicTacToe::default(), open_lines, NoTactics);
/// ```
pub fn benchmark<G: Game>(
    name: &str,
    game: &G,
    mut evaluator: impl Evaluator<G> + Clone,
    tactics: impl Tactics<G>,
) {
    let brief = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = brief.configure_from_args();
    let mut group = criterion.benchmark_group(name);
    let mut sample = sample(game);
    group.throughput(Throughput::Elements(sample.len() as u64));
    let mut moves = Moves::new();
    group.bench_function("moves", |bencher| {
        bencher.iter(|| {
            for (position, _) in &sample {
                moves.clear();
                position.moves(black_box(&mut moves));
            }
        });
    });
    group.bench_function("apply_and_undo", |bencher| {
        bencher.iter(|| {
            for (position, mv) in &mut sample {
                let undo = position.apply(*mv);
                black_box(&mut *position).undo(*mv, undo);
            }
        });
    });
    group.bench_function("evaluate_afresh", |bencher| {
        bencher.iter(|| {
            for (position, _) in &sample {
                evaluator.reset(position);
                black_box(evaluator.evaluate(position));
            }
        });
    });

    let limits = Limits::new().nodes(NODES);
    for (name, mut search) in searches(evaluator, tactics) {
        let Ok(report) = search.search(game, &limits) else { continue };
        let mut time_one = |_| {
            search.reset(None);
            let started = Instant::now();
            let _ = black_box(search.search(game, &limits));
            started.elapsed()
        };
        group.throughput(Throughput::Elements(report.nodes));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(&mut time_one).sum::<Duration>());
        });
    }
    group.finish();
}

/// The positions of seeded random games, each with the move that was played there.
fn sample<G: Game>(start: &G) -> Vec<(G, G::Move)> {
    let (mut game, mut rng) = (start.clone(), Rng::new(0));
    let next = || {
        if game.outcome().is_some() {
            game = start.clone();
        }
        let (before, mv) = (game.clone(), rng.pick_move(&game, &game.legal_moves())?);
        game.apply(mv);
        Some((before, mv))
    };
    std::iter::from_fn(next).take(POSITIONS).collect()
}

fn searches<G: Game>(
    evaluator: impl Evaluator<G> + Clone,
    tactics: impl Tactics<G>,
) -> Vec<(&'static str, Box<dyn Search<G>>)> {
    let textbook =
        |algorithm| Textbook::new(algorithm, evaluator.clone()).ordering(MoveOrder::Hints);
    let mut searches: Vec<(_, Box<dyn Search<G>>)> = vec![
        ("minimax", Box::new(Textbook::new(Algorithm::Minimax, evaluator.clone()))),
        ("alphabeta", Box::new(textbook(Algorithm::AlphaBeta))),
        ("negascout", Box::new(textbook(Algorithm::NegaScout))),
        ("expectimax", Box::new(Expectimax::new(evaluator.clone()))),
        ("bestfirst", Box::new(BestFirst::new(evaluator.clone()))),
        ("mcts", Box::new(Mcts::new())),
        ("engine", Box::new(Engine::new(evaluator.clone()).tactics(tactics))),
    ];
    if G::HAS_CHANCE {
        searches.push(("expectiminimax", Box::new(Expectiminimax::new(evaluator))));
    } else if let Ok(solver) = Solver::new(TABLE_MIB) {
        searches.push(("solver", Box::new(solver)));
    }
    searches
}
