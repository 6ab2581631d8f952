use anyply::prelude::*;

use crate::Breakthrough;

impl Notation for Breakthrough {
    fn write_move(&self, (from, to): (u8, u8)) -> String {
        let name = |square: u8| format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1);
        name(from) + &name(to)
    }
}

impl View for Breakthrough {
    fn picture(&self) -> Picture {
        let token = |(column, row_from_top): Cell| {
            let square = 8 * (self.rows - 1 - row_from_top as u8) + column as u8;
            let side = Side::BOTH.into_iter().find(|&side| self.has(side, square))?;
            Some(Token::new(side, ["x", "o"][side.index()]))
        };
        Picture::new(self.columns.into(), self.rows.into(), token).lettered()
    }

    fn cells(&self, (from, to): (u8, u8)) -> Vec<Cell> {
        [from, to].map(|square| ((square % 8).into(), (self.rows - 1 - square / 8).into())).into()
    }
}
