//! Matches for payoffs, at any number of seats.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::{Arc, Mutex};

use anyply_arena::{Ending, Entrant, Match, Player, PlayerError, Record, Request, Seats};
use anyply_game_core::{Game, Moves, Notation, Outcome, Payoffs, Score, Seat, Side, Turn, key_of};
use anyply_games::Othello;
use anyply_search::Report;

use crate::{contest, entrant, moves, play};

/// Each seat is dealt a number below 100, and then each adds one below 4. It is paid the sum.
#[derive(Clone, Hash)]
struct Sums {
    seats: usize,
    past: Vec<u8>,
}

impl Game for Sums {
    type Move = u8;
    type Undo = ();
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        unreachable!("there are no sides")
    }
    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(0..if self.is_chance() { 100 } else { 4 });
    }
    fn apply(&mut self, mv: u8) {
        self.past.push(mv);
    }
    fn undo(&mut self, _: u8, (): ()) {
        self.past.pop();
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.past.len() == 2 * self.seats).then_some(Outcome::Draw)
    }
    fn key(&self) -> u64 {
        key_of(self)
    }
    fn is_chance(&self) -> bool {
        self.past.len() < self.seats
    }
}

impl Notation for Sums {
    fn write_move(&self, mv: u8) -> String {
        mv.to_string()
    }
}

fn seats(count: usize) -> Seats<Sums> {
    let turn = |game: &Sums| {
        let seat = Seat(game.past.len() % game.seats);
        if game.is_chance() { Turn::Chance(seat) } else { Turn::Seat(seat) }
    };
    let payoffs = |game: &Sums| {
        let sum = |seat: usize| game.past[seat] + game.past[game.seats + seat];
        game.outcome().map(|_| (0..game.seats).map(sum).collect())
    };
    Seats { count, turn, payoffs, has_uncertainty: true }
}

/// Always adds the same, and notes its seeds. A number above 3 is illegal, and 9 makes it panic.
struct Adds(u8, Arc<Mutex<Vec<u64>>>);

impl Player<Sums> for Adds {
    fn choose(
        &mut self,
        _: &Record<Sums>,
        _: &Request,
        _: &mut dyn FnMut(&Report<u8>),
    ) -> Result<Report<u8>, PlayerError> {
        assert_ne!(self.0, 9);
        Ok(Report::new(self.0, Score::DRAW))
    }

    fn new_game(&mut self, seed: u64) {
        self.1.lock().unwrap().push(seed);
    }
}

fn table(count: usize, players: &[u8]) -> Match<Sums> {
    let adds =
        |&number: &u8| Entrant::new(format!("adds {number}"), move || Adds(number, Arc::default()));
    let start = Match::new("sums", Sums { seats: count, past: Vec::new() }).seats(seats(count));
    players.iter().map(adds).fold(start, Match::entrant)
}

fn refusal(contest: Match<Sums>) -> String {
    contest.run(|_, _| {}).unwrap_err().to_string()
}

#[test]
fn every_player_holds_every_seat_of_each_deal() {
    for (count, players, games_per_deal, games) in
        [(1, 3, 3, 30), (2, 3, 6, 30), (3, 3, 3, 12), (4, 2, 2, 10), (4, 1, 1, 10), (8, 4, 4, 12)]
    {
        let (standings, played) = play(table(count, &[0, 1, 2, 3][..players]).games(10).jobs(2));
        assert_eq!((played.len(), standings.planned), (games, games as u64));
        let mut deals = HashSet::new();
        for deal in played.chunks(games_per_deal) {
            let cards = moves(&deal[0])[..count].to_vec();
            assert!(deal.iter().all(|it| it.deal == deal[0].deal && moves(it)[..count] == cards));
            let mut held = HashMap::<_, usize>::new();
            let places = deal.iter().flat_map(|game| game.players.iter().enumerate());
            places.for_each(|place| *held.entry(place).or_default() += 1);
            assert_eq!(held.len(), count * players);
            assert!(held.values().all(|&times| times == games_per_deal / players));
            deals.insert(cards);
        }
        assert!(deals.len() > 2);
        // The luck of the deal cancels out.
        let difference = standings.payoffs.difference(players - 1, 0).mean;
        assert!((difference - (players - 1) as f64).abs() < 1e-9, "{count} {difference}");
    }
}

#[test]
fn two_players_at_four_seats_are_partners_who_share_no_seed() {
    let seeds = Arc::<Mutex<Vec<u64>>>::default();
    let noted = seeds.clone();
    let spy = Entrant::new("spy", move || Adds(1, noted.clone()));
    let (_, games) = play(table(4, &[0]).entrant(spy).games(6));
    assert_eq!(games[0].players, ["adds 0", "spy", "adds 0", "spy"]);
    assert_eq!(games[1].players, ["spy", "adds 0", "spy", "adds 0"]);
    assert_eq!(HashSet::<&u64>::from_iter(&*seeds.lock().unwrap()).len(), 12);
}

#[test]
fn intervals_hold_the_true_payoff_95_times_in_100() {
    let mut held = [0; 3];
    for seed in 0..300 {
        let (standings, _) =
            play(table(3, &[0, 2]).entrant(entrant("random")).games(30).seed(seed));
        let payoffs = standings.payoffs;
        let found = [payoffs.of_player(1), payoffs.of_seat(Seat(2)), payoffs.lead(2)];
        for (index, truth) in [51.5, 49.5 + 3.5 / 3.0, 0.5].into_iter().enumerate() {
            held[index] += u32::from((found[index].low..found[index].high).contains(&truth));
        }
    }
    assert!(held.iter().all(|count| (273..=295).contains(count)), "{held:?}");
}

#[test]
fn a_forfeit_pays_the_least_and_the_others_play_on() {
    let (standings, games) = play(table(3, &[3, 7, 9]).games(30));
    for game in &games {
        let honest = game.players.iter().position(|name| name == "adds 3").unwrap();
        assert_eq!(game.payoffs[honest], moves(game)[honest].parse::<f64>().unwrap() + 3.0);
        assert!(game.ending.is_fault() && game.forfeiters().len() == 2);
        assert!(game.forfeiters().iter().all(|seat| game.payoffs[seat.0] <= 1.0), "{game:?}");
    }
    assert_eq!(Vec::from_iter(standings.players.iter().map(|it| it.forfeits)), [0, 30, 30]);
}

#[test]
fn the_length_limit_pays_every_seat_the_mean() {
    let game = &play(table(3, &[3]).games(1).max_plies(4)).1[0];
    assert_eq!(game.ending, Ending::LengthLimit);
    assert!(game.payoffs.iter().all(|&it| it == game.payoffs[0] && (it - 51.0).abs() < 4.0));
}

#[test]
fn two_sides_are_paid_the_margin_and_a_forfeit_costs_a_wide_one() {
    struct Resigns;
    impl<G: Game> Player<G> for Resigns {
        fn choose(
            &mut self,
            _: &Record<G>,
            _: &Request,
            _: &mut dyn FnMut(&Report<G::Move>),
        ) -> Result<Report<G::Move>, PlayerError> {
            Err(PlayerError::Resigned)
        }
    }
    let (standings, games) = play(contest(Othello::default(), &["random", "random"]).games(3));
    let margins = [0, 1, 2].map(|game| f64::from(games[game].margin.unwrap_or(0)));
    let mean = (margins[0] - margins[1] + margins[2]) / 3.0;
    assert!(mean != 0.0 && (standings.payoffs.of_player(0).mean - mean).abs() < 1e-9);
    let quitter = Entrant::new("quitter", || Resigns);
    let (standings, _) = play(contest(Othello::default(), &["random"]).entrant(quitter).games(2));
    assert!(standings.payoffs.of_player(1).mean < -30.0);
}

#[test]
fn games_begin_with_the_first_moves() {
    let (_, games) = play(table(3, &[0]).first_moves([7, 8]).games(5));
    assert!(games.iter().all(|game| moves(game)[..2] == ["7", "8"]));
    assert!(games.iter().any(|game| moves(game)[2] != moves(&games[0])[2]));
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    let paying = |payoffs| table(3, &[0]).seats(Seats { payoffs, ..seats(3) });
    for (contest, cause) in [
        (table(3, &[0; 4]), "3 seats, too few for 4 players"),
        (table(4, &[0; 3]), "3 players cannot share 4 seats"),
        (table(4, &[]), "from 1 to"),
        (table(9, &[0]), "1 to 8 seats"),
        (table(2, &[0; 2]).sprt("0,5".parse().unwrap()), "an SPRT tests Elo"),
        (table(2, &[0; 2]).adjudicate(), "adjudication needs two sides"),
        (table(1, &[0]).first_moves([0, 0]), "already over"),
        (paying(|game| game.outcome().map(Payoffs::from)), "not 3 finite numbers"),
        (paying(|game| game.outcome().map(|_| [f64::NAN; 3].into())), "not 3 finite numbers"),
        (table(3, &[0]).seats(Seats { turn: |_| Turn::Seat(Seat(3)), ..seats(3) }), "seat 3"),
    ] {
        let refusal = refusal(contest);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_folder_of_format_2_is_read_and_played_on() {
    const STORED: &str = include_str!("match-v2.jsonl");
    let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let in_folder = |folder| table(3, &[0, 2, 7]).games(9).folder(folder);
    let (fresh, _) = play(in_folder(new.path()));
    fs::write(old.path().join("match.jsonl"), STORED).unwrap();
    let (stored, _) = play(in_folder(old.path()).force());
    assert_eq!((stored.resumed, stored.players[2].forfeits), (4, 9));
    assert_eq!(stored.payoffs.lead(1), fresh.payoffs.lead(1));
    let read = |name| fs::read_to_string(old.path().join(name)).unwrap();
    let table = read("games.csv");
    assert!(table.starts_with("game,deal,player_0,player_1,player_2,payoff_0,"));
    assert!(table.lines().all(|row| row.split(',').count() == 21), "{table}");
    assert!(read("score.svg").contains("Mean payoff"));
    fs::write(old.path().join("match.jsonl"), STORED.replace("\"payoffs\":[", "\"payoffs\":[1,"))
        .unwrap();
    assert!(refusal(in_folder(old.path())).contains("a payoff for each seat"));
}
