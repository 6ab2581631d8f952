//! An embedded opponent in a game with secrets or more than two seats.

use std::time::Duration;

use anyply::prelude::*;
use anyply_games::{Hearts, Kuhn};

/// `start` with its first deal, by `seed`.
fn dealt<G: GeneralGame>(start: G, seed: u64) -> (History<G>, Seat) {
    let (mut history, mut rng) = (History::new(start), Rng::new(seed));
    while history.position().turn().is_chance() {
        let game = history.position();
        history.play(rng.pick_general(game, &game.legal_moves()).unwrap());
    }
    let seat = history.position().turn().seat();
    (history, seat)
}

#[test]
fn a_seed_fixes_the_moves_and_polling_gives_the_same() {
    let (history, seat) = dealt(Hearts::default(), 1);
    let view = history.view(seat);
    let build = || GeneralOpponent::builder(history.start()).nodes(3_000).seed(7).build().unwrap();
    let chosen = build().choose(&view).unwrap();
    assert!(view.legal_moves().contains(&chosen));
    let mut polled = build();
    polled.start(&view);
    let answer = std::iter::repeat_with(|| polled.poll().unwrap()).flatten().next();
    assert_eq!((answer, polled.is_thinking()), (Some(chosen), false));
}

#[test]
fn a_cancelled_search_stops_and_is_never_answered() {
    let (history, seat) = dealt(Hearts::default(), 2);
    let builder = GeneralOpponent::builder(history.start()).time(Duration::from_secs(86_400));
    let mut opponent = builder.build().unwrap();
    opponent.start(&history.view(seat));
    opponent.cancel();
    assert_eq!((opponent.poll(), opponent.is_thinking()), (Ok(None), false));
    // This is answered only after the search before it has ended.
    assert_eq!(opponent.choose(&history.view(seat.next(4))), Err(OpponentError::OutOfTurn));
}

#[test]
fn there_is_no_move_for_chance_or_after_the_end() {
    let mut opponent = GeneralOpponent::builder(&Kuhn::default()).build().unwrap();
    let new = History::new(Kuhn::default());
    assert_eq!(opponent.choose(&new.view(Seat(0))), Err(OpponentError::ChanceToMove));
    let (mut history, _) = dealt(Kuhn::default(), 0);
    while let Some(&mv) = history.position().legal_moves().first() {
        history.play(mv);
    }
    assert_eq!(opponent.choose(&history.view(Seat(0))), Err(OpponentError::GameOver));
}

#[test]
fn a_wrong_setting_is_named() {
    let builder = || GeneralOpponent::builder(&Kuhn::default());
    for (builder, cause) in [
        (builder().level(11), "level"),
        (builder().nodes(0), "nodes"),
        (builder().time(Duration::ZERO), "time"),
    ] {
        assert!(builder.build().err().unwrap().to_string().starts_with(cause));
    }
}
