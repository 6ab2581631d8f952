use anyply_game_core::*;
use anyply_games::{Euchre, Hearts};
use anyply_general::Sampler;

use crate::games::{Bare, Scripted, after_random_play};

fn finds_a_world<G: GeneralGame>(start: G, plies: usize, seat: Seat) {
    let view = after_random_play(&start, plies, plies as u64).view(seat);
    let mut sampler = Sampler::after(None, &view);
    let world = sampler.draw(&mut Rng::new(1), &mut |nodes| nodes > 1_000_000);
    let world = world.unwrap_or_else(|| panic!("none for {seat:?} after {plies} plies"));
    let mut replayed = History::new(start);
    for &mv in &world.moves {
        assert!(replayed.position().legal_moves().contains(&mv));
        replayed.play(mv);
    }
    assert_eq!(replayed.view(seat).sights(), view.sights());
}

#[test]
fn trick_taking_games_need_no_resampler() {
    for seat in (0..4).map(Seat) {
        [53, 70, 85, 100]
            .into_iter()
            .for_each(|plies| finds_a_world(Bare(Hearts::new(false)), plies, seat));
        [58, 66, 80, 95]
            .into_iter()
            .for_each(|plies| finds_a_world(Bare(Hearts::new(true)), plies, seat));
        [22, 30, 36].into_iter().for_each(|plies| finds_a_world(Bare(Euchre::new()), plies, seat));
    }
}

/// Loaded dice are rolled unseen, and the seat is told what they add up to.
fn dice(count: usize) -> Scripted {
    let mut plies = vec![(Turn::Chance(Seat(0)), 4); count];
    plies.push((Turn::Seat(Seat(0)), 2));
    let sees = match count {
        3 => |past: &[u8], mv, _| total(past, mv, 3),
        _ => |past: &[u8], mv, _| total(past, mv, 7),
    };
    Scripted { seats: 1, plies, sees, payoffs: |_| [0].into(), past: Vec::new() }
}

fn total(past: &[u8], mv: u8, count: usize) -> Seen {
    if past.len() + 1 == count { Seen::only(past.iter().sum::<u8>() + mv) } else { Seen::nothing() }
}

#[test]
fn worlds_come_as_often_as_their_odds_say_whether_listed_or_walked() {
    for (count, is_listed) in [(3, true), (7, false)] {
        let view = History::with_moves(dice(count), vec![1; count]).view(Seat(0));
        let mut exact = [0.0; 4];
        for code in 0..1usize << (2 * count) {
            let rolls = (0..count).map(|die| code >> (2 * die) & 3);
            if rolls.clone().sum::<usize>() == count {
                exact[code & 3] += rolls.map(|roll| roll as f64 + 1.0).product::<f64>();
            }
        }
        let (mut sampler, mut rng, mut drawn) = (Sampler::new(&view), Rng::new(2), [0.0; 4]);
        for _ in 0..60_000 {
            drawn[usize::from(sampler.draw(&mut rng, &mut |_| false).unwrap().moves[0])] +=
                1.0 / 60_000.0;
        }
        assert_eq!(sampler.listed().is_some(), is_listed);
        let sum: f64 = exact.iter().sum();
        assert!(
            exact.iter().zip(drawn).all(|(exact, drawn)| (exact / sum - drawn).abs() < 0.02),
            "{exact:?} {drawn:?}"
        );
    }
}
