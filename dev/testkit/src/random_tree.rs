use anyply_game_core::{Game, Moves, Outcome, Score, Side, key_of};

/// The number of positions on each level. It is small, so that lines often meet.
const WIDTH: u64 = 12;

/// A game made up from a seed, with extra turns, misleading hints, and positions that are reached
/// by lines of different lengths. Even seeds end in wins and draws, odd ones in margins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RandomTree {
    seed: u64,
    levels_left: u64,
    place: u64,
    turn: Side,
}

impl RandomTree {
    /// A game that lasts at most `levels` moves.
    pub fn new(seed: u64, levels: u64) -> Self {
        RandomTree { seed, levels_left: levels, place: WIDTH, turn: Side::First }
    }

    /// An evaluator whose opinions are arbitrary but fixed.
    pub fn guess(&self) -> Score {
        Score::new(self.draw("guess", 0, 201) as i32 - 100)
    }

    /// A number below `end` that is fixed by the position and the question.
    fn draw(&self, topic: &str, mv: u8, end: u64) -> u64 {
        key_of(&(self, topic, mv)) % end
    }
}

impl Game for RandomTree {
    type Move = u8;
    type Undo = RandomTree;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<u8>) {
        if self.outcome().is_none() {
            out.extend(0..=self.draw("moves", 0, 4) as u8);
        }
    }

    fn apply(&mut self, mv: u8) -> RandomTree {
        let before = *self;
        self.levels_left = self.levels_left.saturating_sub(1 + before.draw("skip", mv, 5) / 4);
        self.place = before.draw("place", mv, WIDTH);
        if before.draw("extra turn", mv, 4) != 0 {
            self.turn = !self.turn;
        }
        before
    }

    fn undo(&mut self, _: u8, before: RandomTree) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let ends_early = self.place != WIDTH && self.draw("end", 0, 8) == 0;
        (self.levels_left == 0 || ends_early).then(|| match self.draw("result", 0, 21) {
            lead if self.seed % 2 == 1 => Outcome::Margin(lead as i32 - 10),
            0..7 => Outcome::Win(Side::First),
            7..14 => Outcome::Win(Side::Second),
            _ => Outcome::Draw,
        })
    }

    fn key(&self) -> u64 {
        key_of(self)
    }

    fn priority(&self, mv: u8) -> i16 {
        self.draw("priority", mv, 3) as i16
    }
}
