//! Explains why a move is illegal or unreadable. Nothing here needs to be fast.

use anyply_game_core::text;
use shakmaty::{
    Bitboard, CastlingSide, Chess as Board, Color, Position, Rank, Role, Square, attacks,
};

use super::letters::PieceLetters;
use super::spelling::{PartialMove, Spelling, has_foreign_letter, is_null_move, san};
use crate::piece_values::role_name;

pub(crate) const OTHER_LANGUAGES: &str = "name another language with --piece-letters";

pub(super) fn colour_name(colour: Color) -> &'static str {
    colour.fold_wb("White", "Black")
}

/// The rest of a sentence about text that is not written like a move.
pub(super) fn why_unreadable(position: &Board, text: &str, letters: &PieceLetters) -> String {
    if is_null_move(text) {
        return "is a null move, and a side cannot pass in a game".to_owned();
    }
    let is_descriptive =
        ["-K", "-Q", "-B", "-N", "-R", "xP"].iter().any(|part| text.contains(part));
    let advice = if is_descriptive {
        "descriptive notation is not read, so write moves like e4 or Nf3".to_owned()
    } else if has_foreign_letter(text, letters) {
        let pieces = letters.to_string();
        let (others, knight) = pieces.rsplit_once(", ").unwrap_or_default();
        format!("the pieces are {others} and {knight}, and files are lower case; {OTHER_LANGUAGES}")
    } else {
        nearest(position, text).unwrap_or("write moves like e4, Nf3, O-O or e2e4".to_owned())
    };
    format!("is not a move; {advice}")
}

/// The rest of a sentence about a well-written move that no legal move fits.
pub(super) fn why_illegal(position: &Board, spelling: Spelling, text: &str) -> String {
    if position.legal_moves().is_empty() {
        let ending = if position.is_check() { "checkmate" } else { "stalemate" };
        return format!("cannot be played: the game has ended in {ending}");
    }
    let cause = match spelling {
        Spelling::Castle(side) => why_no_castling(position, side),
        Spelling::Either { bishop, .. } if !bishop.captures => why_no_step(position, bishop),
        Spelling::Step(step) | Spelling::Either { file: step, .. } => why_no_step(position, step),
    };
    let advice = nearest(position, text).map(|advice| format!("; {advice}")).unwrap_or_default();
    format!("is not legal for {}: {cause}{advice}", colour_name(position.turn()))
}

fn nearest(position: &Board, text: &str) -> Option<String> {
    let names = position.legal_moves().into_iter().map(|mv| san(position, mv));
    text::nearest(text, names).map(|name| format!("the nearest legal move is {name}"))
}

/// The side to which `step` castles, if it takes the king to its rook or to its castled square.
pub(super) fn castling_by_squares(position: &Board, step: PartialMove) -> Option<CastlingSide> {
    let (us, from, to) = (position.turn(), step.from()?, step.to()?);
    let at_home = position.board().king_of(us) == Some(from) && from.rank() == us.backrank();
    CastlingSide::ALL.into_iter().filter(|_| at_home && step.promotion.is_none()).find(|&side| {
        position.castles().rook(us, side) == Some(to)
            || (side.king_to(us) == to && from.distance(to) > 1)
    })
}

fn why_no_castling(position: &Board, side: CastlingSide) -> String {
    let (us, occupied) = (position.turn(), position.board().occupied());
    if !position.castles().has(us, side) {
        "the right to castle on that side is gone".to_owned()
    } else if let Some(square) = (position.castles().path(us, side) & occupied).first() {
        format!("the piece on {square} is in the way of castling")
    } else if position.is_check() {
        "the king cannot castle out of check".to_owned()
    } else {
        "the king cannot castle across or onto an attacked square".to_owned()
    }
}

fn why_no_step(position: &Board, step: PartialMove) -> String {
    let board = position.board();
    let of_role = step.role.map_or(Bitboard::FULL, |role| board.by_role(role));
    let fitting = (position.us() & of_role).into_iter().filter(|&from| step.may_start_on(from));
    let starts: Bitboard = fitting.collect();
    let role = step.role.or_else(|| board.role_at(starts.first()?));
    let (Some(role), true) = (role, starts.any()) else { return why_no_piece(position, step) };
    let name = role_name(role);
    let Some(to) = step.to() else {
        return format!("that pawn has no capture on the {}-file", step.to_file);
    };
    if let Some(side) = castling_by_squares(position, step) {
        return why_no_castling(position, side);
    }
    if let Some(own) = board.role_at(to).filter(|_| position.us().contains(to)) {
        return format!("its own {} is on {to}", role_name(own));
    }
    let reaching = |occupied| {
        starts.into_iter().find(|&from| reach(position, role, from, occupied).contains(to))
    };
    let last_rank = to.rank() == position.turn().relative_rank(Rank::Eighth);
    match (reaching(board.occupied()), step.promotion) {
        (None, _) if reaching(Bitboard::EMPTY).is_some() => {
            format!("the {name}'s way to {to} is blocked")
        }
        (None, _) if role == Role::Pawn && step.captures && !board.occupied().contains(to) => {
            format!("there is nothing to capture on {to}")
        }
        (None, _) => match starts.single_square() {
            Some(from) => format!("the {name} on {from} cannot reach {to}"),
            None => format!("no {name} can reach {to}"),
        },
        (_, Some(Role::King | Role::Pawn)) => "a pawn promotes to Q, R, B or N".to_owned(),
        (_, Some(_)) if role != Role::Pawn || !last_rank => {
            "only a pawn that reaches the last rank promotes".to_owned()
        }
        _ if role == Role::King => format!("the king would be in check on {to}"),
        _ if position.is_check() => "the king would still be in check".to_owned(),
        (Some(from), _) => format!("the {name} on {from} is pinned to the king"),
    }
}

fn why_no_piece(position: &Board, step: PartialMove) -> String {
    let name = step.role.map_or("piece", role_name);
    let pawn_file = (step.role == Some(Role::Pawn) && !step.captures).then_some(step.to_file);
    match (step.from(), step.from_file.or(pawn_file), step.from_rank) {
        (Some(from), ..) if position.them().contains(from) => {
            format!("the piece on {from} is {}'s", colour_name(!position.turn()))
        }
        (Some(from), ..) => format!("it has no {name} on {from}"),
        (_, Some(file), _) => format!("it has no {name} on the {file}-file"),
        (_, _, Some(rank)) => format!("it has no {name} on rank {rank}"),
        _ => format!("it has no {name}"),
    }
}

/// Where a piece could go if its king's safety did not matter, with `occupied` in its way.
fn reach(position: &Board, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
    let us = position.turn();
    let attacked = attacks::attacks(from, role.of(us), occupied);
    if role != Role::Pawn {
        return attacked;
    }
    let ahead = |squares: Bitboard| squares.shift(us.fold_wb(8, -8)) & !occupied;
    let single = ahead(from.into());
    let double = ahead(single & us.relative_rank(Rank::Third));
    let en_passant: Bitboard = position.maybe_ep_square().into_iter().collect();
    single | double | (attacked & (position.them() | en_passant))
}
