use std::collections::HashSet;

use anyply_chess::{Chess, ChessTactics, nnue, pst};
use anyply_game_core::{Evaluator, Game, Moves, Notation, Rng, Tactics};
use anyply_network::Model;
use anyply_testkit::{random_position, seeded};
use proptest::prelude::*;
use shakmaty::{CastlingMode, EnPassantMode, Position, fen::Fen};

use crate::{at, from_scratch};

fn positions() -> impl Strategy<Value = Chess> {
    (0..960u32, any::<u64>(), 0..200usize).prop_map(|(start, seed, plies)| {
        random_position(Chess::chess960(start).unwrap(), seed, plies)
    })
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
    let rebuilt = at(&game.fen());
    assert_eq!(game.key(), rebuilt.key());
    assert_eq!(ChessTactics.structure_key(game), ChessTactics.structure_key(&rebuilt));
    assert_eq!(evaluator.evaluate(game), from_scratch(model, game));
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
    assert_eq!(evaluator.evaluate(game), from_scratch(model, game));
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
    fn our_games_are_shakmatys(start in 0..960u32, seed: u64) {
        let (mode, mut rng) = (CastlingMode::Chess960, Rng::new(seed));
        let mut game = Chess::chess960(start).unwrap();
        let mut theirs: shakmaty::Chess = game.fen().parse::<Fen>().unwrap().into_position(mode).unwrap();
        for _ in 0..300 {
            let mut their_moves = Vec::from_iter(theirs.legal_moves());
            let mut moves = game.legal_moves();
            their_moves.sort_by_cached_key(|mv| mv.to_uci(mode).to_string());
            moves.sort_by_cached_key(|&mv| game.uci(mv));
            let their_names = Vec::from_iter(their_moves.iter().map(|mv| mv.to_uci(mode).to_string()));
            prop_assert_eq!(Vec::from_iter(moves.iter().map(|&mv| game.uci(mv))), their_names);
            prop_assert_eq!(game.fen(), Fen::from_position(&theirs, EnPassantMode::Legal).to_string());
            prop_assert_eq!(game.is_check(), theirs.is_check());
            if matches!(game.ending(), None | Some("insufficient material")) {
                prop_assert_eq!(game.ending().is_some(), theirs.is_insufficient_material());
            }
            if moves.is_empty() {
                break;
            }
            let chosen = rng.below(moves.len());
            game.apply(moves[chosen]);
            theirs.play_unchecked(their_moves[chosen]);
        }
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
