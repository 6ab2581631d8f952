//! Turns pictures into states. Where every position is drawn, this is the inner loop of a search.

use anyply_game_core::{Picture, Token};

use super::{Board, owner};

/// It remembers two to the power of this many tokens.
const MEMORY_BITS: u32 = 9;

/// Reads the pictures of one board.
#[derive(Clone, Default)]
pub struct Reader {
    /// The hashes of tokens that it has met, with their states.
    known: Vec<(u64, u8)>,
    states: Vec<u8>,
}

impl Reader {
    /// The state of each slot that `picture` shows.
    pub fn read(&mut self, board: &Board, picture: &Picture) -> &[u8] {
        let mut states = std::mem::take(&mut self.states);
        states.clear();
        states.resize(board.shown_slots(), 0);
        let (cells, extras) = states.split_at_mut(board.cells());
        for (row, (states, tokens)) in
            cells.chunks_mut(board.columns).zip(picture.rows.iter()).enumerate()
        {
            for (cell, (state, token)) in (row * board.columns..).zip(states.iter_mut().zip(tokens))
            {
                *state = self.state(board, cell, token.as_ref());
            }
        }
        board.read_extras(picture, extras);
        self.states = states;
        &self.states
    }

    /// [`Board::state`], but faster.
    #[inline(always)]
    pub(super) fn state(&mut self, board: &Board, cell: usize, token: Option<&Token>) -> u8 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let Some(token) = token else { return 0 };
        let symbol = token.symbol.map_or(0, u64::from);
        let kind =
            1 | u64::from(owner(token)) << 1 | symbol << 3 | u64::from(board.classes[cell]) << 24;
        let add = |hash: u64, byte: u8| (hash.rotate_left(8) ^ u64::from(byte)).wrapping_mul(ODD);
        let hash = token.text.bytes().fold(kind.wrapping_mul(ODD), add);
        let place = (hash >> (u64::BITS - MEMORY_BITS)) as usize;
        match self.known.get(place) {
            Some(&(known, state)) if known == hash => state,
            _ => self.remember(place, hash, board.state(cell, Some(token))),
        }
    }

    #[cold]
    fn remember(&mut self, place: usize, hash: u64, state: u8) -> u8 {
        self.known.resize(1 << MEMORY_BITS, (0, 0));
        self.known[place] = (hash, state);
        state
    }
}
