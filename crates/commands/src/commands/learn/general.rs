//! `train` for a game with secrets or any number of seats.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use anyply_general::{GeneralWeights, Trained, Training};
use anyply_io::files::write_atomically;
use anyply_learn::Epoch;
use anyply_session::{Error, General, Monitor, State};

use super::train_options::TrainOptions;
use crate::commands::work::read_text;

/// The files of an unfinished run: its weights, and the seconds that went into them.
pub(super) const FILES: [&str; 2] = ["weights", "seconds"];
/// An epoch is this share of the run, and ends in a checkpoint.
const EPOCH_SHARE: f64 = 0.02;

/// Returns the weights file and the epochs. `folder` holds the work so far.
pub(super) fn self_play(
    (state, game): (&State, &dyn General),
    options: &TrainOptions,
    folder: &Path,
    monitor: &dyn Monitor,
) -> Result<(Vec<u8>, Vec<Epoch>), Error> {
    let (name, whole) = (state.name_in_files(), options.minutes.0);
    let [checkpoint, seconds] = FILES.map(|file| folder.join(file));
    let spent =
        read_text(&seconds).parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let earlier = spent.map(|_| &checkpoint).or(options.from.as_ref());
    let earlier =
        earlier.map(|path| GeneralWeights::read(path, name, game.profile())).transpose()?;
    let spent = spent.unwrap_or_default();
    let training = Training {
        work: None,
        time: whole.saturating_sub(spent),
        done: spent.div_duration_f64(whole).min(1.0),
        actors: if state.info().has_slow_rules { 1 } else { options.shared.jobs() },
        seed: options.shared.seed,
        stop: monitor.stop_signal(),
    };
    let (started, mut epochs, mut saved) =
        (Instant::now(), Vec::<Epoch>::new(), io::Result::Ok(()));
    let mut save = |so_far: &Trained| {
        let positions = so_far.positions - epochs.iter().map(|it| it.positions).sum::<u64>();
        let epoch_seconds =
            started.elapsed().as_secs_f64() - epochs.iter().map(|it| it.seconds).sum::<f64>();
        epochs.push(Epoch {
            positions,
            loss: so_far.loss,
            held_out_loss: None,
            seconds: epoch_seconds,
        });
        write_atomically(&checkpoint, |file| file.write_all(&so_far.weights.to_bytes(name)))?;
        write_atomically(&seconds, |file| {
            write!(file, "{}", (spent + started.elapsed()).as_secs_f64())
        })
    };
    let mut next_epoch = training.done + EPOCH_SHARE;
    let trained = game.train(&training, earlier, &mut |so_far| {
        monitor.status(Some(so_far.done), &|| "learning".to_owned());
        if (next_epoch..1.0).contains(&so_far.done) && saved.is_ok() {
            (next_epoch, saved) = (so_far.done + EPOCH_SHARE, save(so_far));
        }
    });
    let trained = trained.map_err(|error| error.at(state.name()))?;
    if let Err(error) = saved {
        monitor.warn(&format!("a checkpoint was missed: {error}"));
    }
    save(&trained)?;
    match trained.done < 1.0 {
        true => Err(anyply_learn::LearnError::Interrupted.into()),
        false => Ok((trained.weights.to_bytes(name), epochs)),
    }
}
