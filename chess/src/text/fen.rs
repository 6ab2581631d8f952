//! Forsyth-Edwards Notation, with repairs where only one reading makes sense.

use std::num::NonZeroU32;

use anyply_game_core::{InputError, text};
use shakmaty::{
    Bitboard, Castles, CastlingMode, Chess as Board, Color, File, FromSetup, Piece,
    PositionErrorKinds, Rank, Setup, Square,
};

use super::illegal::colour_name;
use super::pasted;
use super::spelling::is_dash;

/// The largest halfmove clock or move number.
const MAX_COUNTER: u32 = 30_000;
const NAMES_OF_THE_START: [&str; 4] = ["startpos", "start", "initial", "standard"];

/// A position, and what stood after it.
pub(super) struct Fields {
    pub setup: Setup,
    pub mode: CastlingMode,
    pub has_counters: bool,
    pub rest: String,
}

/// The fields of a FEN, taken one at a time.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// Takes the next field if `read` accepts it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let is_gap = |c: char| c.is_whitespace() || c == '_' || c == ',';
        let is_end = |c: char| is_gap(c) || ";])>\"'`’”“»".contains(c);
        let rest = self.0.trim_start_matches(is_gap);
        let (field, rest) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
        let value = read(Some(field).filter(|field| !field.is_empty())?)?;
        self.0 = rest;
        Some(value)
    }
}

/// Reads the position at the start of `text`. With `Chess960`, `KQkq` may name any rooks.
pub(super) fn read_fields(
    text: &str,
    mode: CastlingMode,
    warnings: &mut Vec<String>,
) -> Result<Fields, InputError> {
    let text = pasted::unwrap(text, warnings);
    let mut cursor = Cursor(&text);
    let mut fields =
        Fields { setup: Setup::default(), mode, has_counters: true, rest: String::new() };
    let names_start =
        |word: &str| NAMES_OF_THE_START.iter().any(|name| name.eq_ignore_ascii_case(word));
    if cursor.take(|word| names_start(word).then_some(())).is_none() {
        fields.setup.board = read_board(cursor.take(Some).unwrap_or_default())?;
        fields.setup.turn = read_turn(cursor.take(Some))?;
        let letters = cursor.take(castling_letters);
        read_castling(&mut fields, letters, warnings);
        fields.setup.ep_square = cursor.take(en_passant_square).flatten();
        read_counters(&mut fields, &mut cursor, warnings)?;
    }
    let is_closing = |c: char| c.is_whitespace() || "_,.])>\"'`’”“»".contains(c);
    let rest = cursor.0.trim_start_matches(is_closing);
    if !pasted::is_remark(rest) {
        fields.rest = rest.to_owned();
    }
    Ok(fields)
}

fn read_board(field: &str) -> Result<shakmaty::Board, InputError> {
    let refuse = |message: String| Err(InputError::new(message));
    let ranks: Vec<&str> = field.strip_suffix('/').unwrap_or(field).split('/').collect();
    match ranks.len() {
        8 => {}
        1 => {
            let field = text::quote(field);
            return refuse(format!(
                "{field} is not a FEN, which starts with 8 ranks separated by /"
            ));
        }
        count => return refuse(format!("the board has {count} ranks, not 8")),
    }
    let mut board = shakmaty::Board::empty();
    for (rank, letters) in Rank::ALL.into_iter().rev().zip(ranks) {
        let place = || format!("rank {rank} ({})", text::quote(letters));
        let mut squares = 0;
        for letter in letters.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                squares += empty as usize;
            } else if let Some(piece) = Piece::from_char(letter) {
                if let Some(&file) = File::ALL.get(squares) {
                    board.set_piece_at(Square::from_coords(file, rank), piece);
                }
                squares += 1;
            } else {
                let letter = text::quote(&letter.to_string());
                return refuse(format!("{} holds {letter}, not one of KQRBNP or 1 to 8", place()));
            }
        }
        if squares != File::ALL.len() {
            return refuse(format!("{} has {squares} squares, not 8", place()));
        }
    }
    Ok(board)
}

fn read_turn(field: Option<&str>) -> Result<Color, InputError> {
    let message = match field.map(str::to_ascii_lowercase).as_deref() {
        Some("w" | "white") => return Ok(Color::White),
        Some("b" | "black") => return Ok(Color::Black),
        Some(_) => format!("the side to move is {}", text::quote(field.unwrap_or_default())),
        None => "the side to move is missing".to_owned(),
    };
    Err(InputError::new(format!("{message}: put w or b after the board")))
}

fn castling_letters(field: &str) -> Option<String> {
    let letters: String = field.chars().filter(|&c| !is_dash(c)).collect();
    let is_right = |c: char| matches!(c.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h');
    (letters.len() <= 4 && letters.chars().all(is_right)).then_some(letters)
}

fn en_passant_square(field: &str) -> Option<Option<Square>> {
    if field.chars().all(is_dash) {
        Some(None)
    } else {
        field.to_ascii_lowercase().parse().ok().map(Some)
    }
}

/// Keeps the rights that the board allows. Rights given by file, and a shuffled starting
/// position, can only mean Chess960.
fn read_castling(fields: &mut Fields, letters: Option<String>, warnings: &mut Vec<String>) {
    let Fields { setup, mode, .. } = fields;
    let Some(letters) = letters else {
        setup.castling_rights = Bitboard::EMPTY;
        return warnings
            .push("the castling rights are missing; neither side may castle".to_owned());
    };
    let unmoved = setup.board.occupied() == Setup::default().board.occupied();
    let by_file = letters.contains(|c| !"KQkq".contains(c));
    let widest = if unmoved || by_file { CastlingMode::Chess960 } else { *mode };

    let mut rights = Bitboard::EMPTY;
    let mut stale = String::new();
    for letter in letters.chars() {
        let rook = castling_rook(&setup.board, letter, widest);
        setup.castling_rights = rights | rook.into_iter().collect::<Bitboard>();
        if rook.is_some() && Castles::from_setup(setup, widest).is_ok() {
            rights = setup.castling_rights;
        } else {
            stale.push(letter);
        }
    }
    setup.castling_rights = rights;
    if Castles::from_setup(setup, *mode).is_err() {
        *mode = CastlingMode::Chess960;
    }
    if !stale.is_empty() {
        warnings.push(format!(
            "dropped the castling rights {stale}: the king or the rook is not on its home square"
        ));
    }
}

fn castling_rook(board: &shakmaty::Board, letter: char, mode: CastlingMode) -> Option<Square> {
    let colour = Color::from_white(letter.is_ascii_uppercase());
    let rooks = board.by_piece(colour.rook()) & colour.backrank();
    let king = board.king_of(colour)?;
    let on_file = |file| Some(Square::from_coords(file, colour.backrank()));
    match letter.to_ascii_lowercase() {
        'k' if mode.is_chess960() => rooks.last().filter(|rook| rook.file() > king.file()),
        'q' if mode.is_chess960() => rooks.first().filter(|rook| rook.file() < king.file()),
        'k' => on_file(File::H),
        'q' => on_file(File::A),
        file => on_file(File::from_char(file)?),
    }
}

fn read_counters(
    fields: &mut Fields,
    cursor: &mut Cursor,
    warnings: &mut Vec<String>,
) -> Result<(), InputError> {
    let mut next = |name| {
        let field = cursor.take(|field| {
            let digits = field.trim_end_matches('.');
            let is_number = digits.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
            is_number.then_some(digits)
        });
        field.filter(|&field| field != "-").map(|field| read_counter(name, field)).transpose()
    };
    let (halfmoves, fullmoves) = (next("halfmove clock")?, next("move number")?);
    fields.has_counters = fullmoves.is_some();
    fields.setup.halfmoves = halfmoves.unwrap_or(0);
    fields.setup.fullmoves = fullmoves.and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN);
    if fullmoves == Some(0) {
        warnings.push("the move number is 0; read as 1".to_owned());
    }
    Ok(())
}

pub(super) fn read_counter(name: &str, field: &str) -> Result<u32, InputError> {
    field.parse().ok().filter(|&count| count <= MAX_COUNTER).ok_or_else(|| {
        let field = text::quote(field);
        InputError::new(format!("the {name} is {field}, not a number from 0 to {MAX_COUNTER}"))
    })
}

/// The position, if it could arise in a game.
pub(super) fn validate(fields: &Fields, warnings: &mut Vec<String>) -> Result<Board, InputError> {
    let setup = &fields.setup;
    let error = match Board::from_setup(setup.clone(), fields.mode) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    let position = error
        .ignore_invalid_ep_square()
        .map_err(|error| InputError::new(why_impossible(setup, error.kinds())))?;
    warnings.extend(setup.ep_square.map(|square| {
        format!("dropped the en passant square {square}: no pawn can just have passed it")
    }));
    Ok(position)
}

fn why_impossible(setup: &Setup, kinds: PositionErrorKinds) -> String {
    let board = &setup.board;
    for colour in Color::ALL {
        match board.by_piece(colour.king()).count() {
            0 => return format!("{} has no king ({})", colour_name(colour), colour.king().char()),
            1 => {}
            kings => return format!("{} has {kings} kings", colour_name(colour)),
        }
    }
    let (mover, other) = (colour_name(setup.turn), colour_name(!setup.turn));
    if let Some(square) = (board.pawns() & Bitboard::BACKRANKS).first() {
        format!("there is a pawn on {square}: no pawn can stand on the first or last rank")
    } else if kinds.contains(PositionErrorKinds::TOO_MUCH_MATERIAL) {
        "too much material: a side has more pieces than its 8 pawns could have become".to_owned()
    } else if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
        format!("{other} is in check, but it is {mover}'s turn")
    } else if kinds.contains(PositionErrorKinds::IMPOSSIBLE_CHECK) {
        let last_move = setup
            .ep_square
            .map_or("no move".to_owned(), |square| format!("no pawn that passed {square}"));
        format!("impossible check: {last_move} could have left {mover}'s king attacked like this")
    } else {
        "the position cannot arise in a game".to_owned()
    }
}
