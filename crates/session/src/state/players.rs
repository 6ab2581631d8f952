//! The players of a [`State`].

use std::sync::Arc;

use anyply_arena::outside::{GtpBoard, GtpClient, UciClient, UciVariant};
use anyply_arena::{Keys, Player, PlayerError, PlayerSpec, Players, Request, make_player};
use anyply_game_core::text::{advice, letters, quote};
use anyply_game_core::{InputError, Side};

use super::State;
use crate::analysis::Analysis;

type Made = Result<Box<dyn Player<State>>, InputError>;

/// The kinds of player that are other programs. Their clients are compiled once, for [`State`].
const PROTOCOLS: [&str; 2] = ["uci", "gtp"];

/// The kinds that a general game refuses with its reason, rather than as unknown.
const TWO_SIDED_KINDS: [&str; 10] = [
    "minimax",
    "alphabeta",
    "negascout",
    "expectiminimax",
    "expectimax",
    "bestfirst",
    "mcts",
    "solver",
    "uci",
    "gtp",
];

impl State {
    /// The kinds of player that the game has.
    pub fn player_kinds(&self) -> Vec<&'static str> {
        [self.position.player_kinds(), self.protocols()].concat()
    }

    /// Makes a player, for any state of this game. `spec` can name files and programs, so do not
    /// take it from an untrusted source.
    pub fn player(&self, spec: &PlayerSpec) -> Made {
        self.make(spec, false)
    }

    /// Makes a [`player`](State::player) to face a person: an engine uses the default book.
    pub fn opponent(&self, spec: &PlayerSpec) -> Made {
        self.make(spec, true)
    }

    fn make(&self, spec: &PlayerSpec, faces_person: bool) -> Made {
        let (kind, kinds) = (spec.kind(), self.player_kinds());
        if cfg!(not(target_os = "unknown")) && self.protocols().contains(&kind) {
            return make_player(spec, &|keys| self.new_game().start_program(kind, keys));
        } else if kinds.iter().any(|known| letters(known) == kind) {
            return self.position.player(spec, faces_person);
        }
        if TWO_SIDED_KINDS.contains(&kind) {
            self.two_sided().map_err(|error| error.at(format!("player {}", quote(kind))))?;
        }
        let advice = advice(kind, &kinds);
        Err(InputError::new(format!("unknown kind of player {}; {advice}", quote(kind))))
    }

    /// Those that the game's roster does not speak in its own way. Neither knows dice or
    /// general games.
    fn protocols(&self) -> Vec<&'static str> {
        let (own, can_start) = (self.position.player_kinds(), cfg!(not(target_os = "unknown")));
        let is_wanted = |kind: &&str| {
            can_start
                && self.sided().is_some()
                && !self.info().has_dice
                && own.iter().all(|it| letters(it) != *kind)
        };
        PROTOCOLS.into_iter().filter(is_wanted).collect()
    }

    /// `self` is a new game.
    fn start_program(self, protocol: &str, keys: &mut Keys) -> Made {
        let command = keys
            .text("cmd")?
            .ok_or_else(|| InputError::new("name the program with cmd=PROGRAM"))?;
        if protocol == "gtp" {
            let board = GtpBoard::new(&self, self.seat_name(Side::First));
            return Ok(Box::new(GtpClient::start(command, board, self, keys)?));
        }
        let dialect =
            UciVariant::new(&self.info().name, &self, keys.switch("fen")?.unwrap_or(false));
        Ok(Box::new(UciClient::start::<State>(command, dialect, None, keys)?))
    }

    /// [`player`](State::player), as a function.
    pub fn players(&self) -> Players<State> {
        let state = self.new_game();
        Arc::new(move |spec| state.player(spec))
    }

    /// Has `player` choose a move here, without playing it.
    pub fn think(
        &self,
        player: &mut dyn Player<State>,
        request: &Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, PlayerError> {
        let record = self.record();
        let named = |report: &_| Analysis::of(record.position(), report);
        let report = player.choose(&record, request, &mut |so_far| progress(&named(so_far)))?;
        Ok(named(&report))
    }
}
