//! The players of a general game. Each is a [`GeneralSearch`], which is handed only its seat's view.

use std::path::Path;

use anyply_arena::{Keys, Level};
use anyply_game_core::text::{Lines, letters, quote};
use anyply_game_core::{GeneralGame, InputError, Rng, SeatView};
use anyply_general::cfr::{GameTree, Strategy, StrategyFile};
use anyply_general::{
    Candidate, Decision, GeneralEngine, GeneralSearch, GeneralWeights, Ismcts, MaxN, Paranoid,
};
use anyply_search::{Limits, SearchError};

use super::variant::GeneralVariant;

const KINDS: [&str; 5] = ["engine", "random", "ismcts", "maxn", "paranoid"];
/// The kinds that `engine:search=NAME` stands for.
const SEARCHES: [&str; 3] = ["ismcts", "maxn", "paranoid"];
const MOST_EXPLORATION: f64 = 1_000.0;

pub(super) fn kinds<G: GeneralGame>(variant: &GeneralVariant<G>) -> Vec<&'static str> {
    let own = variant.entry.parts.kinds.iter().map(|&(name, _)| name);
    KINDS.into_iter().chain(own.filter(|name| !KINDS.contains(name))).collect()
}

/// `kind` is one of the [`kinds`].
pub(super) fn seat_player<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    kind: &str,
    keys: &mut Keys,
) -> Result<SeatPlayer<G>, InputError> {
    let own = variant.entry.parts.kinds.iter().rfind(|(name, _)| letters(name) == kind);
    match own {
        Some((_, make)) => SeatPlayer::with_depth(make(&variant.start, keys)?, keys),
        None => built_in(variant, kind, keys),
    }
}

fn built_in<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    kind: &str,
    keys: &mut Keys,
) -> Result<SeatPlayer<G>, InputError> {
    match kind {
        "engine" => match keys.choice("search", &SEARCHES.map(|name| (name, name)))? {
            Some(search) => built_in(variant, search, keys),
            None => SeatPlayer::without_depth(Box::new(engine(variant, keys)?), keys),
        },
        "ismcts" => {
            let exploration = keys.real("exploration", MOST_EXPLORATION)?;
            let search = exploration.into_iter().fold(Ismcts::new(), Ismcts::exploration);
            SeatPlayer::without_depth(Box::new(search), keys)
        }
        "maxn" | "paranoid" if variant.profile().has_secrets => {
            Err(InputError::new("it cannot take a game with secrets; try engine or ismcts"))
        }
        "maxn" => SeatPlayer::with_depth(Box::new(MaxN::new()), keys),
        "paranoid" => SeatPlayer::with_depth(Box::new(Paranoid::new()), keys),
        _ => {
            let search = Box::new(Uniform(Rng::new(0)));
            Ok(SeatPlayer { search, limits: Limits::new(), has_depth: true })
        }
    }
}

fn engine<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    keys: &mut Keys,
) -> Result<GeneralEngine<G>, InputError> {
    #[cfg(target_os = "unknown")]
    variant.offer_hosted_file()?;
    let mut engine = GeneralEngine::sharing(variant.shared().clone());
    if let Some(level) = keys.count("level", 1..=Level::FULL.number().into())? {
        engine = engine.level(level as u8);
    }
    let mut solves = keys.text("strategy")?.is_none();
    match keys.text("eval")? {
        Some(name) if name.eq_ignore_ascii_case("none") => engine = engine.without_learning(),
        Some(name) if name.eq_ignore_ascii_case("learned") => {
            let is_known = variant.learner().map(|it| it.recall()).transpose()?.flatten().is_some();
            if !is_known && variant.shared().weights().is_none() {
                return Err(InputError::new(
                    "the game has not been learned yet; `learn` does that",
                ));
            }
        }
        Some(path) => {
            let weights =
                GeneralWeights::read(path.as_ref(), &variant.name_in_files, variant.profile());
            (engine, solves) = (engine.weights(weights?.into()), false);
        }
        None => {}
    }
    if let Some(path) = keys.text("strategy")? {
        engine = engine.strategy(read_strategy(variant, path.as_ref())?.into());
    }
    // Fast rules are solved in a moment, but that may be more than a move may take.
    if solves && !variant.info.game.has_slow_rules && cfg!(not(target_os = "unknown")) {
        variant.shared().equilibrium(&variant.start, &Limits::new());
    }
    Ok(engine)
}

/// Reads the file of `engine:strategy=FILE`.
fn read_strategy<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    path: &Path,
) -> Result<Strategy, InputError> {
    if cfg!(target_os = "unknown") {
        return Err(InputError::new("a browser has no files of strategies"));
    }
    let lines = Lines::open(path)?;
    let read = || {
        let (file, name) = (StrategyFile::new(lines)?, &variant.name_in_files);
        if !variant.info.game.are_same(file.game(), name) {
            let game = quote(file.game());
            return Err(InputError::new(format!("the strategy is for {game}, and not {name}")));
        }
        let tree = GameTree::build(&variant.start, GameTree::MAX_HISTORIES, &Limits::new());
        file.read(&tree.map_err(|error| InputError::new(error.to_string()))?, &variant.start)
    };
    read().map_err(|error| error.at(path.display()))
}

/// Plays any legal move, each as likely as the next.
struct Uniform(Rng);

impl<G: GeneralGame> GeneralSearch<G> for Uniform {
    fn choose(&mut self, view: &SeatView<G>, _: &Limits) -> Result<Decision<G::Move>, SearchError> {
        let candidates = view.legal_moves().iter().copied().map(Candidate::new).collect();
        Ok(Decision::draw(candidates, "random", &mut self.0))
    }

    fn reset(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }
}

/// Hands a search what the seat to move knows of the game inside a [`State`](crate::State).
pub(super) struct SeatPlayer<G: GeneralGame> {
    pub search: Box<dyn GeneralSearch<G>>,
    pub limits: Limits,
    /// Whether a request may limit its depth.
    pub has_depth: bool,
}

impl<G: GeneralGame> SeatPlayer<G> {
    fn with_depth(search: Box<dyn GeneralSearch<G>>, keys: &mut Keys) -> Result<Self, InputError> {
        Ok(SeatPlayer { search, limits: keys.limits()?, has_depth: true })
    }

    fn without_depth(
        search: Box<dyn GeneralSearch<G>>,
        keys: &mut Keys,
    ) -> Result<Self, InputError> {
        Ok(SeatPlayer { search, limits: keys.effort()?, has_depth: false })
    }
}
