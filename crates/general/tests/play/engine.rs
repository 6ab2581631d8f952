use std::sync::Arc;

use anyply_game_core::*;
use anyply_games::{Hearts, LiarsDice, PigTable};
use anyply_general::*;
use anyply_search::{Limits, SearchError, Signal};

use crate::games::{Bare, Scripted, after_random_play, mean_payoff, train};

/// With weights, an engine searches even a game that it could solve.
fn searching<G: GeneralGame>(game: &G, work: u64) -> GeneralEngine<G> {
    GeneralEngine::new(game).weights(Arc::new(train(game, work, 1)))
}

fn choose(search: &mut dyn GeneralSearch<Scripted>, game: &Scripted, moves: &[u8]) -> Decision<u8> {
    let history = History::with_moves(game.clone(), moves.iter().copied());
    search
        .choose(&history.view(history.position().turn().seat()), &Limits::new().nodes(20_000))
        .unwrap()
}

#[test]
fn it_reads_its_partners_signal() {
    // The first seat sees a card and gives a signal. Both are paid if the second then names the card.
    let game = Scripted {
        seats: 2,
        plies: vec![(Turn::Chance(Seat(0)), 2), (Turn::Seat(Seat(0)), 2), (Turn::Seat(Seat(1)), 2)],
        sees: |past, _, seat| Seen::the_move_if(!past.is_empty() || seat == Seat(0)),
        payoffs: |past| [u8::from(past[0] == past[2]) + u8::from(past[0] == past[1]); 2].into(),
        past: Vec::new(),
    };
    let mut engine = searching(&game, 2_000_000);
    for card in [0, 1] {
        let signal = choose(&mut engine, &game, &[card]).best;
        let decision = choose(&mut engine, &game, &[card, signal]);
        assert_eq!(decision.best, card);
        // Without inference, the rarer card would be worth a third of this.
        assert!(decision.candidates[0].payoff > Some(1.3), "{decision:?}");
    }
}

#[test]
fn it_mixes_a_sealed_move() {
    let rock_paper_scissors = Scripted {
        seats: 2,
        plies: vec![(Turn::Seat(Seat(0)), 3), (Turn::Seat(Seat(1)), 3)],
        sees: |_, _, _| Seen::nothing(),
        payoffs: |past| {
            let lead = [0, 1, -1][usize::from(3 + past[0] - past[1]) % 3];
            [lead, -lead].into()
        },
        past: Vec::new(),
    };
    let mut engine = searching(&rock_paper_scissors, 20_000_000);
    for moves in [&[][..], &[2]] {
        let mut counts = [0; 3];
        (0..100).for_each(|_| {
            counts[usize::from(choose(&mut engine, &rock_paper_scissors, moves).best)] += 1
        });
        assert!(counts.iter().all(|count| (10..65).contains(count)), "{counts:?}");
    }
}

#[test]
fn games_that_look_the_same_get_the_same_choice() {
    let start = LiarsDice::new(3, 2).unwrap();
    let history = after_random_play(&start, 7, 1);
    let view = history.view(history.position().turn().seat());
    let mut sampler = Sampler::new(&view);
    let twin = History::with_moves(
        start,
        sampler.draw(&mut Rng::new(5), &mut |_| false).unwrap().moves.clone(),
    );
    assert_ne!(twin.moves(), history.moves());
    let weights = Arc::new(train(&start, 1_000_000, 1));
    let decide = |history: &History<LiarsDice>| {
        let mut engine = GeneralEngine::new(&start).weights(weights.clone());
        engine.reset(3);
        engine.choose(&history.view(view.seat()), &Limits::new().nodes(3_000)).unwrap().candidates
    };
    assert_eq!(decide(&twin), decide(&history));
}

#[test]
fn max_n_trusts_a_rival_to_help_itself_and_paranoid_does_not() {
    // The first seat takes 2 for sure, or lets the second choose between 3 for both and nothing.
    let game = Scripted {
        seats: 3,
        plies: vec![(Turn::Seat(Seat(0)), 2), (Turn::Seat(Seat(1)), 2), (Turn::Chance(Seat(2)), 2)],
        sees: |_, _, _| Seen::the_move(),
        payoffs: |past| {
            if past[0] == 0 { [3 * past[2], 0, 0] } else { [3 * past[1], past[1], 0] }.into()
        },
        past: Vec::new(),
    };
    let best = |search: &mut dyn GeneralSearch<Scripted>| {
        let first = choose(search, &game, &[]).candidates.remove(0);
        (first.mv, first.payoff.unwrap().round())
    };
    assert_eq!(best(&mut MaxN::new()), (1, 3.0));
    assert_eq!(best(&mut Paranoid::new()), (0, 2.0));
    assert_eq!(best(&mut Ismcts::new()), (1, 3.0));
    assert_eq!(best(&mut GeneralEngine::new(&game)), (1, 3.0));
}

#[test]
fn a_stopped_search_gives_a_legal_move_and_another_seat_gets_none() {
    let (history, stop) = (after_random_play(&Bare(Hearts::default()), 90, 3), Signal::new());
    let seat = history.position().turn().seat();
    stop.raise();
    let searches: [Box<dyn GeneralSearch<_>>; 2] =
        [Box::new(Ismcts::new()), Box::new(GeneralEngine::new(history.start()))];
    for mut search in searches {
        let best = search.choose(&history.view(seat), &Limits::new().stop_on(&stop)).unwrap().best;
        assert!(history.position().legal_moves().contains(&best));
        assert_eq!(
            search.choose(&history.view(seat.next(4)), &Limits::new()),
            Err(SearchError::OutOfTurn)
        );
    }
}

#[test]
fn a_higher_level_is_stronger() {
    let start = PigTable::new(3, 30).unwrap();
    let weights = Arc::new(train(&start, 5_000_000, 1));
    let share = |level| {
        mean_payoff(
            &start,
            &mut GeneralEngine::new(&start).weights(weights.clone()).level(level),
            100,
            1_500,
        )
    };
    assert!(share(10) > share(1) + 0.04);
}
