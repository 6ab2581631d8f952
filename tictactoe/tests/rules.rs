//! The known counts of tic-tac-toe, and its text.

use std::collections::{HashMap, HashSet};

use anyply_game_core::conformance::Check;
use anyply_game_core::{Game, Notation, Outcome, Rng, Score, Side, View, perft};
use anyply_tictactoe::{TicTacToe, open_lines};

fn visit_all(game: &mut TicTacToe, visit: &mut impl FnMut(&TicTacToe)) {
    visit(game);
    for mv in game.legal_moves() {
        let before = game.clone();
        game.apply(mv);
        visit_all(game, visit);
        game.undo(mv, ());
        assert_eq!(*game, before);
    }
}

#[test]
fn the_whole_tree_has_the_known_counts() {
    let (mut nodes, mut keys, mut endings) = (0, HashSet::new(), HashMap::new());
    visit_all(&mut TicTacToe::default(), &mut |game| {
        nodes += 1;
        *endings.entry(game.outcome()).or_insert(0) += 1;
        if keys.insert(game.key()) {
            let text = game.write_position().unwrap();
            assert_eq!(TicTacToe::default().read_position(&text, &mut Vec::new()).unwrap(), *game);
        }
    });
    assert_eq!((nodes, keys.len()), (549_946, 5_478));
    let outcomes = [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw];
    assert_eq!(outcomes.map(|outcome| endings[&Some(outcome)]), [131_184, 77_904, 46_080]);
    let counts: Vec<u64> = (1..=9).map(|depth| perft(&mut TicTacToe::default(), depth)).collect();
    assert_eq!(counts, [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
}

#[test]
fn bad_input_is_named() {
    let game = TicTacToe::default();
    let position = |text| game.read_position(text, &mut Vec::new()).unwrap_err();
    for (error, cause) in [
        (position("x.o/.x."), "3 rows"),
        (position("x.o/.x/..."), "row '.x': expected 3 cells"),
        (position("x.q/.../..."), "'q'"),
        (position("xx./.../..."), "2 x and 0 o"),
        (position("xxx/oo./o.."), "after x had won"),
        (game.read_moves("b2 B2").unwrap_err(), "move 2: 'B2' is already taken"),
        (game.read_move("d4").unwrap_err(), "'d4' is not a legal move"),
        (TicTacToe::new(27, 3, 3).unwrap_err(), "1 to 26"),
        (TicTacToe::new(3, 3, 4).unwrap_err(), "does not fit"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn boards_of_several_shapes_conform() {
    for (columns, rows, k) in [(3, 3, 3), (6, 5, 4), (1, 4, 2)] {
        let check = Check::new(TicTacToe::new(columns, rows, k).unwrap()).positions(8_000);
        check.notation().view().evaluator("basic", open_lines).assert_sound();
    }
}

/// `open_lines` as it is defined, cell by cell.
fn lines_counted_slowly(game: &TicTacToe, k: usize) -> Score {
    let picture = game.picture();
    let rows = Vec::from_iter(picture.rows.iter());
    let mut lead = 0;
    for (row, column) in (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |at| (row, at)))
    {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let cell = |step: usize| {
                rows.get(row + step * down)?.get(column.wrapping_add_signed(step as isize * right))
            };
            let Some(line) = (0..k).map(cell).collect::<Option<Vec<_>>>() else { continue };
            let [x, o] = Side::BOTH.map(|side| {
                line.iter().copied().flatten().filter(|it| it.side == Some(side)).count() as i32
            });
            lead += if x * o == 0 { 10 * (x * x - o * o) } else { 0 };
        }
    }
    Score::new(lead * game.turn().sign())
}

#[test]
fn open_lines_counts_every_line_on_any_board() {
    let mut rng = Rng::new(1);
    for (columns, rows, k) in [(3, 3, 3), (7, 4, 4), (2, 9, 3), (26, 26, 6), (26, 1, 26), (1, 1, 1)]
    {
        let mut game = TicTacToe::new(columns, rows, k).unwrap();
        while let Some(mv) = rng.pick_move(&game, &game.legal_moves()) {
            game.apply(mv);
            assert_eq!(open_lines(&game), lines_counted_slowly(&game, k), "{game:?}");
        }
    }
}

#[test]
fn boards_are_read_as_people_write_them() {
    let read = |text| TicTacToe::default().read_position(text, &mut Vec::new());
    for text in [
        "x.o / .x. / ...",
        "|x.o|.x.|...|",
        "x.o.x....",
        "Position: x–0/.x./…",
        "x . o . x . . . .",
        "1. b2c3 2. a3",
    ] {
        assert_eq!(read(text), Ok(read("x.o/.x./...").unwrap()), "{text}");
    }
    assert!(read("x.o./x./...").is_err());
}

/// The winning cells come from the picture, which shares nothing with the bits of `lines.rs`.
#[test]
fn every_line_is_seen_on_large_boards() {
    let mut rng = Rng::new(1);
    for (columns, rows, k) in [(15, 15, 5), (26, 26, 4), (26, 3, 3), (2, 26, 4), (1, 1, 1)] {
        for _ in 0..20 {
            let mut game = TicTacToe::new(columns, rows, k).unwrap();
            while let Some(square) = rng.pick_move(&game, &game.legal_moves()) {
                game.apply(square);
                let is_won = game.outcome().and_then(Outcome::winner).is_some();
                assert_eq!(is_won, !game.winning_cells().is_empty());
            }
        }
    }
}
