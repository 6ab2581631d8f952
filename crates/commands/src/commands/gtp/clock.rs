//! GTP's time control: main time, and then Canadian byo-yomi.

use std::time::Duration;

use anyply_search::{Clock, Limits};

/// One side's time.
#[derive(Clone, Copy, Default)]
pub(super) struct SideClock {
    /// The main time left, or that of the period if `stones` is above zero. `None` for no limit.
    remaining: Option<Duration>,
    /// The moves left in this period of byo-yomi.
    stones: u32,
    /// A whole period's time and moves.
    period: (Duration, u32),
}

impl SideClock {
    /// The clock that `time_settings` describes.
    pub fn new(main: u32, period: u32, stones: u32) -> Self {
        let is_unlimited = if period > 0 { stones == 0 } else { main == 0 };
        let period = (seconds(period), if period > 0 { stones } else { 0 });
        let remaining = (!is_unlimited).then(|| seconds(main));
        let mut clock = SideClock { remaining, stones: 0, period };
        clock.spend(Duration::ZERO);
        clock
    }

    /// Takes what `time_left` says.
    pub fn set(&mut self, remaining: u32, stones: u32) {
        (self.remaining, self.stones) = (Some(seconds(remaining)), stones);
        if stones == 0 {
            self.spend(Duration::ZERO);
        }
    }

    /// Counts a move, since a controller need not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        let Some(remaining) = &mut self.remaining else { return };
        *remaining = remaining.saturating_sub(time);
        let starts_period = self.stones == 1 || self.stones == 0 && remaining.is_zero();
        self.stones = self.stones.saturating_sub(1);
        if starts_period && self.period.1 > 0 {
            (*remaining, self.stones) = self.period;
        }
    }

    pub fn limits(&self) -> Limits {
        let Some(remaining) = self.remaining else { return Limits::new() };
        // Once the main time is gone, each move still has its share of a period.
        let share = self.period.0.checked_div(self.period.1).unwrap_or_default();
        Limits::new().clock(match self.stones {
            0 => Clock::new(remaining + share, share),
            stones => Clock::new(remaining, Duration::ZERO).moves_to_go(stones),
        })
    }
}

fn seconds(seconds: u32) -> Duration {
    Duration::from_secs(seconds.into())
}

#[test]
fn byo_yomi_follows_the_main_time() {
    let left = |clock: &SideClock| clock.limits().clock.map(|c| (c.remaining, c.moves_to_go));
    let mut clock = SideClock::new(10, 6, 2);
    let mut after = |time| {
        clock.spend(seconds(time));
        left(&clock).unwrap()
    };
    let expected = [(9, None), (6, Some(2)), (5, Some(1)), (6, Some(2))];
    assert_eq!([4, 7, 1, 1].map(&mut after), expected.map(|(time, moves)| (seconds(time), moves)));
    assert_eq!(left(&SideClock::new(0, 1, 1)), Some((seconds(1), Some(1))));
    assert_eq!([left(&SideClock::new(0, 1, 0)), left(&SideClock::new(0, 0, 0))], [None, None]);
}
