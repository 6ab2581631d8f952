//! Can't Stop for two or three. Four dice are split into two pairs, whose sums advance up to three runners.
//! Both sums must be used if they can be. The player then rolls again, or stops and keeps the
//! progress; a roll that moves no runner loses it. A column is closed once a seat stops at its top,
//! a runner at the top cannot move, and three columns win.

use anyply::prelude::*;

/// The steps of each column, by the sum of the dice.
const LENGTHS: [u8; 13] = [0, 0, 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3];

/// A roll of the dice, or a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// In rising order.
    Dice([u8; 4]),
    /// One column, or two with the lower first.
    Advance(u8, Option<u8>),
    /// Risks the runners on another roll.
    Roll,
    /// Keeps the progress, and ends the turn.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Rolling,
    Choosing([u8; 4]),
    Deciding,
}

/// The game for two.
pub type CantStop = Mountain<2>;
/// The game for three.
pub type CantStopForThree = Mountain<3>;

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Mountain<const SEATS: usize> {
    camps: [[u8; 13]; SEATS],
    /// The step of the runner in each column, or 0 if there is none.
    runners: [u8; 13],
    phase: Phase,
    turn: usize,
}

impl<const SEATS: usize> Default for Mountain<SEATS> {
    fn default() -> Self {
        Mountain { camps: [[0; 13]; SEATS], runners: [0; 13], phase: Phase::Rolling, turn: 0 }
    }
}

fn pairings([a, b, c, d]: [u8; 4]) -> [(u8, u8); 3] {
    [(a + b, c + d), (a + c, b + d), ((a + d).min(b + c), (a + d).max(b + c))]
}

impl<const SEATS: usize> Mountain<SEATS> {
    fn can_advance(&self, column: u8) -> bool {
        let at = column as usize;
        let is_topped =
            self.camps.iter().chain([&self.runners]).any(|steps| steps[at] == LENGTHS[at]);
        !is_topped
            && (self.runners[at] > 0 || self.runners.iter().filter(|&&step| step > 0).count() < 3)
    }

    fn advance(&mut self, column: u8) {
        let at = column as usize;
        self.runners[at] = self.runners[at].max(self.camps[self.turn][at]) + 1;
    }

    fn can_advance_both(&self, a: u8, b: u8) -> bool {
        let mut after = *self;
        after.advance(a);
        self.can_advance(a) && after.can_advance(b)
    }

    fn end_turn(&mut self) {
        self.runners = [0; 13];
        self.phase = Phase::Rolling;
        self.turn = (self.turn + 1) % SEATS;
    }

    /// The seat that moved last, if it has three columns.
    fn winner(&self) -> Option<Seat> {
        let last = (self.turn + SEATS - 1) % SEATS;
        let columns = (2..=12).filter(|&at| self.camps[last][at] == LENGTHS[at]);
        (columns.count() >= 3).then_some(Seat(last))
    }

    fn add_moves(&self, out: &mut Moves<Move>) {
        match self.phase {
            Phase::Rolling => {
                for a in 1..=6 {
                    for b in a..=6 {
                        for c in b..=6 {
                            out.extend((c..=6).map(|d| Move::Dice([a, b, c, d])));
                        }
                    }
                }
            }
            Phase::Choosing(dice) => {
                let mut add = |mv| {
                    if !out.contains(&mv) {
                        out.push(mv);
                    }
                };
                for (a, b) in pairings(dice) {
                    if self.can_advance_both(a, b) {
                        add(Move::Advance(a, Some(b)));
                    } else {
                        for column in [a, b].into_iter().filter(|&column| self.can_advance(column))
                        {
                            add(Move::Advance(column, None));
                        }
                    }
                }
            }
            Phase::Deciding => out.extend([Move::Roll, Move::Stop]),
        }
    }

    fn play(&mut self, mv: Move) {
        match mv {
            Move::Dice(dice) => {
                if pairings(dice)
                    .into_iter()
                    .any(|(a, b)| self.can_advance(a) || self.can_advance(b))
                {
                    self.phase = Phase::Choosing(dice);
                } else {
                    self.end_turn();
                }
            }
            Move::Advance(a, b) => {
                self.advance(a);
                if let Some(b) = b {
                    self.advance(b);
                }
                self.phase = Phase::Deciding;
            }
            Move::Roll => self.phase = Phase::Rolling,
            Move::Stop => {
                for (camp, runner) in self.camps[self.turn].iter_mut().zip(self.runners) {
                    *camp = runner.max(*camp);
                }
                self.end_turn();
            }
        }
    }

    /// Every track ends in the top row of cells, and is drawn around the middle. A step may hold
    /// several camps, and a runner.
    fn draw(&self) -> Picture {
        let token = |(column, row): Cell| {
            let at = column + 2;
            let step = LENGTHS[at].checked_sub(row as u8).filter(|&step| step > 0)?;
            let camps = || (0..SEATS).filter(|&seat| self.camps[seat][at] == step);
            let text: String = camps().map(|seat| ['x', 'o', 'v'][seat]).collect();
            Some(match (self.runners[at] == step, camps().next()) {
                (true, None) => Token::pawn(Seat(self.turn), '*').name("runner"),
                (true, _) => Token::new(Seat(self.turn), text + "*"),
                (_, None) => return None,
                (_, Some(seat)) if text.len() == 1 => Token::new(Seat(seat), text),
                _ => Token::new(None, text),
            })
        };
        let dice = if let Phase::Choosing(dice) = self.phase { dice } else { [0; 4] };
        let board = Picture::new(11, 13, token).plan(tracks).column_labels(2..=12);
        dice.into_iter().fold(board, |board, face| board.die("Dice", None, face))
    }
}

fn tracks(grid: Plan) -> Plan {
    let length = |column: usize| usize::from(LENGTHS[column + 2]);
    let top = |column| (13 - length(column)) as f32 / 2.0;
    let tracks = grid
        .only(|(column, row)| row < length(column))
        .places(|(column, row)| (column as f32, top(column) + row as f32))
        .region(0xffd23f, (0..11).map(|column| (column, 0)));
    (0..11).fold(tracks, |plan, column| plan.label((column as f32, top(column)), column + 2))
}

impl Move {
    /// The orders in which these dice can fall.
    fn weight(self) -> u32 {
        let Move::Dice(dice) = self else { return 1 };
        let repeats = |face| [1, 1, 2, 6, 24][dice.iter().filter(|&&die| die == face).count()];
        24 / (1..=6).map(repeats).product::<u32>()
    }

    /// `1346` for dice, `7` or `4+10` for columns, and `roll` or `stop`.
    fn name(self) -> String {
        match self {
            Move::Dice([a, b, c, d]) => format!("{a}{b}{c}{d}"),
            Move::Advance(a, Some(b)) => format!("{a}+{b}"),
            Move::Advance(a, None) => a.to_string(),
            Move::Roll => "roll".to_owned(),
            Move::Stop => "stop".to_owned(),
        }
    }
}

impl Game for CantStop {
    type Move = Move;
    type Undo = Self;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        Side::BOTH[self.turn]
    }

    fn is_chance(&self) -> bool {
        self.phase == Phase::Rolling && self.winner().is_none()
    }

    fn weight(&self, roll: Move) -> u32 {
        roll.weight()
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.winner().is_none() {
            self.add_moves(out);
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        self.play(mv);
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner().map(|seat| Outcome::Win(seat.side()))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Notation for CantStop {
    fn write_move(&self, mv: Move) -> String {
        mv.name()
    }
}

impl View for CantStop {
    fn picture(&self) -> Picture {
        self.draw()
    }
}

impl GeneralGame for CantStopForThree {
    type Move = Move;

    fn seats(&self) -> usize {
        3
    }

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Rolling => Turn::Chance(Seat(self.turn)),
            _ => Turn::Seat(Seat(self.turn)),
        }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        self.add_moves(out);
    }

    fn apply(&mut self, mv: Move) {
        self.play(mv);
    }

    fn payoffs(&self) -> Option<Payoffs> {
        self.winner().map(|seat| Payoffs::win(seat, 3))
    }

    fn weight(&self, roll: Move) -> u32 {
        roll.weight()
    }

    fn write_move(&self, mv: Move) -> String {
        mv.name()
    }

    fn picture(&self, _: Viewer) -> Picture {
        self.draw()
    }
}

/// Keller's Rule of 28, the usual hand-written Can't Stop player. It also stops on reaching a top.
pub fn rule_of_thumb<const SEATS: usize>(game: &Mountain<SEATS>) -> Move {
    let (mut moves, me) = (Moves::new(), game.turn);
    game.add_moves(&mut moves);
    let runners: Vec<usize> = (2..=12).filter(|&at| game.runners[at] > 0).collect();
    if moves[0] != Move::Roll {
        let worth = |&mv: &Move| {
            let Move::Advance(a, b) = mv else { unreachable!() };
            let mut after = *game;
            after.play(mv);
            let new = after.runners.iter().filter(|&&r| r > 0).count() - runners.len();
            [Some(a), b].into_iter().flatten().map(|c| 6 - (7 - c as i32).abs()).sum::<i32>()
                - 6 * new as i32
        };
        return moves.iter().copied().max_by_key(worth).unwrap();
    }
    let mut score: i32 = runners
        .iter()
        .map(|&at| (game.runners[at] - game.camps[me][at] + 1) as i32 * ((7 - at as i32).abs() + 1))
        .sum();
    if runners.len() == 3 {
        if runners.iter().all(|at| at % 2 == 1) {
            score += 2
        }
        if runners.iter().all(|at| at % 2 == 0) {
            score -= 2
        }
        if runners.iter().all(|&at| at < 8) || runners.iter().all(|&at| at > 6) {
            score += 4
        }
    }
    if runners.iter().any(|&at| game.runners[at] == LENGTHS[at])
        || (runners.len() == 3 && score >= 28)
    {
        Move::Stop
    } else {
        Move::Roll
    }
}
