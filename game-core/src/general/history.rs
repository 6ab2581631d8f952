//! A game so far: all of it, and as one seat knows it.

use std::collections::HashMap;

use super::{GeneralGame, Sight};
use crate::{Seat, Turn};

/// A [`GeneralGame`] so far, secrets and all. The referee keeps it, and gives each player a
/// [`view`](History::view).
#[derive(Clone, Debug)]
pub struct History<G: GeneralGame> {
    start: G,
    moves: Vec<G::Move>,
    position: G,
}

impl<G: GeneralGame> History<G> {
    /// A game that begins at `start`, which every seat knows.
    pub fn new(start: G) -> Self {
        History { position: start.clone(), start, moves: Vec::new() }
    }

    /// The same with these legal moves played.
    pub fn with_moves(start: G, moves: impl IntoIterator<Item = G::Move>) -> Self {
        let mut history = History::new(start);
        moves.into_iter().for_each(|mv| history.play(mv));
        history
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// Every move, chance's too.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move) {
        self.position.apply(mv);
        self.moves.push(mv);
    }

    /// What `seat` knows.
    pub fn view(&self, seat: Seat) -> SeatView<G> {
        let mut game = self.start.clone();
        let (mut facts, mut names) = (Vec::new(), HashMap::new());
        let see_and_apply = |(ply, &mv)| {
            let sight = Sight::of(&game, mv, seat);
            if sight.mv.is_some() {
                names.entry(mv).or_insert_with(|| game.write_move(mv));
            }
            if sight.fact != 0 {
                facts.extend(game.sees(mv, seat).fact().map(|words| (ply, words.to_owned())));
            }
            game.apply(mv);
            sight
        };
        let sights = self.moves.iter().enumerate().map(see_and_apply).collect();
        let turn = game.payoffs().is_none().then(|| game.turn());
        let legal_moves =
            if turn == Some(Turn::Seat(seat)) { game.legal_moves() } else { Vec::new() };
        names.extend(legal_moves.iter().map(|&mv| (mv, game.write_move(mv))));
        SeatView { start: self.start.clone(), seat, sights, facts, names, turn, legal_moves }
    }
}

/// All that one seat knows of a game, which is all that its player is given.
#[doc(alias("information state", "information set"))]
#[derive(Clone, Debug)]
pub struct SeatView<G: GeneralGame> {
    start: G,
    seat: Seat,
    sights: Vec<Sight<G::Move>>,
    facts: Vec<(usize, String)>,
    names: HashMap<G::Move, String>,
    turn: Option<Turn>,
    legal_moves: Vec<G::Move>,
}

impl<G: GeneralGame> SeatView<G> {
    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// Whose view it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What it saw of each move.
    pub fn sights(&self) -> &[Sight<G::Move>] {
        &self.sights
    }

    /// The words of the fact that it learned at `ply`, if there was one.
    pub fn fact(&self, ply: usize) -> Option<&str> {
        let place = self.facts.binary_search_by_key(&ply, |fact| fact.0).ok()?;
        Some(&self.facts[place].1)
    }

    /// The name of a move that it saw or may make; empty for any other.
    pub fn name(&self, mv: G::Move) -> &str {
        self.names.get(&mv).map_or("", String::as_str)
    }

    /// Who moves next, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// Its legal moves, if it is to move.
    pub fn legal_moves(&self) -> &[G::Move] {
        &self.legal_moves
    }

    /// A key that only views with the same sights share: see [`Sight::after`].
    pub fn key(&self) -> u64 {
        self.sights.iter().fold(0, |key, sight| sight.after(key))
    }
}
