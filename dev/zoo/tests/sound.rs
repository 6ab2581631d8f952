//! The rules, moves' names and pictures of every game.

use anyply::prelude::*;
use anyply_zoo::*;

/// `perfts` are the known numbers of lines of one ply, two plies and so on.
fn check<G: Notation + View + Default>(perfts: &[u64]) {
    conformance::Check::new(G::default()).notation().view().positions(150).assert_sound();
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
    check::<oware::Oware>(&[6, 36, 190, 1_014, 5_219]);
    check::<quoridor::Quoridor>(&[131, 16_677]);
    check::<squadro::Squadro>(&[]);
    check::<ultimate::Ultimate>(&[81, 720, 6_336, 55_080]);
    check::<yote::Yote>(&[]);
}
