//! What learning finds to measure in games that tell it nothing.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyply::AnyEvaluator;
use anyply::prelude::*;
use anyply_learn::selfplay::{Quick, new_actor};
use anyply_network::board::{Board, Inputs, Reader};
use anyply_network::patterns::{PatternEvaluator, Patterns};
use anyply_network::{Recipe, Weights};
use anyply_zoo::amazons::Amazons;
use anyply_zoo::avalam::Avalam;
use anyply_zoo::crossway::Crossway;
use anyply_zoo::einstein::EinStein;
use anyply_zoo::morris::Morris;
use anyply_zoo::quoridor::Quoridor;

/// A network for `G` after a moment of self-play, as a file gives it back.
fn patterns<G: View + Default>(inputs: fn() -> Inputs<G>) -> Arc<Patterns> {
    let board = Board::survey_all(&G::default(), inputs(), &|| false).unwrap();
    let actors = &move |patterns: &_| new_actor(&G::default(), patterns, &inputs(), None);
    let deadline = Instant::now() + Duration::from_secs(1 << 20);
    let quick = Quick { actors, work: 30_000_000, deadline, threads: 1, stop: &Signal::new() };
    let patterns = quick.run(board, &mut |_| {}).unwrap().patterns;
    let file = Weights { patterns, features: None, recipe: Recipe::BestFirst }.to_bytes("game");
    Weights::from_bytes(&file, "game").unwrap().patterns
}

/// Follows random games as a search would, and checks the gauges against the true `numbers`: each
/// must be its number plus a constant, inside the gauge's range.
fn assert_measures<G: View + Default>(
    inputs: fn() -> Inputs<G>,
    numbers: fn(&G) -> Vec<Option<i32>>,
) {
    let (patterns, mut rng) = (patterns(inputs), Rng::new(7));
    let board = patterns.encoder.board.clone();
    let mut following = PatternEvaluator::new(patterns, &inputs()).unwrap();
    let mut fresh = following.clone();
    let (mut offsets, mut seen) = (HashSet::new(), HashSet::new());
    for _ in 0..6 {
        let mut game = G::default();
        following.reset(&game);
        while let Some(mv) =
            rng.pick_move(&game, &game.legal_moves()).filter(|_| game.outcome().is_none())
        {
            fresh.reset(&game);
            assert_eq!(following.evaluate(&game), fresh.evaluate(&game));
            let (states, numbers) = (Vec::from_iter(following.states(&game)), numbers(&game));
            assert_eq!(board.slots() - board.first_gauge(), numbers.len());
            for (slot, number) in (board.first_gauge()..).zip(numbers) {
                let is_inside = (2..board.states(slot) - 1).contains(&states[slot].into());
                if let Some(number) = number.filter(|_| is_inside) {
                    offsets.insert((slot, number - i32::from(states[slot])));
                    seen.insert((slot, number));
                }
            }
            following.push(&game, Some(mv));
            game.apply(mv);
        }
    }
    let slots: HashSet<_> = offsets.iter().map(|&(slot, _)| slot).collect();
    assert_eq!(offsets.len(), slots.len(), "{offsets:?}");
    assert!(seen.len() > 4 * slots.len(), "{seen:?}");
}

#[test]
fn a_race_has_the_numbers_of_its_caption_and_the_steps_round_its_walls() {
    assert_measures(Vec::new, |game: &Quoridor| {
        let caption = game.picture().caption.unwrap();
        let walls = caption.split([' ', ',']).filter_map(|word| word.parse().ok());
        let walls: Vec<i32> = walls.collect();
        let steps = Side::BOTH.map(|side| (walls[side.index()] - game.count(side)) / 2);
        walls.into_iter().chain(steps).map(Some).chain([None; 4]).collect()
    });
}

fn quoridor_after(moves: &str) -> Quoridor {
    let mut game = Quoridor::default();
    for name in moves.split_whitespace() {
        game.apply(game.read_move(name).unwrap());
    }
    game
}

#[test]
fn a_race_has_the_detour_to_the_farthest_goal_and_the_room_of_each_piece() {
    let patterns = patterns::<Quoridor>(Vec::new);
    let first_detour = patterns.encoder.board.first_gauge() + 4;
    let mut evaluator = PatternEvaluator::new(patterns, &Vec::new()).unwrap();
    let [start, aside, split] = ["", "d1", "e1v e3v e5v e7v f8h h8h"].map(|moves| {
        let game = quoridor_after(moves);
        evaluator.reset(&game);
        Vec::from_iter(evaluator.states(&game).skip(first_detour))
    });
    assert_eq!(aside[..2], [start[0] + 1, start[1]]);
    assert!(split[2] < start[2], "{split:?} {start:?}");
}

#[test]
fn the_policy_tells_moves_apart_by_the_shortest_paths_that_they_touch() {
    let mut evaluator = PatternEvaluator::new(patterns::<Quoridor>(Vec::new), &Vec::new()).unwrap();
    let game = quoridor_after("d1 f9 c1 g9");
    evaluator.reset(&game);
    let mut codes = |names: &str| -> HashSet<usize> {
        let moves = names.split(' ').map(|name| game.read_move(name).unwrap());
        evaluator.describe(&game, moves).map(|(_, code)| code).collect()
    };
    let kinds = ["b2h c5h c8h", "f1h g4h f8h", "c2", "b1 d1"].map(&mut codes);
    assert!(kinds.iter().all(|kind| kind.len() == 1), "{kinds:?}");
    assert_eq!(kinds.iter().flatten().collect::<HashSet<_>>().len(), kinds.len());
    assert_eq!(codes("a4h c4v e4v").len(), 3);
}

#[test]
fn pieces_among_obstacles_have_their_territory() {
    assert_measures(Vec::new, |game: &Amazons| {
        vec![None, None, Some(game.count(Side::First)), Some(game.count(Side::Second))]
    });
}

/// The number of moves, and a multiple of that, which tells nothing new.
fn inputs() -> Inputs<Crossway> {
    let moves = |times: i32| {
        move |game: &Crossway| {
            Score::new(times * game.legal_moves().len() as i32 * game.turn().sign())
        }
    };
    vec![
        ("moves".into(), AnyEvaluator::new(moves(1))),
        ("more".into(), AnyEvaluator::new(moves(3))),
    ]
}

#[test]
fn a_connection_has_three_numbers_for_each_side_and_then_the_authors_input() {
    assert_measures(inputs, |game: &Crossway| {
        [None; 6].into_iter().chain([Some(game.legal_moves().len() as i32)]).collect()
    });
    let error = PatternEvaluator::<Crossway>::new(patterns(inputs), &Vec::new()).err();
    assert!(error.unwrap().to_string().contains("the input 'moves', which the game lacks"));
}

#[test]
fn lines_give_the_windows_and_the_symmetry_that_turns_a_board_inside_out() {
    let encoder = &patterns::<Morris>(Vec::new).encoder;
    let number = |name: &str| {
        let game = Morris::default();
        encoder.board.index(game.cells(game.read_move(name).unwrap())[0]).unwrap() as u16
    };
    let symmetries = &encoder.board.symmetries;
    assert_eq!(symmetries.len(), 16);
    assert!(symmetries.iter().any(|images| images[usize::from(number("a7"))] == number("c5")));
    let share_a_window = |names: &[&str]| {
        let has_all = |cells: &[u16]| names.iter().all(|name| cells.contains(&number(name)));
        encoder.tables.iter().any(|table| has_all(encoder.cells(table)))
    };
    assert!(share_a_window(&["a1", "a4", "a7", "d7", "g7"]));
    // These are in line in the grid, but not on the board.
    assert!(!share_a_window(&["c4", "e4"]) && !share_a_window(&["a7", "b6", "c5"]));
}

#[test]
fn a_stack_has_an_owner_and_a_height_and_a_die_is_a_gauge() {
    let board = Board::survey(&Avalam::default()).unwrap();
    let numbers = board.numbers(board.index((3, 3)).unwrap()).into_iter().flatten();
    assert!(numbers.eq((0..2).flat_map(|owner| (1..=5).map(move |height| (owner, height)))));

    let start = EinStein::default();
    let board = Board::survey_all(&start, Vec::new(), &|| false).unwrap();
    let die =
        |game: &EinStein| Reader::default().read(&board, &game.picture())[board.first_gauge()];
    let rolled = start.legal_moves().into_iter().map(|roll| {
        let mut game = start;
        game.apply(roll);
        die(&game)
    });
    assert_eq!((die(&start), rolled.collect::<HashSet<_>>().len()), (0, 6));
}
