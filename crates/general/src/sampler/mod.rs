//! Draws games that fit what one seat has seen.

mod chain;
mod proposals;
mod replay;

use anyply_game_core::{GeneralGame, Resampler, Rng, SeatView};

use chain::{Chain, Weigh};
use replay::Replayer;

/// The games that fit a view are listed, and not drawn from a chain, if there seem to be no more
/// than this.
const MOST_LISTED: usize = 400;
/// The draws that are thrown away, for each unseen move.
const BURN_IN: usize = 2;

/// A game that one seat cannot tell from the true one.
#[doc(alias("determinization", "particle"))]
#[derive(Clone, Debug)]
pub struct World<G: GeneralGame> {
    /// Every move from the start.
    pub moves: Vec<G::Move>,
    /// The position after them.
    pub position: G,
}

/// Draws the [`World`]s that fit a view, each as often as chance would bring it about if the unseen
/// choices were made at random. The choices that were seen carry no weight.
///
/// It uses the game's [`resampler`](GeneralGame::resampler) if there is one. Otherwise it lists the
/// worlds if they are few, and else walks among them by a Markov chain, whose successive draws are alike.
pub struct Sampler<G: GeneralGame> {
    replayer: Replayer<G>,
    method: Method<G>,
    /// Whether a first world is wanted soon, and a long series of them only perhaps.
    is_hurried: bool,
}

enum Method<G: GeneralGame> {
    Hook {
        resampler: Resampler<G::Move>,
        unseen: Vec<G::Move>,
        world: World<G>,
    },
    Chain {
        chain: Chain<G>,
        may_list: bool,
        /// The draws that are still to be thrown away, since the first game is far from random.
        burn_in: usize,
    },
    /// Each world with its probability.
    Listed(Vec<(World<G>, f64)>),
}

impl<G: GeneralGame> Sampler<G> {
    /// A sampler for `view`. The work begins with the first draw.
    pub fn new(view: &SeatView<G>) -> Self {
        let mut sampler = Self::without_hook(view);
        if !sampler.replayer.unseen.is_empty()
            && let Some(resampler) = G::resampler(view)
        {
            let world = World { moves: Vec::new(), position: view.start().clone() };
            sampler.method = Method::Hook { resampler, unseen: Vec::new(), world };
        }
        sampler
    }

    /// The same, by the rules alone.
    pub fn without_hook(view: &SeatView<G>) -> Self {
        let (replayer, chain) = (Replayer::new(view), Chain::new(Vec::new()));
        let method =
            Method::Chain { chain, may_list: true, burn_in: BURN_IN * replayer.unseen.len() };
        Sampler { replayer, method, is_hurried: false }
    }

    /// A sampler for a search, which gives its first world as soon as it has one. It starts from what an
    /// `earlier` one found, if the game has only gone on since.
    pub fn after(earlier: Option<Self>, view: &SeatView<G>) -> Self {
        let mut sampler = Sampler { is_hurried: true, ..Self::new(view) };
        let earlier = earlier.filter(|it| view.sights().starts_with(it.replayer.view.sights()));
        let guess = match earlier.map(|it| it.method) {
            Some(Method::Chain { chain, .. }) => chain.into_moves(),
            Some(Method::Listed(mut worlds)) => worlds.swap_remove(0).0.moves,
            _ => return sampler,
        };
        if let Method::Chain { chain, .. } = &mut sampler.method {
            *chain = Chain::new(guess);
        }
        sampler
    }

    /// The moves that it has applied so far.
    pub fn nodes(&self) -> u64 {
        self.replayer.nodes
    }

    /// Every world with its probability, if a draw has found them to be few.
    pub fn listed(&self) -> Option<&[(World<G>, f64)]> {
        if let Method::Listed(worlds) = &self.method { Some(worlds) } else { None }
    }

    /// One world. `stop` is given the count of [`nodes`](Sampler::nodes) now and then; if it says yes
    /// before any world is found, the answer is `None`, and a later call goes on with the search.
    pub fn draw(&mut self, rng: &mut Rng, stop: &mut dyn FnMut(u64) -> bool) -> Option<&World<G>> {
        self.draw_weighted(rng, stop, &mut |_| 0.0).0
    }

    /// Whether its draws come from a chain.
    pub(crate) fn walks(&self) -> bool {
        matches!(self.method, Method::Chain { .. })
    }

    /// Like [`draw`](Self::draw), where a chain takes `weigh` into account. Also returns the count of nodes.
    pub(crate) fn draw_weighted(
        &mut self,
        rng: &mut Rng,
        stop: &mut dyn FnMut(u64) -> bool,
        weigh: Weigh<G>,
    ) -> (Option<&World<G>>, u64) {
        let replayer = &mut self.replayer;
        if let Method::Chain { chain, may_list, burn_in } = &mut self.method {
            if !chain.find(replayer, rng, stop) {
                return (None, replayer.nodes);
            }
            let branches = if *may_list { chain.branches() } else { f64::MAX };
            // In a hurry, it lists them only once that should cost no more than it has spent.
            let cost = branches * replayer.view.sights().len() as f64 / 4.0;
            let is_due = !self.is_hurried || branches < 2.0 || cost <= replayer.nodes as f64;
            let lists = branches <= MOST_LISTED as f64 && is_due;
            *may_list &= !lists;
            match lists.then(|| replayer.list(4 * MOST_LISTED, stop)).flatten() {
                Some(worlds) => self.method = Method::Listed(worlds),
                None if self.is_hurried => {}
                None => (0..std::mem::take(burn_in))
                    .for_each(|_| _ = chain.walk(replayer, rng, stop, weigh)),
            }
        }
        let world = match &mut self.method {
            Method::Hook { resampler, unseen, world } => {
                unseen.clear();
                resampler(rng, unseen);
                replayer.fill(unseen, world);
                &*world
            }
            Method::Chain { chain, .. } => chain.walk(replayer, rng, stop, weigh),
            Method::Listed(worlds) => {
                &worlds[crate::decision::draw(worlds.iter().map(|it| it.1), rng)].0
            }
        };
        (Some(world), replayer.nodes)
    }
}
