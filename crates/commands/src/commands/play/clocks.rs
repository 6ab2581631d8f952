//! The clocks of a game.

use std::time::{Duration, Instant};

use anyply_arena::TimeControl;
use anyply_game_core::{MAX_SEATS, Seat};
use anyply_search::Clock;
use anyply_session::{GameTree, State};

/// Tenths of a second are shown below this.
const SHORT_OF_TIME: Duration = Duration::from_secs(20);

/// A saved game has its clocks as PGN does: this tag, and a comment with the time left after each move.
const TAG: &str = "TimeControl";
const COMMENT_START: &str = "[%clk ";

pub(super) struct Clocks {
    pub control: TimeControl,
    /// As they stood when this turn began.
    now: [Clock; MAX_SEATS],
    turn_started: Instant,
    /// The number of plies before each move that was timed, and the clocks then.
    earlier: Vec<(usize, [Clock; MAX_SEATS])>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Clocks {
            control,
            now: [control.start(); MAX_SEATS],
            turn_started: Instant::now(),
            earlier: Vec::new(),
        }
    }

    /// The clock of `seat` when this turn began.
    pub fn of(&self, seat: Seat) -> Clock {
        self.now[seat.0]
    }

    /// When the flag of the `mover` falls.
    pub fn deadline(&self, mover: Seat) -> Instant {
        self.turn_started + self.of(mover).remaining
    }

    /// Ends the turn of `mover`, whose move came after this many `plies`.
    pub fn press(&mut self, mover: Seat, plies: usize) {
        self.earlier.push((plies, self.now));
        self.control.charge(&mut self.now[mover.0], self.turn_started.elapsed());
        self.turn_started = Instant::now();
    }

    /// Gives back the time of all but the first `plies`.
    pub fn rewind(&mut self, plies: usize) {
        while let Some((_, clocks)) = self.earlier.pop_if(|(before, _)| *before >= plies) {
            self.now = clocks;
        }
        self.restart_turn();
    }

    /// Gives back the time that this turn has taken so far.
    pub fn restart_turn(&mut self) {
        self.turn_started = Instant::now();
    }

    /// The moves of `state`, with these clocks.
    pub fn annotated(&self, state: &State) -> GameTree {
        let mut tree = state.line(&[]);
        tree.tags.push((TAG.to_owned(), self.control.to_string()));
        let afterwards = self.earlier.iter().skip(1).map(|(_, clocks)| clocks).chain([&self.now]);
        for (&(ply, _), clocks) in self.earlier.iter().zip(afterwards) {
            let left = clocks[state.history()[ply].by.seat().0].remaining;
            let (hours, minutes, seconds, tenths) = parts(left);
            let comment = format!("{COMMENT_START}{hours}:{minutes:02}:{seconds:02}.{tenths}]");
            tree.nodes[ply].comments.push(comment);
        }
        tree
    }

    /// The clocks of a saved game, which are taken out of its `tree`.
    pub fn take_from(tree: &mut GameTree, state: &State) -> Option<Self> {
        let tag = tree.tags.iter().position(|(name, _)| name == TAG)?;
        let mut clocks = Clocks::new(tree.tags[tag].1.parse().ok()?);
        for (ply, (node, mv)) in tree.main_line().into_iter().zip(state.history()).enumerate() {
            let comments = &mut tree.nodes[node].comments;
            let Some(left) = comments.iter().find_map(|comment| time_left(comment)) else {
                continue;
            };
            comments.retain(|it| {
                !(it.starts_with(COMMENT_START) && it.find(']') == Some(it.len() - 1))
            });
            clocks.press(mv.by.seat(), ply);
            clocks.now[mv.by.seat().0].remaining = left;
        }
        // With moves but no times, the tag only tells how the game was once played.
        let is_timed =
            !clocks.earlier.is_empty() || state.history().iter().all(|mv| mv.by.is_chance());
        is_timed.then(|| tree.tags.remove(tag)).map(|_| clocks)
    }

    /// What `seat` has left, while the clock of `mover` runs.
    pub fn left(&self, seat: Seat, mover: Seat) -> Duration {
        let spent = if seat == mover { self.turn_started.elapsed() } else { Duration::ZERO };
        self.of(seat).remaining.saturating_sub(spent)
    }
}

fn time_left(comment: &str) -> Option<Duration> {
    const MOST_SECONDS: f64 = 1e9;
    let mut parts = comment.split_once(COMMENT_START)?.1.split_once(']')?.0.split(':');
    let seconds =
        parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?))?;
    (0.0..MOST_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

/// Hours, minutes, seconds and tenths.
fn parts(time: Duration) -> (u128, u128, u128, u128) {
    let tenths = (time.as_millis() + 50) / 100;
    (tenths / 36_000, tenths / 600 % 60, tenths / 10 % 60, tenths % 10)
}

/// Such as `4:59`, `1:30:00` or `0:09.5`.
pub(super) fn face(left: Duration) -> String {
    let (hours, minutes, seconds, tenths) = parts(left);
    match hours {
        0 if left < SHORT_OF_TIME => format!("{minutes}:{seconds:02}.{tenths}"),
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
            [Seat(0), Seat(1)].map(|seat| (clocks.of(seat).remaining.as_secs() + 500) / 1000)
        };
        (0..3).for_each(|plies| clocks.press(Seat(plies % 2), plies));
        assert_eq!(thousands(&clocks), [3, 2]);
        clocks.rewind(1);
        assert_eq!(thousands(&clocks), [2, 1]);
    }
}
