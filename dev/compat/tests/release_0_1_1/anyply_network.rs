use anyply_network::VectorPath as _;
use anyply_network::Model as _;
fn vector_path_portable() { let _: anyply_network::VectorPath = <anyply_network::VectorPath>::PORTABLE; }
fn vector_path_is(it: anyply_network::VectorPath) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug { it }
fn model_is(it: anyply_network::Model) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn model_is1<G: anyply_game_core::Features>(it: anyply_network::Model) -> impl anyply_game_core::Evaluator<G> { it }
