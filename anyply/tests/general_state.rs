//! An author's general game in a registry.

use anyply::arena::Request;
use anyply::general::{Candidate, Decision, GeneralSearch};
use anyply::prelude::*;
use anyply::{Details, NamedMove, State};

/// A number is hidden, and each seat in turn guesses it and is told in private how it did.
#[derive(Clone)]
struct Guess {
    seats: usize,
    moves: Vec<u8>,
}

impl GeneralGame for Guess {
    type Move = u8;

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn(&self) -> Turn {
        self.moves.len().checked_sub(1).map_or(Turn::Chance(Seat(0)), |it| Turn::Seat(Seat(it)))
    }

    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(1..=3);
    }

    fn apply(&mut self, mv: u8) {
        self.moves.push(mv);
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let (hidden, guesses) = self.moves.split_first()?;
        let payoffs = guesses.iter().map(|guess| if guess == hidden { 2.5 } else { -1.0 });
        (guesses.len() == self.seats).then(|| payoffs.collect())
    }

    fn sees(&self, mv: u8, seat: Seat) -> Seen {
        match self.moves.first() {
            None => Seen::only("no zero"),
            Some(&hidden) if self.turn().seat() == seat => {
                Seen::the_move().and(if mv == hidden { "right" } else { "wrong" })
            }
            Some(_) => Seen::the_move(),
        }
    }

    /// As a card's place in a hand does, this depends on what is hidden.
    fn cells(&self, mv: u8) -> Vec<Cell> {
        vec![(self.moves.first().copied().unwrap_or(mv).into(), 0)]
    }
}

/// Always makes the same guess.
struct Stubborn(u8);

impl GeneralSearch<Guess> for Stubborn {
    fn choose(&mut self, _: &SeatView<Guess>, _: &Limits) -> Result<Decision<u8>, SearchError> {
        Ok(Decision::draw(vec![Candidate::new(self.0)], "stubborn", &mut Rng::new(0)))
    }

    fn reset(&mut self, _: u64) {}
}

fn registry() -> Registry {
    let new = |seats| Guess { seats, moves: Vec::new() };
    let entry = Entry::general("guess", new(3))
        .options(["SEATS"], move |[seats]| Ok(new(seats)))
        .kind("stubborn", |_, keys| Ok(Stubborn(keys.count("guess", 0..=9)?.unwrap_or(1) as u8)));
    Registry::new().game(entry)
}

fn after(game: &str, moves: &str) -> State {
    let mut state = registry().session(game).unwrap();
    state.play_all(moves).unwrap();
    state
}

fn seen(state: &State, viewer: Viewer) -> String {
    Vec::from_iter(state.view(viewer).history.iter().map(NamedMove::with_fact)).join(" ")
}

#[test]
fn a_game_has_one_to_eight_seats() {
    for seats in [1, 8] {
        let state = after(&format!("guess:{seats}"), "");
        assert_eq!(state.seats().len(), seats);
        let reason = state.two_sided().err().unwrap().to_string();
        assert!(reason.contains("seat") && reason.contains("secrets"), "{reason}");
    }
    for game in ["guess:0", "guess:9"] {
        assert!(registry().session(game).err().unwrap().to_string().contains("1 to 8 seats"));
    }
}

#[test]
fn each_viewer_gets_what_it_knows() {
    let state = after("guess", "2 1 2");
    assert_eq!(seen(&state, Viewer::Referee), "2 1 2");
    assert_eq!(seen(&state, Viewer::Seat(Seat(0))), "? (no zero) 1 (wrong) 2");
    assert_eq!(seen(&state, Viewer::Seat(Seat(1))), "? (no zero) 1 2 (right)");
    assert_eq!(seen(&state, Viewer::Public), "? (no zero) 1 2");
    let (last, other) = (Viewer::Seat(Seat(2)), after("guess", "3 1 2"));
    assert_eq!(state.view(last).history, other.view(last).history);
    let counts =
        [last, Viewer::Seat(Seat(0)), Viewer::Public].map(|it| state.view(it).legal_moves.len());
    assert_eq!(counts, [3, 0, 0]);
}

#[test]
fn a_position_never_becomes_a_public_start() {
    let played = after("guess", "2 1");
    let mut set = played.new_game();
    set.set_position(&played.position()).unwrap();
    let loaded = set.load(&mut played.save(&Details::default()).as_bytes()).unwrap().state;
    for state in [played.without_history(), set, loaded] {
        assert_eq!((&state.position()[..], state.plies()), ("2 1", 2));
        assert_eq!(seen(&state, Viewer::Public), "? (no zero) 1");
    }
}

#[test]
fn the_status_gives_every_payoff() {
    assert_eq!(after("guess", "2 1 2").status(), "Third to move");
    let shared = "Second and Third win: First -1, Second 2.5, Third 2.5";
    assert_eq!(after("guess", "2 1 2 2").status(), shared);
    assert_eq!(after("guess:1", "2 2").status(), "Game over: payoff 2.5");
}

#[test]
fn an_author_adds_a_kind_of_player() {
    let state = after("guess", "2");
    let choice = |spec: &str| {
        let mut player = state.player(&spec.parse().unwrap()).map_err(|it| it.to_string())?;
        let analysis = state.think(&mut player, &Request::new(), &mut |_| {});
        analysis.map(|it| it.best).map_err(|it| it.to_string())
    };
    assert_eq!(choice("stubborn:guess=3").unwrap(), "3");
    assert!(choice("stubborn:guess=7").unwrap_err().contains("illegal move"));
    assert!(choice("stubborn:gues=3").unwrap_err().contains("the nearest is guess"));
}

#[cfg(feature = "cli")]
#[test]
fn a_game_of_one_seat_is_played_and_shown() {
    let status = |line: &str| registry().run_with(line.split(' '));
    for line in ["x play guess:1 --first ismcts:nodes=50", "x show guess:1 --moves 1 --seat 0"] {
        assert_eq!(status(line), ExitCode::SUCCESS, "{line}");
    }
    assert_eq!(status("x play guess:1 --second random"), ExitCode::from(2));
}
