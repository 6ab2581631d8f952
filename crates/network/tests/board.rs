//! What is worked out from a game's picture.

use std::sync::Arc;

use anyply_game_core::conformance::{Check, FaultKind};
use anyply_game_core::*;
use anyply_games::{Checkers, ConnectFour, Dots, Hex, Kalah, Othello, Pig};
use anyply_network::board::{Board, Reader, Tracker};
use anyply_tictactoe::TicTacToe;

fn symmetries(start: impl View) -> usize {
    let board = Board::survey(&start).unwrap();
    board.feature_set("game").check().unwrap();
    board.symmetries.len()
}

#[test]
fn only_true_symmetries_are_found() {
    assert_eq!(symmetries(TicTacToe::default()), 8);
    assert_eq!(symmetries(TicTacToe::new(4, 3, 3).unwrap()), 4);
    assert_eq!(symmetries(ConnectFour::new(5, 5).unwrap()), 2);
    assert_eq!(symmetries(Othello::new(4).unwrap()), 4);
    assert_eq!(symmetries(Hex::new(4).unwrap()), 2);
    assert_eq!(symmetries(Dots::new(2, 2).unwrap()), 8);
    assert_eq!(symmetries(Kalah::default()), 1);
}

fn tracking<G: View>(start: G) -> Check<G> {
    let tracker = Tracker::new(Arc::new(Board::survey(&start).unwrap()));
    Check::new(start).positions(2_000).view().encoder(|| Some(AnyEvaluator::new(tracker)))
}

#[test]
fn moves_are_followed_as_the_picture_shows_them() {
    tracking(ConnectFour::default()).assert_sound();
    tracking(Hex::new(4).unwrap()).assert_sound();
    tracking(Checkers::default()).assert_sound();
    tracking(Othello::new(6).unwrap()).assert_sound();
    tracking(Dots::new(2, 3).unwrap()).assert_sound();
    tracking(Kalah::default()).assert_sound();
    tracking(Pig::new(20).unwrap()).assert_sound();
}

#[test]
fn a_move_clock_in_the_caption_costs_no_pictures() {
    let (mut game, mut rng) = (Checkers::default(), Rng::new(1));
    let board = Board::survey_all(&game, Vec::new(), &|| false).unwrap();
    assert_eq!(board.slots() - board.cells(), 2, "each side's pieces");
    let mut tracker = Tracker::new(Arc::new(board));
    tracker.reset(&game);
    for _ in 0..20 {
        let mv = rng.pick_move(&game, &game.legal_moves()).unwrap();
        let mut after = game.clone();
        after.apply(mv);
        tracker.push(&game, Some(mv));
        tracker.pop();
        let drawn = tracker.cells_drawn();
        tracker.push(&game, Some(mv));
        tracker.catch_up(&after);
        assert_eq!(tracker.cells_drawn(), drawn);
        game = after;
    }
}

/// Stored weights and data depend on these.
#[test]
fn features_keep_their_name_and_numbers() {
    let start = TicTacToe::default();
    let board = Board::survey(&start).unwrap();
    let set = board.feature_set("tictactoe");
    assert_eq!((&set.name[..], set.count), ("picture 3x3 2228dc4f577f75af", 18));
    let (game, mut found) = (start.read_position("b2 c3", &mut Vec::new()).unwrap(), Vec::new());
    board
        .features(Reader::default().read(&board, &game.picture()).iter().copied(), |_, feature| {
            found.push(feature)
        });
    assert_eq!(found, [2 * 2 + 1, 4 * 2]);
}

/// A row of `WIDTH` sticks, which are taken one by one. It tells of changes, and tells wrongly.
#[derive(Clone, Hash)]
struct Sticks<const WIDTH: usize>(usize);

impl<const WIDTH: usize> Game for Sticks<WIDTH> {
    type Move = ();
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[self.0 % 2]
    }

    fn moves(&self, out: &mut Moves<()>) {
        out.extend((self.0 > 0).then_some(()));
    }

    fn apply(&mut self, (): ()) {
        self.0 -= 1;
    }

    fn undo(&mut self, (): (), (): ()) {
        self.0 += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::Draw)
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl<const WIDTH: usize> View for Sticks<WIDTH> {
    fn picture(&self) -> Picture {
        Picture::new(WIDTH, 1, |(column, _)| (column < self.0).then(|| Token::new(None, '|')))
    }

    fn token_changes(&self, (): (), mut change: impl FnMut(Cell, Option<&Token>)) -> bool {
        change((self.0, 0), None);
        true
    }
}

#[test]
fn wrong_changes_are_a_fault() {
    let faults = tracking(Sticks::<5>(5)).run().faults;
    let parts: Vec<_> = faults.iter().map(|fault| (&fault.part[..], fault.kind)).collect();
    let kind = FaultKind::TokenChanges;
    assert_eq!(parts, [("picture", kind), ("board encoder", kind)]);
}

#[test]
fn a_huge_picture_is_refused() {
    let error = Board::survey(&Sticks::<5_000>(3)).unwrap_err();
    assert_eq!(error.to_string(), "learning takes a picture of up to 4096 cells, not 5000 by 1");
}
