use anyply_game_core::{
    Cell, Game, InputError, Notation, Picture, Side, Surface, Token, View, text,
};

use super::ConnectFour;

const MARKS: [char; 2] = ['r', 'y'];
/// Up to this width a column is one digit, so moves need nothing between them.
const MOST_SINGLE_DIGITS: usize = 9;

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
            Some(number) if self.outcome().is_none() && self.landing(number - 1) == 0 => {
                Err(InputError::new(format!("column {number} is full")))
            }
            _ => text::find_move(self, name),
        }
    }

    /// Reads `4453` as well as `4 4 5 3` and `4-4-5-3`.
    fn read_moves(&self, moves: &str) -> Result<Vec<u8>, InputError> {
        let words = text::words(moves)
            .flat_map(|word| word.split(['-', '–', '/']))
            .filter(|word| !word.is_empty());
        if self.columns() > MOST_SINGLE_DIGITS {
            return text::read_each(self, words);
        }
        text::read_each(self, words.flat_map(str::chars).map(String::from))
    }

    /// The columns played, such as `4453`; with commas between them on a board wider than 9.
    fn write_position(&self) -> Option<String> {
        let played = &self.history[..self.stones.into()];
        let names: Vec<String> = played.iter().map(|&column| self.write_move(column)).collect();
        Some(names.join(if self.columns() > MOST_SINGLE_DIGITS { "," } else { "" }))
    }

    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let mut game = Self::empty(self.shape.clone());
        for column in game.read_moves(position)? {
            game.apply(column);
        }
        Ok(game)
    }

    fn side_name(side: Side) -> &'static str {
        ["Red", "Yellow"][side.index()]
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

    fn cells(&self, column: u8) -> Vec<Cell> {
        let free = (self.empty_cells() & self.shape.column(column)).count_ones() as usize;
        vec![(column.into(), free.saturating_sub(1))]
    }
}
