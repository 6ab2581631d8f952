use std::sync::LazyLock;

use anyply_game_core::text::{GameText, Line, SgfGame};
use anyply_game_core::{
    Cell, Game, InputError, Notation, Picture, Side, Standing, Token, View, text,
};

use super::board::{self, WIDTH};
use super::{Othello, OthelloMove};
use crate::bits::places;
use crate::fields::{self, MARKS};

const PASSES: [&str; 4] = ["pass", "--", "pa", "ps"];

impl Notation for Othello {
    /// `a1` is the top left corner, as in every Othello book.
    fn write_move(&self, mv: OthelloMove) -> String {
        match mv {
            OthelloMove::PASS => "pass".to_owned(),
            OthelloMove(place) => fields::cell_name(cell_of(place)),
        }
    }

    fn read_move(&self, name: &str) -> Result<OthelloMove, InputError> {
        text::find_move(self, if is_pass(text::trim(name)) { "pass" } else { name })
    }

    /// Also reads transcripts, such as `f5d6c3`, which leave out spaces and passes.
    fn read_moves(&self, moves: &str) -> Result<Vec<OthelloMove>, InputError> {
        let mut words = text::move_words(moves);
        // The discs of each side may follow the moves: `34-30`.
        if let [_, .., black, white] = &words[..]
            && [black, white].iter().all(|discs| discs.parse::<u8>().is_ok())
        {
            words.truncate(words.len() - 2);
        }
        let names =
            words.iter().flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit()));
        let names =
            names.flat_map(|name| match name.split_at_checked(name.len().saturating_sub(2)) {
                Some((pass, square)) if is_pass(pass) && !is_pass(name) => vec![pass, square],
                _ => vec![name],
            });
        let (mut game, mut moves) = (self.clone(), Vec::new());
        for (index, name) in names.enumerate() {
            if game.read_move(name).is_err() && game.legal_moves() == [OthelloMove::PASS] {
                game.apply(OthelloMove::PASS);
                moves.push(OthelloMove::PASS);
            }
            let mv =
                game.read_move(name).map_err(|error| error.at(format!("move {}", index + 1)))?;
            game.apply(mv);
            moves.push(mv);
        }
        Ok(moves)
    }

    /// The rows from the top and the side to move, such as `..../.ox./.xo./.... x`.
    fn write_position(&self) -> Option<String> {
        Some(fields::write_rows(self.size(), |cell| self.owner(cell), self.turn))
    }

    /// The rows may also run together, as other programs write them, or a transcript may stand for
    /// them.
    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let (size, position) = (self.size(), text::bare(position));
        // Test sets put scored moves after a semicolon.
        let scored = position
            .split_once(';')
            .filter(|(board, rest)| board.len() > size * size && rest.contains(':'));
        let mut fields = fields::split(scored.map_or(&position, |(board, _)| board));
        let is_move = |field: &&str| field.chars().take(2).any(|c| matches!(c, '1'..='9'));
        if fields.first().is_some_and(is_move) {
            let start = Othello::new(size)?;
            return Ok(text::position_after(&start, &start.read_moves(&position)?));
        }
        if let [joined] = fields[..]
            && let Some((rows, turn)) = joined.split_at_checked(size * size)
            && !turn.is_empty()
        {
            fields = vec![rows, turn];
        }
        let lengths: Vec<usize> = fields.iter().map(|field| field.chars().count()).collect();
        let (rows, turn) = match &lengths[..] {
            [all, _] if *all == size * size => (&fields[..1], fields[1]),
            [rows @ .., _] if rows == vec![size; size] => (&fields[..size], fields[size]),
            _ => {
                return Err(InputError::new(format!(
                    "expected {size} rows of {size} squares separated by '/', then the side to move (x or o)"
                )));
            }
        };
        let mut discs = [0; 2];
        for (index, mark) in rows.iter().flat_map(|row| row.chars()).enumerate() {
            let mv = OthelloMove((index / size) as u8 * WIDTH + (index % size) as u8);
            match mark.to_ascii_lowercase() {
                'x' | 'b' | '*' => discs[0] |= mv.square(),
                'o' | 'w' => discs[1] |= mv.square(),
                '.' | '-' | '_' => {}
                _ => {
                    return Err(InputError::new(format!("{mark:?} is not x, o or '.'"))
                        .at(self.write_move(mv)));
                }
            }
        }
        let turn = fields::side::<Self>(if turn == "*" { MARKS[0] } else { turn }, MARKS)?;
        Ok(self.with_discs(discs[turn.index()], discs[(!turn).index()], turn))
    }

    /// SGF, and GGF, which has the first position in `BO` and the rules in `TY`.
    fn read_record(
        &self,
        record: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Line<Self>>, InputError> {
        let size = (self.size(), self.size());
        let sgf = SgfGame { names: &["Othello", "Reversi", "2"], size, counts_rows_up: false };
        record.tag("GM").into_iter().try_for_each(|game| sgf.check_game(game))?;
        if let Some(rules) = record.tag("TY") {
            if rules.contains('a') {
                let rules = text::quote(rules);
                return Err(InputError::new(format!(
                    "TY {rules} is anti-Othello, where the fewest discs win"
                )));
            }
            let size = rules.split(char::is_alphabetic).find(|digits| !digits.is_empty());
            size.into_iter().try_for_each(|size| sgf.check_size(size))?;
        }
        let Some(board) = record.tag("BO") else { return sgf.read(self, record, warnings) };
        let (size, position) = board.split_once(' ').unwrap_or((board, ""));
        sgf.check_size(size)?;
        let start = self.read_position(position, warnings).map_err(|error| error.at("BO"))?;
        sgf.read(&start, record, warnings)
    }

    fn side_name(side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }
}

impl Othello {
    fn owner(&self, (column, row): Cell) -> Option<Side> {
        let square = 1 << (row * usize::from(WIDTH) + column);
        Side::BOTH.into_iter().find(|&side| self.discs_of(side) & square != 0)
    }
}

#[inline]
fn cell_of(place: u8) -> Cell {
    ((place % WIDTH).into(), (place / WIDTH).into())
}

fn is_pass(name: &str) -> bool {
    PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(name))
}

fn disc(side: Side) -> Token {
    Token::new(side, MARKS[side.index()]).symbol('●').name("disc")
}

impl Othello {
    /// The empty squares that count for `side`: all of them, once it has won.
    fn awarded(&self, side: Side) -> u32 {
        let has_won = self.outcome().is_some_and(|outcome| outcome.winner() == Some(side));
        if has_won { self.empty().count_ones() } else { 0 }
    }
}

impl View for Othello {
    fn picture(&self) -> Picture {
        let [black, white] = Side::BOTH.map(|side| match (self.discs(side), self.awarded(side)) {
            (discs, 0) => discs.to_string(),
            (discs, empty) => {
                format!(
                    "{} (including {})",
                    discs + empty,
                    fields::counted(empty, "empty square", "empty squares")
                )
            }
        });
        Picture::new(self.size(), self.size(), |cell| self.owner(cell).map(disc))
            .colours(0x2f8558, [0x222326, 0xf7f5ef])
            .lettered()
            .row_labels(1..=self.size())
            .caption(format!("Black (x) {black}, White (o) {white}"))
    }

    fn standing(&self, side: Side) -> Option<Standing> {
        Some(Standing::new("Score", self.discs(side) + self.awarded(side)))
    }

    fn cells(&self, mv: OthelloMove) -> Vec<Cell> {
        match mv {
            OthelloMove::PASS => Vec::new(),
            OthelloMove(place) => vec![cell_of(place)],
        }
    }

    #[inline]
    fn token_changes(&self, mv: OthelloMove, mut change: impl FnMut(Cell, Option<&Token>)) -> bool {
        static DISCS: LazyLock<[Token; 2]> = LazyLock::new(|| Side::BOTH.map(disc));
        let disc = Some(&DISCS[self.turn.index()]);
        for place in places(board::flips(self.own, self.other, mv.0) | mv.square()) {
            change(cell_of(place), disc);
        }
        true
    }
}
