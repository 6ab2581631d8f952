//! From a move's text to the legal move that it names.

use anyply_game_core::{InputError, text};
use shakmaty::uci::UciMove;
use shakmaty::{Chess as Board, Move, MoveList, Position, Role};

use super::illegal::{self, OTHER_LANGUAGES};
use super::letters::PieceLetters;
use super::spelling::{PartialMove, Spelling, san, without_number};

/// The legal move that `text` names, in any spelling.
///
/// A capture sign on a move that takes nothing goes to `warnings`, or without those is an error.
pub(crate) fn read(
    position: &Board,
    text: &str,
    letters: &PieceLetters,
    warnings: Option<&mut Vec<String>>,
) -> Result<Move, InputError> {
    let about = |cause: String| format!("{} {cause}", text::quote(text::trim(text)));
    let refuse = |cause| Err(InputError::new(about(cause)));
    let Some(spelling) = Spelling::parse(text, letters) else {
        return refuse(illegal::why_unreadable(position, text::trim(text), letters));
    };
    let names =
        |moves: &[Move]| moves.iter().map(|&mv| san(position, mv)).collect::<Vec<_>>().join(" or ");
    let (moves, step) = candidates(position, spelling);
    if let Some(step) =
        step.filter(|_| !letters.are_given() && without_number(text).starts_with('P'))
        && let [knight, ..] =
            fitting(position, PartialMove { role: Some(Role::Knight), ..step })[..]
    {
        let knight = san(position, knight);
        return refuse(format!(
            "is a pawn's move in English, but {knight} in Dutch; leave out a pawn's P, or {OTHER_LANGUAGES}"
        ));
    }
    match moves[..] {
        [] => refuse(illegal::why_illegal(position, spelling, text::trim(text))),
        [mv] if step.is_some_and(|step| step.captures) && !mv.is_capture() && !mv.is_castle() => {
            let Some(warnings) = warnings else {
                return refuse(format!("captures nothing; the move there is {}", names(&moves)));
            };
            warnings.push(about(format!("captures nothing; read as {}", names(&moves))));
            Ok(mv)
        }
        [mv] => Ok(mv),
        [first, ..]
            if moves.iter().all(|mv| (mv.from(), mv.to()) == (first.from(), first.to())) =>
        {
            refuse(format!("needs the piece to promote to: {}", names(&moves)))
        }
        _ => refuse(format!("is ambiguous: {}", names(&moves))),
    }
}

/// The legal move that `text` names in the protocol's own spelling, and no other.
pub(crate) fn read_uci(position: &Board, text: &str) -> Result<Move, InputError> {
    let Ok(uci @ UciMove::Normal { .. }) = text.parse::<UciMove>() else {
        let cause = "is not a move in UCI notation, such as e2e4 or e7e8q";
        return Err(InputError::new(format!("{} {cause}", text::quote(text))));
    };
    uci.to_move(position).map_err(|_| {
        let plain = || InputError::new(format!("{} is not a legal move", text::quote(text)));
        read(position, text, &PieceLetters::default(), None).err().unwrap_or_else(plain)
    })
}

/// The legal moves that fit, and the reading of the text that they fit.
fn candidates(position: &Board, spelling: Spelling) -> (MoveList, Option<PartialMove>) {
    match spelling {
        Spelling::Castle(side) => (position.castling_moves(side), None),
        Spelling::Step(step) => (fitting(position, step), Some(step)),
        Spelling::Either { file, bishop, capitals } => {
            let mut moves = fitting(position, file);
            if moves.is_empty() || capitals {
                moves.extend(fitting(position, bishop));
            }
            (moves, Some(file))
        }
    }
}

fn fitting(position: &Board, step: PartialMove) -> MoveList {
    let role = step.role.or_else(|| position.board().role_at(step.from()?));
    let mut moves = match (role, step.to()) {
        (Some(role), Some(to)) => position.san_candidates(role, to),
        _ => position.legal_moves(),
    };
    moves.retain(|&mut mv| step.fits(mv));
    if moves.is_empty()
        && role == Some(Role::King)
        && let Some(side) = illegal::castling_by_squares(position, step)
    {
        return position.castling_moves(side);
    }
    moves
}
