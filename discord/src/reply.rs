//! What the bot says.

use std::fmt::Display;

use anyply_picture::Drawing;
use anyply_session::prelude::Side;
use anyply_session::{NamedMove, Turn};

use crate::shelf::{Contest, Owner};

const MOST_CHARACTERS: usize = 2_000;
/// The legal moves are listed if there are no more than this.
const MOST_MOVES_LISTED: usize = 16;
/// A turn that is longer is told from its end.
const MOST_MOVES_TOLD: usize = 40;

pub struct Reply {
    pub text: String,
    /// The board, and words for those who cannot see it.
    pub picture: Option<(Vec<u8>, String)>,
}

/// The game, after telling the moves from `first_new_ply` on.
pub fn board(owner: Owner, contest: &Contest, first_new_ply: usize) -> Reply {
    let Contest { session, person, level, .. } = contest;
    let (game, side) = (escape(session.name()), session.side_name(*person));
    let mut lines =
        vec![format!("<@{}> is {side} in {game}, against level {}.", owner.user, level.number())];
    let history = session.history();
    let new = &history[first_new_ply.max(history.len().saturating_sub(MOST_MOVES_TOLD))..];
    for turn in new.chunk_by(|a, b| a.by.side() == b.by.side()) {
        let who = if turn[0].by.side() == *person { "You" } else { "I" };
        lines.push(format!("{who} played {}.", names(turn)));
    }
    let moves = session.legal_moves();
    lines.push(match contest.is_over() {
        _ if contest.has_resigned => "**You resigned.**".to_owned(),
        true => format!("**{}.**", escape(&session.status())),
        false if moves.len() <= MOST_MOVES_LISTED => format!("Your /move: {}.", names(&moves)),
        false => format!("Your /move, such as {}.", names(&moves[..1])),
    });
    with_picture(lines.join("\n"), contest, session.drawing())
}

pub fn hint(contest: &Contest, best: &str) -> Reply {
    let mv = contest.session.legal_moves().into_iter().find(|mv| mv.name == best);
    let drawing = contest.session.drawing().arrow(mv.into_iter().flat_map(|mv| mv.cells));
    with_picture(format!("Try **{}**.", escape(best)), contest, drawing)
}

/// Plain words, which may quote what a user typed.
pub fn plain(text: &str) -> Reply {
    Reply {
        text: escape(&text.chars().take(MOST_CHARACTERS / 2).collect::<String>()),
        picture: None,
    }
}

/// The libraries' messages start in lower case and have no full stop.
pub fn sentence(cause: impl Display) -> String {
    let cause = cause.to_string();
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn with_picture(
    text: String,
    Contest { session, person, .. }: &Contest,
    drawing: Drawing,
) -> Reply {
    let png = drawing.flipped(session.turns_round() && *person == Side::Second).png();
    let words = format!("The board: {}", session.position());
    Reply { text, picture: Some((png, words.chars().take(MOST_CHARACTERS / 2).collect())) }
}

fn names(moves: &[NamedMove]) -> String {
    let name = |mv: &NamedMove| match mv.by {
        Turn::Side(_) => format!("**{}**", escape(&mv.name)),
        Turn::Chance(_) => format!("({})", escape(&mv.name)),
    };
    moves.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// Keeps `text` from being read as Markdown, a mention, a link or an emoji.
fn escape(text: &str) -> String {
    let backslash = |c: char| "\\*_~`|<>#[]@:".contains(c).then_some('\\');
    text.chars().flat_map(|c| backslash(c).into_iter().chain([c])).collect()
}
