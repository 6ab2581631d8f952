use anyply_game_core::{
    Cell, Game, InputError, Notation, Picture, Side, Surface, Token, View, text,
};

use super::ConnectFour;
use crate::fields::{MAX_SINGLE_DIGIT, read_numbered_moves};

const MARKS: [char; 2] = ['r', 'y'];

impl Notation for ConnectFour {
    fn write_move(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    fn read_move(&self, name: &str) -> Result<u8, InputError> {
        let column = text::trim(name)
            .parse()
            .ok()
            .filter(|number| (1..=self.shape.columns).contains(number));
        match column {
            Some(number) if self.outcome().is_none() && self.landing_cell(number - 1) == 0 => {
                Err(InputError::new(format!("column {number} is full")))
            }
            _ => text::find_move(self, name),
        }
    }

    /// Reads `4453` as well as `4 4 5 3` and `4-4-5-3`.
    fn read_moves(&self, moves: &str) -> Result<Vec<u8>, InputError> {
        let words = text::move_words(moves);
        if self.ends_in_score(&words) {
            let last = text::quote(&words[1]);
            return Err(InputError::new(format!(
                "{last} looks like a score; leave it out, or join it on"
            )));
        }
        read_numbered_moves(self, &words, self.columns())
    }

    /// The columns played, such as `4453`; with commas between them on a board wider than 9.
    fn write_position(&self) -> Option<String> {
        let played = &self.history[..self.stones.into()];
        let names: Vec<String> = played.iter().map(|&column| self.write_move(column)).collect();
        Some(names.join(if self.columns() > MAX_SINGLE_DIGIT { "," } else { "" }))
    }

    fn read_position(
        &self,
        position: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let (start, mut words) = (Self::empty(self.shape.clone()), text::move_words(position));
        if self.ends_in_score(&words) {
            warnings.push("ignoring the score after the columns".to_owned());
            words.pop();
        }
        let moves = read_numbered_moves(&start, &words, self.columns())
            .or_else(|error| start.read_board(position).unwrap_or(Err(error)))?;
        Ok(text::position_after(&start, &moves))
    }

    fn side_name(side: Side) -> &'static str {
        ["Red", "Yellow"][side.index()]
    }
}

impl ConnectFour {
    /// Published test sets follow the columns with a score, as in `6146 18`.
    fn ends_in_score(&self, words: &[String]) -> bool {
        let [columns, last] = words else { return false };
        let highest = (self.columns() * self.rows() / 2) as i32;
        let is_score =
            |score: i32| (-highest..=highest).contains(&score) && (columns.len() > 1 || score <= 0);
        self.columns() <= MAX_SINGLE_DIGIT && last.parse().is_ok_and(is_score)
    }
}

impl View for ConnectFour {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let cell = self.shape.cell(column, self.rows() - 1 - row);
            let side = if self.own & cell != 0 { self.turn() } else { !self.turn() };
            (self.occupied & cell != 0)
                .then(|| Token::new(side, MARKS[side.index()]).symbol('●').name("disc"))
        };
        Picture::new(self.columns(), self.rows(), token)
            .column_labels(1..=self.columns())
            .surface(Surface::Rack)
            .colours(0x2c63c9, [0xe5484d, 0xf7ce46])
    }

    fn winning_cells(&self) -> Vec<Cell> {
        self.picture().runs(4)
    }

    fn cells(&self, column: u8) -> Vec<Cell> {
        let free = (self.empty_cells() & self.shape.column(column)).count_ones() as usize;
        vec![(column.into(), free.saturating_sub(1))]
    }
}
