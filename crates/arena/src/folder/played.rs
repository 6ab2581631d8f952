//! A finished game as plain data, which is also its form in a match folder.

use std::time::Duration;

use anyply_game_core::{Score, Seat, Side};
use serde::{Deserialize, Serialize};

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its place in the schedule, from 1. With two seats, games 1 and 2 are a pair, and so on.
    pub number: u64,
    /// In a game for payoffs, a number from 1 that the games with the same chance moves share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<u64>,
    /// The name of each seat's player.
    pub players: Vec<String>,
    /// Who won.
    pub result: GameResult,
    /// What each seat got, in a game for payoffs; else empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub payoffs: Vec<f64>,
    /// What ended it, or else its first forfeit.
    pub ending: Ending,
    /// The rule that ended it or what went wrong, if there is more to say.
    pub detail: Option<String>,
    /// The seats that forfeited, where the result does not tell: in a game for payoffs, or a draw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forfeits: Vec<usize>,
    /// What went wrong in each forfeit after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) later_details: Vec<Option<String>>,
    /// The first side's lead, in a game that is won by a margin.
    pub margin: Option<i32>,
    /// When it ended, such as `2026-01-31T18:05:00Z`.
    pub finished: String,
    /// The position before the first ply, if the game can write one.
    pub start: Option<String>,
    /// The moves and rolls, the opening's included.
    pub plies: Vec<Ply>,
}

/// A move or a roll of a [`PlayedGame`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ply {
    /// The move's name.
    #[serde(rename = "move")]
    pub name: String,
    /// The seat whose player chose it. Nobody chooses an opening's moves or a roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) by: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<i32>,
    /// The depth that the player reached.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub depth: u32,
    /// The nodes that it searched.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub nodes: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) micros: u64,
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    /// The first side.
    First,
    /// The second side.
    Second,
    /// Nobody.
    Draw,
    /// The game was played for [`payoffs`](PlayedGame::payoffs), and not for a win.
    Payoffs,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The game's own rules.
    Rules,
    /// The players' scores agreed on the result.
    Adjudication,
    /// It was called a draw for its length.
    LengthLimit,
    /// The loser gave up.
    Resignation,
    /// A clock ran out, which loses unless the game calls that a draw.
    TimeForfeit,
    /// The loser chose an illegal move.
    IllegalMove,
    /// The loser stopped answering.
    NoAnswer,
    /// The loser crashed, or failed in some other way.
    Failure,
}

impl PlayedGame {
    /// Why it ended, in a word or two that are the same for all games that ended so.
    pub fn reason(&self) -> String {
        let reason = match self.ending {
            Ending::Rules => match (&self.detail, self.result) {
                (Some(rule), _) => rule,
                (None, GameResult::Draw) => "draw",
                (None, GameResult::Payoffs) => "played out",
                (None, _) => "win",
            },
            Ending::Adjudication => "adjudication",
            Ending::LengthLimit => "length limit",
            Ending::Resignation => "resignation",
            Ending::TimeForfeit => "time forfeit",
            Ending::IllegalMove => "illegal move",
            Ending::NoAnswer => "no answer",
            Ending::Failure => "failure",
        };
        reason.to_owned()
    }

    /// The seats whose players resigned or were at fault, in the order in which they did.
    pub fn forfeiters(&self) -> Vec<Seat> {
        let is_forfeit = self.ending.is_fault() || self.ending == Ending::Resignation;
        let loser = self.result.winner().filter(|_| is_forfeit).map(|winner| Seat::from(!winner));
        self.forfeits.iter().copied().map(Seat).chain(loser).collect()
    }

    /// The [`forfeiters`](Self::forfeiters), each with what went wrong, if that is known. After a
    /// blank line there may be more, such as a traceback.
    pub fn faults(&self) -> impl Iterator<Item = (Seat, Option<&str>)> {
        let details = [&self.detail].into_iter().chain(&self.later_details).map(Option::as_deref);
        self.forfeiters().into_iter().zip(details.chain(std::iter::repeat(None)))
    }

    /// Whether this is a system failure, which version 0.1.0 recorded as a forfeit.
    pub(crate) fn is_system_failure(&self) -> bool {
        const NO_TABLE: &str = "cannot make a table of ";
        const NO_PROCESS: &str = "could not be started: ";
        const SHORTAGES: [&str; 3] =
            ["Too many open files", "Cannot allocate memory", "Resource temporarily unavailable"];
        let detail = self.detail.as_deref().filter(|_| self.ending == Ending::Failure);
        detail.is_some_and(|detail| match detail.strip_prefix(NO_PROCESS) {
            Some(cause) => SHORTAGES.iter().any(|shortage| cause.starts_with(shortage)),
            None => detail.starts_with(NO_TABLE),
        })
    }

    /// The moves that `seat`'s player chose, and the nodes and time that they took.
    pub(crate) fn work(&self, seat: Seat) -> (u64, u64, Duration) {
        let own = self.plies.iter().filter(|ply| ply.chosen_by() == Some(seat));
        own.fold((0, 0, Duration::ZERO), |(moves, nodes, time), ply| {
            (moves + 1, nodes.saturating_add(ply.nodes), time.saturating_add(ply.time()))
        })
    }
}

impl Ply {
    /// The seat whose player chose it; `None` for an opening's move, a roll, or a move that was made
    /// for a seat after its forfeit.
    pub fn chosen_by(&self) -> Option<Seat> {
        self.by.map(Seat)
    }

    /// The player's score for it, if it searched.
    pub fn score(&self) -> Option<Score> {
        self.score.map(Score::from_raw)
    }

    /// The time that the player took.
    pub fn time(&self) -> Duration {
        Duration::from_micros(self.micros)
    }
}

impl GameResult {
    pub(crate) fn of(winner: Option<Side>) -> Self {
        winner
            .map_or(GameResult::Draw, |side| [GameResult::First, GameResult::Second][side.index()])
    }

    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::First => Some(Side::First),
            GameResult::Second => Some(Side::Second),
            GameResult::Draw | GameResult::Payoffs => None,
        }
    }
}

impl Ending {
    /// Whether the loser did something wrong, and did not just play worse.
    pub fn is_fault(self) -> bool {
        use Ending::*;
        matches!(self, TimeForfeit | IllegalMove | NoAnswer | Failure)
    }
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}
