//! Adapts a concrete game's players and file formats to [`AnyGame`].

use std::path::Path;
use std::sync::Arc;

use anyply_arena::{
    MatchFormat, OpeningFile, PlayedGame, Player, PlayerError, Record, Request, TimeControl,
};
use anyply_game_core::InputError;
use anyply_learn::RecordedGame;
use anyply_search::Report;

use crate::any_game::{AnyGame, index_of};
use crate::{Playable, RecordedGames};

pub(crate) struct AnyPlayer<G>(pub Box<dyn Player<G>>);

/// The report has the best move, score, depth, nodes and time, but no principal variation.
impl<G: Playable> Player<AnyGame> for AnyPlayer<G> {
    fn choose(
        &mut self,
        record: &Record<AnyGame>,
        request: &Request,
        _progress: &mut dyn FnMut(&Report<usize>),
    ) -> Result<Report<usize>, PlayerError> {
        let (record, legal) = record.position().typed::<G>();
        let found = self.0.choose(record, request, &mut |_| {})?;
        let illegal = || PlayerError::IllegalMove(format!("{:?}", found.best));
        let mut report = Report::new(index_of(legal, found.best).ok_or_else(illegal)?, found.score);
        (report.proven, report.depth) = (found.proven, found.depth);
        (report.nodes, report.elapsed) = (found.nodes, found.elapsed);
        Ok(report)
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn default_command(&self) -> Option<&'static str> {
        self.0.default_command()
    }
}

struct AnyMatchFormat<G>(Arc<dyn MatchFormat<G>>);

pub(crate) fn any_match_format<G: Playable>(
    format: impl MatchFormat<G> + 'static,
) -> Arc<dyn MatchFormat<AnyGame>> {
    Arc::new(AnyMatchFormat(Arc::new(format)))
}

impl<G: Playable> MatchFormat<AnyGame> for AnyMatchFormat<G> {
    fn extension(&self) -> &'static str {
        self.0.extension()
    }

    fn write(
        &self,
        record: &Record<AnyGame>,
        game: &PlayedGame,
        tc: Option<TimeControl>,
    ) -> String {
        self.0.write(record.position().typed().0, game, tc)
    }

    fn read_openings(
        &self,
        path: &Path,
        start: &AnyGame,
        plies: Option<usize>,
    ) -> Result<OpeningFile<AnyGame>, InputError> {
        let typed = self.0.read_openings(path, start.typed().0.position(), plies)?;
        let mut file = OpeningFile::default();
        (file.warnings, file.errors) = (typed.warnings, typed.errors);
        for opening in typed.openings {
            let start = AnyGame::new(opening.start().clone(), None);
            let moves = AnyGame::move_indices(opening.start(), opening.moves())?;
            file.openings.push(Record::with_moves(start, moves));
        }
        Ok(file)
    }
}

/// Erases the type of `games`, giving them the features of `like`.
pub(crate) fn any_recorded_games<G: Playable>(
    games: RecordedGames<G>,
    like: &AnyGame,
) -> RecordedGames<AnyGame> {
    let inputs = like.inputs::<G>();
    Box::new(games.map(move |typed| {
        let typed = typed?;
        let moves = AnyGame::move_indices(&typed.start, &typed.moves)?;
        let mut game =
            RecordedGame::new(AnyGame::new(typed.start, inputs.clone()), moves, typed.outcome);
        (game.scores, game.warnings) = (typed.scores, typed.warnings);
        Ok(game)
    }))
}
