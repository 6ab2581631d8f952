//! Draws any game that has a [`View`]. Letters and pieces become outlines, so a drawing needs no
//! fonts. The feature `png` adds `Drawing::png`.
//!
//! ```
//! use anyply_game_core::{Game, Notation, View};
//! use anyply_picture::Draw;
//! use anyply_tictactoe::TicTacToe;
//!
//! let game = TicTacToe::default();
//! let hint = game.cells(game.read_move("b2")?);
//! assert!(game.drawing().arrow(hint).svg().starts_with("<svg"));
//! # Ok::<(), anyply_game_core::InputError>(())
//! ```

mod board;
mod cards;
mod colour;
mod font;
mod glyphs;
mod layout;
mod marks;
mod pieces;
#[cfg(feature = "png")]
mod png;
mod surfaces;
mod table;
mod tokens;

use anyply_game_core::{Cell, Picture, Seat, Surface, View};

pub use font::{font_licence, hosted_fonts};
use layout::Layout;
#[cfg(feature = "png")]
pub use png::svg_to_png;
use table::Table;

/// The side of a cell, in the drawing's own units.
const CELL: f32 = 100.0;

/// A [`Picture`] with highlights and arrows.
#[derive(Clone, Debug)]
pub struct Drawing {
    picture: Picture,
    highlights: Vec<Cell>,
    arrows: Vec<Vec<Cell>>,
    is_flipped: bool,
    seat_names: Vec<&'static str>,
    near_seat: Option<Seat>,
    to_move: Option<Seat>,
    playable: Vec<Cell>,
}

impl Drawing {
    /// The picture as it is.
    pub fn new(picture: Picture) -> Self {
        Drawing {
            picture,
            highlights: Vec::new(),
            arrows: Vec::new(),
            is_flipped: false,
            seat_names: Vec::new(),
            near_seat: None,
            to_move: None,
            playable: Vec::new(),
        }
    }

    /// Tints these cells, such as those of the last move.
    pub fn highlight(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.highlights.extend(cells);
        self
    }

    /// Adds an arrow through these cells, or a ring around a single one.
    pub fn arrow(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.arrows.push(cells.into_iter().collect());
        self
    }

    /// Whether to show the board from the other side.
    pub fn flipped(self, is_flipped: bool) -> Self {
        Drawing { is_flipped, ..self }
    }

    /// Names the sides or seats that own counters. Otherwise they are `First`, `Second` and so on.
    pub fn side_names(self, names: impl AsRef<[&'static str]>) -> Self {
        Drawing { seat_names: names.as_ref().to_vec(), ..self }
    }

    /// Shows a card table from this seat. Otherwise it is seen from the first open hand.
    pub fn seen_from(self, seat: impl Into<Option<Seat>>) -> Self {
        Drawing { near_seat: seat.into(), ..self }
    }

    /// On a card table, marks the seat to move, and shades the cards of its hand that are not `playable`.
    pub fn mover(self, seat: Seat, playable: impl IntoIterator<Item = Cell>) -> Self {
        Drawing { to_move: Some(seat), playable: playable.into_iter().collect(), ..self }
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        if let Some(table) = Table::of(self) {
            return table.svg();
        }
        let picture = self.shown();
        let layout = &Layout::of(&picture);
        let shown = |cells: &Vec<Cell>| -> Vec<Cell> {
            let turned = |&cell| if self.is_flipped { picture.opposite(cell) } else { cell };
            cells.iter().map(turned).filter(|&cell| layout.plan.get(cell).is_some()).collect()
        };
        let layers = [
            surfaces::all(&picture, layout),
            marks::markers(layout, &picture.markers),
            marks::highlights(layout, &shown(&self.highlights)),
            marks::alerts(layout, &picture.alerts),
            tokens::all(&picture, layout),
            self.arrows.iter().map(|cells| marks::arrow(layout, &shown(cells))).collect(),
        ];
        board::around(&picture, layout, &self.seat_names, &layers.concat())
    }

    /// The part of the SVG that draws the tokens in these cells, on any board but a card table.
    pub fn tokens_in(&self, cells: &[Cell]) -> String {
        let mut picture = self.shown();
        let layout = Layout::of(&picture);
        for cell @ (column, row) in layout.cells() {
            if !cells.contains(&if self.is_flipped { picture.opposite(cell) } else { cell }) {
                picture.rows[row][column] = None;
            }
        }
        tokens::all(&picture, &layout)
    }

    /// The left, top, width and height of each cell as it is shown, by rows, in the SVG's units.
    /// A cell that is no place has no width and no height.
    pub fn areas(&self) -> Vec<Vec<[f32; 4]>> {
        if let Some(table) = Table::of(self) {
            return table.areas();
        }
        let layout = Layout::of(&self.shown());
        let row = |row| (0..layout.columns).map(|column| layout.area((column, row))).collect();
        (0..layout.rows).map(row).collect()
    }

    fn shown(&self) -> Picture {
        let mut picture = self.picture.clone();
        if picture.surface == Surface::Dots {
            self.initial_boxes(&mut picture);
        }
        if self.is_flipped { picture.flipped() } else { picture }
    }

    /// Gives each box its owner's initial in place of the mark of plain text, if initials differ.
    fn initial_boxes(&self, picture: &mut Picture) {
        let initials = Vec::from_iter(self.seat_names.iter().map(|name| name.chars().next()));
        let is_own =
            |initial: &char| initials.iter().filter(|it| **it == Some(*initial)).count() == 1;
        for row in 0..picture.size().1 {
            for token in picture.rows[row].iter_mut().flatten() {
                let initial = token.seat().and_then(|seat| *initials.get(seat.0)?).filter(is_own);
                if let (Some(initial), Some('■')) = (initial, token.symbol) {
                    token.text = initial.to_string().into();
                }
            }
        }
    }

    /// Shows the drawing in Jupyter. The evcxr kernel calls this on a cell's last value.
    pub fn evcxr_display(&self) {
        println!("EVCXR_BEGIN_CONTENT image/svg+xml\n{}\nEVCXR_END_CONTENT", self.svg());
    }
}

/// Draws positions. With this trait in scope, they show as pictures in Jupyter.
pub trait Draw: View {
    /// The position's picture, ready for highlights and arrows.
    fn drawing(&self) -> Drawing {
        Drawing::new(self.picture())
    }

    /// As [`Drawing::evcxr_display`].
    fn evcxr_display(&self) {
        self.drawing().evcxr_display();
    }
}

impl<G: View> Draw for G {}
