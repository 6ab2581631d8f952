//! Squadro. Each side has five pieces, whose lanes cross those of the other side. A piece goes to
//! the end of its lane and back, at a speed that the lane sets for each way. If it meets enemies
//! it jumps them and stops, and they return to the start of the way that they were on. Four pieces
//! home win. After 200 plies the game is a draw.

use anyply::prelude::*;

const MAX_PLIES: u8 = 200;
/// The speeds on the way out. On the way back each is four less this.
const SPEEDS: [[u8; 5]; 2] = [[3, 1, 2, 1, 3], [1, 3, 2, 3, 1]];
const COLOURS: [u32; 2] = [0xf2c14e, 0xc2372e];
const FAR_END: u8 = 6;
const HOME: u8 = 12;

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Squadro {
    /// The steps that each piece has gone.
    progress: [[u8; 5]; 2],
    turn: Side,
    plies: u8,
}

impl Default for Squadro {
    fn default() -> Self {
        Squadro { progress: [[0; 5]; 2], turn: Side::First, plies: 0 }
    }
}

/// How far from its start a piece stands.
fn place(progress: u8) -> usize {
    progress.min(HOME - progress).into()
}

impl Squadro {
    /// Minus the moves that the four nearest pieces of `side` need, if nothing is in their way.
    pub fn count(&self, side: Side) -> i32 {
        let needed: [u8; 5] = std::array::from_fn(|lane| {
            let (gone, speed) = (self.progress[side.index()][lane], SPEEDS[side.index()][lane]);
            FAR_END.saturating_sub(gone).div_ceil(speed)
                + (HOME - gone.max(FAR_END)).div_ceil(4 - speed)
        });
        i32::from(needed.into_iter().fold(0, u8::max)) - i32::from(needed.iter().sum::<u8>())
    }

    fn cell(&self, side: Side, lane: usize) -> Cell {
        let place = place(self.progress[side.index()][lane]);
        if side == Side::First { (lane + 1, 6 - place) } else { (place, 5 - lane) }
    }
}

impl Game for Squadro {
    /// A lane.
    type Move = u8;
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<u8>) {
        if self.outcome().is_none() {
            out.extend(
                (0..5).filter(|&lane| self.progress[self.turn.index()][lane as usize] < HOME),
            );
        }
    }

    fn apply(&mut self, lane: u8) -> Self {
        let before = *self;
        let (us, them, lane) = (self.turn.index(), (!self.turn).index(), lane as usize);
        let mut gone = self.progress[us][lane];
        let mut steps = if gone < FAR_END { SPEEDS[us][lane] } else { 4 - SPEEDS[us][lane] };
        while steps > 0 {
            (gone, steps) = (gone + 1, steps - 1);
            if gone == FAR_END || gone == HOME {
                break;
            }
            let enemy = &mut self.progress[them][place(gone) - 1];
            if place(*enemy) == lane + 1 {
                *enemy = if *enemy < FAR_END { 0 } else { FAR_END };
                steps = 1;
            }
        }
        self.progress[us][lane] = gone;
        self.turn = !self.turn;
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.progress[(!self.turn).index()].iter().filter(|&&gone| gone == HOME).count() == 4 {
            Some(Outcome::Win(!self.turn))
        } else {
            (self.plies >= MAX_PLIES).then_some(Outcome::Draw)
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.progress, self.turn))
    }
}

impl Notation for Squadro {
    fn write_move(&self, lane: u8) -> String {
        (lane + 1).to_string()
    }
}

/// Each end of a lane has its side's colour, and beside it the speed from there.
fn lanes(grid: Plan) -> Plan {
    (1..=5).fold(grid.only(|(column, row)| column % 6 + row % 6 > 0), |plan, at| {
        let (up, across, middle) = (SPEEDS[0][at - 1], SPEEDS[1][5 - at], at as f32);
        plan.region(COLOURS[0], [(at, 0), (at, 6)])
            .region(COLOURS[1], [(0, at), (6, at)])
            .label((middle, 6.75), up)
            .label((middle, -0.75), 4 - up)
            .label((-0.75, middle), across)
            .label((6.75, middle), 4 - across)
    })
}

impl View for Squadro {
    /// A piece points the way that it goes, and leaves the board when it is home.
    fn picture(&self) -> Picture {
        let token = |cell: Cell| {
            Side::BOTH.into_iter().find_map(|side| {
                let gone = self.progress[side.index()]
                    [(0..5).find(|&lane| self.cell(side, lane) == cell)?];
                let ways = [[('^', '▲'), ('v', '▼')], [('>', '▶'), ('<', '◀')]][side.index()];
                let (text, symbol) = ways[usize::from(gone >= FAR_END)];
                (gone < HOME).then(|| Token::new(side, text).symbol(symbol))
            })
        };
        Picture::new(7, 7, token).plan(lanes).colours(0x6b5a4a, COLOURS)
    }

    fn cells(&self, lane: u8) -> Vec<Cell> {
        vec![self.cell(self.turn, lane.into())]
    }
}
