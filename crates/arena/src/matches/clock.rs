use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyply_game_core::InputError;
use anyply_game_core::text::{self, quote, trim};
use anyply_search::Clock;

/// The longest time or increment.
const MAX_TIME: Duration = Duration::from_secs(10_000_000);

/// The time that each side has: `[MOVES/]SECONDS[+INCREMENT]`.
///
/// An increment comes after the move. With no other time, as in `0+5`, the clock starts with one.
///
/// ```
/// use anyply_arena::TimeControl;
///
/// assert_eq!("40/1:30 + 0,5s".parse::<TimeControl>()?.to_string(), "40/90+0.5");
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    time: Duration,
    increment: Duration,
    /// After this many moves, `time` is added again.
    period: Option<u32>,
}

impl TimeControl {
    /// A clock before the first move.
    pub fn start(&self) -> Clock {
        let time = if self.time.is_zero() { self.increment } else { self.time };
        let mut clock = Clock::new(time, self.increment);
        clock.moves_to_go = self.period;
        clock
    }

    /// Takes a move's time off `clock`, and adds what the move has earned.
    pub fn charge(&self, clock: &mut Clock, spent: Duration) {
        clock.remaining = clock.remaining.saturating_sub(spent).saturating_add(self.increment);
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.remaining = clock.remaining.saturating_add(self.time);
            clock.moves_to_go = self.period;
        }
    }

    fn read(text: &str) -> Option<Self> {
        let text = trim(text).to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
        let (period, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, &text[..]),
        };
        let (time, increment) = rest.split_once(['+', '|']).unwrap_or((rest, "0"));
        let (time, increment) = (duration(time)?, duration(increment)?);
        (!(time + increment).is_zero()).then_some(TimeControl { time, increment, period })
    }
}

/// `90`, `90s`, `1:30`, `1.5min` or `100ms`.
fn duration(text: &str) -> Option<Duration> {
    let (minutes, rest) = text.split_once(':').unwrap_or(("0", text));
    let [minutes, rest] = [(minutes, 60), (rest, 1)]
        .map(|(part, seconds)| text::duration(part, Duration::from_secs(seconds)));
    let time = minutes?.checked_add(rest?).filter(|&time| time <= MAX_TIME)?;
    Some(Duration::from_millis((time.as_secs_f64() * 1e3).round() as u64))
}

impl FromStr for TimeControl {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let forms = "write seconds, as in 10+0.1, 60 or 40/120";
        let wrong = || InputError::new(format!("{} is not a time control; {forms}", quote(text)));
        Self::read(text).ok_or_else(wrong)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
        if let Some(moves) = self.period {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_fills_the_clock_again() {
        let control: TimeControl = "2/10+1".parse().unwrap();
        let mut clock = control.start();
        let after_moves = [(); 3].map(|()| {
            control.charge(&mut clock, Duration::from_secs(3));
            (clock.remaining.as_secs(), clock.moves_to_go)
        });
        assert_eq!(after_moves, [(8, Some(1)), (16, Some(2)), (14, Some(1))]);
    }

    #[test]
    fn a_clock_of_only_increments_starts_with_one() {
        let control: TimeControl = "0+5".parse().unwrap();
        assert_eq!((control.start().remaining.as_secs(), &control.to_string()[..]), (5, "0+5"));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in
            ["", "0", "0+0", "-1+1", "10+", "0/10", "nan", "inf", "1e99", "1+2+3", "1:-5", "ten"]
        {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
