use std::path::PathBuf;

use anyply_game_core::{Notation, text};
use anyply_io::layout;
use anyply_session::json::{outcome_json, turn_json};
use anyply_session::{Error, Observation, State, Viewer};
use serde_json::json;

use super::start::StartArgs;
use crate::board;
use crate::console::Console;
use crate::images;

/// Prints a position and its legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} show {game} --json
  {program} show {game} --svg board.svg --png board.png")]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Flip the board
    #[arg(long)]
    flip: bool,
    /// Draw the board into this SVG file
    #[arg(long, value_name = "FILE", group = "picture")]
    svg: Option<PathBuf>,
    /// Draw the board into this PNG file
    #[arg(long, value_name = "FILE", group = "picture")]
    png: Option<PathBuf>,
    /// Draw an arrow for each of these legal moves
    #[arg(long = "arrow", value_name = "MOVES", requires = "picture")]
    arrows: Vec<String>,
}

pub(super) fn run(args: &Args, state: State, console: &Console) -> Result<(), Error> {
    let state = args.start.set_up(state, console)?;
    let seen = state.view(Viewer::Referee);
    if args.svg.is_some() || args.png.is_some() {
        args.draw(&state, &seen)?;
    }
    let moves: Vec<String> = seen.legal_moves.iter().map(|mv| mv.name.clone()).collect();
    if console.wants_json() {
        return console.line(json!({
            "game": state.name(),
            "position": state.position(),
            "turn": turn_json(state.turn()),
            "moves": moves,
            "outcome": state.outcome().map(outcome_json),
            "ending": state.ending(),
            "remarks": state.remarks(),
        }));
    }
    console.line(board::of(&seen, args.flip, console))?;
    match state.position() {
        position if position.is_empty() => console.line("Position: the start")?,
        position => console.line(format_args!("Position: {position}"))?,
    }
    console.line(board::status(&state, &seen, console))?;
    state.remarks().iter().try_for_each(|remark| console.line(remark))?;
    if moves.is_empty() {
        return Ok(());
    }
    console.line(layout::wrap(&format!("Moves ({}):", moves.len()), &moves))
}

impl Args {
    fn draw(&self, state: &State, seen: &Observation) -> Result<(), Error> {
        for (path, format) in [(&self.svg, "svg"), (&self.png, "png")] {
            let Some(path) = path else { continue };
            images::check(path, &[format])?;
        }
        let mut drawing = seen.drawing().flipped(self.flip);
        for name in self.arrows.iter().flat_map(|list| text::words(list)) {
            let mut after = state.clone();
            after.play_typed(name).map_err(|error| error.at("--arrow"))?;
            drawing =
                drawing.arrow(after.history().last().into_iter().flat_map(|mv| mv.cells.clone()));
        }
        let svg = drawing.svg();
        let png = self.png.as_ref().map(|_| images::png(&svg)).transpose()?;
        self.svg.iter().try_for_each(|path| images::write(path, svg.as_bytes()))?;
        self.png.iter().zip(png).try_for_each(|(path, png)| images::write(path, &png))
    }
}
