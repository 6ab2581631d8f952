//! `solve` for a general game: an equilibrium, or how far a player is from one.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyply_arena::{Chart, Panel, Player, PlayerSpec};
use anyply_game_core::text::{Lines, quote, trim};
use anyply_general::cfr::{Checkpoint, GameTree, Goal, Strategy, StrategyFile, TreeError};
use anyply_io::files::{check_replaceable, check_writable, write_atomically};
use anyply_io::layout::Column::{Left, Right};
use anyply_io::layout::{self, count};
use anyply_search::Limits;
use anyply_search::time::Instant;
use anyply_session::values::from_text;
use anyply_session::{Error, General, Monitor, State, json};
use serde::{Deserialize, Deserializer, Serialize};

use super::exploitability::Sampling;
use super::{SolveOptions, refuse};
use crate::console::Console;
use crate::images;

const DEFAULT_HISTORIES: u64 = 20_000_000;
/// The default exploitability, as a share of the range of payoffs.
const DEFAULT_TARGET: f64 = 1e-4;

/// An exploitability to reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target(pub f64);

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = trim(text).parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
        number.map(Target).ok_or("expected a number above 0, such as 0.001 or 1e-4")
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        from_text(source)
    }
}

/// A strategy for every seat, with its exact values and exploitability.
#[derive(Clone, Debug, Serialize)]
pub struct Equilibrium {
    game: String,
    /// For seat 0.
    value: f64,
    values: Vec<f64>,
    exploitability: f64,
    nash_conv: f64,
    /// What each seat would gain by a best response.
    gains: Vec<f64>,
    best: Option<String>,
    information_states: usize,
    histories: u64,
    #[serde(flatten)]
    source: Source,
    #[serde(rename = "seconds", serialize_with = "json::seconds")]
    elapsed: Duration,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Source {
    Solver { algorithm: &'static str, iterations: u64, target: f64, converged: bool },
    Player { player: String, samples: u64, nodes: Option<u64> },
}

/// Finds an equilibrium of a general game, or as near to one as the limits allow. With
/// [`player`](SolveOptions::player), measures that player's [`exploitability`] instead.
pub fn equilibrium(
    state: &State,
    options: &SolveOptions,
    monitor: &dyn Monitor,
) -> Result<Equilibrium, Error> {
    if let Some(spec) = &options.player {
        state.learn_for(std::slice::from_ref(spec), monitor)?;
        return exploitability(state, &mut state.player(spec)?, options, monitor);
    }
    let for_players =
        [("--samples", options.samples.is_some()), ("--nodes", options.nodes.is_some())];
    refuse(
        &for_players,
        "is for measuring a --player; limit the solver by --iterations or --time",
    )?;
    let run = Run::start(state, options, monitor)?;
    let target = options.exploitability.map_or(DEFAULT_TARGET * run.tree.payoff_range(), |it| it.0);
    let goal =
        Goal { exploitability: target, iterations: options.iterations.map_or(!0, |it| it.0) };
    let found =
        run.tree.solve(goal, &run.limits, &mut |Checkpoint { iterations, exploitability }| {
            monitor.status(None, &|| {
                let (time, iterations) = (layout::time(run.started.elapsed()), count(iterations));
                format!(
                    "{time}, {iterations} iterations: exploitability {}",
                    amount(exploitability)
                )
            });
        });
    let (algorithm, iterations) = (found.algorithm, found.iterations);
    let converged = found.quality.exploitability() <= target;
    if !converged && !run.tree.is_sure_to_converge() {
        monitor
            .warn("CFR is sure to reach an equilibrium only for two seats with opposite payoffs");
    }
    let result =
        run.finish(&found.strategy, Source::Solver { algorithm, iterations, target, converged })?;
    options.plot.iter().try_for_each(|path| plot(path, state, &found.checkpoints))?;
    Ok(result)
}

/// How much best responses gain against a `player` that the caller has made, in every seat.
pub fn exploitability(
    state: &State,
    player: &mut dyn Player<State>,
    options: &SolveOptions,
    monitor: &dyn Monitor,
) -> Result<Equilibrium, Error> {
    let for_solving = [
        ("--exploitability", options.exploitability.is_some()),
        ("--iterations", options.iterations.is_some()),
        ("--plot", options.plot.is_some()),
    ];
    refuse(&for_solving, "is for finding an equilibrium, and --player measures a player instead")?;
    let run = Run::start(state, options, monitor)?;
    let sampling =
        Sampling { game: run.game, tree: &run.tree, limits: &run.limits, options, monitor };
    let (strategy, samples) = sampling.strategy_of(player)?;
    let player = options.player.as_ref().map_or("the player".to_owned(), PlayerSpec::to_string);
    run.finish(&strategy, Source::Player { player, samples, nodes: sampling.nodes() })
}

/// A game whose tree has been built.
struct Run<'a> {
    state: &'a State,
    game: &'a dyn General,
    options: &'a SolveOptions,
    tree: GameTree,
    limits: Limits,
    started: Instant,
}

impl<'a> Run<'a> {
    fn start(
        state: &'a State,
        options: &'a SolveOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let started = Instant::now();
        let game = check_options(state, options)?;
        let mut limits = Limits::new().stop_on(&monitor.stop_signal()).started_at(started);
        limits.time = options.time.map(Duration::from);
        let most = options.histories.map_or(DEFAULT_HISTORIES, |it| it.0);
        let tree = game.tree(most, &limits, &mut |histories| {
            monitor.status(None, &|| format!("building the tree: {} histories", count(histories)));
        });
        let tree = tree.map_err(|error| match error {
            TreeError::Stopped | TreeError::BadRules { .. } => Error::Failed(error.to_string()),
            TreeError::TooLarge { estimate, .. }
                if estimate.is_none_or(|it| it < GameTree::MAX_HISTORIES as f64) =>
            {
                Error::Input(format!("{error}; --histories raises it"))
            }
            _ => Error::Input(error.to_string()),
        })?;
        Ok(Run { state, game, options, tree, limits, started })
    }

    fn finish(&self, strategy: &Strategy, source: Source) -> Result<Equilibrium, Error> {
        let Run { state, game, tree, .. } = self;
        let (quality, elapsed) = (tree.measure(strategy), self.started.elapsed());
        if let Some(path) = &self.options.strategy {
            write_atomically(path, |file| game.write_strategy(tree, strategy, file))?;
        }
        Ok(Equilibrium {
            game: state.name().to_owned(),
            value: quality.values[0],
            exploitability: quality.exploitability(),
            nash_conv: quality.nash_conv(),
            values: quality.values,
            gains: quality.gains,
            best: game.likeliest_move(strategy),
            information_states: tree.information_states(),
            histories: tree.histories(),
            source,
            elapsed,
        })
    }
}

/// Refuses, before the work, options that make no sense and files that must not be written.
fn check_options<'a>(state: &'a State, options: &SolveOptions) -> Result<&'a dyn General, Error> {
    let name = state.name();
    let two_sided = || Error::Input(format!("{name} has an exact value, and needs no equilibrium"));
    let game = state.general().ok_or_else(two_sided)?;
    let for_two_sides = [
        ("--weak", options.weak),
        ("--mate", options.mate.is_some()),
        ("--eval", options.eval.is_some()),
        ("--threads", options.threads.is_some()),
        ("--hash", options.hash.is_some()),
    ];
    refuse_two_sided(state, &for_two_sides)?;
    if state.plies() > 0 && state.has_secrets() {
        return Err(Error::Input(format!(
            "{name} has secrets, so it is solved only as a whole, and not after moves: what is best \
             there depends on how every other deal is played. Use `analyse` for one position"
        )));
    }
    if let Some(path) = &options.strategy {
        refuse(&[("--strategy", state.plies() > 0)], "is of the whole game, so give no moves")?;
        refuse(&[("--plot", options.plot.as_ref() == Some(path))], "and --strategy name one file")?;
        check_replaceable(path, options.force, || {
            let file = Lines::open(path).and_then(StrategyFile::new);
            let file = file.map_err(|_| "something that is no strategy")?;
            let is_same = state.info().are_same(file.game(), name);
            is_same.then_some(()).ok_or_else(|| format!("a strategy for {}", quote(file.game())))
        })?;
        check_writable(path)?;
    }
    options.plot.iter().try_for_each(|path| images::check(path, &["svg", "png"]))?;
    Ok(game)
}

/// Refuses any of these flags that is given, since `state` is of a general game.
pub(super) fn refuse_two_sided(state: &State, flags: &[(&str, bool)]) -> Result<(), Error> {
    let mut given = flags.iter().filter(|(_, is_given)| *is_given);
    given.try_for_each(|(flag, _)| Ok(state.two_sided().map(drop).map_err(|it| it.at(flag))?))
}

fn plot(path: &Path, state: &State, checkpoints: &[Checkpoint]) -> Result<(), Error> {
    let panel = Panel {
        x_label: "Iterations".to_owned(),
        y_label: "Exploitability".to_owned(),
        is_logarithmic: true,
        curves: vec![checkpoints.iter().map(|it| (it.iterations, it.exploitability)).collect()],
    };
    let chart = Chart { title: state.name().to_owned(), panels: vec![panel], legend: Vec::new() };
    images::write_svg(path, chart.svg()?)
}

/// At least three digits of an amount that may be tiny.
fn amount(amount: f64) -> String {
    if amount == 0.0 || amount >= 1e-4 { format!("{amount:.6}") } else { format!("{amount:.2e}") }
}

impl Equilibrium {
    /// Falling short is a failure if the target was asked for, or the user broke off.
    pub(super) fn print(
        &self,
        state: &State,
        options: &SolveOptions,
        console: &Console,
    ) -> Result<(), Error> {
        console.result(self, || self.to_text(state))?;
        match self.source {
            Source::Solver { converged: false, target, .. }
                if options.exploitability.is_some() || console.interrupt().is_raised() =>
            {
                Err(Error::Failed(format!(
                    "stopped before the exploitability fell to {}",
                    amount(target)
                )))
            }
            _ => Ok(()),
        }
    }

    fn to_text(&self, state: &State) -> String {
        let mut rows = vec![["Seat", "Value", "A best response gains"].map(String::from)];
        rows.extend(state.seats().map(|seat| {
            let (value, gain) = (self.values[seat.0], self.gains[seat.0]);
            // Adding 0 turns -0 into 0.
            let value = (value * 1e6).round() / 1e6 + 0.0;
            [state.seat_name(seat).to_owned(), format!("{value:+.6}"), amount(gain)]
        }));
        let (subject, work) = match &self.source {
            Source::Solver { algorithm, iterations: 0, .. } => {
                (String::new(), format!("a {algorithm}"))
            }
            Source::Solver { algorithm, iterations, .. } => {
                (String::new(), format!("{algorithm}, to iteration {}", count(*iterations)))
            }
            Source::Player { player, samples, nodes } => {
                let limit = nodes.map(|nodes| format!(", at up to {} nodes", count(nodes)));
                (
                    format!(" of {player}"),
                    format!("seeds for each: {}{}", count(*samples), limit.unwrap_or_default()),
                )
            }
        };
        format!(
            "{}\nExploitability{subject}: {} (NashConv {})\n{}{} histories, {} information states; {work}; {}",
            layout::table([Left(0), Right(0), Right(0)], &rows).trim_end(),
            amount(self.exploitability),
            amount(self.nash_conv),
            self.best.as_ref().map_or(String::new(), |best| format!("Likeliest move: {best}\n")),
            count(self.histories),
            count(self.information_states as u64),
            layout::time(self.elapsed),
        )
    }
}
