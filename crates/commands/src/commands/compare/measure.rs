//! One row of a comparison: one player, to one depth, in all positions of one game.

use std::time::Duration;

use anyply_arena::{PlayerSpec, Request};
use anyply_search::{CountTotals, Counts, Limits};
use anyply_session::json::score_json;
use anyply_session::{Analysis, Error, State};
use serde::{Serialize, Serializer};
use serde_json::json;

/// The searches that cannot count cutoffs, and so get none shown.
const UNCOUNTED: [&str; 6] = ["random", "bestfirst", "mcts", "solver", "uci", "gtp"];

/// A game, with its players and positions.
pub struct Subject {
    pub(super) game: String,
    /// Each with its label.
    pub(super) players: Vec<(String, PlayerSpec)>,
    pub(super) positions: Vec<State>,
}

impl Subject {
    /// The nodes of all positions' minimal trees, if they can be counted within `limits`.
    pub(super) fn minimal_tree(
        &self,
        eval: Option<&str>,
        depth: u32,
        limits: &Limits,
    ) -> Option<u64> {
        let limits = limits.running();
        self.positions
            .iter()
            .map(|position| position.two_sided().ok()?.minimal_tree(eval, depth, &limits))
            .sum()
    }
}

/// One player's searches to one depth.
#[derive(Clone)]
pub struct Row {
    pub(super) game: String,
    pub(super) label: String,
    pub(super) spec: PlayerSpec,
    /// The depth that was asked for.
    pub(super) depth: u32,
    pub(super) positions: usize,
    /// What was found, if there is one position.
    pub(super) found: Option<Analysis>,
    /// The least depth that a search reached.
    pub(super) reached: u32,
    /// Whether a limit ended any search before it knew the answer.
    pub(super) is_cut_short: bool,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) counts: Option<Counts>,
    pub(super) minimal: Option<u64>,
}

/// With `counts`, each search is made a second time to count it, so that its time is not changed.
pub fn measure(
    subject: &Subject,
    (label, spec): (&str, &PlayerSpec),
    limits: &Limits,
    counts: bool,
) -> Result<Row, Error> {
    // A new player has an empty table, so no position's count depends on another.
    let search = |limits: &Limits| -> Result<Vec<Analysis>, Error> {
        let request = Request::new().limits(limits.clone()).timed();
        let search =
            |state: &State| Ok(state.think(&mut state.player(spec)?, &request, &mut |_| {})?);
        subject.positions.iter().map(search).collect()
    };
    let (mut all, totals, depth) =
        (search(limits)?, CountTotals::default(), limits.depth.unwrap_or(0));
    let counts = counts && !UNCOUNTED.contains(&spec.kind());
    if counts {
        search(&limits.clone().counting(&totals))?;
    }
    Ok(Row {
        game: subject.game.clone(),
        label: label.to_owned(),
        spec: spec.clone(),
        depth,
        positions: all.len(),
        reached: all.iter().map(|found| found.depth).min().unwrap_or(0),
        is_cut_short: all
            .iter()
            .any(|it| it.depth < depth && !it.proven && !it.score.is_decisive()),
        nodes: all.iter().map(|found| found.nodes).sum(),
        elapsed: all.iter().map(|found| found.elapsed).sum(),
        counts: counts.then(|| totals.get()),
        minimal: None,
        found: all.pop().filter(|_| all.is_empty()),
    })
}

impl Row {
    /// The effective branching factor: that of a uniform tree of this depth with as many nodes.
    pub(super) fn branching_factor(&self) -> f64 {
        let nodes = self.nodes as f64 / self.positions as f64;
        let (mut low, mut high) = (0.0, nodes);
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = f64::midpoint(low, high);
            let uniform = (0..self.depth).fold(0.0, |below, _| middle * (1.0 + below));
            *(if uniform < nodes { &mut low } else { &mut high }) = middle;
        }
        high
    }

    pub(super) fn first_move_share(&self) -> Option<f64> {
        let counts = self.counts.filter(|counts| counts.cutoffs > 0)?;
        Some(counts.first_move_cutoffs as f64 / counts.cutoffs as f64)
    }

    pub(super) fn times_minimal(&self) -> Option<f64> {
        self.minimal
            .filter(|_| !self.is_cut_short)
            .map(|minimal| self.nodes as f64 / minimal as f64)
    }

    /// The time of the depth after `rows`. Alpha-beta grows by turns more and less, so the growth
    /// before the last counts too.
    pub(super) fn predict_time(rows: &[Row]) -> Duration {
        let growths = rows
            .windows(2)
            .rev()
            .take(2)
            .map(|pair| pair[1].nodes as f64 / pair[0].nodes.max(1) as f64);
        rows.last().map_or(Duration::ZERO, |last| last.elapsed.mul_f64(growths.fold(1.0, f64::max)))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        json!({
            "game": self.game,
            "name": self.label,
            "player": self.spec.to_string(),
            "best": self.found.as_ref().map(|found| &found.best),
            "score": self.found.as_ref().map(|found| score_json(found.score)),
            "target_depth": self.depth,
            "depth": self.reached,
            "positions": self.positions,
            "nodes": self.nodes,
            "seconds": self.elapsed.as_secs_f64(),
            "branching_factor": self.branching_factor(),
            "cutoffs": self.counts.map(|counts| counts.cutoffs),
            "first_move_share": self.first_move_share(),
            "table_hits": self.counts.map(|counts| counts.table_hits),
            "minimal_nodes": self.minimal,
            "times_minimal": self.times_minimal(),
        })
        .serialize(out)
    }
}
