//! The evaluator `nnue`: the shipped network, or the weights of `make EVALFILE=PATH`.

use anyply_network::Model;

#[cfg(not(evalfile))]
pub fn built_in_network() -> Result<Model, String> {
    Ok(anyply_chess::nnue())
}

#[cfg(evalfile)]
pub fn built_in_network() -> Result<Model, String> {
    use anyply_game_core::Features;

    let features = anyply_chess::Chess::default().feature_set();
    Model::from_bytes(include_bytes!(env!("ANYPLY_EVALFILE")), &features)
        .map_err(|error| format!("the EVALFILE of this build cannot be used: {error}"))
}
