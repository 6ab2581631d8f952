//! Data and training, on small boards.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyply_arena::{Entrant, Match, PlayerSpec, Roster};
use anyply_learn::{Generator, LearnError, Shape, Trainer};
use anyply_network::Model;
use anyply_search::{Signal, prelude::*};
use anyply_tictactoe::TicTacToe;
use tempfile::{TempDir, tempdir};

fn board() -> TicTacToe {
    TicTacToe::new(5, 5, 4).unwrap()
}

fn spec(text: &str) -> PlayerSpec {
    text.parse().unwrap()
}

fn generator(folder: &Path) -> Generator<TicTacToe> {
    let player = Some((Roster::default().players(), spec("alphabeta:depth=1,eval=blind")));
    let (folder, stop) = (folder.into(), Signal::new());
    Generator { start: board(), folder, player, seed: 0, jobs: 2, opening_plies: 8, stop }
}

/// A folder with 300 games.
fn data() -> (TempDir, [PathBuf; 1]) {
    let folder = tempdir().unwrap();
    generator(folder.path()).self_play(300, &mut |_| {}).unwrap();
    let paths = [folder.path().into()];
    (folder, paths)
}

fn trainer(shape: Shape, epochs: u32) -> Trainer {
    // The centre stands in for a king.
    let set = board().feature_set().input_buckets(|feature| (feature == 12).then_some((1, true)));
    Trainer { shape, epochs, ..Trainer::new(set) }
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
    let all = generator(whole.path()).self_play(300, &mut |_| {}).unwrap();
    let first =
        Generator { jobs: 1, ..generator(resumed.path()) }.self_play(100, &mut |_| {}).unwrap();
    let rest =
        Generator { jobs: 1, ..generator(resumed.path()) }.self_play(300, &mut |_| {}).unwrap();
    assert_eq!((rest.games, first.positions + rest.positions), (300, all.positions));
    assert_eq!(files(whole.path()), files(resumed.path()));
    Generator { seed: 1, ..generator(whole.path()) }.self_play(100, &mut |_| {}).unwrap();
    assert_eq!(files(whole.path()).len(), 4);
}

#[test]
fn an_interrupted_run_resumes_to_the_same_model() {
    let (folder, data) = data();
    for shape in [Shape::Linear, Shape::Network(32), Shape::Bucketed(64)] {
        let unbroken = trainer(shape, 4).run(&data, &mut |_| {}).unwrap();
        let checkpoint = Some(folder.path().join(format!("{shape:?}")));
        let (trainer, stop) = (Trainer { checkpoint, ..trainer(shape, 4) }, Signal::new());
        let stopped =
            Trainer { stop: stop.clone(), ..trainer.clone() }.run(&data, &mut |progress| {
                if progress.done > 0.6 {
                    stop.raise();
                }
            });
        assert!(matches!(stopped, Err(LearnError::Interrupted)));
        let refusal = Trainer { seed: 9, ..trainer.clone() }.run(&data, &mut |_| {}).unwrap_err();
        assert!(refusal.to_string().contains("other data or settings"));
        let resumed = trainer.run(&data, &mut |progress| assert!(progress.done >= 0.5)).unwrap();
        assert_eq!(resumed.model.to_bytes(), unbroken.model.to_bytes());
    }
}

#[test]
fn a_deadline_cuts_the_epochs_short() {
    let (_folder, data) = data();
    let trainer = Trainer { deadline: Some(Instant::now()), ..trainer(Shape::Linear, u32::MAX) };
    assert_eq!(trainer.run(&data, &mut |_| {}).unwrap().epochs.len(), 1);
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
fn a_model_of_the_results_beats_having_no_evaluator() {
    let ((_folder, data), player) = (data(), spec("alphabeta:depth=1"));
    let trainer = Trainer { result_weight: 1.0, ..trainer(Shape::Linear, 10) };
    let model = trainer.run(&data, &mut |_| {}).unwrap().model;
    let roster = Roster::builder(NoTactics).evaluator("learned", model).build();
    let entrant = |eval| Entrant::from_spec(&roster, &player.clone().with("eval", eval));
    let contest = Match::new("mnk", board()).entrant(entrant("learned")).entrant(entrant("blind"));
    assert!(contest.seed(99).run(|_, _| {}).unwrap().pairings[0].tally.score() > 0.7);
}

#[test]
fn a_network_learns_alike_on_any_threads_and_goes_on_from_its_weights() {
    let (_folder, data) = data();
    let run = |trainer: Trainer| trainer.run(&data, &mut |_| {});
    for shape in [Shape::Network, Shape::Bucketed] {
        let first = Trainer { steepness: 2.0, ..trainer(shape(128), 3) };
        let [one, two] = [1, 2].map(|jobs| run(Trainer { jobs, ..first.clone() }).unwrap());
        assert_eq!(one.model.to_bytes(), two.model.to_bytes());
        assert!(one.epochs[2].loss < 0.9 * one.epochs[0].loss, "{:?}", one.epochs);

        let start = Some(Model::from_bytes(&one.model.to_bytes(), &first.set).unwrap());
        let next = Trainer { start, rate: 0.0, epochs: 1, ..first };
        for width in [128, 192] {
            let again = run(Trainer { shape: shape(width), ..next.clone() }).unwrap();
            let losses = [one.epochs[2], again.epochs[0]].map(|epoch| epoch.held_out_loss.unwrap());
            assert!((losses[0] - losses[1]).abs() < 0.005, "{width}: {losses:?}");
        }
        let error = run(Trainer { shape: shape(64), ..next }).unwrap_err();
        assert!(error.to_string().contains("network of width 64"));
    }
}
