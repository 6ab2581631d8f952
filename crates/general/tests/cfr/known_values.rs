//! Sizes and values that independent programs computed.

use std::convert::Infallible;

use anyply_game_core::{Card, GeneralGame, History, Seat};
use anyply_games::{Goofspiel, Hearts, Kuhn, Leduc, LeducMove, LiarsDice};
use anyply_general::Strategy;
use anyply_general::cfr::Quality;
use anyply_search::Limits;

use crate::{solve, tree};

/// The quality of the player who gives these weights to the legal moves.
fn quality<G: GeneralGame>(game: &G, weights: impl Fn(Seat, &History<G>) -> Vec<f64>) -> Quality {
    let tree = tree(game);
    let ask = |seat, history: &_| Ok::<_, Infallible>(weights(seat, history));
    tree.measure(&tree.strategy_of(game, ask).unwrap())
}

fn check(game: impl GeneralGame, sizes: (u64, usize), uniform: f64, value: Option<f64>) {
    let tree = tree(&game);
    assert_eq!((tree.histories(), tree.information_states()), sizes);
    let random = quality(&game, |_, history| vec![1.0; history.position().legal_moves().len()]);
    assert!((random.exploitability() - uniform).abs() < 1e-6, "{random:?}");
    let found = solve(&game, 1e-4).quality;
    assert!(found.exploitability() <= 1e-4, "{found:?}");
    assert!(value.is_none_or(|value| (found.values[0] - value).abs() < 1e-4), "{found:?}");
}

#[test]
fn kuhn() {
    check(Kuhn::default(), (58, 12), 0.458333, Some(-1.0 / 18.0));
    check(Kuhn::new(3).unwrap(), (617, 48), 2.0625 / 3.0, None);
}

#[test]
fn leduc() {
    check(Leduc::new(), (9_457, 936), 2.373611, Some(-0.085606));
}

#[test]
fn liars_dice() {
    check(LiarsDice::default(), (294_883, 24_576), 0.780744, Some(-0.02712));
}

#[test]
fn goofspiel() {
    check(Goofspiel::new(4).unwrap(), (1_077, 162), 0.708333, Some(0.0));
}

#[test]
fn the_engine_gets_a_close_equilibrium_of_a_small_game_only() {
    let for_leduc = || Strategy::for_engine(&Leduc::new(), 100_000, &Limits::new()).unwrap();
    let (strategy, again) = (for_leduc(), for_leduc());
    let played = quality(&Leduc::new(), |seat, history| {
        let mix = strategy.mix(&history.view(seat)).unwrap();
        assert_eq!(Some(&mix), again.mix(&history.view(seat)).as_ref());
        let rank = |ply: &LeducMove| if let LeducMove::Deal(it) = ply { Some(*it) } else { None };
        let ranks: Vec<_> = history.moves().iter().filter_map(rank).map(Card::rank).collect();
        let has_pair = ranks.get(2) == Some(&ranks[seat.0]);
        let folds = mix.iter().any(|it| it.mv == LeducMove::Fold && it.probability > 0.0);
        assert!(!(has_pair && folds), "{:?}", history.moves());
        mix.iter().map(|it| it.probability).collect()
    });
    assert!(played.exploitability() < 1e-3, "{played:?}");
    assert!(Strategy::for_engine(&Hearts::default(), 100_000, &Limits::new()).is_none());
}
