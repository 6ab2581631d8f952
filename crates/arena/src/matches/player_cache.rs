//! Caches one job's players. It holds only those of one game, since each may have a large transposition table.

use std::io;

use anyply_game_core::{Game, InputError};

use super::entrant::Entrant;
use crate::Player;
use crate::player_files::PlayerFiles;

/// A player, with the index of its entrant.
type CachedPlayer<G> = (usize, Box<dyn Player<G>>);

pub(super) struct PlayerCache<'a, G: Game> {
    entrants: &'a [Entrant<G>],
    /// Each entrant's files, as they were when the match began.
    pub files: Vec<PlayerFiles>,
    players: Vec<CachedPlayer<G>>,
}

impl<'a, G: Game> PlayerCache<'a, G> {
    /// Makes each entrant's player to see that it can be made, and keeps two of them. Also
    /// returns why the first that cannot be made is refused.
    pub fn checked(entrants: &'a [Entrant<G>]) -> (Self, Option<InputError>) {
        let (mut files, mut players, mut refusal) = (Vec::new(), Vec::new(), None);
        for (index, entrant) in entrants.iter().enumerate() {
            players.truncate(1);
            let player = (entrant.make)().map_err(|error| _ = refusal.get_or_insert(error)).ok();
            let command = player.as_ref().and_then(|player| player.default_command());
            let own = entrant.spec.as_ref().map(|it| PlayerFiles::of(it, command));
            files.push(own.unwrap_or_default());
            players.extend(player.map(|player| (index, player)));
        }
        (PlayerCache { entrants, files, players }, refusal)
    }

    /// An empty cache for another job.
    pub fn another(&self) -> Self {
        PlayerCache { entrants: self.entrants, files: self.files.clone(), players: Vec::new() }
    }

    /// A player for each seat, of these entrants. Any others are freed before a new one is made.
    /// No two seats share a player, which could then pass on a secret.
    pub fn take(&mut self, entrants: &[usize]) -> io::Result<Vec<Box<dyn Player<G>>>> {
        self.players.retain(|(index, _)| entrants.contains(index));
        entrants.iter().map(|&entrant| self.take_one(entrant)).collect()
    }

    /// Keeps a player in case the next game needs it.
    pub fn put_back(&mut self, entrant: usize, player: Box<dyn Player<G>>) {
        self.players.push((entrant, player));
    }

    fn take_one(&mut self, index: usize) -> io::Result<Box<dyn Player<G>>> {
        if let Some(position) = self.players.iter().position(|(entrant, _)| *entrant == index) {
            return Ok(self.players.swap_remove(position).1);
        }
        let (files, make) = (&self.files[index], &self.entrants[index].make);
        // It was made once already, so a failure now is a system error and not a bad key.
        files.check_unchanged().and_then(|()| make()).map_err(io::Error::other)
    }
}
