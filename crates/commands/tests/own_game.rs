//! A user's game, with no more than the traits require.

use anyply_arena::Request;
use std::process::ExitCode;

use anyply_commands::Program;
use anyply_search::{Algorithm, Textbook};
use anyply_session::prelude::*;
use anyply_session::{Details, Error, State};
use anyply_tictactoe::TicTacToe;

/// Take one to three sticks; whoever takes the last one wins.
#[derive(Clone, Hash)]
struct Sticks {
    left: usize,
    turn: Side,
}

impl Game for Sticks {
    type Move = usize;
    type Undo = ();

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend(1..=self.left.min(3));
    }

    fn apply(&mut self, take: usize) {
        *self = Sticks { left: self.left - take, turn: !self.turn };
    }

    fn undo(&mut self, take: usize, (): ()) {
        *self = Sticks { left: self.left + take, turn: !self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Win(!self.turn))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Notation for Sticks {
    fn write_move(&self, take: usize) -> String {
        take.to_string()
    }
}

impl View for Sticks {
    fn picture(&self) -> Picture {
        Picture::new(self.left, 1, |_| Some(Token::new(None, '|')))
    }
}

fn registry() -> Registry {
    Registry::new().game(Entry::new("sticks", Sticks { left: 10, turn: Side::First }))
}

fn session() -> State {
    registry().session("sticks").unwrap()
}

#[test]
fn the_only_game_need_not_be_named() {
    let status = |line: &str| registry().run_with(line.split(' '));
    for line in ["x perft 2", "x perft sticks 2", "x --json solve", "x show --flip Sticks"] {
        assert_eq!(status(line), ExitCode::SUCCESS, "{line}");
    }
    assert_eq!(status("x show --moves 4"), ExitCode::from(2));
}

#[test]
fn the_move_list_serves_as_position_text_and_survives_saving() {
    let mut played = session();
    played.set_position("3 1").unwrap();
    played.play("2").unwrap();
    assert_eq!(played.position(), "3 1 2");
    let file = played.save(&Details::default());
    let loaded = session().load(&mut file.as_bytes()).unwrap().state;
    assert_eq!((loaded.position(), loaded.picture()), (played.position(), played.picture()));
    assert_eq!(loaded.history(), played.history());
}

#[test]
fn an_error_changes_nothing_and_a_clone_is_independent() {
    let mut state = session();
    state.play("1").unwrap();
    assert!(state.play_all("2 9").is_err() && state.set_position("x").is_err());
    state.clone().play("3").unwrap();
    assert_eq!(state.position(), "1");
}

#[test]
fn a_player_needs_no_evaluator_and_rejects_another_game() {
    let mut engine = session().player(&"engine:depth=10".parse().unwrap()).unwrap();
    let mut think = |state: &State| state.think(&mut engine, &Request::new(), &mut |_| {});
    assert_eq!(think(&session()).unwrap().best, "2");
    let other = Registry::new().game(Entry::new("other", TicTacToe::default())).session("other");
    assert!(think(&other.unwrap()).unwrap_err().to_string().contains("does not play other"));
}

#[test]
fn a_custom_command_replaces_a_generic_one() {
    #[derive(clap::Args)]
    struct Failing {}

    impl anyply_commands::Command for Failing {
        fn run(self, _: &Registry, _: &anyply_commands::Console) -> Result<(), Error> {
            Err(Error::Failed("mine".to_owned()))
        }
    }

    assert_eq!(registry().command::<Failing>("show").run_with(["x", "show"]), ExitCode::from(1));
}

#[test]
fn an_evaluator_and_a_roster_combine_in_either_order() {
    let start = || Sticks { left: 10, turn: Side::First };
    let basic = |_: &Sticks| Score::new(-7);
    let own = || {
        Roster::default().search("mine", |evaluator, keys| {
            let algorithm = keys.choice("as", &[("minimax", Algorithm::Minimax)])?;
            Ok(Textbook::new(algorithm.unwrap_or(Algorithm::AlphaBeta), evaluator))
        })
    };
    let other = Roster::builder(NoTactics).evaluator("basic", |_: &Sticks| Score::DRAW).build();
    for entry in [
        Entry::new("sticks", start()).roster(own()).evaluator(basic),
        Entry::new("sticks", start()).evaluator(basic).roster(own()),
        Entry::new("sticks", start()).roster(other).roster(own()).evaluator(basic),
    ] {
        let state = Registry::new().game(entry).session("sticks").unwrap();
        let score = |spec: &str| {
            let mut player = state.player(&spec.parse().unwrap()).unwrap();
            state.think(&mut player, &Request::new(), &mut |_| {}).unwrap().score.raw()
        };
        assert_eq!([score("mine:depth=1,as=minimax"), score("engine:depth=1")], [7, 7]);
        assert_eq!(score("mine:depth=1,eval=blind,style=defensive,name=Mine"), 0);
    }
}

#[test]
fn a_game_without_features_learns_from_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let weights = folder.path().join("sticks.weights").display().to_string();
    let data = folder.path().join("data").display().to_string();
    let play =
        "x selfplay --player alphabeta:depth=10,epsilon=0.1 --games 300 --opening-plies 2 --out"
            .split(' ');
    assert_eq!(registry().run_with(play.chain([&data[..]])), ExitCode::SUCCESS);
    let train = ["x", "train", &data, "--width", "32", "--epochs", "200", "--out", &weights];
    assert_eq!(registry().run_with(train), ExitCode::SUCCESS);

    // A search of one ply leaves four sticks only if the model knows that four lose.
    let spec = anyply_arena::PlayerSpec::new("alphabeta").with("depth", 1).with("eval", &weights);
    for (moves, best) in [("3", "3"), ("3 1", "2"), ("3 2", "1")] {
        let mut state = session();
        state.play_all(moves).unwrap();
        let found = state.think(&mut state.player(&spec).unwrap(), &Request::new(), &mut |_| {});
        assert_eq!(found.unwrap().best, best, "after {moves:?}");
    }
}
