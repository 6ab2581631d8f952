//! Reads the folder of a run that trained by generations, as version 0.1 did for `--selfplay --model`.

use std::path::Path;

use anyply_game_core::{FeatureSet, InputError};
use anyply_network::{Envelope, Model};

use crate::train::{Epoch, Trained};

const JOURNAL: Envelope = Envelope::new("generations", 1);

/// Its games, its training, its score, whether it became the best, and its seconds.
type Generation = (u64, Vec<Epoch>, f64, bool, f64);

/// The best generation in `folder`, if that holds such a run.
pub fn best_generation(folder: &Path, set: &FeatureSet) -> Result<Option<Trained>, InputError> {
    let journal = folder.join("generations");
    if !journal.exists() {
        return Ok(None);
    }
    let (_, mut all): (u64, Vec<Generation>) = JOURNAL.read(set, &journal, Ok)?;
    let Some(best) = all.iter().rposition(|&(.., is_best, _)| is_best) else { return Ok(None) };
    let model = Model::open(folder.join(format!("generation-{}.weights", best + 1)), set)?;
    Ok(Some(Trained { model, epochs: all.swap_remove(best).1 }))
}
