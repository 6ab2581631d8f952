//! Positions as stones, which is the only way that GTP has to set one up.

use anyply_game_core::{Cell, Notation, Picture, Side, Token, View};

use crate::Record;

/// A game that starts on an empty board, where each cell takes a stone by a move of its own.
#[derive(Clone, Debug)]
pub struct Stones {
    /// Each cell, with the name of its move.
    points: Vec<(Cell, String)>,
    /// The stone of each side.
    tokens: [Token; 2],
}

impl Stones {
    /// `None` if `start` is not such a game.
    pub(super) fn of<G: Notation + View>(start: &G) -> Option<Self> {
        let point = |mv| match start.cells(mv)[..] {
            [cell] => Some((cell, start.write_move(mv))),
            _ => None,
        };
        let points: Vec<_> = start.legal_moves().into_iter().filter_map(point).collect();
        let ((columns, rows), mut game) = (start.picture().size(), start.clone());
        if points.len() != columns * rows || tokens(&start.picture()).next().is_some() {
            return None;
        }
        let mut found = [None, None];
        for (cell, name) in &points {
            let side = game.turn();
            game.apply(game.read_move(name).ok()?);
            found[side.index()] = game.picture().token(*cell).cloned();
            if let [Some(first), Some(second)] = found {
                return Some(Stones { points, tokens: [first, second] });
            }
        }
        None
    }

    /// Draws a stone on the cell called `name`, and returns false if there is no such empty cell.
    pub fn put(&self, picture: &mut Picture, side: Side, name: &str) -> bool {
        let point = self.points.iter().find(|(_, own)| own.eq_ignore_ascii_case(name));
        let empty = point.map(|&(cell, _)| cell).filter(|&cell| picture.token(cell).is_none());
        empty
            .inspect(|&(x, y)| picture.rows[y][x] = Some(self.tokens[side.index()].clone()))
            .is_some()
    }

    /// The names of the cells that hold a stone of `side`.
    pub(super) fn names(&self, picture: &Picture, side: Side) -> impl Iterator<Item = &str> {
        let is_own = move |cell| picture.token(cell).is_some_and(|it| it.side == Some(side));
        self.points.iter().filter(move |&&(cell, _)| is_own(cell)).map(|(_, name)| &name[..])
    }

    /// A game that ends with the stones of `picture`, and `turn` to move. They are played in turn
    /// from `start`, or else read as a position, if the game can have them at all.
    pub fn set_up<G: Notation + View>(
        &self,
        start: &G,
        picture: &Picture,
        turn: Side,
    ) -> Option<Record<G>> {
        let fits = |record: &Record<G>| {
            record.position().turn() == turn && record.position().picture().rows == picture.rows
        };
        let as_text = || start.read_position(&self.text(picture, turn), &mut Vec::new()).ok();
        self.play_in_turn(start, picture)
            .filter(fits)
            .or_else(|| as_text().map(Record::new).filter(fits))
    }

    fn play_in_turn<G: Notation>(&self, start: &G, picture: &Picture) -> Option<Record<G>> {
        let mut left = Side::BOTH.map(|side| self.names(picture, side));
        let mut record = Record::new(start.clone());
        while let Some(name) = left[record.position().turn().index()].next() {
            record.play(record.position().read_move(name).ok()?);
        }
        Some(record)
    }

    /// The rows from the top and the side to move, such as `.../.x./... o`.
    fn text(&self, picture: &Picture, turn: Side) -> String {
        let row = |row: &[Option<Token>]| {
            row.iter().map(|cell| cell.as_ref().map_or(".", |token| &token.text)).collect()
        };
        let rows: Vec<String> = picture.rows.iter().map(row).collect();
        format!("{} {}", rows.join("/"), self.tokens[turn.index()].text)
    }
}

pub(super) fn tokens(picture: &Picture) -> impl Iterator<Item = &Token> {
    picture.rows.iter().flatten().flatten()
}
