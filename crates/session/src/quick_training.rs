//! The few seconds of self-play that a game without weights gets, and the trial that follows them.

use std::cell::Cell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyply_arena::{PlayerSpec, Roster, Tally};
use anyply_game_core::{InputError, View};
use anyply_general::Learned;
use anyply_learn::LearnError;
use anyply_learn::selfplay::{Quick, Trial, TrialResult, TrialSetup, new_actor, play_trial_game};
use anyply_network::board::Board;
use anyply_network::{Recipe, Weights};
use anyply_search::{GameProfile, Limits, Signal, Solver, lock};

use crate::learned::with_ready_weights;

/// The work of the self-play, which takes two threads about six seconds.
const WORK: u64 = 9_000_000_000;
/// A game that the solver settles in this many nodes needs no weights. It is not tried on one
/// whose tree has more bits.
const SOLVER_NODES: u64 = 50_000;
const SOLVER_BITS: u32 = 64;
/// The shares of the time by which the solver, the survey and the self-play must end. Rules that
/// are too slow for the first two need more of it for the trial.
const SOLVER_END: f64 = 0.05;
const SURVEY_END: f64 = 0.15;
const SELF_PLAY_END: f64 = 0.88;
const SLOW_SELF_PLAY_END: f64 = 0.65;
/// The self-play's share of the progress that is shown.
const SELF_PLAY_PROGRESS: f64 = 0.9;

/// What [`train_quickly`] has found.
#[derive(Default)]
pub(crate) struct QuickTraining {
    /// `None` if the game is so small that it is solved as it is played. The recipe is
    /// `Untrained` if the engine played better without them.
    pub weights: Option<Weights>,
    /// What a general game has in their place.
    pub learned: Option<Learned>,
    /// The positions that it learned from.
    pub positions: u64,
    /// The result of the engine with the weights against the engine without.
    pub trial: Tally,
    /// Some of the games that it played, as each move's place among the legal ones.
    pub games: Vec<Vec<u32>>,
    /// Whether the time ran out before the work was done, so that another run may differ.
    pub was_cut_short: bool,
}

/// Learns the game that begins at `start`, on up to `threads` threads, within `time`. `roster` has
/// no weights. Returns `None` if `stop` was raised.
pub(crate) fn train_quickly<G: View>(
    start: &G,
    roster: &Roster<G>,
    (threads, time): (usize, Duration),
    stop: &Signal,
    progress: &mut dyn FnMut(f64),
) -> Result<Option<QuickTraining>, InputError> {
    assert_has_system!();
    let (started, was_late) = (Instant::now(), Cell::new(false));
    let after = |share: f64| started + time.mul_f64(share);
    let is_past = |share: f64| {
        let is_past = Instant::now() >= after(share) || stop.is_raised();
        was_late.set(was_late.get() || is_past);
        is_past
    };
    let limits = Limits::new().time(time.mul_f64(SOLVER_END)).stop_on(stop);
    if is_solved(start, limits, &|| is_past(SOLVER_END)) {
        return Ok(Some(QuickTraining::default()));
    }
    let board = Board::survey_all(start, roster.inputs(), &|| is_past(SURVEY_END))?;

    let (own_start, inputs) = (start.clone(), Mutex::new(roster.inputs()));
    let actors = &move |patterns: &_| new_actor(&own_start, patterns, &lock(&inputs), None);
    let deadline = after(if was_late.get() { SLOW_SELF_PLAY_END } else { SELF_PLAY_END });
    let learned = Quick { actors, work: WORK, deadline, threads, stop }
        .run(board, &mut |done| progress(SELF_PLAY_PROGRESS * done));
    let Some(learned) = unless_interrupted(learned)? else { return Ok(None) };
    let mut weights =
        Weights { patterns: learned.patterns, features: None, recipe: Recipe::BestFirst };

    let rosters = [with_ready_weights(roster.clone(), weights.clone())?, roster.clone()];
    let spec = PlayerSpec::new("engine").with("hash", 1);
    let play = &|setup: &TrialSetup| {
        let players = [rosters[0].player(&spec)?, rosters[1].player(&spec)?];
        play_trial_game(start, players, setup)
    };
    let trial =
        Trial { play, node_work: learned.node_work, deadline: after(1.0), threads, stop }.run();
    let Some(trial) = unless_interrupted(trial)? else { return Ok(None) };
    if !trial.is_won() {
        weights.recipe = Recipe::Untrained;
    }
    let TrialResult { tally, games, was_cut_short, .. } = trial;
    Ok(Some(QuickTraining {
        weights: Some(weights),
        learned: None,
        positions: learned.positions,
        trial: tally,
        games,
        was_cut_short: was_late.get() || learned.was_cut_short || was_cut_short,
    }))
}

fn is_solved<G: View>(start: &G, limits: Limits, is_late: &dyn Fn() -> bool) -> bool {
    let is_too_large = |so_far: &GameProfile| so_far.tree_bits() > SOLVER_BITS || is_late();
    let solve = |mut solver: Solver| solver.solve(start, &limits.nodes(SOLVER_NODES));
    start.outcome().is_some()
        || !G::HAS_CHANCE
            && GameProfile::sample(start, G::candidate_moves, &is_too_large).is_complete
            && Solver::new(1).and_then(solve).is_ok_and(|it| it.score.is_some())
}

fn unless_interrupted<T>(result: Result<T, LearnError>) -> Result<Option<T>, InputError> {
    match result {
        Err(LearnError::Interrupted) => Ok(None),
        other => other.map(Some).map_err(|error| InputError::new(error.to_string())),
    }
}
