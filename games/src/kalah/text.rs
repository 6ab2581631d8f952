use anyply_game_core::{Game, InputError, Notation, Side, text};

use super::{Kalah, MAX_SEEDS};
use crate::fields;

const TURNS: [&str; 2] = ["south", "north"];

impl Notation for Kalah {
    fn write_move(&self, pit: u8) -> String {
        (pit + 1).to_string()
    }

    fn read_move(&self, name: &str) -> Result<u8, InputError> {
        match text::trim(name).parse().ok().filter(|pit| (1..=self.pits()).contains(pit)) {
            Some(pit) if self.outcome().is_none() && self.row(self.turn)[pit - 1] == 0 => {
                Err(InputError::new(format!("pit {pit} is empty")))
            }
            _ => text::find_move(self, name),
        }
    }

    /// With fewer than ten pits, moves need nothing between them.
    fn read_moves(&self, moves: &str) -> Result<Vec<u8>, InputError> {
        fields::read_numbered_moves(self, &text::move_words(moves), self.pits())
    }

    /// South's pits and store, North's, and the side to move: `4,4,4,0/4,4,4,0 south`.
    fn write_position(&self) -> Option<String> {
        let rows = self.rows.map(|row| {
            row[..=self.pits()].iter().map(u16::to_string).collect::<Vec<_>>().join(",")
        });
        Some(format!("{} {}", rows.join("/"), TURNS[self.turn.index()]))
    }

    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let position = text::bare(position);
        let (pits, fields) = (self.pits(), fields::split(&position));
        if let [south, _] = position.split(['/', '|']).collect::<Vec<_>>()[..]
            && let found = fields::split(south).len()
            && found != pits + 1
            && found != 2 * (pits + 1)
        {
            let cause = format!(
                "expected South's {pits} pits and store before '/', but found {found} fields"
            );
            return Err(InputError::new(cause));
        }
        let Some((turn, holes)) =
            fields.split_last().filter(|(_, holes)| holes.len() == 2 * (pits + 1))
        else {
            return Err(InputError::new(format!(
                "expected {pits} pits and a store for each side, then the side to move (south or north), but found {} fields",
                fields.len()
            )));
        };
        let mut game = Kalah { turn: fields::side::<Self>(turn, TURNS)?, ..self.clone() };
        let mut total = 0;
        for (index, hole) in holes.iter().enumerate() {
            let seeds = fields::number(hole, MAX_SEEDS)
                .map_err(|error| error.at(format!("field {}", index + 1)))?;
            game.rows[index / (pits + 1)][index % (pits + 1)] = seeds as u16;
            total += seeds;
        }
        if total > MAX_SEEDS {
            return Err(InputError::new(format!(
                "a game has at most {MAX_SEEDS} seeds, not {total}"
            )));
        }
        Ok(game)
    }

    fn side_name(side: Side) -> &'static str {
        ["South", "North"][side.index()]
    }
}
