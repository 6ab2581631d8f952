//! A user's game, with no more than the traits require.

use anyply_arena::Request;
use anyply_commands::prelude::*;
use anyply_commands::{Details, Session};
use anyply_search::{Algorithm, Textbook};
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

fn session() -> Box<dyn Session> {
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
    let (mut played, mut loaded) = (session(), session());
    played.set_position("3 1").unwrap();
    played.play("2").unwrap();
    assert_eq!(played.position(), "3 1 2");
    let file = played.save(&Details::default());
    loaded.load(&mut file.as_bytes(), &mut Vec::new()).unwrap();
    assert_eq!((loaded.position(), loaded.picture()), (played.position(), played.picture()));
    assert_eq!(loaded.history(), played.history());
}

#[test]
fn an_error_changes_nothing_and_a_fork_is_independent() {
    let mut session = session();
    session.play("1").unwrap();
    assert!(session.play_all("2 9").is_err() && session.set_position("x").is_err());
    session.fork().play("3").unwrap();
    assert_eq!(session.position(), "1");
}

#[test]
fn a_player_needs_no_evaluator_and_rejects_another_game() {
    let mut engine = session().player(&"engine:depth=10".parse().unwrap()).unwrap();
    let mut think = |session: &dyn Session| engine.think(session, &Request::new(), &mut |_| {});
    assert_eq!(think(&*session()).unwrap().best, "2");
    let other = Registry::new().game(Entry::new("other", TicTacToe::default())).session("other");
    assert!(think(&*other.unwrap()).unwrap_err().to_string().contains("does not play other"));
}

#[test]
fn a_custom_command_replaces_a_generic_one() {
    #[derive(clap::Args)]
    struct Failing {}

    impl anyply_commands::Command for Failing {
        fn run(
            self,
            _: &Registry,
            _: &anyply_commands::Console,
        ) -> Result<(), anyply_commands::Error> {
            Err(anyply_commands::Error::Failed("mine".to_owned()))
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
        let session = Registry::new().game(entry).session("sticks").unwrap();
        let score = |spec: &str| {
            let mut player = session.player(&spec.parse().unwrap()).unwrap();
            player.think(&*session, &Request::new(), &mut |_| {}).unwrap().score.raw()
        };
        assert_eq!([score("mine:depth=1,as=minimax"), score("engine:depth=1")], [7, 7]);
        assert_eq!(score("mine:depth=1,eval=blind,style=defensive,name=Mine"), 0);
    }
}

#[test]
fn a_game_without_features_learns_from_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let weights = folder.path().join("sticks.weights").display().to_string();
    let train =
        "x train --selfplay --minutes 0 --player alphabeta:depth=1 --epochs 200 --out".split(' ');
    assert_eq!(registry().run_with(train.chain([&weights[..]])), ExitCode::SUCCESS);

    // A search of one ply leaves four sticks only if the model knows that four lose.
    let spec = anyply_arena::PlayerSpec::new("alphabeta").with("depth", 1).with("eval", &weights);
    for (moves, best) in [("3", "3"), ("3 1", "2"), ("3 2", "1")] {
        let mut session = session();
        session.play_all(moves).unwrap();
        let found = session.player(&spec).unwrap().think(&*session, &Request::new(), &mut |_| {});
        assert_eq!(found.unwrap().best, best, "after {moves:?}");
    }
}
