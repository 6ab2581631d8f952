//! Caches one job's players. It holds only two, since each may have a large transposition table.

use std::io;

use anyply_game_core::{Game, InputError};

use super::Entrant;
use crate::Player;
use crate::player_files::Stamp;

/// A player, with the index of its entrant.
type CachedPlayer<G> = (usize, Box<dyn Player<G>>);

pub(super) struct PlayerCache<'a, G: Game> {
    entrants: &'a [Entrant<G>],
    /// Each entrant's files when the match began.
    stamps: Vec<Vec<Stamp>>,
    players: Vec<CachedPlayer<G>>,
}

impl<'a, G: Game> PlayerCache<'a, G> {
    /// Makes each entrant's player to see that it can be made, and keeps two of them.
    pub fn checked(entrants: &'a [Entrant<G>]) -> Result<Self, InputError> {
        let stamps = entrants.iter().map(|entrant| entrant.files.stamps()).collect();
        let mut players = Vec::new();
        for (index, entrant) in entrants.iter().enumerate() {
            players.truncate(1);
            players.push((index, (entrant.make)()?));
        }
        Ok(PlayerCache { entrants, stamps, players })
    }

    /// An empty cache for another job.
    pub fn another(&self) -> Self {
        PlayerCache { entrants: self.entrants, stamps: self.stamps.clone(), players: Vec::new() }
    }

    /// The players of these entrants. Any others are freed before a new one is made.
    pub fn take(&mut self, entrants: [usize; 2]) -> io::Result<[Box<dyn Player<G>>; 2]> {
        self.players.retain(|(index, _)| entrants.contains(index));
        Ok([self.take_one(entrants[0])?, self.take_one(entrants[1])?])
    }

    /// Keeps a player in case the next game needs it.
    pub fn put_back(&mut self, entrant: usize, player: Box<dyn Player<G>>) {
        self.players.push((entrant, player));
    }

    fn take_one(&mut self, index: usize) -> io::Result<Box<dyn Player<G>>> {
        if let Some(position) = self.players.iter().position(|(entrant, _)| *entrant == index) {
            return Ok(self.players.swap_remove(position).1);
        }
        let Entrant { files, make, .. } = &self.entrants[index];
        // It was made once already, so a failure now is a system error and not a bad key.
        files.check_unchanged(&self.stamps[index]).and_then(|()| make()).map_err(io::Error::other)
    }
}
