//! The evaluators that were trained by `anyply train`, and ship inside the programs.

use std::sync::LazyLock;

use anyply_game_core::Features;
use anyply_network::Model;

use crate::Chess;

/// The evaluator `pst`: fitted piece-square tables, tapered from middlegame to ending.
pub fn pst() -> Model {
    static MODEL: LazyLock<Model> =
        LazyLock::new(|| read(include_bytes!("../weights/pst.weights")));
    MODEL.clone()
}

/// The evaluator `small`: a network of a few dozen kilobytes, which the levels play with.
pub fn small_nnue() -> Model {
    static MODEL: LazyLock<Model> =
        LazyLock::new(|| read(include_bytes!("../weights/small.weights")));
    MODEL.clone()
}

/// The file of [`nnue`].
pub static NNUE_FILE: &[u8] = include_bytes!("../weights/nnue.weights");

/// The evaluator `nnue`: the network, and the strongest.
///
/// ```
/// use anyply_chess::{Chess, ChessTactics, nnue};
/// use anyply_search::prelude::*;
///
/// let game = Chess::from_fen("4k3/8/8/3q4/4P3/8/8/R3K3 w - - 0 1")?;
/// let report = Engine::new(nnue()).tactics(ChessTactics).search(&game, &Limits::new().depth(4))?;
/// assert_eq!(game.write_move(report.best), "exd5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn nnue() -> Model {
    static MODEL: LazyLock<Model> = LazyLock::new(|| read(NNUE_FILE));
    MODEL.clone()
}

fn read(bytes: &[u8]) -> Model {
    Model::from_bytes(bytes, &Chess::default().feature_set())
        .expect("the shipped weights are sound")
}
