//! A game to review, and how a file of them is read.

use std::io::Read;

use anyply_game_core::{InputError, Outcome, Side};
use anyply_session::{Details, GameTree, LoadedGame, Registry, State};

use crate::game_file::{Reader, printable};

/// A game with all its annotations.
#[derive(Clone)]
pub struct AnnotatedGame {
    /// At the end of the main line.
    pub(super) state: State,
    pub(super) details: Details,
    pub(super) tree: GameTree,
    /// The line of its file where it starts.
    pub line: usize,
    /// Every tag, as the file has it.
    pub tags: Vec<(String, String)>,
    /// Where moves are numbered in pairs: twice the first one's number, plus its side's index.
    pub first_half_move: Option<usize>,
}

type Open =
    fn(&State, &Registry, Box<dyn Read + Send>) -> Result<Reader<AnnotatedGame>, InputError>;

/// An extension of a [`Registry`], for a format whose files hold more annotations than
/// [`State::read_games`] keeps.
pub struct AnnotatedFormat {
    /// The games whose files have this extension are read by it.
    pub extension: &'static str,
    /// The game that is reviewed if none is named.
    pub default_game: &'static str,
    /// Starts to read a file of a game. The registry holds the flags.
    pub open: Open,
}

impl From<LoadedGame> for AnnotatedGame {
    fn from(game: LoadedGame) -> Self {
        let tree = game.whole_tree();
        let LoadedGame { state, details, line, .. } = game;
        AnnotatedGame { state, details, line, tags: tree.tags.clone(), tree, first_half_move: None }
    }
}

impl AnnotatedGame {
    pub(super) fn of(state: &State) -> Self {
        let (details, tags) = Default::default();
        let (state, tree) = (state.clone(), state.line(&[]));
        AnnotatedGame { state, details, tree, line: 1, tags, first_half_move: None }
    }

    pub(super) fn start(&self) -> String {
        self.state.rewound(0).position()
    }

    /// The names of the main line.
    pub(super) fn moves(&self) -> Vec<&str> {
        self.state.history().iter().map(|mv| &mv.name[..]).collect()
    }

    /// The number and the name of the move after so many `plies`, such as `12... Nf6`.
    pub(super) fn label(&self, plies: usize) -> String {
        let name = &self.state.history()[plies].name;
        match self.first_half_move.map(|first| first + plies) {
            Some(half) => format!("{}{} {name}", half / 2, [".", "..."][half % 2]),
            None => format!("{}. {name}", plies + 1),
        }
    }

    /// The players and the result.
    pub(super) fn title(&self) -> String {
        let [first, second] = Side::BOTH.map(|side| {
            let (seat, player) = (self.state.seat_name(side), &self.details.players[side.index()]);
            let tagged = self.tags.iter().find(|(name, _)| name == seat).map(|it| &it.1[..]);
            printable(tagged.unwrap_or(if player.is_empty() { seat } else { player }))
        });
        let result = match self.details.result.or(self.state.outcome()).map(Outcome::winner) {
            Some(Some(Side::First)) => "1-0",
            Some(Some(Side::Second)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        };
        format!("{first} - {second}, {result}")
    }
}

/// Reads the games of `game` in `source`, by its [`AnnotatedFormat`] if it has one.
pub(super) fn reader(
    game: &State,
    format: Option<&AnnotatedFormat>,
    flags: &Registry,
    source: Box<dyn Read + Send>,
) -> Result<Reader<AnnotatedGame>, InputError> {
    if let Some(format) = format {
        return (format.open)(game, flags, source);
    }
    let mut games = game.read_games(source);
    Ok(Box::new(move || match games.next() {
        Some(Ok(mut game)) => {
            let warnings = std::mem::take(&mut game.warnings);
            (Some(Ok(game.into())), warnings)
        }
        other => (other.and_then(Result::err).map(Err), Vec::new()),
    }))
}
