use std::collections::HashSet;

use anyply_chess::{Chess, ChessTactics, nnue, pst};
use anyply_game_core::{Evaluator, Game, Moves, Rng, Score, Tactics};
use anyply_network::Model;
use anyply_testkit::{random_position, seeded};
use proptest::prelude::*;
use shakmaty::{CastlingMode, Position, fen::Fen};

fn positions() -> impl Strategy<Value = Chess> {
    (0..960u32, any::<u64>(), 0..200usize).prop_map(|(start, seed, plies)| {
        random_position(Chess::chess960(start).unwrap(), seed, plies)
    })
}

fn fresh_evaluation(model: &Model, game: &Chess) -> Score {
    let mut evaluator = model.clone();
    evaluator.reset(game);
    evaluator.evaluate(game)
}

/// Plays `plies` random moves and null moves, and checks each position going down and coming back.
fn walk(
    game: &mut Chess,
    evaluator: &mut impl Evaluator<Chess>,
    model: &Model,
    rng: &mut Rng,
    plies: u32,
) {
    let before = game.clone();
    let rebuilt = Chess::from_fen(&game.fen()).unwrap();
    assert_eq!(game.key(), rebuilt.key());
    assert_eq!(ChessTactics.structure_key(game), ChessTactics.structure_key(&rebuilt));
    assert_eq!(evaluator.evaluate(game), fresh_evaluation(model, game));
    let Some(mv) = rng.pick_move(game, &game.legal_moves()).filter(|_| plies > 0) else { return };
    if rng.below(10) == 0 && !game.is_check() {
        evaluator.push(game, None);
        let undo = ChessTactics.apply_null(game).unwrap();
        walk(game, evaluator, model, rng, plies - 1);
        ChessTactics.undo_null(game, undo);
    } else {
        evaluator.push(game, Some(mv));
        let undo = game.apply(mv);
        walk(game, evaluator, model, rng, plies - 1);
        game.undo(mv, undo);
    }
    evaluator.pop();
    assert_eq!((&*game, game.fen()), (&before, before.fen()));
    assert_eq!(evaluator.evaluate(game), fresh_evaluation(model, game));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn keys_and_evaluations_follow_apply_and_undo(mut game in positions(), seed: u64) {
        for model in [pst(), nnue()] {
            let mut evaluator = model.clone();
            evaluator.reset(&game);
            walk(&mut game, &mut evaluator, &model, &mut Rng::new(seed), 30);
        }
    }

    #[test]
    fn our_moves_are_shakmatys(game in positions()) {
        let mode = CastlingMode::Chess960;
        let theirs: shakmaty::Chess = game.fen().parse::<Fen>().unwrap().into_position(mode).unwrap();
        let mut theirs: Vec<_> = theirs.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
        let mut ours: Vec<_> = game.legal_moves().iter().map(|&mv| game.uci(mv)).collect();
        theirs.sort();
        ours.sort();
        prop_assert_eq!(ours, theirs);
    }

    #[test]
    fn stages_and_codes_give_exactly_the_legal_moves(game in positions()) {
        let legal: HashSet<_> = game.legal_moves().into_iter().collect();
        let (mut noisy, mut quiet) = (Moves::new(), Moves::new());
        ChessTactics.noisy_moves(&game, &mut noisy);
        ChessTactics.quiet_moves(&game, &mut quiet);
        prop_assert!(noisy.iter().all(|&mv| ChessTactics.is_noisy(&game, mv)));
        prop_assert!(quiet.iter().all(|&mv| !ChessTactics.is_noisy(&game, mv)));
        let staged = [&noisy[..], &quiet[..]].concat();
        let decoded: Vec<_> = (0..=u16::MAX).filter_map(|code| ChessTactics.decode(&game, code)).collect();
        for moves in [staged, decoded] {
            prop_assert_eq!(moves.len(), legal.len());
            prop_assert_eq!(&HashSet::from_iter(moves), &legal);
        }
    }

    #[test]
    fn the_quick_exchange_test_agrees_with_the_value(game in positions()) {
        for mv in game.legal_moves() {
            let value = game.exchange(mv);
            prop_assert!(ChessTactics.exchange_reaches(&game, mv, value));
            prop_assert!(!ChessTactics.exchange_reaches(&game, mv, value + 1));
        }
    }
}
