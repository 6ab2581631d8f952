//! Drawings, judged by their pixels.

use anyply_game_core::{
    Cards, Cell, Game, Notation, Picture, Seat, Side, Surface, Token, View, Viewer, Zone,
};
use anyply_games::{Checkers, ConnectFour, Dots, Hex, Othello, QuoridorDuel};
use anyply_picture::{Draw, Drawing};
use resvg::tiny_skia::Pixmap;

/// The colour in the middle of a cell as it is shown.
fn colour_at(drawing: &Drawing, (column, row): Cell) -> u32 {
    let [left, top, width, height] = drawing.areas()[row][column];
    colour_of_point(drawing, (left + width / 2.0, top + height / 2.0))
}

/// The colour at a point, found from the SVG's view box.
fn colour_of_point(drawing: &Drawing, (x, y): (f32, f32)) -> u32 {
    let svg = drawing.svg();
    let view = svg.split("viewBox=\"").nth(1).unwrap().split('"').next().unwrap();
    let view: Vec<f32> = view.split(' ').map(|number| number.parse().unwrap()).collect();
    let image = Pixmap::decode_png(&drawing.png()).unwrap();
    let scale = image.width() as f32 / view[2];
    let place = |at: f32, edge: f32| ((at - edge) * scale) as u32;
    let pixel = image.pixel(place(x, view[0]), place(y, view[1])).unwrap();
    u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()])
}

#[test]
fn tokens_stand_in_their_cells_from_either_side() {
    let game = ConnectFour::default().read_position("12", &mut Vec::new()).unwrap();
    let [first, second] = game.picture().side_colours;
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
        Picture::new(2, 1, token)
            .caption(hostile)
            .row_labels([hostile])
            .column_labels([""; 9])
            .counter(hostile, Side::First, 1),
        Picture::new(0, 0, |_| None).caption("").counter(hostile, None, i32::MIN).markers([(0, 0)]),
        Picture::zones([Zone::face_up(hostile, [hostile, ""])]),
        Picture::zones([]),
        Picture::new(300, 1, |_| Some(Token::heap(None, u32::MAX))),
    ];
    let surfaces = [Surface::Ruled, Surface::Points, Surface::Hexagons, Surface::Dots];
    let dressed = |picture: Picture| {
        surfaces.map(|surface| picture.clone().surface(surface).borders(Side::Second))
    };
    let named = Picture::new(2, 2, token).cell_names(|_| Some(hostile));
    let small: Vec<_> = odd[..2].iter().cloned().chain([named]).flat_map(dressed).collect();
    for picture in odd.into_iter().chain(small) {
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

fn position<G: Notation>(start: G, text: &str) -> G {
    start.read_position(text, &mut Vec::new()).unwrap()
}

#[test]
fn hexagons_lie_in_a_rhombus_between_their_borders() {
    let game = position(Hex::new(3).unwrap(), "a1 c2");
    let ([red, blue], drawing) = (game.picture().side_colours, game.drawing());
    assert_eq!([(0, 0), (2, 1)].map(|cell| colour_at(&drawing, cell)), [red, blue]);
    let areas = drawing.areas();
    let ([left, top, width, _], [next_left, next_top, _, height]) = (areas[0][1], areas[1][0]);
    assert_eq!(left - next_left, width / 2.0);
    let outside = [(left, top), (next_left - 10.0, next_top + height / 2.0)];
    assert_eq!(outside.map(|point| colour_of_point(&drawing, point)), [red, blue]);
    let rows = "1   x   .   .\n  2   .   .   o\n    3   .   .   .\n        a   b   c\n";
    assert!(game.picture().to_string().starts_with(rows));
}

#[test]
fn lines_join_dots_in_either_direction() {
    let game = position(Dots::new(1, 1).unwrap(), "a1b1 a1a2");
    let is_bare = |cell| colour_at(&game.drawing(), cell) == game.picture().board_colour;
    assert_eq!([(0, 0), (1, 2), (0, 1)].map(is_bare), [false; 3]);
    assert_eq!([(1, 0), (2, 1), (1, 1)].map(is_bare), [true; 3]);
    assert!(game.picture().to_string().starts_with("2  +     +\n   |\n1  + --- +\n   a     b\n"));
}

#[test]
fn kings_have_crowns_and_squares_keep_their_numbers_when_flipped() {
    let game = position(Checkers::default(), "B:W32:B1,K2");
    let (picture, drawing) = (game.picture(), game.drawing());
    let is_plain = |cell| colour_at(&drawing, cell) == picture.side_colours[0];
    assert_eq!([(6, 7), (4, 7)].map(is_plain), [true, false]);
    assert_eq!(picture.shown_name((6, 7)), Some("1"));
    assert!(picture.flipped().to_string().starts_with(" .  b  .  B  .  .  .  .         1     2 "));
}

#[test]
fn markers_tint_only_their_cells_from_either_side() {
    for surface in [Surface::Ruled, Surface::Rack, Surface::Bare, Surface::Hexagons, Surface::Dots]
    {
        let picture = Picture::new(3, 1, |_| None).surface(surface);
        let plain = Drawing::new(picture.clone());
        let marked = Drawing::new(picture.clone().markers([(0, 0)])).flipped(true);
        let is_changed = |cell| colour_at(&plain, cell) != colour_at(&marked, cell);
        assert_eq!([(0, 0), (1, 0), (2, 0)].map(is_changed), [false, false, true], "{surface:?}");
        assert_ne!(
            colour_at(&marked, (2, 0)),
            colour_at(&plain.clone().highlight([(2, 0)]), (2, 0))
        );
        assert_eq!(Drawing::new(picture.markers([(3, 0)])).flipped(true).svg(), plain.svg());
    }
}

#[test]
fn counters_are_written_under_the_board_as_captions_are() {
    let board = || Picture::new(4, 4, |_| None).lettered();
    let walls = board().counter("Walls", Side::First, 7).counter("Walls", Side::Second, 9);
    let drawing = |picture| Drawing::new(picture).side_names(["White", "Black"]);
    assert_eq!(
        drawing(walls.clone()).svg(),
        drawing(board().caption("Walls: White 7, Black 9")).svg()
    );
    let both = walls.counter("Dice", None, 3);
    let captioned = board().caption("Walls: White 7, Black 9").counter("Dice", None, 3);
    assert_eq!(drawing(both).svg(), drawing(captioned).svg());
}

#[test]
fn a_table_has_each_seat_in_its_place_and_no_card_over_another() {
    for (seats, near, held) in [(1, 0, 40), (2, 1, 0), (4, 2, 13), (5, 4, 7), (8, 3, 13)] {
        let cards = || Cards::PACK.into_iter().take(held);
        let hands = (0..seats).map(|seat| Zone::hand("", Seat(seat), cards(), Viewer::Referee));
        // Its places show that it is a trick.
        let trick = Zone::new("", (0..seats).map(|seat| Token::card("AH").owned_by(Seat(seat))));
        let picture = Picture::zones([trick, Zone::face_down("Stock", 9)].into_iter().chain(hands));
        let areas = Drawing::new(picture.clone()).seen_from(Seat(near)).areas();
        let cells = Vec::from_iter(picture.zones.iter().flat_map(|zone| zone.cells()));
        for (index, &(column, row)) in cells.iter().enumerate() {
            let a = areas[row][column];
            assert!(a[0] >= 0.0 && a[2] > 0.0 && a[0] + a[2] <= 700.0, "{seats} seats: {a:?}");
            for b in cells[..index].iter().map(|&(column, row)| areas[row][column]) {
                let meet =
                    |at: usize| a[at].max(b[at]) + 0.1 < (a[at] + a[at + 2]).min(b[at] + b[at + 2]);
                assert!(!(meet(0) && meet(1)), "{seats} seats: {a:?} and {b:?}");
            }
        }
        // The near seat's card of the trick is the lowest, and the next seat's is to its left.
        assert!(areas[0][..seats].iter().all(|area| area[1] <= areas[0][near][1]));
        assert!(seats < 3 || areas[0][(near + 1) % seats][0] < areas[0][near][0]);
    }
}

#[test]
fn a_card_shows_its_suit_or_its_back_and_a_hand_is_sorted() {
    let hand = |seat| Zone::hand("", Seat(seat), ["AH", "AS", "2H"], Viewer::Seat(Seat(7)));
    let drawing = Drawing::new(Picture::zones([hand(7), hand(0)]));
    let areas = drawing.areas();
    let is_red = |(column, row): Cell| {
        let [left, top, width, height] = areas[row][column];
        colour_of_point(&drawing, (left + width * 0.7, top + height * 0.7)) >> 16 > 0xa0
    };
    assert_eq!([(0, 0), (1, 0), (2, 1)].map(is_red), [true, false, false]);
    assert!(areas[0][2][0] < areas[0][0][0] && areas[0][0][0] < areas[0][1][0]);
    assert!(areas[0][0][1] > areas[1][0][1] && areas[0][0][3] > areas[1][0][3]);
}

fn middle([left, top, width, height]: [f32; 4]) -> (f32, f32) {
    (left + width / 2.0, top + height / 2.0)
}

#[test]
fn places_lie_where_the_plan_says_from_either_side() {
    let stone = |cell| (cell == (1, 0)).then(|| Token::new(Side::First, 'x').symbol('●'));
    let picture = Picture::new(3, 2, stone)
        .surface(Surface::Points)
        .plan(|grid| grid.span((0, 0), (0, 1)).place((1, 0), (4.0, -2.0)).line([(1, 1), (2, 1)]));
    let drawing = Drawing::new(picture.clone());
    let areas = drawing.areas();
    assert_eq!([&areas[0][0][2..], &areas[1][0][2..]], [[100.0, 200.0], [0.0, 0.0]]);
    let (store, moved) = (middle(areas[0][0]), middle(areas[0][1]));
    assert_eq!((moved.0 - store.0, moved.1 - store.1), (400.0, -250.0));
    assert_eq!(colour_at(&drawing, (1, 0)), picture.side_colours[0]);
    assert_eq!(colour_at(&drawing.clone().flipped(true), (1, 1)), picture.side_colours[0]);
    // Only the line that the plan has is drawn.
    let (x, y) = middle(areas[1][2]);
    let is_bare = |point| colour_of_point(&drawing, point) == picture.board_colour;
    assert_eq!([(x - 50.0, y), (x, y - 50.0)].map(is_bare), [false, true]);
    assert!(drawing.svg().contains(r#"<g class="token" data-cell="1,0">"#));
}

#[test]
fn a_wall_fills_its_groove_and_can_be_picked_from_either_end() {
    let mut game = QuoridorDuel::default();
    let wall = game.read_move("a1h").unwrap();
    let halves = game.cells(wall);
    assert!(game.other_cells(wall).iter().eq(halves.iter().rev()));
    game.apply(wall);
    let drawing = game.drawing();
    let [left, crossing, right, open] = [1, 2, 3, 5].map(|at| colour_at(&drawing, (at, 16)));
    assert!(halves == [(1, 16), (3, 16)] && left == crossing && left == right && left != open);
    let [goal, square] = [(1, 1), (1, 3)].map(|cell| colour_at(&drawing, cell));
    assert!(square == game.picture().board_colour && goal != square);
}

#[test]
fn a_die_has_its_pips_and_keeps_its_room_while_it_is_blank() {
    let svg = |face: u8| Drawing::new(Picture::new(2, 2, |_| None).die("Die", None, face)).svg();
    for face in 0..=6 {
        assert_eq!(svg(face).matches("<circle").count(), face.into());
        assert_eq!(svg(face).split('>').next(), svg(0).split('>').next());
    }
}
