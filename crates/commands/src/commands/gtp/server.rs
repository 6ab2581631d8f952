//! Answers each GTP command.

use std::str::FromStr;
use std::time::Instant;

use anyply_arena::outside::GtpBoard;
use anyply_arena::{Player, PlayerError, Request};
use anyply_game_core::{InputError, Rng, Side};
use anyply_search::Signal;
use anyply_session::{Registry, State};

use super::Args;
use super::board::Board;
use super::clock::SideClock;
use crate::console::Console;

const COMMANDS: [&str; 17] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
];
const SYNTAX_ERROR: &str = "syntax error";

pub(super) struct Server<'a> {
    args: &'a Args,
    registry: &'a Registry,
    console: &'a Console,
    interrupt: Signal,
    rng: Rng,
    board: Board,
    player: Box<dyn Player<State>>,
    /// What each side has at the start of a game.
    full_clock: SideClock,
    clocks: [SideClock; 2],
}

impl<'a> Server<'a> {
    pub fn new(
        args: &'a Args,
        state: &State,
        registry: &'a Registry,
        console: &'a Console,
    ) -> Result<Self, InputError> {
        let mut server = Server {
            args,
            registry,
            console,
            interrupt: console.interrupt(),
            rng: Rng::new(args.seed.unwrap_or_else(anyply_io::fresh_seed)),
            player: make_player(state, args, console)?,
            board: Board::new(state, args.skip_i),
            full_clock: SideClock::default(),
            clocks: Default::default(),
        };
        server.new_game();
        Ok(server)
    }

    /// The text of a success or of a failure.
    pub fn answer(&mut self, words: &[&str]) -> Result<String, String> {
        Ok(match *words {
            ["protocol_version"] => "2".to_owned(),
            ["name"] => "anyply".to_owned(),
            ["version"] => env!("CARGO_PKG_VERSION").to_owned(),
            ["known_command", name] => COMMANDS.contains(&name).to_string(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["genmove", colour] => {
                let side = self.side(colour)?;
                let Some(name) = self.choose(side)? else { return Ok("resign".to_owned()) };
                self.board.play(side, &name).map(|()| name)?
            }
            ["reg_genmove", colour] => {
                self.choose(self.side(colour)?)?.unwrap_or_else(|| "resign".to_owned())
            }
            ["showboard"] => format!("\n{}", self.board.plain()),
            ["final_score"] => self.board.final_score().ok_or("cannot score")?,
            _ => self.execute(words).map(|()| String::new())?,
        })
    }

    /// The commands that succeed with no text.
    fn execute(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["quit", ..] => {}
            ["boardsize", size] => self.resize(number(size)?, number(size)?)?,
            ["boardsize", columns, rows] => self.resize(number(columns)?, number(rows)?)?,
            ["clear_board"] => self.new_game(),
            // Controllers send it for every game, and the protocol forbids refusing it.
            ["komi", komi] => drop(number::<f64>(komi)?),
            ["play", colour, name] => {
                let side = self.side(colour)?;
                self.board.play(side, name).map_err(|cause| format!("illegal move: {cause}"))?;
            }
            ["undo"] => self.board.undo()?,
            ["time_settings", main, period, stones] => {
                self.full_clock = SideClock::new(number(main)?, number(period)?, number(stones)?);
                self.clocks = [self.full_clock; 2];
            }
            ["time_left", colour, seconds] => self.execute(&["time_left", colour, seconds, "0"])?,
            ["time_left", colour, seconds, stones] => {
                self.clocks[self.side(colour)?.index()].set(number(seconds)?, number(stones)?);
            }
            [name, ..] if COMMANDS.contains(&name) => return Err(SYNTAX_ERROR.to_owned()),
            _ => return Err("unknown command".to_owned()),
        }
        Ok(())
    }

    fn side(&self, colour: &str) -> Result<Side, &'static str> {
        self.board.names.side(colour).ok_or(SYNTAX_ERROR)
    }

    fn new_game(&mut self) {
        self.board.clear();
        self.player.new_game(self.rng.bits());
        self.clocks = [self.full_clock; 2];
    }

    fn resize(&mut self, columns: usize, rows: usize) -> Result<(), &'static str> {
        if self.board.names.size != (columns, rows) {
            let state = self.registry.resized(&self.board.start, columns, rows);
            let state = state.ok_or("unacceptable size")?;
            self.player =
                make_player(&state, self.args, self.console).map_err(|_| "unacceptable size")?;
            self.board = Board::new(&state, self.args.skip_i);
        }
        self.new_game();
        Ok(())
    }

    /// The move of `side`, or `None` if it resigns.
    fn choose(&mut self, side: Side) -> Result<Option<String>, String> {
        let Some(record) = self.board.record_for(side)? else {
            return Ok(Some(GtpBoard::PASS.to_owned()));
        };
        let (clock, started) = (&mut self.clocks[side.index()], Instant::now());
        let request = Request::new().limits(clock.limits().stop_on(&self.interrupt));
        let report = self.player.choose(&record, &request, &mut |_| {});
        clock.spend(started.elapsed());
        match report {
            Ok(report) => Ok(Some(self.board.names.write_move(record.position(), report.best))),
            Err(PlayerError::Resigned) => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, &'static str> {
    word.parse().map_err(|_| SYNTAX_ERROR)
}

/// A controller's clock may be running, so the player has only what was learned before.
fn make_player(
    state: &State,
    args: &Args,
    console: &Console,
) -> Result<Box<dyn Player<State>>, InputError> {
    state.recall_for(&args.player)?.into_iter().for_each(|warning| console.warn(warning));
    state.player(&args.player)
}
