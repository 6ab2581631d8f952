//! The bot's replies.

use std::fmt::Display;

use anyply_picture::Drawing;
use anyply_session::prelude::Side;
use anyply_session::{NamedMove, Turn};

use crate::store::{BotGame, GameId};

const MAX_CHARACTERS: usize = 2_000;
/// The legal moves are listed if there are no more than this.
const MAX_MOVES_LISTED: usize = 16;
/// Of a longer turn, only this many last moves are shown.
const MAX_MOVES_SHOWN: usize = 40;

pub struct Reply {
    pub text: String,
    /// The board as a PNG, and its alt text.
    pub picture: Option<(Vec<u8>, String)>,
}

/// The board and the status, with the moves from `first_new_ply` on.
pub fn board(id: GameId, bot_game: &BotGame, first_new_ply: usize) -> Reply {
    let BotGame { state, human, level, .. } = bot_game;
    let (game, side) = (escape(state.name()), state.seat_name(*human));
    let mut lines =
        vec![format!("<@{}> is {side} in {game}, against level {}.", id.user, level.number())];
    let seen = bot_game.view();
    let history = &seen.history;
    let new = &history[first_new_ply.max(history.len().saturating_sub(MAX_MOVES_SHOWN))..];
    for turn in new.chunk_by(|a, b| a.by.side() == b.by.side()) {
        let who = if turn[0].by.side() == *human { "You" } else { "I" };
        lines.push(format!("{who} played {}.", names(turn)));
    }
    let moves = &seen.legal_moves;
    lines.push(match bot_game.is_over() {
        _ if bot_game.has_resigned => "**You resigned.**".to_owned(),
        true => format!("**{}.**", escape(&seen.status)),
        false if moves.len() <= MAX_MOVES_LISTED => format!("Your /move: {}.", names(moves)),
        false => format!("Your /move, such as {}.", names(&moves[..1])),
    });
    with_picture(lines.join("\n"), bot_game, seen.drawing())
}

pub fn hint(bot_game: &BotGame, best: &str) -> Reply {
    let seen = bot_game.view();
    let mv = seen.legal_moves.iter().find(|mv| mv.name == best);
    let drawing = seen.drawing().arrow(mv.into_iter().flat_map(|mv| mv.cells.clone()));
    with_picture(format!("Try **{}**.", escape(best)), bot_game, drawing)
}

/// A text-only reply, which may quote what a user typed.
pub fn plain(text: &str) -> Reply {
    Reply {
        text: escape(&text.chars().take(MAX_CHARACTERS / 2).collect::<String>()),
        picture: None,
    }
}

/// The libraries' messages start in lower case and have no full stop.
pub fn sentence(cause: impl Display) -> String {
    let cause = cause.to_string();
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn with_picture(text: String, BotGame { state, human, .. }: &BotGame, drawing: Drawing) -> Reply {
    let png = drawing.flipped(state.info().turns_round && *human == Side::Second).png();
    let alt_text = format!("The board: {}", state.position());
    Reply { text, picture: Some((png, alt_text.chars().take(MAX_CHARACTERS / 2).collect())) }
}

fn names(moves: &[NamedMove]) -> String {
    let name = |mv: &NamedMove| match mv.by {
        Turn::Seat(_) => format!("**{}**", escape(&mv.name)),
        Turn::Chance(_) => format!("({})", escape(&mv.name)),
    };
    moves.iter().map(name).collect::<Vec<_>>().join(" ")
}

/// Keeps `text` from being read as Markdown, a mention, a link or an emoji.
fn escape(text: &str) -> String {
    let backslash = |c: char| "\\*_~`|<>#[]@:".contains(c).then_some('\\');
    text.chars().flat_map(|c| backslash(c).into_iter().chain([c])).collect()
}
