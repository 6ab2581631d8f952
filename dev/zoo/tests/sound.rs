//! The rules, moves' names and pictures of every game.

use anyply::prelude::*;
use anyply_zoo::*;

/// `perfts` are the known numbers of lines of one ply, two plies and so on.
fn check<G: Notation + View + Default>(perfts: &[u64]) {
    let check = || conformance::Check::new(G::default()).positions(150);
    // Dice must not be taken for hidden cards, with the picture or without it.
    let without_picture = G::HAS_CHANCE.then(|| check().run());
    for findings in without_picture.into_iter().chain([check().notation().view().run()]) {
        let is_deal = |it: &conformance::Fault| it.kind == conformance::FaultKind::HiddenDeal;
        assert!(findings.is_sound() && !findings.warnings.iter().any(is_deal), "{findings}");
    }
    for (depth, &lines) in (1..).zip(perfts) {
        assert_eq!(perft(&mut G::default(), depth), lines, "{}", std::any::type_name::<G>());
    }
}

#[test]
fn every_game_is_sound() {
    check::<amazons::Amazons>(&[]);
    check::<ataxx::Ataxx>(&[16, 256, 6_460]);
    check::<avalam::Avalam>(&[292]);
    check::<cantstop::CantStop>(&[]);
    check::<crossway::Crossway>(&[]);
    check::<einstein::EinStein>(&[]);
    check::<loa::LinesOfAction>(&[36, 1_244, 44_952]);
    check::<morris::Morris>(&[24, 552, 12_144, 255_024]);
    check::<oware::Oware>(&[6, 36, 190, 1_014, 5_219]);
    check::<quoridor::Quoridor>(&[131, 16_677]);
    check::<squadro::Squadro>(&[]);
    check::<ultimate::Ultimate>(&[81, 720, 6_336, 55_080]);
    check::<yote::Yote>(&[]);
}

#[test]
fn the_bundled_quoridor_has_the_plain_ones_moves() {
    fn names<G: Notation>(game: &G) -> std::collections::BTreeSet<String> {
        game.legal_moves().into_iter().map(|mv| game.write_move(mv)).collect()
    }
    let mut rng = Rng::new(0);
    for _ in 0..30 {
        let (mut plain, mut fast) =
            (quoridor::Quoridor::default(), anyply_games::QuoridorDuel::default());
        while let Some(mv) = rng.pick_move(&plain, &plain.legal_moves()) {
            fast.apply(fast.read_move(&plain.write_move(mv)).unwrap());
            plain.apply(mv);
            assert_eq!((names(&fast), fast.outcome()), (names(&plain), plain.outcome()));
        }
    }
}

/// How many of 20 games the first seat wins by `choose`, against random play.
fn wins<G: GeneralGame>(start: G, choose: impl Fn(&G, &mut Rng) -> G::Move) -> usize {
    let is_won = |&seed: &u64| {
        let (mut game, mut rng) = (start.clone(), Rng::new(seed));
        while let Some(mv) = rng.pick_general(&game, &game.legal_moves()) {
            game.apply(if game.turn() == Turn::Seat(Seat(0)) {
                choose(&game, &mut rng)
            } else {
                mv
            });
        }
        game.payoffs() == Some(Payoffs::win(Seat(0), game.seats()))
    };
    (0..20).filter(is_won).count()
}

#[test]
fn the_opponents_at_larger_tables_beat_random_play() {
    assert!(
        wins(cantstop::CantStopForThree::default(), |game, _| cantstop::rule_of_thumb(game)) >= 16
    );
    let one_ply =
        |game: &_, rng: &mut Rng| quoridor_for_four::deepen(game, Default::default(), rng);
    assert!(wins(anyply_games::Quoridor::new(4).unwrap(), one_ply) >= 16);
}
