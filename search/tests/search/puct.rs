//! The search that a model drives.

use anyply_search::prelude::*;
use anyply_search::{Puct, Selected};
use anyply_tictactoe::TicTacToe;

/// A search of at least so many `simulations`, in batches, by a model that knows nothing.
fn searched<G: Game>(game: &G, simulations: u32) -> Puct<G> {
    let mut search = Puct::new(game.clone());
    while search.simulations() < simulations {
        let leaf = |_| if let Selected::Leaf(leaf) = search.select() { Some(leaf) } else { None };
        for leaf in Vec::from_iter((0..4).filter_map(leaf)) {
            search.expand(&leaf, 0.0, &vec![1.0; leaf.legal_moves().len()]);
        }
    }
    search
}

#[test]
fn either_side_takes_a_win_and_blocks_one() {
    for (position, best, wins) in
        [("xx./oo./...", "c3", true), ("xx./oo./x..", "c2", true), ("xx./.o./...", "c3", false)]
    {
        let game = TicTacToe::default().read_position(position, &mut Vec::new()).unwrap();
        let search = searched(&game, 400);
        let (line, score) = search.best_line();
        assert_eq!((&*game.write_move(line[0]), score.utility() > 0.9), (best, wins), "{position}");
        let visits: u32 = search.choices().iter().map(|choice| choice.visits).sum();
        assert_eq!(visits + 1, search.simulations());
    }
}

#[test]
fn the_noise_has_the_moments_of_a_dirichlet_distribution() {
    for (columns, rows) in [(2, 2), (3, 3), (10, 6)] {
        let (game, mut rng) = (TicTacToe::new(columns, rows, 2).unwrap(), Rng::new(1));
        let (moves, mut noise) = ((columns * rows) as f64, Vec::new());
        while noise.len() < 200_000 {
            let mut search = searched(&game, 1);
            search.add_noise(&mut rng);
            let priors = search.choices().into_iter().map(|choice| f64::from(choice.prior));
            noise.extend(priors.map(|prior| (prior - 0.75 / moves) / 0.25));
        }
        // Each component has the distribution Beta(alpha, (moves - 1) * alpha).
        let (alpha, mut expected) = ((6.0 / moves).min(1.0), 1.0);
        for power in 1..=3 {
            expected *= (alpha + f64::from(power - 1)) / (moves * alpha + f64::from(power - 1));
            let moment = noise.iter().map(|x| x.powi(power)).sum::<f64>() / noise.len() as f64;
            assert!((moment / expected - 1.0).abs() < 0.04, "{moves}: {moment} for {expected}");
        }
    }
}
