//! What a position is worth to each seat, for the review of a game.

use std::time::Duration;

use anyply_game_core::{InputError, Rng, Side};
use anyply_search::time::Instant;
use anyply_search::{Limits, Signal};
use anyply_session::values::{MoveTime, Within};
use anyply_session::{AnalyseOptions, General, MoveId, State};

use super::limits::SEARCH_MILLISECONDS;
use super::search_report::{SearchReport, search};

const LEAST_TIME: Duration = Duration::from_millis(20);
/// No further roll is tried after as long as a search may take.
const MOST_TIME: Duration = Duration::from_millis(*SEARCH_MILLISECONDS.end());
/// Beyond this many rolls in a row, one roll stands for all.
const ROLLS_AVERAGED: usize = 2;
const FORCED_MOVES_FOLLOWED: usize = 8;

/// A report with `values`.
pub fn review(
    state: &State,
    options: &AnalyseOptions,
    stop: &Signal,
) -> Result<SearchReport, InputError> {
    let review = Review { options, stop, started: Instant::now() };
    let time = options.time.map_or(LEAST_TIME, Duration::from);
    let Some(game) = state.general() else {
        let (mut report, value) = review.two_sided(state, time, 0, 0)?;
        report.values = Some(vec![value, 0.0 - value]);
        return Ok(report);
    };
    review.general(state, game, time)
}

struct Review<'a> {
    options: &'a AnalyseOptions,
    stop: &'a Signal,
    started: Instant,
}

impl Review<'_> {
    /// The lines judge the mover's choices by what it knew, and the values tell how the game stood.
    fn general(
        &self,
        state: &State,
        game: &dyn General,
        time: Duration,
    ) -> Result<SearchReport, InputError> {
        let mut report = SearchReport::default();
        if !state.is_over() && !state.turn().is_chance() {
            let (time, lines) = (Some(MoveTime(time * 3 / 4)), Some(Within(u16::MAX.into())));
            let options = AnalyseOptions { time, lines, ..self.options.clone() };
            report = search(state, &options, self.stop, &mut drop)?;
            report.prefer_likeliest();
        }
        let limits = Limits::new().time(time / 4).stop_on(self.stop);
        let mut rng = Rng::new(self.options.seed.unwrap_or_default());
        let payoffs = game.expected_payoffs(&limits, &mut rng).0;
        report.values = Some(payoffs.iter().map(|&it| game.profile().utility(it)).collect());
        report.payoffs = Some(payoffs);
        Ok(report)
    }

    /// With the first side's expected result. So many `rolls` and `forced` moves led here.
    fn two_sided(
        &self,
        state: &State,
        time: Duration,
        rolls: usize,
        forced: usize,
    ) -> Result<(SearchReport, f64), InputError> {
        let (mut report, moves) = (SearchReport::default(), state.legal_moves());
        let after = |index| {
            let mut after = state.clone();
            after.play_move(MoveId(index));
            after
        };
        if let Some(outcome) = state.outcome() {
            return Ok((report, outcome.winner().map_or(0, Side::sign).into()));
        } else if state.turn().is_chance() {
            let count = if rolls < ROLLS_AVERAGED { moves.len() } else { 1 };
            let share = LEAST_TIME.max(time / count.max(1) as u32);
            let (mut sum, mut weights) = (0.0, 0.0);
            for (index, roll) in moves.iter().enumerate().take(count) {
                let weight = f64::from(roll.weight.unwrap_or(1));
                sum += weight * self.two_sided(&after(index), share, rolls + 1, 0)?.1;
                weights += weight;
                if self.stop.is_raised() || self.started.elapsed() > MOST_TIME {
                    break;
                }
            }
            return Ok((report, sum / f64::max(weights, 1.0)));
        } else if let ([only], 0, ..FORCED_MOVES_FOLLOWED) = (&moves[..], rolls, forced) {
            // A search spends no effort on a forced move, so the position after it is scored.
            report.best = only.name.clone();
            return Ok((report, self.two_sided(&after(0), time, 0, forced + 1)?.1));
        }
        let options = AnalyseOptions { time: Some(MoveTime(time)), ..self.options.clone() };
        report = search(state, &options, self.stop, &mut drop)?;
        let value = report.utility() * f64::from(state.turn().side().sign());
        Ok((report, value))
    }
}
