use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use anyply_game_core::Side;

use super::schedule::Slot;
use crate::folder::PlayedGame;
use crate::stats::{Sprt, Tally, Verdict};

/// The results of a match so far. It keeps totals and no games, so it does not grow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standings {
    /// The players, in the order in which they entered.
    pub players: Vec<PlayerTotals>,
    /// Each player against each later one.
    pub pairings: Vec<Pairing>,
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
    /// Its results.
    pub tally: Tally,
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
    pub(crate) fn new(names: &[String], games_per_pairing: u64, sprt: Option<Sprt>) -> Self {
        let totals = |name: &String| PlayerTotals { name: name.clone(), ..Default::default() };
        let pairing = |players| Pairing { players, ..Default::default() };
        let pairings: Vec<_> = Slot::pairings(names.len()).map(pairing).collect();
        Standings {
            players: names.iter().map(totals).collect(),
            planned: games_per_pairing * pairings.len() as u64,
            pairings,
            played: 0,
            resumed: 0,
            verdict: None,
            warnings: Vec::new(),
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

    pub(crate) fn add(&mut self, slot: &Slot, game: &PlayedGame) {
        const WIN: usize = 2;
        let winner = game.result.winner();
        let points = winner.map_or(WIN / 2, |side| if side == slot.earlier_side { WIN } else { 0 });
        let partner = self.unpaired.remove(&slot.pair());
        if partner.is_none() {
            self.unpaired.insert(slot.pair(), points);
        }
        let pairing = &mut self.pairings[slot.pairing];
        pairing.tally.add(points, partner);
        pairing.plies += game.plies.len() as u64;
        *pairing.endings.entry(game.reason()).or_default() += 1;
        if let Some(side) = winner {
            pairing.wins_by_side[side.index()] += 1;
        }
        let [earlier, later] = pairing.players;
        self.players[earlier].tally.add(points, partner);
        self.players[later].tally.add(WIN - points, partner.map(|points| WIN - points));
        for side in Side::BOTH {
            let totals = &mut self.players[slot.players[side.index()]];
            let (moves, nodes, time) = game.work(side);
            totals.moves += moves;
            totals.nodes = totals.nodes.saturating_add(nodes);
            totals.time = totals.time.saturating_add(time);
        }
        self.played += 1;
        self.verdict = self.sprt.and_then(|sprt| sprt.verdict(&pairing.tally));
    }
}
