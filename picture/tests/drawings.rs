//! Drawings, judged by their pixels.

use anyply_game_core::{Cell, Game, Notation, Picture, Side, Token};
use anyply_games::{ConnectFour, Othello};
use anyply_picture::{Draw, Drawing};
use resvg::tiny_skia::Pixmap;

/// The colour in the middle of a cell, found from the SVG's view box.
fn colour_at(drawing: &Drawing, (column, row): Cell) -> u32 {
    let svg = drawing.svg();
    let view = svg.split("viewBox=\"").nth(1).unwrap().split('"').next().unwrap();
    let view: Vec<f32> = view.split(' ').map(|number| number.parse().unwrap()).collect();
    let image = Pixmap::decode_png(&drawing.png()).unwrap();
    let scale = image.width() as f32 / view[2];
    let place = |index: usize, edge: f32| ((index as f32 * 100.0 + 50.0 - edge) * scale) as u32;
    let pixel = image.pixel(place(column, view[0]), place(row, view[1])).unwrap();
    u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()])
}

#[test]
fn tokens_stand_in_their_cells_from_either_side() {
    let game = ConnectFour::default().read_position("12", &mut Vec::new()).unwrap();
    let [first, second] = anyply_game_core::View::picture(&game).side_colours;
    let drawing = game.drawing();
    assert_eq!([(0, 5), (1, 5)].map(|cell| colour_at(&drawing, cell)), [first, second]);
    let drawing = drawing.flipped(true);
    assert_eq!([(6, 0), (5, 0)].map(|cell| colour_at(&drawing, cell)), [first, second]);
}

#[test]
fn highlights_and_arrows_touch_only_their_cells() {
    let plain = Othello::new(4).unwrap().drawing();
    let marked = plain.clone().highlight([(0, 0), (99, 0)]).arrow([(0, 3), (3, 3)]).flipped(true);
    let is_changed = |cell| colour_at(&plain, cell) != colour_at(&marked, cell);
    assert_eq!([(3, 3), (1, 0), (0, 3)].map(is_changed), [true, true, false]);
}

#[test]
fn a_games_text_is_never_markup_and_odd_pictures_are_drawn() {
    let hostile = "\"/><script>&\u{0}\u{10ffff}";
    let token = |_| Some(Token::new(Side::First, hostile).symbol('\u{10ffff}'));
    let odd = [
        Picture::new(2, 1, token).caption(hostile).row_labels([hostile]).column_labels([""; 9]),
        Picture::new(0, 0, |_| None).caption(""),
        Picture::new(300, 1, |_| Some(Token::heap(None, u32::MAX))),
    ];
    for picture in odd {
        let drawing = Drawing::new(picture).arrow([]).arrow([(0, 0), (0, 0)]);
        let svg = drawing.svg();
        assert!(!["script", "<text", "NaN", "inf"].iter().any(|word| svg.contains(word)), "{svg}");
        assert!(Pixmap::decode_png(&drawing.png()).unwrap().width() <= 4096);
    }
}

#[test]
fn a_move_changes_the_drawing() {
    let mut game = Othello::default();
    let before = game.drawing().svg();
    game.apply(game.legal_moves()[0]);
    assert_eq!(game.drawing().svg().matches("<use").count(), before.matches("<use").count() + 1);
}
