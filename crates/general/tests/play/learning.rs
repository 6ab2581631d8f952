use std::sync::Arc;

use anyply_game_core::*;
use anyply_games::{Euchre, Hearts, Kuhn, PigTable};
use anyply_general::*;
use anyply_search::Limits;

use crate::games::{Bare, mean_payoff, train};

/// With so few nodes, the weights decide and not the search.
fn learned_payoff<G: GeneralGame>(game: &G, work: u64, nodes: u64) -> f64 {
    mean_payoff(
        game,
        &mut GeneralEngine::new(game).weights(Arc::new(train(game, work, 2))),
        nodes,
        300,
    )
}

#[test]
fn it_learns_from_a_games_own_facts() {
    // Random play gets 19.
    assert!(learned_payoff(&Hearts::new(false), 15_000_000, 1) > 22.0);
}

#[test]
fn it_learns_from_the_names_of_cards() {
    assert!(learned_payoff(&Bare(Hearts::new(false)), 30_000_000, 300) > 21.5);
}

#[test]
fn it_learns_from_a_picture() {
    assert!(learned_payoff(&Bare(PigTable::new(3, 50).unwrap()), 10_000_000, 3) > 0.6);
}

#[test]
fn the_same_work_gives_the_same_weights() {
    let bytes = || train(&Euchre::new(), 1_000_000, 2).to_bytes("euchre");
    assert!(bytes() == bytes());
}

#[test]
fn weights_are_refused_for_another_game_or_other_inputs() {
    let (game, bytes) = (Euchre::new(), train(&Euchre::new(), 100_000, 1).to_bytes("euchre"));
    let refusal =
        |name, profile| GeneralWeights::open(&bytes, name, &profile).err().map(|it| it.to_string());
    assert_eq!(refusal("euchre", GeneralProfile::of(&game)), None);
    assert!(refusal("hearts", GeneralProfile::of(&game)).unwrap().contains("not hearts"));
    assert!(refusal("euchre", GeneralProfile::of(&Bare(game))).unwrap().contains("facts"));
}

#[test]
fn an_equilibrium_is_read_back_whole() {
    let start = Kuhn::default();
    let strategy = Arc::new(Strategy::for_engine(&start, 1_000, &Limits::new()).unwrap());
    let read =
        Learned::from_bytes(&Learned::Equilibrium(strategy.clone()).to_bytes("kuhn"), "kuhn");
    let Ok(Learned::Equilibrium(read)) = read else { panic!("it is no equilibrium") };
    let view = crate::games::after_random_play(&start, 3, 1).view(Seat(1));
    assert_eq!(read.mix(&view).unwrap(), strategy.mix(&view).unwrap());
}

#[test]
fn an_edit_to_the_rules_changes_the_behaviour() {
    let behaviour = |target| GeneralProfile::of(&PigTable::new(3, target).unwrap()).behaviour;
    assert_eq!(behaviour(50), behaviour(50));
    assert_ne!(behaviour(50), behaviour(51));
}

/// Stored weights name their facts by hashes, so these fail if any kind of fact changes its key.
#[test]
fn stored_weights_still_play_well() {
    fn payoff<G: GeneralGame>(game: G, bytes: &[u8], nodes: u64) -> f64 {
        let weights = GeneralWeights::open(bytes, "sample", &GeneralProfile::of(&game)).unwrap();
        mean_payoff(&game, &mut GeneralEngine::new(&game).weights(weights.into()), nodes, 300)
    }
    assert!(payoff(Euchre::new(), include_bytes!("../stored/facts-1.weights"), 1) > 0.35);
    assert!(
        payoff(Bare(Hearts::new(false)), include_bytes!("../stored/sights-1.weights"), 300) > 21.5
    );
    assert!(
        payoff(
            Bare(PigTable::new(4, 100).unwrap()),
            include_bytes!("../stored/picture-1.weights"),
            3
        ) > 0.5
    );
}

#[test]
fn the_policy_plays_alone_when_no_deal_is_found_in_time() {
    assert!(learned_payoff(&Bare(Hearts::new(false)), 30_000_000, 1) > 21.5);
}
