//! In a static site, large files are no part of the program. The host fetches one when a request
//! has missed it, and then makes the request again.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::InputError;

thread_local! {
    static SUPPLIED: RefCell<BTreeMap<String, &'static [u8]>> = RefCell::default();
    static WANTED: Cell<Option<String>> = Cell::default();
}

/// Keeps a file, which is empty if the host has none of that name.
pub fn supply(name: &str, file: Vec<u8>) {
    SUPPLIED.with_borrow_mut(|supplied| supplied.insert(name.to_owned(), file.leak()));
}

/// A file that was supplied. Any other becomes the one that is wanted.
pub fn find(name: &str) -> Option<&'static [u8]> {
    let file = SUPPLIED.with_borrow(|supplied| supplied.get(name).copied());
    if file.is_none() {
        WANTED.set(Some(name.to_owned()));
    }
    file
}

/// The weights of the game of this name, or `None` if the host has none.
pub fn weights(game: &str) -> Result<Option<&'static [u8]>, InputError> {
    let missing = || InputError::new("its weights have not been fetched");
    Ok(Some(find(&format!("weights/{game}")).ok_or_else(missing)?).filter(|file| !file.is_empty()))
}

/// The name of a file that was missed since the last call.
pub fn take_wanted() -> Option<String> {
    WANTED.take()
}
