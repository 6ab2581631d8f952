//! Data, training and the whole loop, on small boards.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyply_arena::{Entrant, Match, PlayerSpec, Roster};
use anyply_learn::{Generator, LearnError, Reinforcement, Shape, Stage, Trainer};
use anyply_network::Model;
use anyply_search::{Signal, prelude::*};
use anyply_tictactoe::TicTacToe;
use tempfile::tempdir;

fn board() -> TicTacToe {
    TicTacToe::new(5, 5, 4).unwrap()
}

fn spec(text: &str) -> PlayerSpec {
    text.parse().unwrap()
}

fn generator(folder: &Path) -> Generator<TicTacToe> {
    Generator::new(board(), folder)
        .player(&Roster::default(), &spec("alphabeta:depth=1,eval=blind"))
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
fn shards_repeat_resume_and_differ_by_seed() {
    let (whole, resumed) = (tempdir().unwrap(), tempdir().unwrap());
    let all = generator(whole.path()).jobs(2).self_play(300, &mut |_| {}).unwrap();
    let first = generator(resumed.path()).jobs(1).self_play(100, &mut |_| {}).unwrap();
    let rest = generator(resumed.path()).jobs(1).self_play(300, &mut |_| {}).unwrap();
    assert_eq!((rest.games, first.positions + rest.positions), (300, all.positions));
    assert_eq!(files(whole.path()), files(resumed.path()));
    generator(whole.path()).seed(1).self_play(100, &mut |_| {}).unwrap();
    assert_eq!(files(whole.path()).len(), 4);
}

#[test]
fn an_interrupted_run_resumes_to_the_same_model() {
    let (data, work) = (tempdir().unwrap(), tempdir().unwrap());
    generator(data.path()).self_play(300, &mut |_| {}).unwrap();
    let (data, stop) = ([data.path().to_owned()], Signal::new());
    let trainer = Trainer::new(board().feature_set()).shape(Shape::Network(32)).epochs(4);
    let unbroken = trainer.run(&data, &mut |_| {}).unwrap();

    let trainer = trainer.checkpoint(work.path().join("checkpoint"));
    let stopped = trainer.clone().stop_on(&stop).run(&data, &mut |progress| {
        if progress.done > 0.6 {
            stop.raise();
        }
    });
    assert!(matches!(stopped, Err(LearnError::Interrupted)));
    let refusal = trainer.clone().seed(9).run(&data, &mut |_| {}).err().unwrap();
    assert!(refusal.to_string().contains("other data or settings"));
    let resumed = trainer.run(&data, &mut |progress| assert!(progress.done >= 0.5)).unwrap();
    assert_eq!(resumed.model.to_bytes(), unbroken.model.to_bytes());
}

#[test]
fn bad_shards_are_named() {
    let data = tempdir().unwrap();
    let refusal = |game: TicTacToe| {
        Trainer::new(game.feature_set())
            .run(&[data.path().into()], &mut |_| {})
            .err()
            .unwrap()
            .to_string()
    };
    assert!(refusal(board()).contains("no .shard files"));
    generator(data.path()).self_play(100, &mut |_| {}).unwrap();
    assert!(refusal(TicTacToe::default()).contains("is for 'mnk:5,5,4'"));
    let (name, bytes) = files(data.path()).pop_first().unwrap();
    fs::write(data.path().join(&name), &bytes[..bytes.len() / 2]).unwrap();
    assert!(refusal(board()).contains(&format!("{name}: the file is truncated")));
}

#[test]
fn one_generation_from_the_rules_beats_having_no_evaluator() {
    let (work, player, set) =
        (tempdir().unwrap(), spec("alphabeta:depth=1"), board().feature_set());
    let learning = Reinforcement::new(board(), &Roster::default(), &player, work.path())
        .trainer(Trainer::new(set.clone()).shape(Shape::Linear).result_weight(1.0));
    let mut generations = 0;
    let mut count = |_, stage: Stage<'_>| generations += u32::from(matches!(stage, Stage::Done(_)));
    let bytes = learning.run(Duration::ZERO, &mut count).unwrap().model.to_bytes();
    assert_eq!(learning.run(Duration::ZERO, &mut count).unwrap().model.to_bytes(), bytes);
    assert_eq!(generations, 1, "the second run finds the work done");

    let roster = Roster::builder(NoTactics)
        .evaluator("learned", Model::from_bytes(&bytes, &set).unwrap())
        .build();
    let entrant = |eval| Entrant::from_spec(&roster, &player.clone().with("eval", eval));
    let contest = Match::new("mnk", board()).entrant(entrant("learned")).entrant(entrant("blind"));
    assert!(contest.seed(99).run(|_, _| {}).unwrap().pairings[0].tally.score() > 0.7);
}

#[test]
fn a_bucketed_network_learns_alike_on_any_threads_and_goes_on_from_its_weights() {
    let data = tempdir().unwrap();
    generator(data.path()).self_play(300, &mut |_| {}).unwrap();
    // The centre stands in for a king.
    let set = board().feature_set().input_buckets(|feature| (feature == 12).then_some((1, true)));
    let trainer = Trainer::new(set.clone()).shape(Shape::Bucketed(128)).epochs(3).steepness(2.0);
    let run = |trainer: Trainer| trainer.run(&[data.path().into()], &mut |_| {});
    let [one, two] = [1, 2].map(|jobs| run(trainer.clone().jobs(jobs)).unwrap());
    assert_eq!(one.model.to_bytes(), two.model.to_bytes());
    assert!(one.epochs[2].loss < 0.9 * one.epochs[0].loss, "{:?}", one.epochs);

    let start = Model::from_bytes(&one.model.to_bytes(), &set).unwrap();
    for width in [128, 192] {
        let resumed = trainer.clone().shape(Shape::Bucketed(width)).starting_from(start.clone());
        let again = run(resumed.rate(0.0).epochs(1)).unwrap();
        let losses = [one.epochs[2], again.epochs[0]].map(|epoch| epoch.held_out_loss.unwrap());
        assert!((losses[0] - losses[1]).abs() < 0.002, "{width}: {losses:?}");
    }
    let error = run(trainer.shape(Shape::Bucketed(64)).starting_from(start)).unwrap_err();
    assert!(error.to_string().contains("no bucketed network of width 64"));
}

#[test]
fn shards_that_are_kept_in_memory_train_as_those_that_are_read_again() {
    let (data, work, stop) = (tempdir().unwrap(), tempdir().unwrap(), Signal::new());
    generator(data.path()).self_play(300, &mut |_| {}).unwrap();
    let trainer = Trainer::new(board().feature_set()).shape(Shape::Bucketed(64)).epochs(2);
    let data = [data.path().into()];
    let kept = trainer.run(&data, &mut |_| {}).unwrap();

    let trainer = trainer.checkpoint(work.path().join("checkpoint"));
    let mut stop_after_an_epoch = |progress: anyply_learn::Progress<'_>| {
        if !progress.epochs.is_empty() {
            stop.raise();
        }
    };
    assert!(trainer.clone().stop_on(&stop).run(&data, &mut stop_after_an_epoch).is_err());
    assert_eq!(trainer.run(&data, &mut |_| {}).unwrap().model.to_bytes(), kept.model.to_bytes());
}
