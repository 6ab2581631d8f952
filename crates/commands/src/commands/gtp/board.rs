//! A game as a GTP controller sees it.
//!
//! A controller expects the sides to take turns, and may leave out a forced pass. So a side that
//! sits out another's extra turn passes, and a forced pass is played when the other side moves.
//! A GUI also sets up a position with stones in any order, which need make sense only at the end.

use anyply_arena::Record;
use anyply_arena::outside::GtpBoard;
use anyply_game_core::{Notation, Outcome, Picture, Side, View};
use anyply_session::State;

pub(super) struct Board {
    pub names: GtpBoard,
    pub start: State,
    now: Position,
    /// The positions that `undo` goes back to.
    earlier: Vec<Position>,
}

#[derive(Clone)]
struct Position {
    record: Record<State>,
    last_mover: Option<Side>,
    /// The board, while stones that came out of turn make no position of the game.
    loose_stones: Option<Picture>,
}

impl Position {
    fn new(record: Record<State>) -> Self {
        Position { record, last_mover: None, loose_stones: None }
    }

    fn picture(&self) -> Picture {
        self.loose_stones.clone().unwrap_or_else(|| self.record.position().picture())
    }
}

impl Board {
    pub fn new(state: &State, skips_i: Option<bool>) -> Self {
        let start = state.new_game();
        let mut names = GtpBoard::new(&start, state.seat_name(Side::First));
        names.skips_i = skips_i.unwrap_or(names.skips_i);
        Board { names, now: Position::new(Record::new(start.clone())), start, earlier: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.now = Position::new(Record::new(self.start.clone()));
        self.earlier.clear();
    }

    pub fn undo(&mut self) -> Result<(), &'static str> {
        self.now = self.earlier.pop().ok_or("cannot undo")?;
        Ok(())
    }

    pub fn play(&mut self, side: Side, name: &str) -> Result<(), String> {
        let next = match self.record_for(side) {
            _ if name.eq_ignore_ascii_case("resign") => self.now.clone(),
            Ok(Some(mut record)) => {
                let name = self.read_move(record.position(), name)?;
                record.play(record.position().read_move(&name).map_err(|it| it.to_string())?);
                Position { last_mover: Some(side), ..Position::new(record) }
            }
            Ok(None) if name.eq_ignore_ascii_case(GtpBoard::PASS) => self.now.clone(),
            Ok(None) if self.outcome().is_some() => return Err("the game is over".to_owned()),
            _ if self.names.stones.is_some() => self.with_stone(side, name)?,
            _ => return Err(self.out_of_turn()),
        };
        self.earlier.push(std::mem::replace(&mut self.now, next));
        Ok(())
    }

    fn read_move(&self, game: &State, name: &str) -> Result<String, &'static str> {
        self.names.read_move(game, name).ok_or("there is no column I")
    }

    /// The position with one more stone, which comes out of turn.
    fn with_stone(&self, side: Side, name: &str) -> Result<Position, String> {
        let (mut picture, own_name) = (self.now.picture(), self.read_move(&self.start, name)?);
        if !self.names.stones.as_ref().is_some_and(|it| it.put(&mut picture, side, &own_name)) {
            return Err(format!("{name} is not an empty point"));
        }
        Ok(match self.set_up(&picture, !side).or_else(|| self.set_up(&picture, side)) {
            Some(record) => Position::new(record),
            None => Position { loose_stones: Some(picture), ..self.now.clone() },
        })
    }

    fn set_up(&self, picture: &Picture, turn: Side) -> Option<Record<State>> {
        self.names.stones.as_ref()?.set_up(&self.start, picture, turn)
    }

    /// The game in which `side` moves next, or `None` if it can only sit out.
    pub fn record_for(&self, side: Side) -> Result<Option<Record<State>>, String> {
        let mut record = self.now.record.clone();
        if self.now.loose_stones.is_some() {
            return Err("the game cannot have these stones".to_owned());
        } else if record.position().outcome().is_none() && record.position().turn().side() != side {
            match GtpBoard::forced_pass(record.position()) {
                Some(pass) => record.play(pass),
                None if self.now.last_mover == Some(!side) => {}
                None => {
                    record = self.set_up(&self.now.picture(), side).ok_or(self.out_of_turn())?;
                }
            }
        }
        let game = record.position();
        Ok((game.outcome().is_none() && game.turn().side() == side).then_some(record))
    }

    fn out_of_turn(&self) -> String {
        format!("it is {}'s turn", self.names.colour(self.now.record.position().turn().side()))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.now.record.position().outcome()
    }

    pub fn plain(&self) -> String {
        let side_names = Side::BOTH.map(|side| self.start.seat_name(side));
        self.names.relabel(self.now.picture()).plain_with_names(&[], side_names)
    }

    /// `B+12`, `W+` for a win without a margin, or `0`.
    pub fn final_score(&self) -> Option<String> {
        let outcome = self.outcome()?;
        let Some(winner) = outcome.winner() else { return Some("0".to_owned()) };
        let letter = if winner == self.names.black { 'B' } else { 'W' };
        Some(match outcome {
            Outcome::Margin(lead) => format!("{letter}+{}", lead.abs()),
            _ => format!("{letter}+"),
        })
    }
}
