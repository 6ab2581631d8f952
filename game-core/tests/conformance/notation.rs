//! What a game that only names its moves can read.

use anyply_game_core::{Notation, Side};

use crate::progress::Sticks;

impl Notation for Sticks {
    fn write_move(&self, take: u8) -> String {
        ["11-roll", "11-5", "11-hold"][usize::from(take) - 1].to_owned()
    }
}

#[test]
fn names_with_hyphens_may_be_numbered() {
    let game = Sticks { left: 20, turn: Side::First, play: |game, take| game.left -= take };
    for list in ["1. 11-roll 11-5 2. 11-hold", "[Event \"a\"]\n1.11–roll {a} 11-5\n2.11-hold 1-0"]
    {
        assert_eq!(game.read_moves(list), Ok(vec![1, 2, 3]), "{list}");
    }
    let error = game.read_moves("1. 11-roll 11-9").unwrap_err();
    assert!(error.to_string().starts_with("move 2: '11-9'"), "{error}");
}
