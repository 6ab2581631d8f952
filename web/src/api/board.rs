//! The board and the moves on it, as the page shows them.

use std::collections::HashMap;

use anyply_game_core::{Card, Cell, MAX_SEATS, Picture, Seat, Surface, Token, View, ZoneKind};
use anyply_picture::Drawing;
use anyply_session::json::seat_json;
use anyply_session::{MoveId, NamedMove, Observation, State, Viewer};
use serde::Serialize;
use serde_json::Value;

use super::effects::{Preview, StepView, latest, previews};
use super::moves::Move;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LegalMove {
    #[serde(flatten)]
    mv: Move,
    /// What its button says, if not its name.
    label: Option<String>,
    /// The piece on its last cell, if another move has the same cells, as promotions do.
    leaves: Option<Piece>,
    /// Other cells that make the same move.
    other_cells: Vec<Cell>,
    /// For a roll, how likely it is beside the others.
    weight: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    label: String,
    svg: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardView {
    svg: String,
    /// The left, top, width and height of each cell as it is shown, in the drawing's units.
    areas: Vec<Vec<[f32; 4]>>,
    cell_shape: CellShape,
    cell_names: Vec<Vec<Option<String>>>,
    tokens: Vec<Vec<Option<String>>>,
    column_labels: Vec<String>,
    row_labels: Vec<String>,
    caption: Option<String>,
    /// The picture's, and then each seat's score or captures.
    counters: Vec<CounterView>,
    counter_lines: Vec<String>,
    markers: Vec<Cell>,
    alerts: Vec<Cell>,
    winning: Vec<Cell>,
    /// One for each seat.
    colours: Vec<String>,
    drops: bool,
    counts_mates: bool,
    turns_round: bool,
    /// A rack stands upright, and a card table faces a seat.
    can_flip: bool,
    /// Whether it is shown from the other side.
    flipped: bool,
    /// What the last move or roll did, if the game has words for it.
    happened: Option<String>,
    /// The same for the end of the turn before.
    earlier: Option<String>,
    /// How the last move or roll changed the board.
    steps: Vec<StepView>,
    previews: Vec<Preview>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CounterView {
    name: String,
    #[cfg_attr(test, ts(type = "SideName | null"))]
    side: Option<Value>,
    seat: Option<usize>,
    value: i32,
    /// The pieces that it stands for, such as those that were captured.
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum CellShape {
    Squares,
    Hexagons,
    Points,
    Dots,
    Grooves,
    Cards,
}

pub fn legal_moves(state: &State, moves: &[NamedMove]) -> Vec<LegalMove> {
    let mut counts = HashMap::new();
    moves.iter().for_each(|mv| *counts.entry(&mv.cells).or_insert(0) += 1);
    let leaves = |mv: &NamedMove| {
        let &cell = mv.cells.last().filter(|_| counts[&mv.cells] > 1)?;
        // The picture after a move may show what the move uncovers.
        let mut after = (!state.has_secrets()).then(|| state.clone())?;
        after.play(&mv.name).ok()?;
        let picture = after.picture();
        Some(piece(state, &picture, picture.token(cell)?))
    };
    let described = moves.iter().enumerate().map(|(index, mv)| LegalMove {
        mv: Move::new(mv),
        label: state.general().and_then(|game| game.move_label(MoveId(index))),
        leaves: leaves(mv),
        other_cells: mv.other_cells.clone(),
        weight: mv.weight,
    });
    described.collect()
}

fn piece(state: &State, picture: &Picture, token: &Token) -> Piece {
    let colours = std::array::from_fn::<_, MAX_SEATS, _>(|seat| picture.colour_of(Seat(seat)));
    let alone = Picture::new(1, 1, |_| Some(token.clone())).colours(picture.board_colour, colours);
    let drawn = Drawing::new(alone).tokens_in(&[(0, 0)]);
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{drawn}</svg>"#);
    Piece { label: label(state, token), svg }
}

/// The board that `viewer` has `seen`.
pub fn board(state: &State, seen: &Observation, viewer: Viewer, flipped: bool) -> BoardView {
    let can_flip = !matches!(seen.picture.surface, Surface::Rack | Surface::Cards);
    let (flipped, mut frame) = (flipped && can_flip, seen.clone());
    let mut draw = |mut picture: Picture| {
        // The page shows a seat's counters beside its name.
        if picture.surface != Surface::Cards {
            picture.counters.retain(|counter| counter.is_die || counter.seat().is_none());
        }
        frame.picture = picture;
        frame.drawing().flipped(flipped)
    };
    let latest = latest(state, seen, viewer, &mut draw);
    let picture = latest.picture.unwrap_or_else(|| seen.picture.clone());
    let (columns, rows) = picture.size();
    let labels = |row| -> Vec<Option<String>> {
        (0..columns).map(|column| Some(label(state, picture.token((column, row))?))).collect()
    };
    let counted = |name: &str, seat: Option<Seat>, value, pieces: &[Token]| CounterView {
        name: name.to_owned(),
        side: seat.filter(|seat| seat.0 < 2).map(seat_json),
        seat: seat.map(|seat| seat.0),
        value,
        pieces: pieces.iter().map(|token| piece(state, &picture, token)).collect(),
    };
    let counters = picture.counters.iter().map(|it| counted(&it.name, it.seat(), it.value, &[]));
    let standings = state.seats().filter_map(|seat| {
        state.standing_of(seat).map(|it| counted(it.name, Some(seat), it.value, &it.pieces))
    });
    let drawing = draw(picture.clone());
    BoardView {
        svg: drawing.svg(),
        areas: drawing.areas(),
        cell_shape: match picture.surface {
            Surface::Hexagons => CellShape::Hexagons,
            Surface::Points => CellShape::Points,
            Surface::Dots => CellShape::Dots,
            Surface::Grooves => CellShape::Grooves,
            Surface::Cards => CellShape::Cards,
            _ => CellShape::Squares,
        },
        tokens: (0..rows).map(labels).collect(),
        counters: counters.chain(standings).collect(),
        caption: picture.drawn_caption(),
        counter_lines: picture.counter_lines(&seen.seat_names),
        cell_names: zone_names(state, &picture)
            .or_else(|| label_names(&picture))
            .or_else(|| groove_names(&picture))
            .unwrap_or(picture.cell_names),
        markers: picture.markers,
        column_labels: picture.column_labels.into_iter().map(String::from).collect(),
        row_labels: picture.row_labels.into_iter().map(String::from).collect(),
        alerts: picture.alerts,
        winning: seen.winning_cells.clone(),
        colours: state
            .seats()
            .map(|seat| format!("#{:06x}", seen.picture.colour_of(seat)))
            .collect(),
        drops: picture.surface == Surface::Rack,
        counts_mates: state.info().counts_mates,
        turns_round: state.info().turns_round,
        can_flip,
        flipped,
        happened: latest.happened,
        earlier: latest.earlier,
        steps: latest.steps,
        previews: previews(state, seen, &mut draw),
    }
}

/// On a card table, each cell is called by its zone and what is written beside that.
fn zone_names(state: &State, picture: &Picture) -> Option<Vec<Vec<Option<String>>>> {
    let (columns, rows) = picture.size();
    let mut names = vec![vec![None; columns]; rows];
    for zone in &picture.zones {
        let name = match (&zone.note, zone.kind) {
            (Some(note), _) => format!("{} ({note})", zone.name),
            (_, ZoneKind::Trick(Some(seat))) if seat.0 < state.seats().len() => {
                format!("{} (taken by {})", zone.name, state.seat_name(seat))
            }
            _ => zone.name.to_string(),
        };
        zone.cells().for_each(|(column, row)| names[row][column] = Some(name.clone()));
    }
    (!picture.zones.is_empty()).then_some(names)
}

/// With no other names, a place is called by the label that its plan prints on it or right beside it.
fn label_names(picture: &Picture) -> Option<Vec<Vec<Option<String>>>> {
    const BESIDE: f32 = 0.8;
    let has_no_names = picture.cell_names.is_empty() && picture.column_labels.is_empty();
    let plan = (has_no_names && picture.has_plan()).then(|| picture.to_plan())?;
    let name = |cell: Cell| {
        let (x, y) = plan.get(cell)?.centre;
        let (_, text) = plan.labels.iter().find(|(at, _)| (at.0 - x).hypot(at.1 - y) < BESIDE)?;
        Some(picture.row_labels.get(cell.1).map_or(text.clone(), |row| format!("{row} {text}")))
    };
    Some(picture.clone().cell_names(name).cell_names)
}

/// A groove is called by the squares on its two sides, and a crossing by two opposite ones.
fn groove_names(picture: &Picture) -> Option<Vec<Vec<Option<String>>>> {
    let (columns, rows) = picture.size();
    let square = |column: Option<usize>, row: Option<usize>| {
        Some(format!("{}{}", picture.column_labels.get(column?)?, picture.row_labels.get(row?)?))
    };
    let name = |column: usize, row: usize| {
        let (across, down) = (1 - column % 2, 1 - row % 2);
        let first = square(column.checked_sub(across), Some(row + down));
        let second = square(Some(column + across), row.checked_sub(down));
        match (first.zip(second), across + down) {
            (Some((name, _)), 0) => name,
            (Some((first, second)), 1) => format!("groove between {first} and {second}"),
            (Some((first, second)), _) => format!("crossing between {first} and {second}"),
            (None, _) => "edge".to_owned(),
        }
    };
    let row = |row| (0..columns).map(|column| Some(name(column, row))).collect();
    let has_labels = !picture.column_labels.is_empty() && !picture.row_labels.is_empty();
    (picture.surface == Surface::Grooves && picture.cell_names.is_empty() && has_labels)
        .then(|| (0..rows).map(row).collect())
}

fn label(state: &State, token: &Token) -> String {
    let card = token.standard_card().map(|card| {
        let court = card.rank().checked_sub(Card::JACK).map(usize::from);
        let rank = court.map(|court| ["jack", "queen", "king", "ace"][court].to_owned());
        format!("{} of {}", rank.unwrap_or_else(|| card.rank().to_string()), card.suit().name())
    });
    let name = token.name.or(card.as_deref()).unwrap_or(&token.text);
    let owner = token.seat().and_then(|seat| state.info().seat_names.get(seat.0));
    owner.map_or(name.to_owned(), |owner| format!("{owner} {name}"))
}

#[cfg(test)]
mod tests {
    use anyply_session::Viewer;
    use anyply_session::prelude::*;
    use serde_json::json;

    use super::board;

    /// A game that is over before it starts.
    #[derive(Clone)]
    struct Still;

    impl Game for Still {
        type Move = ();
        type Undo = ();

        fn turn(&self) -> Side {
            Side::First
        }
        fn moves(&self, _: &mut Moves<()>) {}
        fn apply(&mut self, (): ()) {}
        fn undo(&mut self, (): (), (): ()) {}
        fn outcome(&self) -> Option<Outcome> {
            Some(Outcome::Draw)
        }
        fn key(&self) -> u64 {
            0
        }
    }

    impl Notation for Still {
        fn write_move(&self, (): ()) -> String {
            "pass".into()
        }
        fn side_name(side: Side) -> &'static str {
            ["White", "Black"][side.index()]
        }
    }

    impl View for Still {
        fn picture(&self) -> Picture {
            let picture = Picture::new(2, 1, |_| None).markers([(1, 0)]);
            picture.counter("<b>", Side::Second, 9).counter("Die", None, 4)
        }
    }

    #[test]
    fn a_groove_is_named_by_its_squares() {
        let names = super::groove_names(&Picture::grooved(2, 2, |_| None).lettered()).unwrap();
        let [square, level, upright, crossing, edge] =
            [(1, 3), (1, 2), (2, 3), (2, 2), (0, 1)].map(|(x, y)| names[y][x].clone().unwrap());
        assert_eq!([square, edge], ["a1", "edge"]);
        assert_eq!([level, upright], ["groove between a1 and a2", "groove between a1 and b1"]);
        assert_eq!(crossing, "crossing between a1 and b2");
    }

    #[test]
    fn a_board_has_its_markers_and_counters() {
        let state = Registry::new().game(Entry::new("still", Still)).session("still").unwrap();
        let board = json!(board(&state, &state.view(Viewer::Referee), Viewer::Referee, true));
        assert_eq!(board["markers"], json!([[1, 0]]));
        assert_eq!(
            board["counters"][0],
            json!({ "name": "<b>", "side": "second", "seat": 1, "value": 9, "pieces": [] })
        );
        assert_eq!(board["counter_lines"], json!(["<b>: Black 9", "Die: 4"]));
    }
}
