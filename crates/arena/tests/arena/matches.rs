use std::collections::HashSet;
use std::time::Duration;

use anyply_arena::{Ending, Entrant, Player, PlayerError, Record, Request, Verdict};
use anyply_game_core::{Game, Moves, Notation, Outcome, Score, Side};
use anyply_games::{ConnectFour, Kalah, Pig};
use anyply_search::Report;
use anyply_tictactoe::TicTacToe;

use crate::{contest, moves, play};

type Choice<G> = Result<Report<<G as Game>::Move>, PlayerError>;

/// A player that does whatever a function says.
struct Scripted<G: Game>(fn(&Record<G>) -> Choice<G>);

impl<G: Game> Player<G> for Scripted<G> {
    fn choose(
        &mut self,
        record: &Record<G>,
        _: &Request,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Choice<G> {
        (self.0)(record)
    }
}

fn scripted<G: Game>(script: fn(&Record<G>) -> Choice<G>) -> Entrant<G> {
    Entrant::new("scripted", move || Scripted(script))
}

fn claiming<G: Game>(record: &Record<G>, value: i32) -> Choice<G> {
    let mut report = Report::new(record.position().legal_moves()[0], Score::new(value));
    report.depth = 1;
    Ok(report)
}

#[test]
fn pairs_share_an_opening_that_no_other_pair_has() {
    let (_, games) = play(contest(TicTacToe::default(), &["random", "random"]).games(400));
    let mut openings = HashSet::new();
    for pair in games.chunks(2) {
        let [first, second] = [0, 1].map(|index| {
            let unchosen = pair[index].plies.iter().filter(|ply| ply.chosen_by().is_none());
            unchosen.cloned().map(|ply| ply.name).collect::<Vec<_>>()
        });
        assert_eq!(first, second);
        assert!(openings.insert(first));
        assert_eq!(pair[0].players, ["random", "random #2"]);
        assert_eq!(pair[1].players, ["random #2", "random"]);
    }
    assert_eq!(openings.len(), 200);
}

#[test]
fn the_seed_alone_decides_the_games() {
    fn check<G: Notation + Default>() {
        let run = |seed, jobs| {
            let specs = ["engine:depth=2,hash=1,eval=blind,epsilon=0.1", "mcts:nodes=200"];
            let (_, games) = play(contest(G::default(), &specs).games(6).seed(seed).jobs(jobs));
            games.iter().map(|game| moves(game).join(" ")).collect::<Vec<_>>()
        };
        assert_eq!(run(1, 1), run(1, 3));
        assert_ne!(run(1, 1), run(2, 1));
    }
    check::<Kalah>();
    check::<Pig>();
}

#[test]
fn alpha_beta_plays_the_very_games_of_minimax() {
    let games_of = |kind| {
        let spec = format!("{kind}:depth=3,eval=blind,epsilon=0.1");
        let (_, games) = play(contest(ConnectFour::default(), &[&spec, "random"]).games(20));
        games.iter().map(|game| moves(game).join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(games_of("minimax"), games_of("alphabeta"));
}

#[test]
fn a_round_robin_adds_up() {
    let specs = ["random", "alphabeta:depth=1,eval=blind", "solver:hash=1"];
    let (standings, games) = play(contest(TicTacToe::default(), &specs).games(7).opening_plies(0));
    assert_eq!((games.len(), standings.is_complete()), (21, true));
    for pairing in &standings.pairings {
        assert_eq!((pairing.tally.games(), pairing.tally.pairs.iter().sum()), (7, 3));
        assert_eq!(pairing.endings.values().sum::<u64>(), 7);
    }
    let solver = &standings.players[2].tally;
    assert_eq!(
        solver.wins,
        standings.pairings[1].tally.losses + standings.pairings[2].tally.losses
    );
    assert!(solver.wins > 7 && solver.losses == 0);
}

#[test]
fn a_player_that_misbehaves_loses_and_the_match_goes_on() {
    let slow = |record: &Record<_>| {
        std::thread::sleep(Duration::from_millis(400));
        claiming(record, 0)
    };
    for (entrant, ending) in [
        (scripted::<TicTacToe>(|_| Err(PlayerError::Resigned)), Ending::Resignation),
        (scripted(|_| panic!("a bug")), Ending::Failure),
        (scripted(|record| Ok(Report::new(record.moves()[0], Score::DRAW))), Ending::IllegalMove),
        (scripted(slow), Ending::TimeForfeit),
    ] {
        let control = "300ms".parse().unwrap();
        let contest = contest(TicTacToe::default(), &["random"]).entrant(entrant);
        let (standings, games) = play(contest.games(2).time_control(control));
        assert_eq!(standings.pairings[0].tally.wins, 2);
        assert!(games.iter().all(|game| game.ending == ending), "{games:?}");
    }
}

/// Nobody can win it, so nobody loses on time.
#[derive(Clone)]
struct Idling(u64);

impl Game for Idling {
    type Move = u8;
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[self.0 as usize % 2]
    }
    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(0..2);
    }
    fn apply(&mut self, _: u8) {
        self.0 += 1;
    }
    fn undo(&mut self, _: u8, (): ()) {
        self.0 -= 1;
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 20).then_some(Outcome::Draw)
    }
    fn key(&self) -> u64 {
        self.0
    }
}

impl Notation for Idling {
    fn write_move(&self, mv: u8) -> String {
        mv.to_string()
    }
    fn timeout_is_draw(&self) -> bool {
        true
    }
}

#[test]
fn a_timeout_is_a_draw_where_the_game_says_so() {
    let slow = scripted(|record| {
        std::thread::sleep(Duration::from_millis(400));
        claiming(record, 0)
    });
    let contest = contest(Idling(0), &["random"]).entrant(slow).games(2);
    let (standings, games) = play(contest.time_control("300ms".parse().unwrap()));
    assert_eq!(standings.pairings[0].tally.draws, 2);
    assert!(games.iter().all(|game| game.ending == Ending::TimeForfeit), "{games:?}");
    let at_fault = Vec::from_iter(games.iter().flat_map(|it| it.forfeiters()).map(|seat| seat.0));
    assert_eq!(at_fault, [1, 0]);
}

#[test]
fn long_games_are_drawn() {
    let (standings, games) =
        play(contest(Pig::default(), &["random", "random"]).games(2).max_plies(9));
    assert_eq!(standings.pairings[0].tally.draws, 2);
    assert_eq!((games[0].ending, games[0].plies.len()), (Ending::LengthLimit, 9));
}

#[test]
fn adjudication_needs_both_players_to_agree() {
    let against = |opponent| {
        let contest = contest(ConnectFour::default(), &[]).entrant(scripted(|r| claiming(r, 900)));
        play(contest.entrant(opponent).games(2).opening_plies(0).adjudicate())
    };
    let (standings, games) = against(scripted(|record| claiming(record, -900)));
    assert_eq!(standings.pairings[0].tally.wins, 2);
    assert_eq!((games[0].ending, games[0].plies.len()), (Ending::Adjudication, 6));
    assert_eq!(against(scripted(|record| claiming(record, 900))).1[0].ending, Ending::Rules);
}

#[test]
fn an_sprt_ends_the_match_with_its_verdict() {
    for (specs, verdict) in
        [(["solver:hash=1", "random"], Verdict::High), (["random", "solver:hash=1"], Verdict::Low)]
    {
        let contest = contest(TicTacToe::default(), &specs).sprt("0,50".parse().unwrap());
        let (standings, _) = play(contest.games(10_000).jobs(2));
        assert_eq!(standings.verdict, Some(verdict));
        assert!(standings.played < 200);
    }
}
