use anyply_game_core::text::{GameText, Line};
use anyply_game_core::{
    Cell, Effect, Game, InputError, Notation, Picture, Side, Surface, Token, View, text,
};

use super::board::Place;
use super::{Hex, HexMove, records};
use crate::fields::{self, MARKS};

impl Notation for Hex {
    /// `a1` is the top left corner, an acute one.
    fn write_move(&self, mv: HexMove) -> String {
        if mv == HexMove::SWAP { "swap".to_owned() } else { fields::cell_name(mv.0.cell()) }
    }

    /// The swap may also be `swap-pieces`, as Hex programs write it.
    fn read_move(&self, name: &str) -> Result<HexMove, InputError> {
        let name = text::trim(name);
        let is_swap = ["swap", "swappieces"].contains(&&text::letters(name)[..]);
        let place = fields::lettered_cell(name)
            .filter(|&(column, row)| column.max(row) < self.size())
            .map(Place::of);
        let cause = match place {
            _ if self.outcome().is_some() => "cannot be played: the game is over",
            Some(place) if self.board.owner(place).is_none() => return Ok(HexMove(place)),
            Some(_) => "is already taken",
            None if !is_swap => return text::find_move(self, name),
            None if self.can_swap() => return Ok(HexMove::SWAP),
            None if self.has_swap_rule => "can only answer the first stone",
            None => "cannot be played: this game has no swap rule",
        };
        Err(InputError::new(format!("{} {cause}", text::quote(name))))
    }

    /// Moves need nothing between them, as in `f6swapc3`.
    fn read_moves(&self, moves: &str) -> Result<Vec<HexMove>, InputError> {
        let list = text::move_words(moves).join(" ").to_lowercase();
        let list = list.replace("swap pieces", "swap").replace("swap", "swap ");
        text::read_each(self, list.split_whitespace().flat_map(fields::split_after_numbers))
    }

    /// The rows from the top and the side to move, such as `.../.x./... o`.
    fn write_position(&self) -> Option<String> {
        Some(fields::write_rows(self.size(), |cell| self.owner(cell), self.turn))
    }

    /// A list of moves may stand for the rows.
    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let size = self.size();
        let mut game = Hex::start(size).swap_rule(self.has_swap_rule);
        let bare = text::bare(position);
        if bare.is_empty() || bare.contains(|c| matches!(c, '1'..='9')) {
            return Ok(text::position_after(&game, &game.read_moves(position)?));
        }
        let fields = fields::split(&bare);
        let is_board = |rows: &[&str]| {
            rows.iter().map(|row| row.chars().count()).sum::<usize>() == size * size
                && rows.iter().all(|row| [1, size, size * size].contains(&row.chars().count()))
        };
        let Some((turn, rows)) = fields.split_last().filter(|(_, rows)| is_board(rows)) else {
            return Err(InputError::new(format!(
                "expected {size} rows of {size} cells separated by '/', then the side to move (x or o)"
            )));
        };
        game.turn = fields::side::<Self>(turn, MARKS)?;
        for (index, mark) in rows.iter().flat_map(|row| row.chars()).enumerate() {
            let place = Place::of((index % size, index / size));
            match mark {
                'x' | 'X' => game.board.put(place, Side::First),
                'o' | 'O' => game.board.put(place, Side::Second),
                '.' | '-' | '_' => {}
                _ => {
                    return Err(InputError::new(format!("{mark:?} is not x, o or '.'"))
                        .at(self.write_move(HexMove(place))));
                }
            }
        }
        if game.board.winner() == Some(game.turn) {
            let winner = Self::side_name(game.turn);
            return Err(InputError::new(format!("play went on after {winner} had won")));
        }
        Ok(game)
    }

    /// SGF, and links to HexWorld.
    fn read_record(
        &self,
        record: &GameText,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Line<Self>>, InputError> {
        records::read(self, record, warnings)
    }

    fn side_name(side: Side) -> &'static str {
        ["Red", "Blue"][side.index()]
    }
}

impl Hex {
    fn owner(&self, cell: Cell) -> Option<Side> {
        self.board.owner(Place::of(cell))
    }
}

impl View for Hex {
    fn picture(&self) -> Picture {
        let token = |side: Side| Token::new(side, MARKS[side.index()]).symbol('●').name("stone");
        let caption = match self.can_swap() && self.outcome().is_none() {
            true => "Blue (o) may swap, and so take over the first stone",
            false => "Red (x) joins top and bottom, Blue (o) left and right",
        };
        Picture::new(self.size(), self.size(), |cell| self.owner(cell).map(token))
            .surface(Surface::Hexagons)
            .borders(Side::First)
            .colours(0xe9dfc8, [0xd63c3c, 0x2a62c9])
            .lettered()
            .row_labels(1..=self.size())
            .caption(caption)
    }

    fn winning_cells(&self) -> Vec<Cell> {
        let chain =
            |side| super::chain::shortest(self.size(), side, |at| self.owner(at) == Some(side));
        self.board.winner().map_or(Vec::new(), chain)
    }

    fn effect(&self, mv: HexMove) -> Effect {
        match mv == HexMove::SWAP {
            true => Effect::new().words("swapped, and took over the first stone"),
            false => Effect::new(),
        }
    }

    /// A swap may also be made by picking the stone.
    fn other_cells(&self, mv: HexMove) -> Vec<Cell> {
        let stone = self.board.first_stone(Side::First).filter(|_| mv == HexMove::SWAP);
        stone.map(|place| place.cell()).into_iter().collect()
    }

    fn cells(&self, mv: HexMove) -> Vec<Cell> {
        if mv == HexMove::SWAP { Vec::new() } else { vec![mv.0.cell()] }
    }
}
