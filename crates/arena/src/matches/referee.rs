//! Plays one game, and enforces the rules and the clock on both players.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant, SystemTime};

use anyply_game_core::{Notation, Outcome, Rng, Score, Side};
use anyply_search::{Clock, Limits, Report, SearchError};

use super::clock::TimeControl;
use super::schedule::{RngStream, Slot};
use crate::folder::{Ending, GameResult, PlayedGame, Ply};
use crate::{Player, PlayerError, Record, Request};

/// A game is adjudicated a win once both players have seen this lead for this many plies.
const WINNING_LEAD: i32 = 600;
const WINNING_PLIES: usize = 6;
/// It is adjudicated a draw once it is this long, and both have seen it even for this many plies.
const EARLIEST_DRAW: usize = 80;
const EVEN_WITHIN: i32 = 10;
const EVEN_PLIES: usize = 16;

/// The conditions under which every game of a match is played.
#[derive(Clone, Debug)]
pub(super) struct Referee {
    pub seed: u64,
    pub time_control: Option<TimeControl>,
    /// How far a player may exceed its clock, for delays that are not its fault.
    pub time_margin: Duration,
    pub max_plies: usize,
    pub adjudicates: bool,
    /// The signals that abort a game.
    pub stops: Limits,
}

/// How a game ended.
struct End {
    outcome: Outcome,
    ending: Ending,
    detail: Option<String>,
}

/// A game's end, or else what aborted it.
type Stop = Result<End, Abort>;

/// A side's player could not move, through no fault of its own.
pub(super) struct Abort {
    pub side: Side,
    pub error: PlayerError,
}

/// A game in progress.
struct GameState<'a, G: Notation> {
    record: Record<G>,
    /// The same after its lead-in, if it has one. The players are shown that.
    with_lead_in: Option<Record<G>>,
    plies: Vec<Ply>,
    players: [&'a mut dyn Player<G>; 2],
    clocks: Option<[Clock; 2]>,
    dice: [Rng; 2],
}

impl Referee {
    /// Plays from `opening` to the end, unless the match is stopped first.
    pub fn play<G: Notation>(
        &self,
        slot: &Slot,
        opening: Record<G>,
        lead_in: Option<&Record<G>>,
        players: [&mut dyn Player<G>; 2],
        names: [String; 2],
    ) -> Result<Option<(Record<G>, PlayedGame)>, Abort> {
        let unchosen = |name| Ply { name, ..Ply::default() };
        // Each side rolls the same in both games of a pair, so that luck cancels out.
        let mut dice_seeds = RngStream::Dice.rng(self.seed, slot.pair());
        let mut with_lead_in =
            lead_in.filter(|it| it.position().key() == opening.start().key()).cloned();
        with_lead_in.iter_mut().for_each(|it| it.extend(opening.moves().iter().copied()));
        let mut state = GameState {
            with_lead_in,
            plies: opening.start().write_moves(opening.moves()).into_iter().map(unchosen).collect(),
            record: opening,
            players,
            clocks: self.time_control.map(|control| [control.start(); 2]),
            dice: Side::BOTH.map(|_| Rng::new(dice_seeds.bits())),
        };
        let mut seeds = RngStream::Player.rng(self.seed, slot.index);
        let mut end = Side::BOTH.into_iter().find_map(|side| {
            let (player, seed) = (&mut state.players[side.index()], seeds.bits());
            catch_panic(|| player.new_game(seed)).err().map(|error| forfeit(side, error))
        });
        while end.is_none() && !self.stops.is_stopped() {
            end = self.check_end(&state).map(Ok).or_else(|| self.step(&mut state).err());
        }
        // A move that was cut short must not decide a game.
        let Some(end) = end.filter(|_| !self.stops.is_stopped()) else { return Ok(None) };
        let End { outcome, ending, detail } = end?;
        let game = PlayedGame {
            number: slot.index + 1,
            players: names,
            result: GameResult::of(outcome.winner()),
            ending,
            detail,
            margin: if let Outcome::Margin(lead) = outcome { Some(lead) } else { None },
            finished: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            start: state.record.start().write_position(),
            plies: state.plies,
        };
        Ok(Some((state.record, game)))
    }

    /// The end, if the game has reached it without anyone's fault.
    fn check_end<G: Notation>(&self, state: &GameState<G>) -> Option<End> {
        let game = state.record.position();
        let stuck = || game.legal_moves().is_empty().then_some(Outcome::Draw);
        if let Some(outcome) = game.outcome().or_else(stuck) {
            let detail = game.ending().map(str::to_owned);
            return Some(End { outcome, ending: Ending::Rules, detail });
        }
        if state.plies.len() >= self.max_plies {
            return Some(End { outcome: Outcome::Draw, ending: Ending::LengthLimit, detail: None });
        }
        let outcome = self.adjudicates.then(|| adjudicated_outcome(&state.plies))??;
        Some(End { outcome, ending: Ending::Adjudication, detail: None })
    }

    /// Plays one roll or move.
    fn step<G: Notation>(&self, state: &mut GameState<G>) -> Result<(), Stop> {
        let game = state.record.position();
        let (side, legal) = (game.turn(), game.legal_moves());
        let roll = game.is_chance().then(|| state.dice[side.index()].pick_move(game, &legal));
        let (mv, ply) = match roll.flatten() {
            Some(roll) => (roll, Ply::default()),
            None => self.ask(state, side)?,
        };
        if !legal.contains(&mv) {
            return Err(forfeit(side, PlayerError::IllegalMove(format!("{mv:?}"))));
        }
        state.plies.push(Ply { name: state.record.position().write_move(mv), ..ply });
        state.record.play(mv);
        state.with_lead_in.iter_mut().for_each(|record| record.play(mv));
        Ok(())
    }

    /// Asks `side`'s player for a move, with its clock running.
    fn ask<G: Notation>(
        &self,
        state: &mut GameState<G>,
        side: Side,
    ) -> Result<(G::Move, Ply), Stop> {
        let mut request = Request::new().limits(self.stops.clone());
        request.is_brief = true;
        request.limits.clock = state.clocks.map(|clocks| clocks[side.index()]);
        request.opponent_clock = state.clocks.map(|clocks| clocks[(!side).index()]);
        let started = Instant::now();
        let player = &mut state.players[side.index()];
        let record = state.with_lead_in.as_ref().unwrap_or(&state.record);
        let choice = catch_panic(|| player.choose(record, &request, &mut |_| {}));
        let spent = started.elapsed();
        let report = choice.flatten().map_err(|error| forfeit(side, error))?;
        let Report { best, score, depth, nodes, .. } = report;
        if let (Some(control), Some(clocks)) = (self.time_control, &mut state.clocks) {
            let clock = &mut clocks[side.index()];
            let over = spent.saturating_sub(clock.remaining);
            if over > self.time_margin {
                let detail = Some(format!("overstepped its clock by {} ms", over.as_millis()));
                let outcome = Outcome::Win(!side);
                return Err(Ok(End { outcome, ending: Ending::TimeForfeit, detail }));
            }
            control.charge(clock, spent);
        }
        let score = report.is_searched().then_some(score.raw());
        let micros = spent.as_micros() as u64;
        Ok((best, Ply { by: Some(side.index()), score, depth, nodes, micros, ..Ply::default() }))
    }
}

/// Runs a player's code. A panic in it costs a game, and not the match.
fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, PlayerError> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let message = literal.or(panic.downcast_ref::<String>().map(String::as_str));
        PlayerError::Failed(format!("panicked: {}", message.unwrap_or("no message")))
    })
}

fn forfeit(loser: Side, error: PlayerError) -> Stop {
    let ending = match error {
        PlayerError::System(_)
        | PlayerError::Search(SearchError::TableSize(_))
        | PlayerError::Unsupported(_) => return Err(Abort { side: loser, error }),
        PlayerError::Resigned => Ending::Resignation,
        PlayerError::IllegalMove(_) => Ending::IllegalMove,
        PlayerError::Unresponsive(_) => Ending::NoAnswer,
        PlayerError::Search(_) | PlayerError::Failed(_) => Ending::Failure,
    };
    let detail = ending.is_fault().then(|| error.to_string());
    Ok(End { outcome: Outcome::Win(!loser), ending, detail })
}

/// The outcome that both players' latest scores point to, if they do.
fn adjudicated_outcome(plies: &[Ply]) -> Option<Outcome> {
    let both_see = |count: usize, holds: &dyn Fn(i32) -> bool| {
        let latest = || plies.iter().rev().filter(|ply| ply.by.is_some()).take(count);
        let lead = |ply: &Ply| Some(ply.score().map(Score::raw)? * ply.chosen_by()?.sign());
        latest().filter_map(lead).filter(|&lead| holds(lead)).count() == count
            && Side::BOTH.iter().all(|&side| latest().any(|ply| ply.chosen_by() == Some(side)))
    };
    let wins = |side: &Side| both_see(WINNING_PLIES, &|lead| lead * side.sign() >= WINNING_LEAD);
    let is_even =
        plies.len() >= EARLIEST_DRAW && both_see(EVEN_PLIES, &|lead| lead.abs() <= EVEN_WITHIN);
    Side::BOTH.into_iter().find(wins).map(Outcome::Win).or(is_even.then_some(Outcome::Draw))
}
