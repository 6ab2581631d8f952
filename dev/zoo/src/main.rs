//! Every command, for the games of the zoo: `zoo match ataxx engine:time=20 handmade:ms=20`.

use std::time::Duration;

use anyply::arena::Searcher;
use anyply::prelude::*;
use anyply_zoo::amazons::Amazons;
use anyply_zoo::ataxx::Ataxx;
use anyply_zoo::avalam::Avalam;
use anyply_zoo::crossway::Crossway;
use anyply_zoo::loa::LinesOfAction;
use anyply_zoo::oware::Oware;
use anyply_zoo::quoridor::Quoridor;
use anyply_zoo::squadro::Squadro;
use anyply_zoo::ultimate::Ultimate;
use anyply_zoo::yote::Yote;
use anyply_zoo::{cantstop, einstein, handmade};

fn main() -> ExitCode {
    let mut zoo = Registry::new();
    zoo = with_count(zoo, "amazons", Amazons::count, 30);
    zoo = with_count(zoo, "ataxx", Ataxx::count, 30);
    zoo = with_count(zoo, "avalam", Avalam::count, 50);
    zoo = with_count(zoo, "crossway", Crossway::count, 100);
    zoo = with_count(zoo, "loa", LinesOfAction::count, 3);
    zoo = with_count(zoo, "oware", Oware::count, 50);
    zoo = with_count(zoo, "quoridor", Quoridor::count, 50);
    zoo = with_count(zoo, "squadro", Squadro::count, 50);
    zoo = with_count(zoo, "ultimate", Ultimate::count, 20);
    zoo = with_count(zoo, "yote", Yote::count, 100);
    zoo.game(entry("cantstop", |game, _, _| cantstop::rule_of_thumb(game)))
        .game(entry("einstein", |game, _, _| einstein::rule_of_thumb(game)))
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
