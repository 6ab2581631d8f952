use anyply_game_core::text::{GameText, Line};
use anyply_game_core::{
    Cell, Effect, Game, InputError, Notation, Outcome, Picture, Side, Standing, Surface, Token,
    View, text,
};

use super::board::{FAR_ROWS, number, place};
use super::pdn::{self, CAPTURES, DASHES};
use super::{Checkers, CheckersMove, MOST_QUIET_PLIES, fen};
use crate::bits::places;
use crate::fields;

const WIDTH: usize = 8;

impl Notation for Checkers {
    /// `11-15`, or every square of a capture: `22x15x6`.
    fn write_move(&self, mv: CheckersMove) -> String {
        let squares: Vec<String> = mv.path().map(|place| number(place).to_string()).collect();
        squares.join(if mv.jumps == 0 { "-" } else { "x" })
    }

    /// A capture may leave out squares on its way, as in `22x6`, if only one fits.
    fn read_move(&self, name: &str) -> Result<CheckersMove, InputError> {
        let name = text::trim(name);
        let parts = name
            .trim_end_matches(['!', '?', '*'])
            .split(|c: char| DASHES.contains(&c) || CAPTURES.contains(&c) || c.is_whitespace());
        let squares: Result<Vec<u8>, _> =
            parts.filter(|part| !part.is_empty()).map(str::parse).collect();
        let squares = squares.unwrap_or_default();
        let legal = self.legal_moves();
        let fitting: Vec<_> = legal.iter().copied().filter(|&mv| fits(mv, &squares)).collect();
        let whole = fitting.iter().find(|mv| mv.path().count() == squares.len());
        let names = |moves: &[CheckersMove]| {
            moves.iter().map(|&mv| self.write_move(mv)).collect::<Vec<_>>().join(" or ")
        };
        let cause = match (whole, &fitting[..]) {
            (Some(&mv), _) | (None, &[mv]) => return Ok(mv),
            (None, [_, ..]) => format!("is ambiguous: {}", names(&fitting)),
            (None, []) if self.board.jumpers() != 0 => {
                format!("is not a legal move; you must capture, by {}", names(&legal))
            }
            (None, []) => return text::find_move(self, name),
        };
        Err(InputError::new(format!("{} {cause}", text::quote(name))))
    }

    /// Reads the moves of a PDN game too: numbers, tags, comments and the result are left out.
    fn read_moves(&self, moves: &str) -> Result<Vec<CheckersMove>, InputError> {
        let (start, moves) = pdn::read(self, &GameText::whole(moves), &mut Vec::new())?;
        match start.key() == self.key() {
            true => Ok(moves),
            false => {
                Err(InputError::new("the FEN tag is not the position that the moves start from"))
            }
        }
    }

    /// PDN's FEN, such as `B:W18,24,K10:B12,16,K22`. `:H6` follows after six plies that count
    /// towards the forty-move rule.
    fn write_position(&self) -> Option<String> {
        Some(fen::write(self))
    }

    /// A list of moves may stand for the FEN, or follow it where it is a tag: `[FEN "..."]`.
    fn read_position(
        &self,
        position: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let (record, bare) = (GameText::whole(position), text::bare(position));
        if !record.has_tags() && bare.starts_with(char::is_alphabetic) {
            let fen = bare.strip_prefix("FEN").map_or(&bare[..], |fen| fen.trim_start_matches(':'));
            return fen::read(fen, warnings);
        }
        let (start, moves) = pdn::read(&Checkers::default(), &record, warnings)?;
        Ok(text::position_after(&start, &moves))
    }

    fn read_record(
        &self,
        record: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Line<Self>>, InputError> {
        let is_pdn = record.has_tags() && record.properties.is_none();
        is_pdn.then(|| pdn::read(self, record, warnings)).transpose()
    }

    fn side_name(side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        Some(match self.outcome()? {
            Outcome::Draw if self.quiet_plies == MOST_QUIET_PLIES => "forty-move rule",
            Outcome::Draw => "threefold repetition",
            _ if self.board.own == 0 => "no pieces left",
            _ => "no moves left",
        })
    }
}

/// Whether `mv` starts and ends as `squares` do, and passes the others in their order.
fn fits(mv: CheckersMove, squares: &[u8]) -> bool {
    let mut path = mv.path().map(number);
    matches!(*squares, [from, .., to] if (from, to) == (number(mv.from), number(mv.to)))
        && squares.iter().all(|&square| path.any(|passed| passed == square))
}

/// Black plays up the board, so square 1 is at the bottom right.
fn cell_of(place: u8) -> Cell {
    let from_top = usize::from(32 - number(place));
    let row = from_top / 4;
    (2 * (from_top % 4) + 1 - row % 2, row)
}

fn number_at((column, row): Cell) -> Option<u8> {
    ((column + row) % 2 == 1).then_some((32 - 4 * row - column / 2) as u8)
}

impl View for Checkers {
    fn picture(&self) -> Picture {
        let token = |cell| {
            let square = 1 << place(number_at(cell)?);
            let side =
                Side::BOTH.into_iter().find(|&side| self.board.pieces(side) & square != 0)?;
            Some(match self.board.kings & square {
                0 => Token::new(side, ["b", "w"][side.index()]).symbol('●').name("man"),
                _ => Token::new(side, ["B", "W"][side.index()]).symbol('◉').name("king"),
            })
        };
        let [black, white] = Side::BOTH.map(|side| self.board.pieces(side).count_ones());
        let clock = match self.quiet_plies / 2 {
            0 => String::new(),
            moves => format!("; {moves} of {} moves without progress", MOST_QUIET_PLIES / 2),
        };
        let is_forced = self.board.jumpers() != 0 && self.outcome().is_none();
        let (jumps, duty) = match is_forced {
            true => {
                (self.legal_moves(), format!("; {} must capture", Self::side_name(self.turn())))
            }
            false => Default::default(),
        };
        let prey = jumps.iter().flat_map(|mv| mv.hops()).fold(0, |all, (over, _)| all | 1 << over);
        Picture::new(WIDTH, WIDTH, token)
            .surface(Surface::Checkered)
            .colours(0x8a5f3c, [0x26252a, 0xf7f2e6])
            .cell_names(number_at)
            .alerts(places(prey).map(cell_of))
            .caption(format!("Black (b) {black}, White (w) {white}{clock}{duty}"))
    }

    fn effect(&self, mv: CheckersMove) -> Effect {
        let is_man = self.board.kings >> mv.from & 1 == 0;
        let crowns = is_man && FAR_ROWS[self.turn().index()] >> mv.to & 1 != 0;
        let taken = fields::counted(mv.jumps, "piece", "pieces");
        let result = match (mv.jumps, crowns) {
            (0, false) => return Effect::new(),
            (0, true) => " and made a king".to_owned(),
            (_, false) => format!(" and took {taken}"),
            (_, true) => format!(", took {taken} and made a king"),
        };
        Effect::new().words(format!("played {}{result}", self.write_move(mv)))
    }

    fn standing(&self, side: Side) -> Option<Standing> {
        Some(Standing::new("Pieces", self.board.pieces(side).count_ones()))
    }

    fn cells(&self, mv: CheckersMove) -> Vec<Cell> {
        mv.path().map(cell_of).collect()
    }
}
