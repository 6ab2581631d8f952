//! The two clocks of a game.

use std::time::{Duration, Instant};

use anyply_arena::TimeControl;
use anyply_game_core::Side;
use anyply_search::Clock;

/// Tenths of a second are shown below this.
const SHORT_OF_TIME: Duration = Duration::from_secs(20);

pub(super) struct Clocks {
    control: TimeControl,
    /// As they stood when this turn began.
    now: [Clock; 2],
    turn_started: Instant,
    /// The number of plies before each move that was timed, and the clocks then.
    earlier: Vec<(usize, [Clock; 2])>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Clocks {
            control,
            now: [control.start(); 2],
            turn_started: Instant::now(),
            earlier: Vec::new(),
        }
    }

    /// The clock of `side` when this turn began.
    pub fn of(&self, side: Side) -> Clock {
        self.now[side.index()]
    }

    /// When the flag of the `mover` falls.
    pub fn deadline(&self, mover: Side) -> Instant {
        self.turn_started + self.of(mover).remaining
    }

    /// Ends the turn of `mover`, whose move came after this many `plies`.
    pub fn press(&mut self, mover: Side, plies: usize) {
        self.earlier.push((plies, self.now));
        self.control.charge(&mut self.now[mover.index()], self.turn_started.elapsed());
        self.turn_started = Instant::now();
    }

    /// Gives back the time of all but the first `plies`.
    pub fn rewind(&mut self, plies: usize) {
        while let Some((_, clocks)) = self.earlier.pop_if(|(before, _)| *before >= plies) {
            self.now = clocks;
        }
        self.turn_started = Instant::now();
    }

    /// What each side has left, while the clock of `mover` runs.
    pub fn left(&self, mover: Side) -> [Duration; 2] {
        let spent = |side| if side == mover { self.turn_started.elapsed() } else { Duration::ZERO };
        Side::BOTH.map(|side| self.of(side).remaining.saturating_sub(spent(side)))
    }
}

/// Such as `4:59`, `1:30:00` or `0:09.5`.
pub(super) fn face(left: Duration) -> String {
    let tenths = (left.as_millis() + 50) / 100;
    let (hours, minutes, seconds) = (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60);
    match hours {
        0 if left < SHORT_OF_TIME => format!("{minutes}:{seconds:02}.{}", tenths % 10),
        0 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_shows_hours_and_tenths_only_where_they_matter() {
        let faces = [0, 9_540, 299_999, 5_400_000].map(|ms| face(Duration::from_millis(ms)));
        assert_eq!(faces, ["0:00.0", "0:09.5", "5:00", "1:30:00"]);
    }

    #[test]
    fn taking_a_move_back_takes_back_its_increment() {
        let mut clocks = Clocks::new("1000+1000".parse().unwrap());
        let thousands = |clocks: &Clocks| {
            Side::BOTH.map(|side| (clocks.of(side).remaining.as_secs() + 500) / 1000)
        };
        (0..3).for_each(|plies| clocks.press(Side::BOTH[plies % 2], plies));
        assert_eq!(thousands(&clocks), [3, 2]);
        clocks.rewind(1);
        assert_eq!(thousands(&clocks), [2, 1]);
    }
}
