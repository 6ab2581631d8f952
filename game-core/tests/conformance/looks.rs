//! Pictures that hide something from learning, and some that only seem to.

use anyply_game_core::conformance::{Check, Fault, FaultKind};
use anyply_game_core::*;

use crate::transpositions::Ultimate;

/// A game, and a way to draw it.
#[derive(Clone)]
struct Drawn<G>(G, fn(&G) -> Picture);

impl<G: Game> Game for Drawn<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    const HAS_CHANCE: bool = G::HAS_CHANCE;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, out: &mut Moves<G::Move>) {
        self.0.moves(out);
    }

    fn apply(&mut self, mv: G::Move) -> G::Undo {
        self.0.apply(mv)
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn is_chance(&self) -> bool {
        self.0.is_chance()
    }
}

impl<G: Game> View for Drawn<G> {
    fn picture(&self) -> Picture {
        self.1(&self.0)
    }
}

fn warning<G: Game>(game: &G, draw: fn(&G) -> Picture, seed: u64) -> Option<Fault> {
    let findings = Check::new(Drawn(game.clone(), draw)).positions(4_000).seed(seed).view().run();
    assert!(findings.is_sound(), "{findings}");
    findings.warnings.into_iter().next()
}

fn assert_only_the_whole_picture_passes<G: Game>(
    game: &G,
    partial: fn(&G) -> Picture,
    whole: fn(&G) -> Picture,
) {
    assert_eq!(warning(game, whole, 0), None);
    for seed in 0..3 {
        let warning = warning(game, partial, seed).expect("no warning");
        let play = |names: &[String]| {
            names.iter().fold(game.clone(), |mut game, name| {
                let mv = game.legal_moves().into_iter().find(|mv| format!("{mv:?}") == *name);
                game.apply(mv.unwrap());
                game
            })
        };
        let (a, b) = (play(&warning.moves), play(warning.other_moves.as_ref().unwrap()));
        assert!(partial(&a).rows == partial(&b).rows && whole(&a) != whole(&b), "{warning}");
        assert!(warning.to_string().contains("add a counter or a marker"), "{warning}");
    }
}

/// A row for each side, with a token in its place.
fn track(places: [usize; 2]) -> Picture {
    Picture::new(30, 2, |(at, row)| (places[row] == at).then(|| Token::new(Side::BOTH[row], 'x')))
}

fn boards(game: &Ultimate) -> Picture {
    Picture::new(9, 9, |(cell, board)| {
        let owns = |side: &Side| game.boards[board][side.index()] >> cell & 1 == 1;
        Side::BOTH.into_iter().find(owns).map(|side| Token::new(side, 'x'))
    })
}

#[test]
fn the_board_to_play_in_must_be_shown() {
    let game = Ultimate { key_has_target: true, ..Ultimate::default() };
    assert_only_the_whole_picture_passes(&game, boards, |game| {
        boards(game).markers(game.target.map(|board| (0, board)))
    });
}

#[test]
fn a_marker_off_the_picture_is_a_fault() {
    let game = Drawn(Race::default(), |game| runners(game).markers([(0, 2)]));
    let faults = Check::new(game).positions(100).view().run().faults;
    assert_eq!(faults[0].kind, FaultKind::Picture);
    assert!(faults[0].problem.starts_with("there is a marker in row 2 and column 0"), "{faults:?}");
}

/// A side steps either way, or builds one of its walls, which belong to nobody once they stand.
/// After 60 plies the side that is ahead wins. The key has that count.
#[derive(Clone, Copy, Hash)]
struct Walls {
    places: [usize; 2],
    walls: u128,
    left: [u8; 2],
    plies: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Act {
    Step(Side, usize),
    Build(u8),
}

impl Game for Walls {
    type Move = Act;
    type Undo = Self;

    fn turn(&self) -> Side {
        Side::BOTH[self.plies % 2]
    }

    fn moves(&self, out: &mut Moves<Act>) {
        let (side, at) = (self.turn(), self.places[self.plies % 2]);
        if self.outcome().is_none() {
            out.extend([1, 5, 25, 29].map(|step| Act::Step(side, (at + step) % 30)));
            let is_free = |wall: &u8| self.left[side.index()] > 0 && self.walls >> wall & 1 == 0;
            out.extend((0..120).filter(is_free).map(Act::Build));
        }
    }

    fn apply(&mut self, act: Act) -> Self {
        let (before, side) = (*self, self.plies % 2);
        match act {
            Act::Step(_, to) => self.places[side] = to,
            Act::Build(wall) => {
                self.walls |= 1 << wall;
                self.left[side] -= 1;
            }
        }
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: Act, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let leader = Side::BOTH[usize::from(self.places[0] < self.places[1])];
        (self.plies == 60).then_some(Outcome::Win(leader))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

fn walls(game: &Walls) -> Picture {
    let track = track(game.places);
    let (columns, rows) = track.size();
    let wall = |at: usize| (game.walls >> at & 1 == 1).then(|| Token::new(None, '|'));
    Picture::new(columns.max(30), rows + 4, |(column, row)| match row.checked_sub(rows) {
        Some(row) => (column < 30).then(|| wall(30 * row + column))?,
        None => track.token((column, row)).cloned(),
    })
}

#[test]
fn the_walls_left_must_be_shown_but_not_the_count_of_moves() {
    let game = Walls { places: [0; 2], walls: 0, left: [10; 2], plies: 0 };
    assert_only_the_whole_picture_passes(&game, walls, |game| {
        let [first, second] = game.left;
        walls(game).counter("Walls", Side::First, first).counter("Walls", Side::Second, second)
    });
}

/// A side rolls a die, and then goes that far with either of its two runners. They look alike.
#[derive(Clone, Copy, Default, Hash)]
struct Race {
    runners: [[usize; 2]; 2],
    die: Option<usize>,
    is_second: bool,
}

impl Game for Race {
    type Move = usize;
    type Undo = Self;

    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.is_second)]
    }

    fn moves(&self, out: &mut Moves<usize>) {
        if self.outcome().is_none() {
            out.extend(if self.is_chance() { 1..4 } else { 0..2 });
        }
    }

    fn apply(&mut self, mv: usize) -> Self {
        let before = *self;
        match self.die.take() {
            None => self.die = Some(mv),
            Some(die) => {
                self.runners[self.turn().index()][mv] += die;
                self.is_second = !self.is_second;
            }
        }
        before
    }

    fn undo(&mut self, _: usize, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let mover = !self.turn();
        self.runners[mover.index()].iter().any(|&at| at >= 12).then_some(Outcome::Win(mover))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }

    fn is_chance(&self) -> bool {
        self.die.is_none()
    }
}

fn runners(game: &Race) -> Picture {
    Picture::new(15, 2, |(at, row)| {
        let count = game.runners[row].iter().filter(|&&runner| runner == at).count();
        (count > 0).then(|| Token::new(Side::BOTH[row], count))
    })
}

#[test]
fn the_dice_must_be_shown_but_not_which_runner_is_which() {
    assert_only_the_whole_picture_passes(&Race::default(), runners, |game| {
        runners(game).counter("Die", None, game.die.unwrap_or(0))
    });
}

#[test]
fn only_the_numbers_of_a_caption_are_seen() {
    assert_only_the_whole_picture_passes(
        &Race::default(),
        |game| runners(game).caption(["", "one", "two", "three"][game.die.unwrap_or(0)]),
        |game| runners(game).caption(format!("Die: {}", game.die.unwrap_or(0))),
    );
}

#[test]
fn a_bad_plan_is_a_fault() {
    let draw = |_: &_| Picture::new(2, 1, |_| None).plan(|grid| grid.line([(0, 0), (2, 0)]));
    let game = Ultimate { key_has_target: true, ..Ultimate::default() };
    let findings = Check::new(Drawn(game, draw)).positions(10).view().run();
    let fault = &findings.faults[0];
    assert!(fault.kind == FaultKind::Picture && fault.problem.contains("a line goes to (2, 0)"));
}
