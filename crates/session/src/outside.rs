//! Gives every game the players `uci` and `gtp`. Their clients are compiled once, for [`AnyGame`].

use std::sync::Arc;

use anyply_arena::outside::{GtpBoard, GtpClient, UciClient, UciVariant};
use anyply_arena::{Keys, Player, PlayerError, Record, Request, Roster};
use anyply_game_core::{InputError, Notation, Side, text};
use anyply_search::{Line, Report};

use crate::Playable;
use crate::any_game::AnyGame;

/// What an outside program is told about the game.
struct Description {
    /// Without its options.
    name: String,
    start: AnyGame,
    first_side: &'static str,
}

type Started = Result<Box<dyn Player<AnyGame>>, InputError>;
type Starter = fn(&Description, &mut Keys) -> Started;

const KINDS: [(&str, Starter); 2] = [("uci", start_uci), ("gtp", start_gtp)];

/// Adds each kind that the roster does not have already. Neither protocol knows dice.
pub(crate) fn with_outside_players<G: Playable>(
    mut roster: Roster<G>,
    name: &str,
    start: &G,
) -> Roster<G> {
    if G::HAS_CHANCE {
        return roster;
    }
    let start = AnyGame::new(start.clone(), None);
    let name = name.split(':').next().unwrap_or(name).to_owned();
    let game = Arc::new(Description { name, start, first_side: G::side_name(Side::First) });
    for (kind, start) in KINDS {
        if !roster.kinds().iter().any(|own| text::letters(own) == kind) {
            let game = game.clone();
            roster = roster.kind(kind, move |keys| Ok(Box::new(TypedPlayer(start(&game, keys)?))));
        }
    }
    roster
}

fn start_uci(game: &Description, keys: &mut Keys) -> Started {
    let dialect = UciVariant::new(&game.name, &game.start, keys.switch("fen")?.unwrap_or(false));
    Ok(Box::new(UciClient::start::<AnyGame>(command(keys)?, dialect, None, keys)?))
}

fn start_gtp(game: &Description, keys: &mut Keys) -> Started {
    let board = GtpBoard::new(&game.start, game.first_side);
    Ok(Box::new(GtpClient::start(command(keys)?, board, game.start.clone(), keys)?))
}

fn command<'a>(keys: &mut Keys<'a>) -> Result<&'a str, InputError> {
    keys.text("cmd")?.ok_or_else(|| InputError::new("name the program with cmd=PROGRAM"))
}

/// Lets a player of [`AnyGame`] play the concrete game.
struct TypedPlayer(Box<dyn Player<AnyGame>>);

impl<G: Playable> Player<G> for TypedPlayer {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let moves = AnyGame::move_indices(record.start(), record.moves())
            .map_err(|error| PlayerError::Failed(error.to_string()))?;
        let start = AnyGame::new(record.start().clone(), None);
        let game = record.position();
        let report = self.0.choose(&Record::with_moves(start, moves), request, &mut |so_far| {
            progress(&typed_report(game, so_far));
        })?;
        Ok(typed_report(game, &report))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}

fn typed_report<G: Notation>(game: &G, found: &Report<usize>) -> Report<G::Move> {
    let mut report = Report::new(game.legal_moves()[found.best], found.score);
    report.line = typed_moves(game, &found.line);
    for line in &found.alternatives {
        report.alternatives.extend(Line::new(line.score, typed_moves(game, &line.moves)));
    }
    (report.depth, report.longest_line) = (found.depth, found.longest_line);
    (report.nodes, report.elapsed) = (found.nodes, found.elapsed);
    report
}

fn typed_moves<G: Notation>(start: &G, indices: &[usize]) -> Vec<G::Move> {
    let (mut game, mut moves) = (start.clone(), Vec::new());
    for &index in indices {
        let mv = game.legal_moves()[index];
        game.apply(mv);
        moves.push(mv);
    }
    moves
}
