use anyply_arena::{Keys, Player};
use anyply_chess::{Chess};
use anyply_game_core::{InputError};
use anyply_uci::{UciPlayer};
use std::panic::{RefUnwindSafe, UnwindSafe};

fn uci_player_from_keys(keys: &mut Keys<'_>) { let _: Result<UciPlayer, InputError> = UciPlayer::from_keys(keys); }
fn uci_player_is(it: UciPlayer) -> impl Send + Unpin + UnwindSafe + RefUnwindSafe + Player<Chess> { it }
