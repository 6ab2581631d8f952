//! Plays one game, and enforces the rules and the clock on its players.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

use anyply_game_core::{Notation, Outcome, Rng, Score, Seat, Side};
use anyply_search::{Clock, Limits, Report, SearchError};

use super::clock::TimeControl;
use super::schedule::{RngStream, Slot};
use super::seats::{Seats, Stakes};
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
pub(super) struct Referee<G> {
    pub seats: Seats<G>,
    /// Otherwise one of two sides wins.
    pub is_for_payoffs: bool,
    pub start: G,
    /// Found when a game first needs them.
    pub stakes: OnceLock<Stakes>,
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
    /// Means nothing in a game for payoffs.
    outcome: Outcome,
    ending: Ending,
    detail: Option<String>,
}

/// Why a seat's player made no move.
enum Stop {
    Forfeit(Seat, Ending, Option<String>),
    Abort(Abort),
}

/// Why a game has no result.
pub(super) enum Abort {
    /// A seat's player could not move, through no fault of its own.
    Player(Seat, PlayerError),
    /// The game's code is wrong.
    Rules(String),
}

/// A game in progress.
struct GameState<'a, G: Notation> {
    record: Record<G>,
    /// The same after its lead-in, if it has one. The players are shown that.
    with_lead_in: Option<Record<G>>,
    plies: Vec<Ply>,
    players: &'a mut [Box<dyn Player<G>>],
    clocks: Option<Vec<Clock>>,
    dice: Vec<Rng>,
    /// The seats that have forfeited, in order, and why.
    forfeits: Vec<(Seat, Ending, Option<String>)>,
    /// Moves for them.
    substitute: Rng,
}

impl<G: Notation> GameState<'_, G> {
    fn handle(&mut self, stop: Stop) -> Result<(), Abort> {
        match stop {
            Stop::Forfeit(seat, ending, detail) => self.forfeits.push((seat, ending, detail)),
            Stop::Abort(abort) => return Err(abort),
        }
        Ok(())
    }
}

impl<G: Notation> Referee<G> {
    /// Plays from `opening` to the end, unless the match is stopped first.
    pub fn play(
        &self,
        slot: &Slot,
        opening: Record<G>,
        lead_in: Option<&Record<G>>,
        players: &mut [Box<dyn Player<G>>],
        names: Vec<String>,
    ) -> Result<Option<(Record<G>, PlayedGame)>, Abort> {
        let unchosen = |name| Ply { name, ..Ply::default() };
        // Each seat rolls the same in every rotation, so that luck cancels out. Payoffs are also
        // compared between lineups, which therefore share the deal.
        let deal = if self.is_for_payoffs { slot.round } else { slot.group };
        let mut dice_seeds = RngStream::Dice.rng(self.seed, deal);
        let mut with_lead_in =
            lead_in.filter(|it| it.position().key() == opening.start().key()).cloned();
        with_lead_in.iter_mut().for_each(|it| it.extend(opening.moves().iter().copied()));
        let mut state = GameState {
            with_lead_in,
            plies: opening.start().write_moves(opening.moves()).into_iter().map(unchosen).collect(),
            record: opening,
            clocks: self.time_control.map(|control| vec![control.start(); players.len()]),
            dice: players.iter().map(|_| Rng::new(dice_seeds.bits())).collect(),
            players,
            forfeits: Vec::new(),
            substitute: RngStream::Substitute.rng(self.seed, slot.index),
        };
        let end = self.play_out(&mut state, RngStream::Player.rng(self.seed, slot.index));
        // A move that was cut short must not decide a game.
        let Some(end) = end.transpose().filter(|_| !self.stops.is_stopped()) else {
            return Ok(None);
        };
        let End { outcome, ending, detail } = end?;
        let mut game = PlayedGame {
            number: slot.index + 1,
            deal: None,
            players: names,
            result: GameResult::of(outcome.winner()),
            payoffs: Vec::new(),
            ending,
            detail,
            forfeits: Vec::new(),
            later_details: Vec::new(),
            margin: if let Outcome::Margin(lead) = outcome { Some(lead) } else { None },
            finished: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            start: state.record.start().write_position(),
            plies: state.plies,
        };
        if self.is_for_payoffs {
            (game.deal, game.result) = (Some(slot.round + 1), GameResult::Payoffs);
            game.forfeits = state.forfeits.iter().map(|(seat, ..)| seat.0).collect();
            game.payoffs = self.pay(state.record.position(), &game.forfeits)?;
            let mut forfeits = state.forfeits.into_iter();
            if let Some((_, ending, detail)) = forfeits.next() {
                (game.ending, game.detail) = (ending, detail);
                game.later_details = forfeits.map(|(.., detail)| detail).collect();
            }
        } else if game.result == GameResult::Draw {
            game.forfeits = state.forfeits.iter().take(1).map(|(seat, ..)| seat.0).collect();
        }
        Ok(Some((state.record, game)))
    }

    /// What each seat got in a game. Where two sides play for a margin, a forfeit costs the widest
    /// margin of random games.
    pub fn payoffs_of(&self, game: &PlayedGame) -> Vec<f64> {
        if self.is_for_payoffs {
            return game.payoffs.clone();
        }
        let sign = f64::from(game.result.winner().map_or(0, Side::sign));
        let margin = match game.margin {
            Some(lead) => f64::from(lead).abs(),
            None if game.forfeiters().is_empty() => 1.0,
            None => -self.stakes().lowest,
        };
        let lead = sign * margin.max(1.0);
        vec![lead, 0.0 - lead]
    }

    fn stakes(&self) -> &Stakes {
        self.stakes.get_or_init(|| self.seats.stakes(&self.start))
    }

    /// The payoffs of a game that stopped in `position`, in which these seats forfeited.
    fn pay(&self, position: &G, forfeits: &[usize]) -> Result<Vec<f64>, Abort> {
        let count = self.seats.count;
        let payoffs = (self.seats.payoffs)(position);
        let mut payoffs = payoffs.map_or_else(|| vec![self.stakes().mean; count], |it| it.0);
        if payoffs.len() != count || payoffs.iter().any(|payoff| !payoff.is_finite()) {
            let problem = format!("its payoffs are {payoffs:?}, and not {count} finite numbers");
            return Err(Abort::Rules(problem));
        }
        for &seat in forfeits {
            payoffs[seat] = payoffs.iter().copied().fold(self.stakes().lowest, f64::min);
        }
        Ok(payoffs)
    }

    /// `None` if the match is stopped first.
    fn play_out(&self, state: &mut GameState<G>, mut seeds: Rng) -> Result<Option<End>, Abort> {
        for seat in (0..self.seats.count).map(Seat) {
            let (player, seed) = (&mut state.players[seat.0], seeds.bits());
            catch_panic(|| player.new_game(seed)).or_else(|it| state.handle(forfeit(seat, it)))?;
        }
        while !self.stops.is_stopped() {
            if let Some(end) = self.check_end(state) {
                return Ok(Some(end));
            }
            self.step(state).or_else(|stop| state.handle(stop))?;
        }
        Ok(None)
    }

    /// The end, if the game has reached it. A game for payoffs goes on after a forfeit, so that the
    /// other seats get what they earn.
    fn check_end(&self, state: &GameState<G>) -> Option<End> {
        let game = state.record.position();
        let outcome = if self.is_for_payoffs {
            (self.seats.payoffs)(game).map(|_| Outcome::Draw)
        } else if let Some((loser, ending, detail)) = state.forfeits.first().cloned() {
            let is_drawn = ending == Ending::TimeForfeit && game.timeout_is_draw();
            let outcome = if is_drawn { Outcome::Draw } else { Outcome::Win(!loser.side()) };
            return Some(End { outcome, ending, detail });
        } else {
            game.outcome()
        };
        let stuck = || game.legal_moves().is_empty().then_some(Outcome::Draw);
        if let Some(outcome) = outcome.or_else(stuck) {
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
    fn step(&self, state: &mut GameState<G>) -> Result<(), Stop> {
        let game = state.record.position();
        let (turn, legal) = ((self.seats.turn)(game), game.legal_moves());
        let (seat, count) = (turn.seat(), self.seats.count);
        if seat.0 >= count {
            let problem = format!("it gives the turn to seat {}, but has {count} seats", seat.0);
            return Err(Stop::Abort(Abort::Rules(problem)));
        }
        let roll = turn.is_chance().then(|| state.dice[seat.0].pick_move(game, &legal));
        let has_forfeited = state.forfeits.iter().any(|it| it.0 == seat);
        let (mv, ply) = match roll.flatten() {
            Some(roll) => (roll, Ply::default()),
            None if has_forfeited => (legal[state.substitute.below(legal.len())], Ply::default()),
            None => self.ask(state, seat)?,
        };
        if !legal.contains(&mv) {
            return Err(forfeit(seat, PlayerError::IllegalMove(format!("{mv:?}"))));
        }
        state.plies.push(Ply { name: state.record.position().write_move(mv), ..ply });
        state.record.play(mv);
        state.with_lead_in.iter_mut().for_each(|record| record.play(mv));
        Ok(())
    }

    /// Asks `seat`'s player for a move, with its clock running.
    fn ask(&self, state: &mut GameState<G>, seat: Seat) -> Result<(G::Move, Ply), Stop> {
        let mut request = Request::new().limits(self.stops.clone());
        request.is_brief = true;
        if let Some(clocks) = &state.clocks {
            request.limits.clock = Some(clocks[seat.0]);
            request.opponent_clock = (clocks.len() == 2).then(|| clocks[1 - seat.0]);
        }
        let started = Instant::now();
        let player = &mut state.players[seat.0];
        let record = state.with_lead_in.as_ref().unwrap_or(&state.record);
        let choice = catch_panic(|| player.choose(record, &request, &mut |_| {}));
        let spent = started.elapsed();
        let report = choice.flatten().map_err(|error| forfeit(seat, error))?;
        let Report { best, score, depth, nodes, .. } = report;
        if let (Some(control), Some(clocks)) = (self.time_control, &mut state.clocks) {
            let clock = &mut clocks[seat.0];
            let over = spent.saturating_sub(clock.remaining);
            if over > self.time_margin {
                let detail = Some(format!("overstepped its clock by {} ms", over.as_millis()));
                return Err(Stop::Forfeit(seat, Ending::TimeForfeit, detail));
            }
            control.charge(clock, spent);
        }
        let score = (report.is_searched() && !self.is_for_payoffs).then_some(score.raw());
        let micros = spent.as_micros() as u64;
        Ok((best, Ply { by: Some(seat.0), score, depth, nodes, micros, ..Ply::default() }))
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

fn forfeit(seat: Seat, error: PlayerError) -> Stop {
    let ending = match error {
        PlayerError::System(_)
        | PlayerError::Search(SearchError::TableSize(_))
        | PlayerError::Unsupported(_) => return Stop::Abort(Abort::Player(seat, error)),
        PlayerError::Resigned => Ending::Resignation,
        PlayerError::IllegalMove(_) => Ending::IllegalMove,
        PlayerError::Unresponsive(_) => Ending::NoAnswer,
        PlayerError::Search(_) | PlayerError::Failed(_) => Ending::Failure,
    };
    let detail = ending.is_fault().then(|| error.to_string());
    Stop::Forfeit(seat, ending, detail)
}

/// The outcome that both players' latest scores point to, if they do.
fn adjudicated_outcome(plies: &[Ply]) -> Option<Outcome> {
    let both_see = |count: usize, holds: &dyn Fn(i32) -> bool| {
        let latest = || plies.iter().rev().filter(|ply| ply.by.is_some()).take(count);
        let lead = |ply: &Ply| Some(ply.score().map(Score::raw)? * ply.chosen_by()?.side().sign());
        latest().filter_map(lead).filter(|&lead| holds(lead)).count() == count
            && Side::BOTH
                .iter()
                .all(|&side| latest().any(|ply| ply.chosen_by() == Some(side.into())))
    };
    let wins = |side: &Side| both_see(WINNING_PLIES, &|lead| lead * side.sign() >= WINNING_LEAD);
    let is_even =
        plies.len() >= EARLIEST_DRAW && both_see(EVEN_PLIES, &|lead| lead.abs() <= EVEN_WITHIN);
    Side::BOTH.into_iter().find(wins).map(Outcome::Win).or(is_even.then_some(Outcome::Draw))
}
