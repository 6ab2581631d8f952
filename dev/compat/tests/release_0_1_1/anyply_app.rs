use anyply_app::prelude::ExitCode as _;
use anyply_app::prelude::Roster as _;
use anyply_app::prelude::Entry as _;
use anyply_app::prelude::Registry as _;
use anyply_app::arena as _;
use anyply_app::learn as _;
use anyply_app::network as _;
use anyply_app::picture as _;
use anyply_app::search as _;
use anyply_app::Analysis as _;
use anyply_app::Details as _;
use anyply_app::Entry as _;
use anyply_app::GameInfo as _;
use anyply_app::MoveReader as _;
use anyply_app::NamedLine as _;
use anyply_app::NamedMove as _;
use anyply_app::Playable as _;
use anyply_app::RecordFormat as _;
use anyply_app::RecordedGames as _;
use anyply_app::SavedGame as _;
use anyply_app::Session as _;
use anyply_app::Thinker as _;
use anyply_app::Turn as _;
use anyply_app::clap as _;
use anyply_app::Console as _;
use anyply_app::Error as _;
use anyply_app::Command as _;
use anyply_app::Registry as _;
fn console_is(it: anyply_app::Console) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn error_has_input(it: anyply_app::Error) -> bool { matches!(it, anyply_app::Error::Input { .. }) }
fn error_has_failed(it: anyply_app::Error) -> bool { matches!(it, anyply_app::Error::Failed { .. }) }
fn error_has_output(it: anyply_app::Error) -> bool { matches!(it, anyply_app::Error::Output { .. }) }
fn error_is(it: anyply_app::Error) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + std::convert::From<anyply_game_core::InputError> + std::convert::From<anyply_arena::PlayerError> + std::convert::From<anyply_search::SearchError> + std::convert::From<anyply_learn::LearnError> { it }
fn registry_piece_letters(at0: &anyply_app::Registry) { let _: Option<&str> = <anyply_app::Registry>::piece_letters(at0); }
fn registry_is(it: anyply_app::Registry) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::default::Default + std::convert::From<anyply_session::Registry> { it }
