//! What the properties of SGF mean, in a game where two sides put stones on a grid.

use anyply_io::game_texts::GameText;
use anyply_io::words::{letters, quote};

use crate::notation::Line;
use crate::{Cell, InputError, Notation, Side};

const MARKS: [char; 2] = ['x', 'o'];
const PASS: &str = "pass";

/// Reads SGF, GGF and psq for [`Notation::read_record`]. Black is the first side.
///
/// The game names its moves like `c12`. To take setup stones, it writes a position as rows of `x`,
/// `o` and `.` with `/` between them, which a space and the mark of the side to move may follow.
#[derive(Clone, Copy, Debug)]
pub struct SgfGame {
    /// The game's name, and then the other values of `GM` that stand for it, such as its number.
    pub names: &'static [&'static str],
    /// The board's columns and rows.
    pub size: (usize, usize),
    /// Whether row 1 is at the bottom. In SGF's `aa` it is always the top row.
    pub counts_rows_up: bool,
}

impl SgfGame {
    /// The game in `record`, or `None` if it is in another format. One of another size is refused
    /// in any format.
    pub fn read<G: Notation>(
        &self,
        start: &G,
        record: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Line<G>>, InputError> {
        record.tag("GM").into_iter().try_for_each(|game| self.check_game(game))?;
        let mut sizes = ["SZ", "Size", "BoardSize"].into_iter().filter_map(|tag| record.tag(tag));
        sizes.try_for_each(|size| self.check_size(size))?;
        let Some(properties) = &record.properties else { return Ok(None) };
        let mut replay = Replay::new(start.clone());
        for (name, value) in properties {
            // GGF adds a score and a time.
            let value = value.split('/').next().unwrap_or_default().trim().to_lowercase();
            let side = Side::BOTH[usize::from(name.ends_with('W'))];
            let done = match (&name[..], &value[..]) {
                ("PL", "b" | "1") => replay.set_turn(Side::First),
                ("PL", "w" | "2") => replay.set_turn(Side::Second),
                ("PL", _) => Err(InputError::new(format!("{} is not B or W", quote(&value)))),
                ("AB" | "AW", _) => self.put(&mut replay, &value, MARKS[side.index()]),
                ("AE", _) => self.put(&mut replay, &value, '.'),
                (_, "resign" | "forfeit") => break,
                _ => {
                    replay.play(side, &self.move_name(&value), warnings)?;
                    continue;
                }
            };
            done.map_err(|error| error.at(name))?;
        }
        replay.finish_setup(warnings)?;
        if replay.has_restarted {
            warnings.push("the moves before its last setup are left out".to_owned());
        }
        Ok(Some((replay.start, replay.moves)))
    }

    /// Refuses a value of `GM` that is not this game.
    pub fn check_game(&self, game: &str) -> Result<(), InputError> {
        if self.names.iter().any(|name| letters(name) == letters(game)) {
            return Ok(());
        }
        let (game, own) = (quote(game), self.names.join(" or "));
        Err(InputError::new(format!("the record is of another game: its GM is {game}, not {own}")))
    }

    /// Refuses a size, such as `11`, `11x9` or `11:9`, that is not this board's.
    pub fn check_size(&self, size: &str) -> Result<(), InputError> {
        let (columns, rows) = size.split_once(['x', 'X', '×', ':']).unwrap_or((size, size));
        let cause = match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) if (columns, rows) == self.size => return Ok(()),
            (Ok(columns), Ok(rows)) => format!(
                "the record's board size is {columns}x{rows}, and this game's is {}x{}",
                self.size.0, self.size.1
            ),
            _ => format!("{} is not a board size", quote(size)),
        };
        Err(InputError::new(cause))
    }

    /// The cell of `cb`, or of `c2`.
    fn cell(&self, point: &str) -> Option<Cell> {
        let (columns, rows) = self.size;
        let (column, row) = match *point.as_bytes() {
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => (column, usize::from(row - b'a')),
            [column @ b'a'..=b'z', ..] => {
                let number: usize = point[1..].parse().ok()?;
                let row = if self.counts_rows_up {
                    rows.checked_sub(number)
                } else {
                    number.checked_sub(1)
                };
                (column, row?)
            }
            _ => return None,
        };
        Some((usize::from(column - b'a'), row)).filter(|cell| cell.0 < columns && cell.1 < rows)
    }

    fn move_name(&self, point: &str) -> String {
        match self.cell(point) {
            Some((column, row)) => {
                let number = if self.counts_rows_up { self.size.1 - row } else { row + 1 };
                format!("{}{number}", char::from(b'a' + column as u8))
            }
            None if ["", "tt", "pa"].contains(&point) => PASS.to_owned(),
            None => point.to_owned(),
        }
    }

    /// Puts `mark` on a point, or on a rectangle such as `aa:cc`.
    fn put<G: Notation>(
        &self,
        replay: &mut Replay<G>,
        points: &str,
        mark: char,
    ) -> Result<(), InputError> {
        if points.is_empty() {
            return Ok(());
        }
        let (first, last) = points.split_once(':').unwrap_or((points, points));
        let (Some(first), Some(last)) = (self.cell(first), self.cell(last)) else {
            return Err(InputError::new(format!("{} is not on the board", quote(points))));
        };
        let covers = |at: usize, ends: [usize; 2]| {
            (ends[0].min(ends[1])..=ends[0].max(ends[1])).contains(&at)
        };
        for (row, cells) in replay.setup()?.rows.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                if covers(column, [first.0, last.0]) && covers(row, [first.1, last.1]) {
                    *cell = mark;
                }
            }
        }
        Ok(())
    }
}

/// A position that is being edited.
struct Setup {
    rows: Vec<Vec<char>>,
    writes_turn: bool,
    turn: Option<Side>,
}

struct Replay<G: Notation> {
    start: G,
    moves: Vec<G::Move>,
    game: G,
    setup: Option<Setup>,
    has_restarted: bool,
}

impl<G: Notation> Replay<G> {
    fn new(start: G) -> Self {
        Replay { game: start.clone(), start, moves: Vec::new(), setup: None, has_restarted: false }
    }

    fn setup(&mut self) -> Result<&mut Setup, InputError> {
        let setup = match self.setup.take() {
            Some(setup) => setup,
            None => {
                let text = self.game.write_position();
                let text = text.ok_or_else(|| InputError::new("this game takes no setup"))?;
                let (rows, turn) = text.split_once(' ').unwrap_or((&text, ""));
                let rows = rows.split('/').map(|row| row.chars().collect()).collect();
                Setup { rows, writes_turn: !turn.is_empty(), turn: None }
            }
        };
        Ok(self.setup.insert(setup))
    }

    fn set_turn(&mut self, side: Side) -> Result<(), InputError> {
        if self.setup.is_some() || side != self.game.turn() {
            self.setup()?.turn = Some(side);
        }
        Ok(())
    }

    fn finish_setup(&mut self, warnings: &mut Vec<String>) -> Result<(), InputError> {
        let Some(Setup { rows, writes_turn, turn }) = self.setup.take() else { return Ok(()) };
        let mut text = Vec::from_iter(rows.iter().map(String::from_iter)).join("/");
        if writes_turn {
            text.extend([' ', MARKS[turn.unwrap_or(self.game.turn()).index()]]);
        }
        let game = self.start.read_position(&text, warnings).map_err(|e| e.at("the setup"))?;
        if let Some(turn) = turn.filter(|&turn| turn != game.turn()) {
            let name = G::side_name(turn);
            return Err(InputError::new(format!("{name} cannot be the first to move here")));
        }
        let has_restarted = self.has_restarted || !self.moves.is_empty();
        *self = Replay { has_restarted, ..Replay::new(game) };
        Ok(())
    }

    fn play(
        &mut self,
        side: Side,
        name: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(), InputError> {
        // A pass that is forced is often left out.
        let skipped = (side != self.game.turn()).then(|| self.game.read_move(PASS).ok()).flatten();
        match skipped {
            Some(pass) if self.setup.is_none() => self.push(pass),
            _ if self.setup.is_some() || self.moves.is_empty() => self.set_turn(side)?,
            _ => {}
        }
        self.finish_setup(warnings)?;
        let is_over = self.game.outcome().is_some();
        if is_over && name == PASS {
            return Ok(());
        }
        let mv = match side == self.game.turn() || is_over {
            true => self.game.read_move(name),
            false => Err(InputError::new(format!("{} is played out of turn", quote(name)))),
        };
        self.push(mv.map_err(|error| error.at(format_args!("move {}", self.moves.len() + 1)))?);
        Ok(())
    }

    fn push(&mut self, mv: G::Move) {
        self.game.apply(mv);
        self.moves.push(mv);
    }
}
