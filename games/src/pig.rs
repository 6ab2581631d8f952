//! Pig: roll a die as often as you dare. Holding banks the turn's total, and a 1 loses it.

use anyply_game_core::{
    Cell, Colour, Effect, FeatureSet, Features, Game, InputError, Moves, Notation, Outcome,
    Picture, Score, Seat, Side, Standing, Surface, Token, View, text,
};

use crate::fields;

const MAX_TARGET: usize = 10_000;
pub(crate) const DEFAULT_TARGET: u16 = 100;
/// The table's, and the first two seats'.
const COLOURS: (Colour, [Colour; 2]) = (0x35705c, [0xf7ce46, 0xd6409f]);
pub(crate) const FACES: u8 = 6;
const TURNS: [&str; 2] = ["first", "second"];
/// Ends the text of a position in which a roll is pending.
const ROLLING: &str = "rolling";

/// A player's choice, or the die's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PigMove {
    /// Throws the die.
    Roll,
    /// Banks the turn's total and ends the turn.
    Hold,
    /// The die shows this face, from 1 to 6.
    Die(u8),
}

impl PigMove {
    pub(crate) fn name(self) -> String {
        match self {
            PigMove::Roll => "roll".to_owned(),
            PigMove::Hold => "hold".to_owned(),
            PigMove::Die(face) => face.to_string(),
        }
    }

    /// What it does with so many points `at_stake`. The position forgets the die, so it is put on the
    /// picture `after` the move here.
    pub(crate) fn effect(self, at_stake: u16, mut after: Picture) -> Effect {
        let points = |number| fields::counted(number, "point", "points");
        if let (PigMove::Die(face), [die]) = (self, &mut after.counters[..]) {
            die.value = face.into();
        }
        Effect::new().picture(after).words(match self {
            PigMove::Roll => "chose to roll".to_owned(),
            PigMove::Hold => format!("held and banked {}", points(at_stake)),
            PigMove::Die(1) if at_stake == 0 => "rolled 1 and lost the turn".to_owned(),
            PigMove::Die(1) => format!("rolled 1 and lost {}", points(at_stake)),
            PigMove::Die(face) => {
                format!("rolled {face}, for {} this turn", at_stake + u16::from(face))
            }
        })
    }
}

/// A row for each seat, with its `banked` points and those that the `mover` has at stake.
pub(crate) fn draw(banked: &[u16], mover: Seat, at_stake: u16, target: u16) -> Picture {
    let token = |(column, row)| match column {
        0 => Some(Token::new(Seat(row), banked[row])),
        _ => (Seat(row) == mover).then(|| Token::new(mover, at_stake)),
    };
    Picture::new(2, banked.len(), token)
        .surface(Surface::Bare)
        .colours(COLOURS.0, COLOURS.1)
        .column_labels(["bank", "turn"])
        .row_labels(&Seat::NAMES[..banked.len()])
        .caption(format!("{target} points win"))
        .die("Die", None, 0)
}

pub(crate) fn checked_target(target: usize) -> Result<u16, InputError> {
    if !(1..=MAX_TARGET).contains(&target) {
        return Err(InputError::new(format!(
            "the target is 1 to {MAX_TARGET} points, not {target}"
        )));
    }
    Ok(target as u16)
}

/// A position. A turn starts with a roll, and a side wins as soon as its banked points and the
/// turn's total reach the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pig {
    target: u16,
    banked: [u16; 2],
    at_stake: u16,
    turn: Side,
    rolling: bool,
}

impl Pig {
    /// A new game to `target` points, from 1 to 10,000.
    pub fn new(target: usize) -> Result<Self, InputError> {
        Ok(Pig { target: checked_target(target)?, ..Pig::default() })
    }

    /// The points that `side` has banked.
    pub fn banked(&self, side: Side) -> u32 {
        self.banked[side.index()].into()
    }

    /// The total of this turn so far.
    pub fn at_stake(&self) -> u32 {
        self.at_stake.into()
    }

    fn end_turn(&mut self) {
        self.at_stake = 0;
        self.turn = !self.turn;
    }
}

impl Default for Pig {
    /// To 100 points.
    fn default() -> Self {
        Pig {
            target: DEFAULT_TARGET,
            banked: [0; 2],
            at_stake: 0,
            turn: Side::First,
            rolling: false,
        }
    }
}

impl Game for Pig {
    type Move = PigMove;
    type Undo = Pig;

    const HAS_CHANCE: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn moves(&self, out: &mut Moves<PigMove>) {
        if self.rolling {
            out.extend((1..=FACES).map(PigMove::Die));
        } else if self.outcome().is_none() {
            out.push(PigMove::Roll);
            out.extend((self.at_stake > 0).then_some(PigMove::Hold));
        }
    }

    #[inline]
    fn apply(&mut self, mv: PigMove) -> Pig {
        let before = *self;
        self.rolling = mv == PigMove::Roll;
        match mv {
            PigMove::Roll => {}
            PigMove::Hold => {
                self.banked[self.turn.index()] += self.at_stake;
                self.end_turn();
            }
            PigMove::Die(1) => self.end_turn(),
            PigMove::Die(face) => self.at_stake += u16::from(face),
        }
        before
    }

    #[inline]
    fn undo(&mut self, _: PigMove, before: Pig) {
        *self = before;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let points = self.banked[self.turn.index()] + self.at_stake;
        (points >= self.target).then_some(Outcome::Win(self.turn))
    }

    /// The fields side by side, so it is one-to-one.
    #[inline]
    fn key(&self) -> u64 {
        let flags = 2 * self.turn as u16 + u16::from(self.rolling);
        let fields = [self.banked[0], self.banked[1], self.at_stake, flags];
        fields.into_iter().fold(0, |key, field| key << u16::BITS | u64::from(field))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.target.into())
    }

    #[inline]
    fn is_chance(&self) -> bool {
        self.rolling
    }
}

/// The evaluator `basic`: the lead in the race, which counts for more as the finish nears.
pub fn basic(game: &Pig) -> Score {
    /// Rolling on pays, on average, while less than this is at stake.
    const BREAK_EVEN: f64 = 20.0;
    /// About what a turn brings, and so twice what it is worth to be the one to move.
    const MEAN_TURN: f64 = 8.0;
    /// Scales a lead, over the root of the points still to make, to the usual unit.
    const SCALE: f64 = 125.0;

    // The turn goes on, if the die is thrown, with a gain of 4 on average or the loss of all.
    let expected_total =
        |stake: f64| stake + MEAN_TURN * (1.0 - stake / BREAK_EVEN).max(0.0).powi(2);
    let stake = f64::from(game.at_stake);
    let expected = if game.rolling {
        (2..=FACES).map(|face| expected_total(stake + f64::from(face))).sum::<f64>()
            / f64::from(FACES)
    } else {
        expected_total(stake)
    };
    let needs = |side: Side| f64::from(game.target - game.banked[side.index()]);
    let (own, other) = ((needs(game.turn) - expected).max(0.0), needs(!game.turn));
    let lead = other - own - MEAN_TURN / 2.0;
    Score::new((SCALE * lead / (own + other + MEAN_TURN).sqrt()) as i32)
}

impl Notation for Pig {
    fn write_move(&self, mv: PigMove) -> String {
        mv.name()
    }

    fn read_move(&self, name: &str) -> Result<PigMove, InputError> {
        match text::trim(name) {
            "r" | "R" => text::find_move(self, "roll"),
            "h" | "H" => text::find_move(self, "hold"),
            _ => text::find_move(self, name),
        }
    }

    /// Each side's banked points, the turn's total and the side to move, such as `40 31 9 first`,
    /// and then `rolling` if a roll is pending.
    fn write_position(&self) -> Option<String> {
        let ([first, second], turn) = (self.banked, TURNS[self.turn.index()]);
        let position = format!("{first} {second} {} {turn}", self.at_stake);
        Some(if self.rolling { format!("{position} {ROLLING}") } else { position })
    }

    fn read_position(&self, position: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let position = text::bare(position);
        let mut fields = fields::split(&position);
        let rolling = fields.pop_if(|last| last.eq_ignore_ascii_case(ROLLING)).is_some();
        let [first, second, at_stake, turn] = fields[..] else {
            return Err(InputError::new(
                "expected each side's points, the turn's total and the side to move, such as '40 31 9 first'",
            ));
        };
        let read = |field, most: u16, place| match fields::number(field, most.into()) {
            Ok(points) => Ok(points as u16),
            Err(error) => Err(error.at(place)),
        };
        let (short, turn) = (self.target - 1, fields::side::<Self>(turn, TURNS)?);
        let banked =
            [read(first, short, "first's points")?, read(second, short, "second's points")?];
        // Only the roll that has just won can pass the target.
        let most = short - banked[turn.index()] + if rolling { 0 } else { FACES.into() };
        let at_stake = read(at_stake, most, "the turn's total")?;
        Ok(Pig { target: self.target, banked, at_stake, turn, rolling })
    }
}

impl Pig {
    /// The points that a cell of the picture shows. Each side has a row.
    fn points_in(&self, (column, row): Cell) -> Option<u16> {
        match column {
            0 => Some(self.banked[row]),
            _ => (row == self.turn.index()).then_some(self.at_stake),
        }
    }
}

impl View for Pig {
    fn picture(&self) -> Picture {
        draw(&self.banked, self.turn.into(), self.at_stake, self.target)
    }

    fn effect(&self, mv: PigMove) -> Effect {
        let mut after = *self;
        after.apply(mv);
        mv.effect(self.at_stake, after.picture())
    }

    fn standing(&self, side: Side) -> Option<Standing> {
        let has_won = self.outcome() == Some(Outcome::Win(side));
        Some(Standing::new("Points", self.banked(side) + u32::from(has_won) * self.at_stake()))
    }

    #[inline]
    fn token_changes(&self, mv: PigMove, mut change: impl FnMut(Cell, Option<&Token>)) -> bool {
        let mut after = *self;
        after.apply(mv);
        for cell @ (_, row) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let points = after.points_in(cell);
            if points != self.points_in(cell) {
                change(cell, points.map(|it| Token::new(Side::BOTH[row], it)).as_ref());
            }
        }
        true
    }
}

/// Points are bucketed into this many steps up to the target.
const FEATURE_STEPS: usize = 50;

/// Each side's banked points, what the mover would have after holding, and whether the die is thrown.
impl Features for Pig {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new(format!("pig:{}", self.target), "points", 2 * (FEATURE_STEPS + 1) + 1)
            .most_at_once(4)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        let step = |points: u16| {
            (usize::from(points) * FEATURE_STEPS / usize::from(self.target)).min(FEATURE_STEPS)
        };
        Side::BOTH.into_iter().for_each(|side| add(side, step(self.banked[side.index()])));
        add(
            self.turn,
            FEATURE_STEPS + 1 + step(self.banked[self.turn.index()].saturating_add(self.at_stake)),
        );
        if self.rolling {
            add(self.turn, 2 * (FEATURE_STEPS + 1));
        }
    }
}
