//! Keys that omit something which shows only when two lines transpose.

use anyply_game_core::conformance::{Check, FaultKind};
use anyply_game_core::*;

fn has_line(cells: u16) -> bool {
    [7, 56, 448, 73, 146, 292, 273, 84].into_iter().any(|line| line & !cells == 0)
}

/// Ultimate tic-tac-toe: the cell of a move names the board of the next.
#[derive(Clone, Copy, Default)]
pub struct Ultimate {
    pub boards: [[u16; 2]; 9],
    pub target: Option<usize>,
    pub plies: usize,
    pub key_has_target: bool,
}

impl Ultimate {
    fn is_open(&self, board: usize) -> bool {
        let [first, second] = self.boards[board];
        !has_line(first) && !has_line(second) && first | second != 511
    }
}

impl Game for Ultimate {
    type Move = (usize, usize);
    type Undo = Self;

    fn turn(&self) -> Side {
        Side::BOTH[self.plies % 2]
    }

    fn moves(&self, out: &mut Moves<(usize, usize)>) {
        let may_play = |&board: &usize| self.target.map_or(self.is_open(board), |it| it == board);
        for board in (0..9).filter(may_play).filter(|_| self.outcome().is_none()) {
            let taken = self.boards[board][0] | self.boards[board][1];
            out.extend((0..9).filter(|cell| taken >> cell & 1 == 0).map(|cell| (board, cell)));
        }
    }

    fn apply(&mut self, (board, cell): (usize, usize)) -> Self {
        let before = *self;
        self.boards[board][self.plies % 2] |= 1 << cell;
        (self.target, self.plies) = (self.is_open(cell).then_some(cell), self.plies + 1);
        before
    }

    fn undo(&mut self, _: (usize, usize), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let mover = !self.turn();
        let won =
            (0..9).map(|board| u16::from(has_line(self.boards[board][mover.index()])) << board);
        let is_full = || !(0..9).any(|board| self.is_open(board));
        if has_line(won.sum()) {
            Some(Outcome::Win(mover))
        } else {
            is_full().then_some(Outcome::Draw)
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.boards, self.target.filter(|_| self.key_has_target)))
    }
}

/// Each side walks a king round a ring, and one that has never moved may leap instead, which wins.
/// Before that, the sides drop stones, so that no short line gets there.
#[derive(Clone, Copy, Default)]
struct Leap {
    stones: u64,
    kings: [u8; 2],
    has_moved: [bool; 2],
    winner: Option<Side>,
    is_second: bool,
    key_has_rights: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Drop(u8),
    Walk(u8, u8),
    Leap,
}

impl Game for Leap {
    type Move = Step;
    type Undo = Self;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.is_second)]
    }

    fn moves(&self, out: &mut Moves<Step>) {
        if self.outcome().is_some() {
            return;
        }
        out.extend((0..64).filter(|cell| self.stones >> cell & 1 == 0).map(Step::Drop));
        if self.stones.count_ones() >= 10 {
            let side = self.turn().index();
            let from = self.kings[side];
            out.extend([1, 3, 5, 35, 37, 39].map(|step| Step::Walk(from, (from + step) % 40)));
            out.extend((!self.has_moved[side]).then_some(Step::Leap));
        }
    }

    fn apply(&mut self, step: Step) -> Self {
        let (before, side) = (*self, self.turn().index());
        match step {
            Step::Drop(cell) => self.stones |= 1 << cell,
            Step::Walk(_, to) => (self.kings[side], self.has_moved[side]) = (to, true),
            Step::Leap => self.winner = Some(self.turn()),
        }
        self.is_second = !self.is_second;
        before
    }

    fn undo(&mut self, _: Step, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win).or((self.stones.count_ones() == 20).then_some(Outcome::Draw))
    }

    fn key(&self) -> u64 {
        let rights = self.key_has_rights.then_some(self.has_moved);
        key_of(&(self.stones, self.kings, self.winner, self.is_second, rights))
    }
}

fn assert_only_the_whole_key_passes<G: Game>(game: impl Fn(bool) -> G, positions: usize) {
    let findings = Check::new(game(true)).positions(positions).run();
    assert!(findings.is_sound() && findings.undeclared_history.is_none(), "{findings}");
    for seed in 0..5 {
        let findings = Check::new(game(false)).positions(positions).seed(seed).run();
        let kinds: Vec<_> = findings.faults.iter().map(|fault| fault.kind).collect();
        assert_eq!(kinds, [FaultKind::KeyCollision], "seed {seed}: {findings}");
    }
}

#[test]
fn a_key_without_the_last_move_is_found() {
    assert_only_the_whole_key_passes(|it| Ultimate { key_has_target: it, ..<_>::default() }, 3_000);
}

#[test]
fn a_key_without_a_right_to_castle_is_found() {
    assert_only_the_whole_key_passes(|it| Leap { key_has_rights: it, ..<_>::default() }, 5_000);
}
