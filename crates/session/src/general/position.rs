//! A [`State`]'s general game in its own type.

use std::sync::{Arc, OnceLock};

use anyply_arena::{Player, PlayerSpec, make_player};
use anyply_game_core::{Cell, Effect, GeneralGame, History, InputError, Picture, Standing, key_of};

use super::entry::GeneralEntry;
use super::players;
use super::variant::GeneralVariant;
use crate::info::VariantInfo;
use crate::state::{MoveId, Position, Shape, State};
use crate::{Payoffs, Seat, Turn, Viewer};

#[derive(Clone)]
pub(crate) struct GeneralPosition<G: GeneralGame> {
    pub variant: Arc<GeneralVariant<G>>,
    pub history: History<G>,
    /// One for each move of `history`.
    ids: Vec<MoveId>,
    /// Listed when they are first needed.
    legal: OnceLock<Vec<G::Move>>,
}

pub(crate) fn new_game<G: GeneralGame>(
    entry: Arc<GeneralEntry<G>>,
    info: VariantInfo,
) -> Result<State, InputError> {
    let variant = Arc::new(GeneralVariant::new(entry, info)?);
    let history = History::new(variant.start.clone());
    let position = GeneralPosition { variant, history, ids: Vec::new(), legal: OnceLock::new() };
    Ok(State::new(Box::new(position)))
}

impl<G: GeneralGame> GeneralPosition<G> {
    /// The true position.
    pub fn game(&self) -> &G {
        self.history.position()
    }

    /// The id of `mv`, if it is legal.
    pub fn id(&self, mv: G::Move) -> Option<MoveId> {
        self.legal().iter().position(|&other| other == mv).map(MoveId)
    }

    fn legal(&self) -> &[G::Move] {
        self.legal.get_or_init(|| self.game().legal_moves())
    }

    pub fn own(&self, mv: MoveId) -> G::Move {
        self.legal()[mv.0]
    }
}

impl<G: GeneralGame> Position for GeneralPosition<G> {
    fn variant(&self) -> &VariantInfo {
        &self.variant.info
    }

    fn name_in_files(&self) -> &str {
        &self.variant.name_in_files
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn new_game(&self) -> Box<dyn Position> {
        self.rewound(0)
    }

    fn rewound(&self, plies: usize) -> Box<dyn Position> {
        let moves = self.history.moves().iter().copied().take(plies);
        Box::new(GeneralPosition {
            variant: self.variant.clone(),
            history: History::with_moves(self.variant.start.clone(), moves),
            ids: self.ids.iter().copied().take(plies).collect(),
            legal: OnceLock::new(),
        })
    }

    fn plies(&self) -> usize {
        self.ids.len()
    }

    fn history(&self) -> Vec<MoveId> {
        self.ids.clone()
    }

    /// A game need not say who is to move once it is over.
    fn turn(&self) -> Turn {
        if self.game().payoffs().is_some() { Turn::Seat(Seat(0)) } else { self.game().turn() }
    }

    fn move_count(&self) -> usize {
        self.legal().len()
    }

    fn play(&mut self, mv: MoveId) {
        self.history.play(self.own(mv));
        self.ids.push(mv);
        self.legal.take();
    }

    fn payoffs(&self) -> Option<Payoffs> {
        self.game().payoffs()
    }

    fn key(&self) -> u64 {
        key_of(&self.ids)
    }

    fn weight(&self, roll: MoveId) -> u32 {
        self.game().weight(self.own(roll))
    }

    fn perft(&self, depth: u32) -> u64 {
        assert_has_system!();
        perft(self.game(), depth)
    }

    fn write_move(&self, mv: MoveId) -> String {
        self.game().write_move(self.own(mv))
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        self.game().picture(viewer)
    }

    fn cells(&self, mv: MoveId) -> Vec<Cell> {
        self.game().cells(self.own(mv))
    }

    fn other_cells(&self, mv: MoveId) -> Vec<Cell> {
        self.game().other_cells(self.own(mv))
    }

    fn effect(&self, mv: MoveId, viewer: Viewer) -> Effect {
        self.game().effect(self.own(mv), viewer)
    }

    fn standing(&self, seat: Seat) -> Option<Standing> {
        self.game().standing(seat)
    }

    fn player_kinds(&self) -> Vec<&'static str> {
        players::kinds(&self.variant)
    }

    fn player(&self, spec: &PlayerSpec, _: bool) -> Result<Box<dyn Player<State>>, InputError> {
        make_player(spec, &|keys| {
            Ok(Box::new(players::seat_player(&self.variant, spec.kind(), keys)?))
        })
    }

    fn shape(&self) -> Shape<'_> {
        Shape::General(self)
    }
}

fn perft<G: GeneralGame>(game: &G, depth: u32) -> u64 {
    let after = |mv| {
        let mut next = game.clone();
        next.apply(mv);
        perft(&next, depth - 1)
    };
    if depth == 0 { 1 } else { game.legal_moves().into_iter().map(after).sum() }
}
