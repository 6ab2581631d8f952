use std::collections::{HashMap, HashSet};

use anyply_game_core::{Game, Side, View, perft, text};
use anyply_games::{Checkers, ConnectFour, Kalah, Othello, Pig};
use anyply_testkit::random_position;

fn assert_perft<G: Game>(mut game: G, counts: &[u64]) {
    let found: Vec<u64> = (1..=counts.len() as u32).map(|depth| perft(&mut game, depth)).collect();
    assert_eq!(found, counts);
}

fn children<G: Game>(game: &G) -> impl Iterator<Item = G> {
    game.legal_moves().into_iter().map(|mv| text::position_after(game, &[mv]))
}

#[test]
fn perft_gives_the_published_counts() {
    assert_perft(Checkers::default(), &[7, 49, 302, 1469, 7361, 36768, 179740, 845931]);
    assert_perft(Othello::default(), &[4, 12, 56, 244, 1396, 8200, 55092, 390216]);
    assert_perft(Kalah::default(), &[6, 35, 185, 942, 4685, 23169]);
}

#[test]
fn connect_four_distinct_positions() {
    let mut level = vec![ConnectFour::default()];
    for count in [7, 49, 238, 1120, 4263, 16422, 54859, 184275] {
        let mut seen = HashSet::new();
        level = level.iter().flat_map(children).filter(|game| seen.insert(game.key())).collect();
        assert_eq!(level.len(), count);
    }
}

/// Looks for a line in the picture, which shares nothing with the bit tricks.
fn winner_by_eye(game: &ConnectFour) -> Option<Side> {
    let picture = game.picture();
    picture.token(*picture.runs(4).first()?)?.side
}

#[test]
fn connect_four_sees_every_line_on_every_board() {
    let sizes = (1..=32).flat_map(|columns| (1..64 / columns).map(move |rows| (columns, rows)));
    for (columns, rows) in sizes {
        for seed in 0..8 {
            let game = random_position(ConnectFour::new(columns, rows).unwrap(), seed, 64);
            for child in children(&game) {
                let winner = child.outcome().and_then(|outcome| outcome.winner());
                assert_eq!(winner, winner_by_eye(&child), "{child:?}");
            }
        }
    }
}

#[test]
fn sizes_that_cannot_be_held_are_refused() {
    for (columns, rows) in [(8, 8), (0, 6), (7, 0), (usize::MAX, usize::MAX)] {
        assert!(ConnectFour::new(columns, rows).is_err());
    }
    assert!(Othello::new(3).is_err() && Othello::new(9).is_err());
    assert!(Kalah::new(0, 4).is_err() && Kalah::new(16, 4).is_err() && Kalah::new(6, 584).is_err());
    assert!(Pig::new(0).is_err() && Pig::new(10_001).is_err());
}

/// Value iteration. Banked points never fall, so the positions that share them are settled
/// together, after all those with more.
fn first_sides_chance(start: Pig, chances: &mut HashMap<u64, f64>) -> f64 {
    const SETTLED: f64 = 1e-10;
    if let Some(&chance) = chances.get(&start.key()) {
        return chance;
    }
    let banked = |game: &Pig| Side::BOTH.map(|side| game.banked(side));
    let mut group = vec![start];
    let mut places = HashMap::from([(start.key(), 0)]);
    let mut values = vec![0.0];
    let mut links = Vec::new();
    while let Some(&game) = group.get(links.len()) {
        let is_inside = game.outcome().is_none() && banked(&game) == banked(&start);
        let place_of = |child: Pig| {
            *places.entry(child.key()).or_insert_with(|| {
                group.push(child);
                values.push(0.0);
                group.len() - 1
            })
        };
        let next: Vec<usize> = children(&game).filter(|_| is_inside).map(place_of).collect();
        if !is_inside {
            values[links.len()] = match game.outcome() {
                Some(outcome) => f64::from(outcome.winner() == Some(Side::First)),
                None => first_sides_chance(game, chances),
            };
        }
        links.push(next);
    }
    let mut change = 1.0;
    while change > SETTLED {
        change = 0.0;
        for (place, next) in links.iter().enumerate().rev().filter(|(_, next)| !next.is_empty()) {
            let options = next.iter().map(|&child| values[child]);
            let value = match group[place].turn() {
                _ if group[place].is_chance() => options.sum::<f64>() / next.len() as f64,
                Side::First => options.fold(0.0, f64::max),
                Side::Second => options.fold(1.0, f64::min),
            };
            change = f64::max(change, (value - values[place]).abs());
            values[place] = value;
        }
    }
    let turn_starts = group.iter().zip(&values).filter(|(game, _)| game.at_stake() == 0);
    chances.extend(turn_starts.map(|(game, &value)| (game.key(), value)));
    values[0]
}

#[test]
fn the_first_side_wins_pig_a_little_more_often() {
    let chance = first_sides_chance(Pig::default(), &mut HashMap::new());
    assert!((chance - 0.5305927).abs() < 1e-7, "{chance}");
}
