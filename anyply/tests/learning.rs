//! What an embedded opponent learns by itself.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{env, fs};

use anyply::prelude::*;
use anyply_games::Hex;

const NAME: &str = "an_opponent_learns_in_the_background_unless_it_has_a_seed";

/// Runs itself again, since only a new process can safely be given a cache of its own.
#[test]
fn an_opponent_learns_in_the_background_unless_it_has_a_seed() {
    if env::var_os("ANYPLY_TEST_CHILD").is_none() {
        let cache = tempfile::tempdir().unwrap();
        let mut child = Command::new(env::current_exe().unwrap());
        child.arg(NAME).env("ANYPLY_TEST_CHILD", "1").env("ANYPLY_LEARN", "1");
        assert!(child.env("ANYPLY_CACHE", cache.path()).status().unwrap().success());
        return assert_eq!(fs::read_dir(&cache).unwrap().count(), 3);
    }
    let [five, six, seven] = [5, 6, 7].map(|size| Hex::new(size).unwrap());
    let mut opponent = Opponent::builder(&five).nodes(50).build().unwrap();
    assert!(five.legal_moves().contains(&opponent.choose(&five).unwrap()));
    assert!(opponent.wait_for_learning().unwrap().contains("This is kept in"));
    assert_eq!(opponent.learning_progress(), None);

    // An input makes it another game to the cache.
    static ASKED: AtomicU64 = AtomicU64::new(0);
    let moves = |game: &Hex, _| {
        ASKED.fetch_add(1, Relaxed);
        game.legal_moves().len() as i32
    };
    Opponent::builder(&five).input("moves", moves).seed(1).build().unwrap();
    assert!(ASKED.load(Relaxed) > 0);

    assert_eq!(Opponent::builder(&six).seed(1).build().unwrap().learning_progress(), None);
    assert_eq!(
        Opponent::builder(&seven).learning(false).build().unwrap().wait_for_learning(),
        None
    );
}
