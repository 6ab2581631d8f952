use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use anyply_game_core::Seat;

use super::payoffs::MeanPayoffs;
use super::schedule::{Schedule, Slot};
use crate::folder::PlayedGame;
use crate::stats::{Sprt, Tally, Verdict};

/// The results of a match so far. It grows only if it is asked to keep the games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standings {
    /// The players, in the order in which they entered.
    pub players: Vec<PlayerTotals>,
    /// Each player against each later one, in a game of two seats. The higher payoff wins.
    pub pairings: Vec<Pairing>,
    /// What each player and each seat got.
    pub payoffs: MeanPayoffs,
    /// Whether the game is played for payoffs, so that wins and Elo say little or nothing.
    pub is_for_payoffs: bool,
    /// How many games ended in each way, by [`PlayedGame::reason`].
    pub endings: BTreeMap<String, u64>,
    /// The length of all the games together, openings and rolls included.
    pub plies: u64,
    /// The number of games finished.
    pub played: u64,
    /// How many of those were found in the match's folder.
    pub resumed: u64,
    /// The number of games in the whole match.
    pub planned: u64,
    /// The verdict of the match's test, once it has one.
    pub verdict: Option<Verdict>,
    /// What has gone wrong without ending the match, such as a plot that could not be written.
    /// The list only grows, and says each thing once.
    pub warnings: Vec<String>,
    /// The games in the order in which they were counted, after
    /// [`keep_games`](crate::Match::keep_games).
    pub games: Option<Vec<PlayedGame>>,
    sprt: Option<Sprt>,
    /// The earlier player's half points in each game whose partner is not finished.
    unpaired: HashMap<u64, usize>,
}

/// One player's games against all the others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// Its name, which no other player in the match has.
    pub name: String,
    /// Its results, in a game of two seats.
    pub tally: Tally,
    /// The times that it resigned or was at fault.
    pub forfeits: u64,
    /// The moves that it chose.
    pub moves: u64,
    /// The nodes that it searched for them.
    pub nodes: u64,
    /// The time that they took.
    pub time: Duration,
}

/// The games between two players.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pairing {
    /// Their places in [`Standings::players`], the earlier first.
    pub players: [usize; 2],
    /// The earlier player's results.
    pub tally: Tally,
    /// The games won by whoever had the first side, and the second.
    pub wins_by_side: [u64; 2],
    /// How many games ended in each way, by [`PlayedGame::reason`].
    pub endings: BTreeMap<String, u64>,
    /// The length of all the games together, openings and rolls included.
    pub plies: u64,
}

impl Standings {
    pub(super) fn new(
        names: &[String],
        schedule: &Schedule,
        is_for_payoffs: bool,
        sprt: Option<Sprt>,
    ) -> Self {
        let totals = |name: &String| PlayerTotals { name: name.clone(), ..Default::default() };
        let pairing = |players| Pairing { players, ..Default::default() };
        let seats = schedule.seats();
        Standings {
            players: names.iter().map(totals).collect(),
            planned: schedule.planned(),
            pairings: Slot::pairings(names.len()).filter(|_| seats == 2).map(pairing).collect(),
            payoffs: MeanPayoffs::new(names.len(), seats, schedule.games_per_round()),
            is_for_payoffs,
            endings: BTreeMap::new(),
            plies: 0,
            played: 0,
            resumed: 0,
            verdict: None,
            warnings: Vec::new(),
            games: None,
            sprt,
            unpaired: HashMap::new(),
        }
    }

    /// Whether every game was played, or the test has its verdict.
    pub fn is_complete(&self) -> bool {
        self.played == self.planned || self.verdict.is_some()
    }

    /// The names of a pairing's players.
    pub fn names(&self, pairing: &Pairing) -> [&str; 2] {
        pairing.players.map(|player| &self.players[player].name[..])
    }

    pub(super) fn add(&mut self, slot: &Slot, game: &PlayedGame, payoffs: &[f64]) {
        self.games.iter_mut().for_each(|games| games.push(game.clone()));
        self.payoffs.add(slot, payoffs);
        self.plies += game.plies.len() as u64;
        *self.endings.entry(game.reason()).or_default() += 1;
        for (seat, &player) in slot.players.iter().enumerate() {
            let totals = &mut self.players[player];
            let (moves, nodes, time) = game.work(Seat(seat));
            totals.moves += moves;
            totals.nodes = totals.nodes.saturating_add(nodes);
            totals.time = totals.time.saturating_add(time);
            totals.forfeits += u64::from(game.forfeiters().contains(&Seat(seat)));
        }
        self.played += 1;
        if let &[first, second] = payoffs {
            self.add_to_pairing(
                slot,
                game,
                (first != second).then_some(usize::from(second > first)),
            );
        }
    }

    fn add_to_pairing(&mut self, slot: &Slot, game: &PlayedGame, winner: Option<usize>) {
        const WIN: usize = 2;
        let points = winner.map_or(WIN / 2, |seat| if seat == slot.rotation { WIN } else { 0 });
        let partner = self.unpaired.remove(&slot.group);
        if partner.is_none() {
            self.unpaired.insert(slot.group, points);
        }
        let pairing = &mut self.pairings[slot.lineup];
        pairing.tally.add(points, partner);
        pairing.plies += game.plies.len() as u64;
        *pairing.endings.entry(game.reason()).or_default() += 1;
        if let Some(seat) = winner {
            pairing.wins_by_side[seat] += 1;
        }
        let [earlier, later] = pairing.players;
        self.players[earlier].tally.add(points, partner);
        self.players[later].tally.add(WIN - points, partner.map(|points| WIN - points));
        self.verdict = self.sprt.and_then(|sprt| sprt.verdict(&pairing.tally));
    }
}
