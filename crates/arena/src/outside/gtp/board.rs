//! How a game's board, sides and moves are written in GTP.

use anyply_game_core::Side;

const SWAP: &str = "swap";
const SWAP_PIECES: &str = "swap-pieces";

/// The part of GTP that depends on the game.
#[derive(Clone, Copy, Debug)]
pub struct GtpBoard {
    /// Columns and rows.
    pub size: (usize, usize),
    /// The side that GTP calls black.
    pub black: Side,
    /// Whether the column after H is called J, as on a Go board.
    pub skips_i: bool,
}

impl GtpBoard {
    /// The move that GTP has in every game.
    pub const PASS: &str = "pass";

    /// Black is the first side, unless the game calls that one White.
    pub fn new(size: (usize, usize), first_side: &str) -> Self {
        let black =
            if first_side.eq_ignore_ascii_case("white") { Side::Second } else { Side::First };
        GtpBoard { size, black, skips_i: false }
    }

    /// `black` or `white`.
    pub fn colour(&self, side: Side) -> &'static str {
        if side == self.black { "black" } else { "white" }
    }

    /// The side that a colour or its first letter stands for.
    pub fn side(&self, colour: &str) -> Option<Side> {
        match &colour.to_ascii_lowercase()[..] {
            "b" | "black" => Some(self.black),
            "w" | "white" => Some(!self.black),
            _ => None,
        }
    }

    /// The arguments of `boardsize`.
    pub fn write_size(&self) -> String {
        match self.size {
            (columns, rows) if columns == rows => columns.to_string(),
            (columns, rows) => format!("{columns} {rows}"),
        }
    }

    /// A move of the game, as GTP names it.
    pub fn write_move(&self, name: &str) -> String {
        match vertex(name) {
            Some((column @ b'i'..b'z', row)) if self.skips_i => join(column + 1, row),
            _ if name == SWAP => SWAP_PIECES.to_owned(),
            _ => name.to_owned(),
        }
    }

    /// The game's name for a move that GTP names. `None` for a column that does not exist.
    pub fn read_move(&self, name: &str) -> Option<String> {
        match vertex(name) {
            Some((b'i', _)) if self.skips_i => None,
            Some((column @ b'j'.., row)) if self.skips_i => Some(join(column - 1, row)),
            _ if name.eq_ignore_ascii_case(SWAP_PIECES) => Some(SWAP.to_owned()),
            _ => Some(name.to_owned()),
        }
    }
}

/// The lower-case column and the row of a name such as `K10`.
fn vertex(name: &str) -> Option<(u8, &str)> {
    let row = name.strip_prefix(|column: char| column.is_ascii_alphabetic())?;
    row.parse::<u8>().is_ok().then(|| (name.as_bytes()[0].to_ascii_lowercase(), row))
}

fn join(column: u8, row: &str) -> String {
    format!("{}{row}", char::from(column))
}

#[test]
fn a_go_board_has_no_column_i() {
    let board = GtpBoard { skips_i: true, ..GtpBoard::new((15, 15), "Black") };
    let (own, sent) =
        (["h8", "i8", "o15", "pass", "swap"], ["h8", "j8", "p15", "pass", SWAP_PIECES]);
    assert_eq!(own.map(|name| board.write_move(name)), sent);
    assert_eq!(sent.map(|name| board.read_move(name).unwrap()), own);
    assert_eq!((board.read_move("I8"), board.read_move("K2")), (None, Some("j2".into())));
    assert_eq!(GtpBoard::new((11, 11), "Black").write_move("i8"), "i8");
}
