use std::collections::{HashMap, HashSet};

use anyply_game_core::conformance::Check;
use anyply_game_core::{Game, Notation, Outcome, Rng, Side, View};
use anyply_games::Hex;

use crate::reference::{assert_refused, codes, names, read, value};

fn without_swap(size: usize) -> Hex {
    Hex::new(size).unwrap().swap_rule(false)
}

#[test]
fn hex_conforms() {
    for game in [1, 2, 4, 11].map(|size| Hex::new(size).unwrap()) {
        Check::new(game).positions(1_000).notation().view().assert_sound();
    }
    Check::new(without_swap(19)).positions(200).notation().view().assert_sound();
}

#[test]
fn five_openings_win_on_three_by_three() {
    let (start, mut known) = (without_swap(3), HashMap::new());
    let mut openings = names(&start);
    openings.retain(|name| value(&mut read(&start, name), &mut known) == 1);
    assert_eq!(openings, ["a2", "a3", "b2", "c1", "c2"]);
}

#[test]
fn the_first_side_wins_unless_the_second_may_swap() {
    for size in [2, 3] {
        assert_eq!(value(&mut without_swap(size), &mut HashMap::new()), 1);
        assert_eq!(value(&mut Hex::new(size).unwrap(), &mut HashMap::new()), -1);
    }
}

/// Walks over the picture, which shares nothing with the list of linked stones.
fn winner_by_eye(game: &Hex) -> Option<Side> {
    let (picture, size) = (game.picture(), game.size() as isize);
    Side::BOTH.into_iter().find(|&side| {
        let mut open: Vec<_> = (0..size).map(|along| (along, 0)).collect();
        let mut seen = HashSet::new();
        while let Some((along, across)) = open.pop() {
            let (column, row) = if side == Side::First { (along, across) } else { (across, along) };
            let token = picture.token((column as usize, row as usize));
            if token.is_some_and(|token| token.side == Some(side)) && seen.insert((along, across)) {
                let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
                open.extend(steps.map(|(a, b)| (along + a, across + b)));
            }
        }
        seen.iter().any(|&(_, across)| across == size - 1)
    })
}

#[test]
fn every_connection_is_seen_after_any_undos() {
    let mut rng = Rng::new(1);
    for size in 1..=19 {
        let (mut game, mut line) = (Hex::new(size).unwrap(), Vec::new());
        for _ in 0..1_200 {
            let mut moves = game.legal_moves();
            rng.shuffle(&mut moves);
            if let Some(&mv) = moves.first() {
                line.push((mv, game.apply(mv)));
            } else {
                for (mv, undo) in line.drain(line.len() * 2 / 3..).rev() {
                    game.undo(mv, undo);
                }
            }
            assert_eq!(game.outcome(), winner_by_eye(&game).map(Outcome::Win));
        }
    }
}

#[test]
fn the_swap_mirrors_the_first_stone() {
    let start = Hex::new(3).unwrap();
    for moves in ["c1 swap", "1. C1 swap-pieces", "c1swap", ".../.../o.. Red to move"] {
        assert_eq!(read(&start, moves).write_position().unwrap(), ".../.../o.. x");
    }
    assert_eq!(codes(&read(&start, "a1")), [2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert_refused(&without_swap(3), &[("a1 swap", "no swap rule")]);
}

#[test]
fn mistakes_in_hex_are_named() {
    assert!(Hex::new(0).is_err() && Hex::new(20).is_err());
    let cases = [
        ("a1 swap swap", "move 3: 'swap' can only answer the first stone"),
        ("a1 swap b1 swap", "can only answer"),
        ("b2b2", "'b2' is already taken"),
        ("d1", "not a legal move"),
        ("a1 b1 a2 b2 a3 b3", "the game is over"),
        (".../... x", "expected 3 rows of 3"),
        (".../.q./... x", "b2: 'q'"),
        ("x../x../x.. x", "after Red had won"),
    ];
    assert_refused(&Hex::new(3).unwrap(), &cases);
}
