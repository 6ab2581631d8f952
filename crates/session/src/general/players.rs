//! The players of a general game. Each is a [`GeneralSearch`], which is handed only its seat's view.

use std::any::Any;

use anyply_arena::{Keys, Level, Player, PlayerError, PlayerSpec, Record, Request, make_player};
use anyply_game_core::text::letters;
use anyply_game_core::{GeneralGame, InputError, Rng, Score, SeatView, Turn};
use anyply_general::{
    Candidate, Decision, GeneralEngine, GeneralSearch, GeneralWeights, Ismcts, MaxN, Paranoid,
};
use anyply_search::{Limits, Line, Report, SearchError};

use super::equilibria::read_strategy;
use super::position::GeneralPosition;
use super::variant::GeneralVariant;
use crate::state::{MoveId, Position, State};

const KINDS: [&str; 5] = ["engine", "random", "ismcts", "maxn", "paranoid"];
/// The kinds that `engine:search=NAME` stands for.
const SEARCHES: [&str; 3] = ["ismcts", "maxn", "paranoid"];
const MOST_EXPLORATION: f64 = 1_000.0;

pub(super) fn kinds<G: GeneralGame>(variant: &GeneralVariant<G>) -> Vec<&'static str> {
    let own = variant.entry.parts.kinds.iter().map(|&(name, _)| name);
    KINDS.into_iter().chain(own.filter(|name| !KINDS.contains(name))).collect()
}

/// `spec` is of one of the [`kinds`].
pub(super) fn player<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    spec: &PlayerSpec,
) -> Result<Box<dyn Player<State>>, InputError> {
    make_player(spec, &|keys| Ok(Box::new(seat_player(variant, spec.kind(), keys)?)))
}

fn seat_player<G: GeneralGame>(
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
    variant.take_hosted_skill()?;
    let mut engine = GeneralEngine::sharing(variant.expertise().clone());
    if let Some(level) = keys.count("level", 1..=Level::FULL.number().into())? {
        engine = engine.level(level as u8);
    }
    let solves = keys.text("strategy")?.is_none();
    match keys.text("eval")? {
        Some(name) if name.eq_ignore_ascii_case("none") => engine = engine.without_learning(),
        Some(name) if name.eq_ignore_ascii_case("learned") => {
            let is_known = variant.learner().map(|it| it.recall()).transpose()?.flatten().is_some();
            if !is_known && variant.expertise().weights().is_none() {
                return Err(InputError::new(
                    "the game has not been learned yet; `learn` does that",
                ));
            }
        }
        Some(path) => {
            let weights =
                GeneralWeights::read(path.as_ref(), &variant.name_in_files, variant.profile());
            engine = engine.weights(weights?.into());
        }
        None => {}
    }
    if let Some(path) = keys.text("strategy")? {
        engine = engine.strategy(read_strategy(variant, path.as_ref())?.into());
    }
    // Fast rules are solved in a moment, but that may be more than a move may take.
    if solves && !variant.info.game.has_slow_rules && cfg!(not(target_os = "unknown")) {
        variant.expertise().equilibrium(&variant.start, &Limits::new());
    }
    Ok(engine)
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

/// Hands a search what the seat to move knows of the game inside a [`State`].
struct SeatPlayer<G: GeneralGame> {
    search: Box<dyn GeneralSearch<G>>,
    limits: Limits,
    /// Whether a request may limit its depth.
    has_depth: bool,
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

impl<G: GeneralGame> Player<State> for SeatPlayer<G> {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        _: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let state = record.position();
        let Some(typed) = (state.erased() as &dyn Any).downcast_ref::<GeneralPosition<G>>() else {
            return Err(PlayerError::Failed(format!("it does not play {}", state.name())));
        };
        let seat = match typed.turn() {
            _ if typed.move_count() == 0 => return Err(SearchError::GameOver.into()),
            Turn::Chance(_) => return Err(SearchError::ChanceToMove.into()),
            Turn::Seat(seat) => seat,
        };
        let mut limits = request.limits_for(&self.limits, &Limits::new());
        if limits.depth.is_some() && !self.has_depth {
            let cause = "this player has no depth; limit its time or nodes";
            return Err(PlayerError::Unsupported(cause.to_owned()));
        } else if request.endless {
            // With no limit at all, a search would take one of its own.
            limits.nodes.get_or_insert(u64::MAX);
        }
        let decision = self.search.choose(&typed.history.view(seat), &limits)?;
        report(typed, &decision, request.alternatives)
    }

    fn new_game(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// Each line is one move long, since the play after it would show cards that were only imagined.
fn report<G: GeneralGame>(
    position: &GeneralPosition<G>,
    decision: &Decision<G::Move>,
    alternatives: usize,
) -> Result<Report<MoveId>, PlayerError> {
    let line = |candidate: &Candidate<G::Move>| {
        let points = candidate.payoff.unwrap_or(0.0) * f64::from(Score::POINT);
        let mut line =
            Line::new(Score::new(points.round() as i32), vec![position.id(candidate.mv)?])?;
        (line.payoff, line.probability) = (candidate.payoff, Some(candidate.probability));
        line.visits = Some(candidate.visits).filter(|&visits| visits > 0);
        Some(line)
    };
    let (drawn, others): (Vec<_>, Vec<_>) =
        decision.candidates.iter().partition(|candidate| candidate.mv == decision.best);
    let illegal = || PlayerError::IllegalMove(format!("{:?}", decision.best));
    let best = drawn.into_iter().find_map(line).ok_or_else(illegal)?;
    let mut report = Report::new(best.moves[0], best.score);
    (report.visits, report.payoff, report.probability) =
        (best.visits, best.payoff, best.probability);
    report.alternatives = others.into_iter().filter_map(line).take(alternatives).collect();
    (report.depth, report.nodes, report.elapsed) =
        (decision.depth, decision.nodes, decision.elapsed);
    report.algorithm = Some(decision.algorithm);
    Ok(report)
}
