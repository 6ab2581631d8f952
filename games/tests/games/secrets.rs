//! What the games with secrets show to a seat, and what their resamplers draw.

use std::collections::HashMap;

use anyply_game_core::{Card, GeneralGame, History, Rng, Seat, Viewer};
use anyply_games::*;

fn random_game<G: GeneralGame>(start: &G, rng: &mut Rng) -> Vec<G::Move> {
    let mut history = History::new(start.clone());
    while let Some(mv) = rng.pick_general(history.position(), &history.position().legal_moves()) {
        history.play(mv);
    }
    history.moves().to_vec()
}

/// Games that the resampler draws for `seat`, each checked to be legal and to look like the `truth`.
fn drawn<G: GeneralGame>(truth: &History<G>, seat: Seat) -> impl Iterator<Item = History<G>> {
    let view = truth.view(seat);
    let (mut resample, mut rng) = (G::resampler(&view).unwrap(), Rng::new(view.key()));
    std::iter::repeat_with(move || {
        let (mut unseen, mut world) = (Vec::new(), History::new(truth.start().clone()));
        resample(&mut rng, &mut unseen);
        let mut unseen = unseen.into_iter();
        for sight in view.sights() {
            let mv = sight.mv.or_else(|| unseen.next()).unwrap();
            assert!(
                world.position().legal_moves().contains(&mv),
                "{mv:?} after {:?}",
                world.moves()
            );
            world.play(mv);
        }
        let seen = world.view(seat);
        assert_eq!((seen.key(), seen.turn(), unseen.next()), (view.key(), view.turn(), None));
        world
    })
}

fn draws_fit<G: GeneralGame>(start: G, games: u64, hand: fn(&G, Seat) -> anyply_game_core::Cards) {
    for seed in 0..games {
        let moves = random_game(&start, &mut Rng::new(seed));
        for ply in 0..=moves.len() {
            let truth = History::with_moves(start.clone(), moves[..ply].iter().copied());
            let seat = Seat((ply + seed as usize) % 4);
            let picture = |it: &History<G>| it.position().picture(Viewer::Seat(seat));
            drawn(&truth, seat)
                .take(3)
                .for_each(|world| assert_eq!(picture(&world), picture(&truth)));
            // No inference may rule out the truth.
            if ply + 6 == moves.len() {
                let mover = truth.position().turn().seat();
                let is_true =
                    |it: History<G>| hand(it.position(), mover) == hand(truth.position(), mover);
                assert!(drawn(&truth, seat).take(2_000).any(is_true));
            }
        }
    }
}

#[test]
fn resampled_games_are_legal_and_look_the_same() {
    draws_fit(Hearts::new(true), 12, Hearts::hand);
    draws_fit(Hearts::new(false), 12, Hearts::hand);
    draws_fit(Euchre::default(), 80, Euchre::hand);
}

#[test]
fn each_unseen_pass_is_any_card_that_could_be() {
    let moves = random_game(&Hearts::default(), &mut Rng::new(1));
    let truth = History::with_moves(Hearts::default(), moves[..64].iter().copied());
    // East's first pass, and the first card dealt to it.
    for (ply, cards) in [(55, 35), (1, 35)] {
        let mut counts = HashMap::<Card, u32>::new();
        drawn(&truth, Seat(0))
            .take(3_500)
            .for_each(|it| *counts.entry(it.moves()[ply]).or_default() += 1);
        counts.remove(&"2C".parse().unwrap());
        assert_eq!(counts.len(), cards);
        assert!(counts.values().all(|count| (55..145).contains(count)), "{counts:?}");
    }
}

fn pictures_follow_from_sights<G: GeneralGame>(start: G) {
    let (mut pictures, mut rng) = (HashMap::new(), Rng::new(0));
    for _ in 0..600 {
        let mut history = History::new(start.clone());
        for mv in random_game(&start, &mut rng) {
            history.play(mv);
            for seat in (0..start.seats()).map(Seat) {
                let shown =
                    [Viewer::Seat(seat), Viewer::Public].map(|it| history.position().picture(it));
                let earlier =
                    pictures.entry((seat, history.view(seat).key())).or_insert(shown.clone());
                assert_eq!(*earlier, shown, "{:?}", history.moves());
            }
        }
    }
}

#[test]
fn a_picture_shows_only_what_its_viewer_saw() {
    pictures_follow_from_sights(Kuhn::new(3).unwrap());
    pictures_follow_from_sights(Leduc::default());
    pictures_follow_from_sights(LiarsDice::default());
    for is_open in [false, true] {
        pictures_follow_from_sights(
            Goofspiel::new(4).unwrap().shown_bids(is_open).shuffled_prizes(is_open),
        );
    }
}
