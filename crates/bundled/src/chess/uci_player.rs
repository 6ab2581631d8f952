//! An outside chess engine as a player.

use anyply_arena::outside::{UciClient, UciDialect};
use anyply_arena::{Keys, Player, PlayerError, Program, Record, Request, locate_program};
use anyply_chess::{Chess, ChessMove, ChessTactics};
use anyply_game_core::{InputError, Tactics};
use anyply_search::{Limits, Report};

const DEFAULT_COMMAND: &str = "stockfish";
const HOW_TO_INSTALL: &str = "for Stockfish, run `sudo apt install stockfish` or \
    `brew install stockfish`, or see https://stockfishchess.org/download";

/// An outside chess engine, run as a child process and driven over UCI.
///
/// One that crashes, hangs, floods its output or names an illegal move gives a [`PlayerError`],
/// and is started again when it is next needed. It ends when this is dropped.
///
/// ```no_run
/// use anyply_arena::{Record, Request, Roster};
/// use anyply_chess::Chess;
/// # use anyply_bundled::chess::UciPlayer;
///
/// let roster = Roster::default().kind("uci", |keys| Ok(Box::new(UciPlayer::from_keys(keys)?)));
/// let mut player = roster.player(&"uci:cmd=stockfish,depth=8,option.Skill Level=5".parse()?)?;
/// let report = player.choose(&Record::new(Chess::default()), &Request::new(), &mut |_| {})?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct UciPlayer(UciClient<ChessDialect>);

impl UciPlayer {
    /// Starts the engine that the keys describe: `cmd`, `option.NAME`, `depth`, `nodes`, `time`,
    /// `threads`, `hash`, `syzygy` and `timeout`.
    ///
    /// A missing program, an option that it lacks or a value that it would not take is an error
    /// here. A program that is there but does not work fails when it is asked for a move.
    pub fn from_keys(keys: &mut Keys) -> Result<Self, InputError> {
        let command = keys.text("cmd")?.unwrap_or(DEFAULT_COMMAND);
        let tables = keys.text("syzygy")?.map(|path| ("SyzygyPath", path));
        UciClient::start(command, ChessDialect, tables, keys).map(UciPlayer)
    }
}

impl Player<Chess> for UciPlayer {
    fn choose(
        &mut self,
        record: &Record<Chess>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<ChessMove>),
    ) -> Result<Report<ChessMove>, PlayerError> {
        self.0.choose(record, request, progress)
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn default_command(&self) -> Option<&'static str> {
        Some(DEFAULT_COMMAND)
    }
}

struct ChessDialect;

impl UciDialect<Chess> for ChessDialect {
    fn write_move(game: &Chess, mv: ChessMove) -> String {
        game.uci(mv)
    }

    fn read_move(game: &Chess, name: &str) -> Option<ChessMove> {
        game.read_uci(name).ok()
    }

    fn write_position(&self, game: &Chess) -> Result<String, PlayerError> {
        Ok(match game.fen() {
            fen if fen == Chess::default().fen() && !game.is_chess960() => "startpos".to_owned(),
            fen => format!("fen {fen}"),
        })
    }

    /// Replaying a game takes an engine as long as a shallow search. So with no time limit, as when
    /// labelling, it is sent only the moves since the last irreversible one.
    fn omitted_moves(record: &Record<Chess>, limits: &Limits) -> usize {
        if limits.clock.is_some() || limits.time.is_some() {
            return 0;
        }
        let plies_until_draw = |game: &Chess| ChessTactics.plies_until_draw(game);
        match plies_until_draw(record.position()) {
            0 => 0,
            left => {
                let reversible = plies_until_draw(&Chess::default()) - left;
                record.moves().len().saturating_sub(reversible as usize)
            }
        }
    }

    fn switch(start: &Chess) -> Option<(&'static str, bool)> {
        Some(("UCI_Chess960", start.is_chess960()))
    }

    fn locate(command: &str) -> Result<Program, InputError> {
        locate_program(command).map_err(|error| match command.contains(['/', '\\', ' ']) {
            true => error,
            false => InputError::new(format!("{error}: {HOW_TO_INSTALL}")),
        })
    }
}
