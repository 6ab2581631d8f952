use std::path::PathBuf;

use anyply_game_core::{Notation, text};
use anyply_io::layout;
use anyply_session::{Error, NamedMove, Observation, Seat, State, Viewer};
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
    /// Show only what this seat knows: its number, from 0, or its name [default: everything]
    #[arg(long, value_name = "N")]
    seat: Option<String>,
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
    let seat = args.seat.as_ref().map(|name| read_seat(&state, name)).transpose()?;
    let seen = state.view(seat.map_or(Viewer::Referee, Viewer::Seat));
    let position = (seat.is_none() || !state.has_secrets()).then(|| state.position());
    if args.svg.is_some() || args.png.is_some() {
        args.draw(&state, &seen)?;
    }
    let moves: Vec<String> = seen.legal_moves.iter().map(|mv| mv.name.clone()).collect();
    if console.wants_json() {
        let mut shown = json!({
            "game": state.name(),
            "position": position,
            "turn": state.turn_json(state.turn()),
            "moves": moves,
            "outcome": state.outcome().map(|outcome| state.outcome_json(outcome)),
            "ending": state.ending(),
            "remarks": state.remarks(),
            "seats": state.info().seat_names,
            "seat": (!state.is_over()).then(|| state.turn().seat().0),
            "payoffs": state.payoffs().map(|payoffs| payoffs.0),
        });
        if state.general().is_some() {
            let entry = |mv: &NamedMove| json!({ "turn": state.turn_json(mv.by), "seat": mv.by.seat().0, "move": mv.name, "fact": mv.fact });
            shown["history"] = seen.history.iter().map(entry).collect();
        }
        return console.line(shown);
    }
    console.line(board::of(&seen, args.flip, console))?;
    console.line(match position {
        _ if state.position().is_empty() => "Position: the start".to_owned(),
        Some(position) => format!("Position: {position}"),
        None => layout::wrap("Seen:", seen.history.iter().map(NamedMove::with_fact)),
    })?;
    console.line(board::status(&state, &seen, console))?;
    state.remarks().iter().try_for_each(|remark| console.line(remark))?;
    if moves.is_empty() {
        return Ok(());
    }
    console.line(layout::wrap(&format!("Moves ({}):", moves.len()), &moves))
}

fn read_seat(state: &State, name: &str) -> Result<Seat, Error> {
    let is_it = |seat: &Seat| {
        name.parse() == Ok(seat.0) || state.seat_name(*seat).eq_ignore_ascii_case(name)
    };
    state.seats().find(is_it).ok_or_else(|| {
        let seats = state.seats().map(|seat| format!("{} ({})", seat.0, state.seat_name(seat)));
        let (name, seats) = (text::quote(name), Vec::from_iter(seats).join(", "));
        Error::Input(format!("--seat: there is no seat {name}; choose from {seats}"))
    })
}

impl Args {
    fn draw(&self, state: &State, seen: &Observation) -> Result<(), Error> {
        for (path, format) in [(&self.svg, "svg"), (&self.png, "png")] {
            let Some(path) = path else { continue };
            images::check(path, &[format])?;
        }
        let mut drawing = seen.drawing().flipped(self.flip);
        for name in self.arrows.iter().flat_map(|list| text::words(list)) {
            if self.seat.is_some() && seen.legal_moves.is_empty() {
                return Err(Error::Input("--arrow: that seat is not to move".to_owned()));
            }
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
