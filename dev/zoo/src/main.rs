//! Every command, for the games of the zoo: `zoo match ataxx engine:time=20 handmade:ms=20`.

use std::time::Duration;

use anyply::arena::Searcher;
use anyply::general::{Candidate, Decision, GeneralSearch};
use anyply::prelude::*;
use anyply_zoo::amazons::Amazons;
use anyply_zoo::ataxx::Ataxx;
use anyply_zoo::avalam::Avalam;
use anyply_zoo::cantstop::CantStopForThree;
use anyply_zoo::crossway::Crossway;
use anyply_zoo::loa::LinesOfAction;
use anyply_zoo::morris::Morris;
use anyply_zoo::oware::Oware;
use anyply_zoo::quoridor::Quoridor;
use anyply_zoo::squadro::Squadro;
use anyply_zoo::ultimate::Ultimate;
use anyply_zoo::yote::Yote;
use anyply_zoo::{cantstop, einstein, handmade, quoridor_for_four};

fn main() -> ExitCode {
    let mut zoo = Registry::new();
    zoo = with_count(zoo, "amazons", Amazons::count, 30);
    zoo = with_count(zoo, "ataxx", Ataxx::count, 30);
    zoo = with_count(zoo, "avalam", Avalam::count, 50);
    zoo = with_count(zoo, "crossway", Crossway::count, 100);
    zoo = with_count(zoo, "loa", LinesOfAction::count, 3);
    zoo = with_count(zoo, "morris", Morris::count, 10);
    zoo = with_count(zoo, "oware", Oware::count, 50);
    zoo = with_count(zoo, "quoridor", Quoridor::count, 50);
    zoo = with_count(zoo, "squadro", Squadro::count, 50);
    zoo = with_count(zoo, "ultimate", Ultimate::count, 20);
    zoo = with_count(zoo, "yote", Yote::count, 100);
    let four = anyply_games::Quoridor::new(4).expect("Quoridor is for four");
    zoo.game(entry("cantstop", |game, _, _| cantstop::rule_of_thumb(game)))
        .game(entry("einstein", |game, _, _| einstein::rule_of_thumb(game)))
        .game(general_entry("cantstop3", CantStopForThree::default(), |game, _, _| {
            cantstop::rule_of_thumb(game)
        }))
        .game(general_entry("quoridor4", four, quoridor_for_four::deepen))
        .run()
}

/// Adds `name`, and `name-counted`, whose evaluator gives `scale` for each point of lead in `count`.
fn with_count<G: Notation + View + Default>(
    zoo: Registry,
    name: &str,
    count: fn(&G, Side) -> i32,
    scale: i32,
) -> Registry {
    let choose = move |game: &G, time, rng: &mut Rng| handmade::deepen(game, count, time, rng);
    let evaluate =
        move |game: &G| Score::new(scale * (count(game, game.turn()) - count(game, !game.turn())));
    zoo.game(entry(name, choose))
        .game(entry(&format!("{name}-counted"), choose).evaluator(evaluate))
}

/// A game with the player `handmade`, which gives `choose` the time in its key `ms`.
fn entry<G: Notation + View + Default>(
    name: &str,
    choose: impl Fn(&G, Duration, &mut Rng) -> G::Move + Copy + Send + Sync + 'static,
) -> Entry<G> {
    Entry::new(name, G::default()).roster(Roster::default().kind("handmade", move |keys| {
        let time = keys.duration("ms")?.unwrap_or_default();
        Ok(Box::new(Searcher::new(Handmade { choose, time, rng: Rng::new(0) })))
    }))
}

/// The same for a game of more seats, with no secrets.
fn general_entry<G: GeneralGame>(name: &str, start: G, choose: Choose<G>) -> GeneralEntry<G> {
    Entry::general(name, start).kind("handmade", move |_, keys| {
        Ok(Handmade { choose, time: keys.duration("ms")?.unwrap_or_default(), rng: Rng::new(0) })
    })
}

type Choose<G> = fn(&G, Duration, &mut Rng) -> <G as GeneralGame>::Move;

struct Handmade<F> {
    choose: F,
    time: Duration,
    rng: Rng,
}

impl<G: Game, F: Fn(&G, Duration, &mut Rng) -> G::Move + Send> Search<G> for Handmade<F> {
    fn search_with(
        &mut self,
        game: &G,
        _: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        Ok(Report::new((self.choose)(game, self.time, &mut self.rng), Score::DRAW))
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.rng = Rng::new(seed.unwrap_or(0));
    }
}

impl<G: GeneralGame> GeneralSearch<G> for Handmade<Choose<G>> {
    fn choose(&mut self, view: &SeatView<G>, _: &Limits) -> Result<Decision<G::Move>, SearchError> {
        let moves = view.sights().iter().filter_map(|sight| sight.mv);
        let game = History::with_moves(view.start().clone(), moves);
        let best = (self.choose)(game.position(), self.time, &mut self.rng);
        let candidate =
            |&mv| Candidate { probability: f64::from(mv == best), ..Candidate::new(mv) };
        let candidates = view.legal_moves().iter().map(candidate).collect();
        Ok(Decision::draw(candidates, "handmade", &mut self.rng))
    }

    fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
