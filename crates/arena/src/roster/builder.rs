use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{Book, Evaluator, Game, InputError, NoTactics, Tablebase, Tactics};

use super::any_engine::Inlined;
use super::evaluators::{Evaluators, ready_made};
use super::{Roster, kinds};

/// The players of a game that has only its rules. Its `engine` takes the search that suits it.
impl<G: Game> Default for Roster<G> {
    fn default() -> Self {
        Roster::builder(NoTactics).build()
    }
}

impl<G: Game> Roster<G> {
    /// Starts a roster for a game with these tactics, which may be [`NoTactics`].
    pub fn builder<T: Tactics<G>>(tactics: T) -> RosterBuilder<G, T> {
        let roster = Roster {
            kinds: kinds::built_in(),
            iterations: Vec::new(),
            evaluators: Evaluators::new(),
            tactics: Arc::new(tactics.clone()),
            book_loader: None,
            default_book: None,
            tablebase_loader: None,
            profile: None,
            pace: None,
            reducing_engine: None,
        };
        RosterBuilder { roster, tactics }
    }
}

/// A [`Roster`] in the making, which still knows the type of the game's tactics.
pub struct RosterBuilder<G: Game, T> {
    roster: Roster<G>,
    tactics: T,
}

impl<G: Game, T: Tactics<G>> RosterBuilder<G, T> {
    /// Adds an evaluator for `eval=NAME`. The first is the default, and the game's hand-written
    /// one should be called `basic`. The engine is compiled once for each type.
    pub fn evaluator(
        mut self,
        name: &'static str,
        evaluator: impl Evaluator<G> + Clone + Sync,
    ) -> Self {
        self.roster.evaluators.inlined.push(Inlined::of(&evaluator, self.tactics.clone()));
        self.minor_evaluator(name, evaluator)
    }

    /// Adds an evaluator that is not worth compiling the engine for. It costs an indirect call a use.
    pub fn minor_evaluator(
        mut self,
        name: &'static str,
        evaluator: impl Evaluator<G> + Clone + Sync,
    ) -> Self {
        self.roster.evaluators.named.push((name, ready_made(evaluator)));
        self
    }

    /// Adds an evaluator that `make` gives once a player needs it. The engine is compiled for it only
    /// if another of its type is added by [`evaluator`](Self::evaluator).
    pub fn lazy_evaluator<E: Evaluator<G> + Clone + Sync>(
        mut self,
        name: &'static str,
        make: fn() -> E,
    ) -> Self {
        self.roster.evaluators.named.push((name, Arc::new(move || Arc::new(make()))));
        self
    }

    /// Makes the last evaluator that of the levels below full strength.
    pub fn for_levels(mut self) -> Self {
        self.roster.evaluators.for_levels =
            self.roster.evaluators.named.last().map(|&(name, _)| name);
        self
    }

    /// Says how to read `book=FILE`.
    pub fn book_loader<B: Book<G> + 'static>(
        mut self,
        load: impl Fn(&Path) -> Result<B, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.roster.book_loader = Some(Arc::new(move |path| Ok(Arc::new(load(path)?))));
        self
    }

    /// Sets the book of `book=on`, which is also that of an [`opponent`](Roster::opponent).
    pub fn default_book(mut self, book: impl Book<G> + 'static) -> Self {
        self.roster.default_book = Some(Arc::new(book));
        self
    }

    /// Says how to read `KEY=PATH`, as with the key `syzygy` in chess.
    pub fn tablebase_loader<B: Tablebase<G> + 'static>(
        mut self,
        key: &'static str,
        load: impl Fn(&Path) -> Result<B, InputError> + Send + Sync + 'static,
    ) -> Self {
        self.roster.tablebase_loader = Some((key, Arc::new(move |path| Ok(Arc::new(load(path)?)))));
        self
    }

    /// The roster. Every game also gets the evaluators `playouts` and `blind`.
    pub fn build(self) -> Roster<G> {
        self.roster
    }
}
