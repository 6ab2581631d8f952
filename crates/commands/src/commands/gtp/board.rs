//! A game as a GTP controller sees it.
//!
//! A controller expects the sides to take turns, and may leave out a forced pass. So a side that
//! sits out another's extra turn passes, and a forced pass is played when the other side moves.

use anyply_arena::outside::GtpBoard;
use anyply_game_core::{Outcome, Side};

use crate::Session;

pub(super) struct Board {
    pub session: Box<dyn Session>,
    pub names: GtpBoard,
    /// For each move that `undo` can take back, the plies played before it.
    undo_plies: Vec<usize>,
}

impl Board {
    pub fn new(session: Box<dyn Session>, skips_i: bool) -> Self {
        let names = GtpBoard::new(session.picture().size(), session.side_name(Side::First));
        Board { session, names: GtpBoard { skips_i, ..names }, undo_plies: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.session.rewind(0);
        self.undo_plies.clear();
    }

    pub fn undo(&mut self) -> Result<(), &'static str> {
        self.session.rewind(self.undo_plies.pop().ok_or("cannot undo")?);
        Ok(())
    }

    pub fn play(&mut self, side: Side, name: &str) -> Result<(), String> {
        let plies = self.session.history().len();
        match self.position_for(side)? {
            None if name.eq_ignore_ascii_case(GtpBoard::PASS) => {}
            None if self.session.outcome().is_some() => return Err("the game is over".to_owned()),
            None => return Err(self.out_of_turn()),
            Some(mut session) => {
                let name = self.names.read_move(name).ok_or("there is no column I")?;
                session.play(&name).map_err(|error| error.to_string())?;
                self.session = session;
            }
        }
        self.undo_plies.push(plies);
        Ok(())
    }

    /// The position in which `side` moves next, or `None` if it can only sit out.
    pub fn position_for(&self, side: Side) -> Result<Option<Box<dyn Session>>, String> {
        let mut session = self.session.fork();
        let mover = session.turn().side();
        if session.outcome().is_some() {
            return Ok(None);
        } else if mover == side {
            return Ok(Some(session));
        }
        match &session.legal_moves()[..] {
            [only] if only.name == GtpBoard::PASS => {
                session.play(GtpBoard::PASS).map_err(|error| error.to_string())?;
                Ok((session.outcome().is_none() && session.turn().side() == side)
                    .then_some(session))
            }
            _ if session.history().last().is_some_and(|last| last.by.side() == mover) => Ok(None),
            _ => Err(self.out_of_turn()),
        }
    }

    fn out_of_turn(&self) -> String {
        format!("it is {}'s turn", self.colour_to_move())
    }

    pub fn colour_to_move(&self) -> &'static str {
        self.names.colour(self.session.turn().side())
    }

    pub fn legal_moves(&self) -> String {
        let moves = self.session.legal_moves();
        let moves = moves.iter().filter(|_| self.session.outcome().is_none());
        Vec::from_iter(moves.map(|mv| self.names.write_move(&mv.name))).join(" ")
    }

    /// `B+12`, `W+` for a win without a margin, or `0`.
    pub fn final_score(&self) -> Option<String> {
        let outcome = self.session.outcome()?;
        let Some(winner) = outcome.winner() else { return Some("0".to_owned()) };
        let letter = if winner == self.names.black { 'B' } else { 'W' };
        Some(match outcome {
            Outcome::Margin(lead) => format!("{letter}+{}", lead.abs()),
            _ => format!("{letter}+"),
        })
    }
}
