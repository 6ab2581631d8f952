//! The Rust that the manual shows outside the tutorials, each block with the names that it assumes.

use std::error::Error;
use std::path::Path;

use anyply::AnyEvaluator;
use anyply::arena::{Entrant, Match, Player, PlayerError, Record, Request};
use anyply::general::{Candidate, Decision, GeneralSearch};
use anyply::prelude::*;
use anyply::search::toolkit::Iteration;
use anyply_games::Kuhn as MyCardGame;
use anyply_tictactoe::{TicTacToe, TicTacToe as MyGame, TicTacToe as Sticks, open_lines as basic};

use crate::pages::{self, code_lines, rust_blocks};

const SOURCES: [&str; 2] =
    [include_str!("examples.rs"), include_str!("../../../../examples/embedded/src/main.rs")];

#[test]
fn every_block_is_compiled_as_it_is_shown() {
    let compiled: Vec<&str> = SOURCES.into_iter().flat_map(code_lines).collect();
    let is_tutorial = |page: &Path| page.ends_with("tutorial.md") || page.ends_with("cards.md");
    for (page, text) in pages::all().filter(|(page, _)| !is_tutorial(page)) {
        for block in rust_blocks(&text) {
            let shown: Vec<&str> = code_lines(block).collect();
            let is_compiled = compiled.windows(shown.len()).any(|lines| lines == shown);
            assert!(is_compiled, "add this block of {} to {}:\n{block}", page.display(), file!());
        }
    }
}

#[test]
fn embedding() -> Result<(), Box<dyn Error>> {
    embed::<TicTacToe>()
}

/// Without `View` the opponent learns nothing, and so leaves the user's cache alone.
fn embed<MyGame: Game + Default>() -> Result<(), Box<dyn Error>> {
    use anyply::prelude::*;

    let mut game = MyGame::default();
    let mut opponent = Opponent::builder(&game).level(4).build()?;
    let mv = opponent.choose(&game)?;
    game.apply(mv);

    assert_eq!(game.legal_moves().len(), 8);
    Ok(())
}

#[test]
fn embedding_weights() -> Result<(), Box<dyn Error>> {
    macro_rules! include_bytes {
        ($name:literal) => {
            std::include_bytes!(concat!("../../../../crates/bundled/weights/", $name))
        };
    }
    let start = anyply_games::ConnectFour::default();

    let file = include_bytes!("connect4.weights");
    let mut opponent = Opponent::builder(&start).weights("connect4:7,6", file).build()?;

    let threat = start.read_position("12121", &mut Vec::new())?;
    assert_eq!(opponent.choose(&threat)?, threat.read_move("1")?);
    Ok(())
}

#[test]
fn embedding_with_secrets() -> Result<(), Box<dyn Error>> {
    let seed = 1;

    let (mut history, mut rng) = (History::new(MyCardGame::default()), Rng::new(seed));
    let mut opponent = GeneralOpponent::builder(history.start()).level(4).build()?;
    while history.position().payoffs().is_none() {
        let game = history.position();
        history.play(match game.turn() {
            Turn::Chance(_) => rng.pick_general(game, &game.legal_moves()).ok_or("no card")?,
            Turn::Seat(seat) => opponent.choose(&history.view(seat))?,
        });
    }

    assert!(history.moves().len() >= 4);
    Ok(())
}

#[test]
fn pictures() {
    let game = TicTacToe::default();
    let (last_cells, best) = ([(0, 0)], game.legal_moves()[0]);

    use anyply::picture::Draw;

    let svg = game.drawing().highlight(last_cells).arrow(game.cells(best)).svg();

    assert!(svg.starts_with("<svg") && svg.len() > game.drawing().svg().len());

    let token = |_| None;

    let board = Picture::new(3, 3, token).surface(Surface::Points).plan(|grid| {
        let rows = (0..3).map(|row| [(0, row), (1, row), (2, row)]);
        let columns = (0..3).map(|column| [(column, 0), (column, 1), (column, 2)]);
        let diagonals = [[(0, 0), (1, 1), (2, 2)], [(2, 0), (1, 1), (0, 2)]];
        grid.lines(rows).lines(columns).lines(diagonals)
    });

    assert_eq!((board.flaw(), board.to_plan().links().count()), (None, 16));
}

#[test]
fn zones() {
    let viewer = Viewer::Seat(Seat(0));

    let table = Picture::zones([
        Zone::hand("Ann", Seat(0), ["2C", "QS"], viewer),
        Zone::hand("Bob", Seat(1), ["TD", "AH"], viewer),
        Zone::face_up("Pile", ["7H"]),
        Zone::face_down("Stock", 3),
    ]);

    assert!(include_str!("../../../../docs/pictures.md").contains(&format!("```text\n{table}```")));
}

#[test]
fn solver() -> Result<(), Box<dyn Error>> {
    use anyply_games::ConnectFour;
    use anyply_search::{Solver, prelude::*};

    let game = ConnectFour::default().read_position("2416615552", &mut Vec::new())?;
    let mut solver = Solver::new(128)?.threads(2); // a table of 128 MiB
    let solution = solver.solve(&game, &Limits::new())?;
    assert_eq!(solution.score, Some(Score::win_in(25)));

    Ok(())
}

/// Plays whatever the game lists first.
#[derive(Default)]
struct Mine {}

impl<G: Game> Player<G> for Mine {
    fn choose(
        &mut self,
        record: &Record<G>,
        _: &Request,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        Ok(Report::new(record.position().legal_moves()[0], Score::DRAW))
    }
}

#[test]
fn matches() -> Result<(), Box<dyn Error>> {
    let standings = Match::new("tictactoe", TicTacToe::default())
        .entrant(Entrant::new("mine", Mine::default))
        .entrant(Entrant::from_spec(&Roster::default(), &"mcts:nodes=1000".parse()?))
        .games(1_000)
        .jobs(2)
        .run(|_game, _standings| {})?;
    println!("Elo {}", standings.pairings[0].tally.elo());

    let tally = &standings.pairings[0].tally;
    assert!(tally.games() == 1_000 && tally.score() < 0.5);
    Ok(())
}

/// Scores the first few moves, one ply deep.
struct Beam<G: Game>(AnyEvaluator<G>, u64);

impl<G: Game> Beam<G> {
    fn new(evaluator: AnyEvaluator<G>, width: u64) -> Self {
        Beam(evaluator, width)
    }
}

impl<G: Game> Search<G> for Beam<G> {
    fn search_with(
        &mut self,
        game: &G,
        _: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let scored = game.legal_moves().into_iter().take(self.1 as usize).map(|mv| {
            let mut after = game.clone();
            after.apply(mv);
            self.0.reset(&after);
            Report::new(mv, -self.0.evaluate(&after))
        });
        scored.max_by_key(|report| report.score).ok_or(SearchError::GameOver)
    }

    fn reset(&mut self, _: Option<u64>) {}
}

#[expect(dead_code, reason = "`run` would take the test's arguments; examples/mtdf.rs runs")]
#[rustfmt::skip]
fn players(mtdf: Iteration<MyGame, AnyEvaluator<MyGame>>) -> ExitCode {
    let roster = Roster::default().depth_first("mtdf", mtdf).search("beam", |evaluator, keys| {
        Ok(Beam::new(evaluator, keys.count("width", 1..=64)?.unwrap_or(8)))
    });
    Registry::new().game(Entry::new("mygame", MyGame::default()).roster(roster).evaluator(basic)).run()
}

/// Makes the first of two moves as often as it is cautious.
struct Handmade(f64, Rng);

impl Handmade {
    fn new(caution: f64) -> Self {
        Handmade(caution, Rng::new(0))
    }
}

impl<G: GeneralGame> GeneralSearch<G> for Handmade {
    fn choose(&mut self, view: &SeatView<G>, _: &Limits) -> Result<Decision<G::Move>, SearchError> {
        let mix = view.legal_moves().iter().zip([self.0, 1.0 - self.0]);
        let mix = mix.map(|(&mv, probability)| Candidate { probability, ..Candidate::new(mv) });
        Ok(Decision::draw(mix.collect(), "handmade", &mut self.1))
    }

    fn reset(&mut self, seed: u64) {
        self.1 = Rng::new(seed);
    }
}

fn with_handmade() -> GeneralEntry<MyCardGame> {
    Entry::general("mygame", MyCardGame::default()).kind("handmade", |_start, keys| {
        Ok(Handmade::new(keys.real("caution", 1.0)?.unwrap_or(0.5)))
    })
}

#[test]
fn general_players() -> Result<(), Box<dyn Error>> {
    let mut state = Registry::new().game(with_handmade()).session("mygame")?;
    state.play_all("J Q")?;
    let mut player = state.player(&"handmade:caution=0".parse()?)?;
    assert_eq!(state.think(&mut player, &Request::new(), &mut |_| {})?.best, "bet");
    Ok(())
}

#[expect(dead_code, reason = "`run` would take the test's arguments; examples/new_game runs")]
mod commands {
    use super::Sticks;

    use anyply::prelude::*;

    fn main() -> ExitCode {
        Registry::new().game(Entry::new("sticks", Sticks::default())).run()
    }
}

#[test]
#[expect(unused_variables)]
fn effects() {
    struct Sowing;

    impl Sowing {
        fn turn(&self) -> Side {
            Side::First
        }

        fn effect(&self, pit: u8) -> Effect {
            let seed = MoveStep::new().throw((3, 1), (4, 1));
            let seed = seed.set((4, 1), Token::heap(self.turn(), 5));
            Effect::new().words("sowed one seed and earned another turn").step(seed)
        }
    }

    assert_eq!(Sowing.effect(3).steps[0].throws, [((3, 1), (4, 1))]);
}
