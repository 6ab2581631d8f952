//! The operation `analyse`: one search of one position.

use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Player, PlayerError, PlayerSpec, Request};
use anyply_search::time::Instant;
use anyply_search::{Clock, Limits};
use serde::Deserialize;

use crate::analysis::Analysis;
use crate::error::Error;
use crate::first_use::Learner;
use crate::monitor::Monitor;
use crate::state::State;
use crate::values::{Depth, MoveTime, Nodes, Within, parsed};

/// What [`analyse`] is asked for. With no limit, the player takes one of its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AnalyseOptions {
    /// The player that searches; `engine` by default.
    #[serde(deserialize_with = "parsed")]
    pub player: Option<PlayerSpec>,
    /// How many of the best moves to report: by default one, or with secrets all.
    pub lines: Option<Within<1, 65_535>>,
    /// Stop at this depth.
    pub depth: Option<Depth>,
    /// Stop after this many nodes.
    pub nodes: Option<Nodes>,
    /// Stop after this time.
    pub time: Option<MoveTime>,
    /// Spend a share of this clock.
    #[serde(skip)]
    pub clock: Option<Clock>,
    /// When the caller began to set up. That counts towards `time`, for up to half of it.
    #[serde(skip)]
    pub started: Option<Instant>,
    /// With no limit, search until the monitor says to stop.
    pub infinite: bool,
    /// Search on this many threads.
    pub threads: Option<usize>,
    /// The size of the transposition table, in MiB.
    pub hash: Option<usize>,
    /// Choose between equal moves at random, from this seed.
    pub seed: Option<u64>,
    /// Let an engine open from its book, as it does against a person.
    pub book: bool,
}

impl AnalyseOptions {
    fn spec(&self) -> Result<PlayerSpec, Error> {
        let player = self.player.clone().unwrap_or_else(|| PlayerSpec::new("engine"));
        if player.kind() == "human" {
            return Err(Error::Input("human is a player only in play".to_owned()));
        }
        let keys = [("threads", self.threads), ("hash", self.hash)];
        let given = keys.into_iter().filter_map(|(key, value)| Some((key, value?)));
        Ok(given.fold(player, |spec, (key, value)| spec.with(key, value)))
    }

    /// The learner of `state`, if this search would play by what that finds.
    pub fn learner<'a>(&self, state: &'a State) -> Option<&'a Arc<Learner>> {
        let spec = self.spec().ok().filter(|it| self.depth.is_none() || it.get("eval").is_some());
        state.learner_for(spec.as_slice())
    }

    fn request(&self, lines: usize, monitor: &dyn Monitor) -> Request {
        let mut limits = Limits::new().stop_on(&monitor.stop_signal());
        (limits.depth, limits.nodes) =
            (self.depth.map(|it| it.0 as u32), self.nodes.map(|it| it.0));
        (limits.time, limits.clock) = (self.time.map(Duration::from), self.clock);
        if let Some(started) = self.started {
            let own = || self.player.as_ref()?.get("time")?.parse::<MoveTime>().ok();
            let time = limits.time.into_iter().chain(own().map(Duration::from)).min();
            limits.time = time.map(|time| time - started.elapsed().min(time / 2));
        }
        let mut request = Request::new().limits(limits).lines(lines);
        request.endless = self.infinite;
        request
    }
}

/// Searches a position, and calls `progress` each time that the search knows more.
pub fn analyse(
    state: &State,
    options: &AnalyseOptions,
    monitor: &dyn Monitor,
    progress: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, Error> {
    analyse_again(state, &mut None, options, monitor, progress)
}

/// Like [`analyse`], by the player in `kept`, which is made if there is none. It so keeps its table
/// and its tree for later positions of the same game.
pub fn analyse_again(
    state: &State,
    kept: &mut Option<Box<dyn Player<State>>>,
    options: &AnalyseOptions,
    monitor: &dyn Monitor,
    progress: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, Error> {
    let spec = options.spec()?;
    let unlearned = if options.depth.is_none() { state.recall_for(&spec)? } else { None };
    let player = match kept {
        Some(player) => player,
        None if options.book => kept.insert(state.opponent(&spec)?),
        None => kept.insert(state.player(&spec)?),
    };
    let mut analysis = analyse_by(state, player, options, monitor, progress)?;
    unlearned
        .iter()
        .filter(|_| !analysis.proven && analysis.algorithm != Some(anyply_general::EQUILIBRIUM))
        .for_each(|warning| monitor.warn(warning));
    if analysis.algorithm == Some(anyply_general::UNSEARCHED) {
        monitor.warn("engine had too little time to imagine a deal and play it out");
    }
    if let Ok(game) = state.two_sided() {
        analysis.table = game.table_results(&spec)?;
    }
    Ok(analysis)
}

/// Like [`analyse`], by a player that the caller has made.
pub fn analyse_by(
    state: &State,
    player: &mut dyn Player<State>,
    options: &AnalyseOptions,
    monitor: &dyn Monitor,
    progress: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, Error> {
    // With secrets the answer is a mix, which one line does not show.
    let lines = options.lines.map_or(if state.has_secrets() { usize::MAX } else { 1 }, usize::from);
    let wanted = state.legal_moves().len().min(lines);
    if wanted == 0 {
        return Err(Error::Input(format!("the game is over. {}", state.status())));
    } else if state.turn().is_chance() && state.has_secrets() {
        return Err(Error::Input("chance moves next; give the deal with the moves".to_owned()));
    } else if state.is_over() {
        monitor.warn(&format!("searching as if play went on. {}", state.status()));
    }
    options.seed.into_iter().for_each(|seed| player.new_game(seed));
    let thought = state.think(player, &options.request(lines, monitor), &mut |so_far| {
        let (depth, score) = (so_far.depth, so_far.score);
        monitor.status(None, &|| {
            format!("depth {depth}  {}  {}", state.describe(score), so_far.pv.join(" "))
        });
        progress(so_far);
    });
    let analysis = match thought {
        Err(PlayerError::Unsupported(cause)) if state.general().is_some() => {
            return Err(Error::Input(cause));
        }
        thought => thought?,
    };
    if options.lines.is_some() && analysis.lines.len() < wanted {
        monitor.warn(&format!("the player gave {} of {wanted} lines", analysis.lines.len()));
    }
    Ok(analysis)
}
