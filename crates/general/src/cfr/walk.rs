//! The walk over every history, which is all of the solver that is compiled for each game.

use anyply_game_core::{
    GeneralGame, History, MAX_SEATS, Moves, Payoffs, Seat, Sight, Turn, key_of,
};
use anyply_search::toolkit::Budget;

use super::error::{MAX_BYTES, MAX_PLIES, TreeError};
use super::payoff_matrix::Leaves;
use super::treeplex::Treeplex;

/// The memory is added up, and progress reported, once in this many histories.
const CHECK_PERIOD: u64 = 1 << 10;

/// What the walk has found.
pub(super) struct Walk {
    pub seats: Vec<Treeplex>,
    pub leaves: Leaves,
    /// The last step of each unfinished history. The first is the start, and means nothing.
    pub trail: Vec<Step>,
    pub histories: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    from: u32,
    /// The move's place among the legal ones.
    index: u32,
}

impl Step {
    /// The history at this `place` in `trail`.
    pub fn replay<G: GeneralGame>(trail: &[Step], mut place: u32, start: &G) -> History<G> {
        let mut indices = Vec::new();
        while place > 0 {
            indices.push(trail[place as usize].index as usize);
            place = trail[place as usize].from;
        }
        let mut history = History::new(start.clone());
        for index in indices.into_iter().rev() {
            history.play(history.position().legal_moves()[index]);
        }
        history
    }
}

/// What the moves so far add up to.
#[derive(Clone, Copy)]
struct Path {
    keys: [u64; MAX_SEATS],
    sequences: [u32; MAX_SEATS],
    chance: f64,
    /// Its place in the trail.
    place: u32,
}

/// An unfinished history whose moves are being tried.
struct Frame<G> {
    game: G,
    path: Path,
    /// The seat that has a choice here.
    chooser: Option<usize>,
    /// How many branches belong to the frames below.
    floor: usize,
}

/// A move that is still to be tried.
struct Branch<M> {
    mv: M,
    index: u32,
    sequence: u32,
    chance: f64,
}

/// The walk's own stack, since a long game would overflow the thread's.
struct Stack<G: GeneralGame> {
    frames: Vec<Frame<G>>,
    branches: Vec<Branch<G::Move>>,
    moves: Moves<G::Move>,
    move_keys: Vec<u64>,
}

impl Walk {
    pub fn through<G: GeneralGame>(
        start: &G,
        limit: u64,
        budget: &mut Budget,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Self, TreeError> {
        let seats = (0..start.seats()).map(|_| Treeplex::new()).collect();
        let mut walk =
            Walk { seats, leaves: Leaves::default(), trail: vec![Step::default()], histories: 1 };
        let (frames, branches) = (Vec::new(), Vec::new());
        let mut stack = Stack { frames, branches, moves: Moves::new(), move_keys: Vec::new() };
        let root = Path { keys: [0; _], sequences: [0; _], chance: 1.0, place: 0 };
        match start.payoffs() {
            Some(payoffs) => walk.add_leaf(&root, &payoffs),
            None => walk.expand(start.clone(), root, &mut stack),
        }
        .map_err(|fault| walk.bad_rules(fault, 0, start))?;
        while let Some(frame) = stack.frames.last() {
            if stack.branches.len() == frame.floor {
                stack.frames.pop();
                continue;
            }
            let Some(Branch { mv, index, sequence, chance }) = stack.branches.pop() else { break };
            let (mut game, mut path) = (frame.game.clone(), frame.path);
            let step = Step { from: path.place, index };
            game.apply(mv);
            path.chance *= chance;
            frame.chooser.into_iter().for_each(|seat| path.sequences[seat] = sequence);
            path.place = walk.trail.len() as u32;
            walk.trail.push(step);
            let added = match game.payoffs() {
                Some(payoffs) => walk.add_leaf(&path, &payoffs).map(|()| _ = walk.trail.pop()),
                None => {
                    for (seat, key) in path.keys[..walk.seats.len()].iter_mut().enumerate() {
                        *key = Sight::of(&frame.game, mv, Seat(seat)).after(*key);
                    }
                    walk.expand(game, path, &mut stack)
                }
            };
            added.map_err(|fault| walk.bad_rules(fault, path.place, start))?;
            walk.histories += 1;
            if walk.histories.is_multiple_of(CHECK_PERIOD) {
                progress(walk.histories);
            }
            walk.check_limits(limit, stack.frames.len(), budget)?;
        }
        Ok(walk)
    }

    fn expand<G: GeneralGame>(
        &mut self,
        game: G,
        path: Path,
        stack: &mut Stack<G>,
    ) -> Result<(), &'static str> {
        const DIFFERING_MOVES: &str = "the seat to move has other legal moves than in a history \
            that looks the same to it";
        let Stack { frames, branches, moves, move_keys } = stack;
        moves.clear();
        game.moves(moves);
        if moves.is_empty() {
            return Err("the game has neither a legal move nor payoffs");
        }
        let (floor, mut chooser) = (branches.len(), None);
        let branch = |(index, &mv)| Branch { mv, index: index as u32, sequence: 0, chance: 1.0 };
        branches.extend(moves.iter().enumerate().rev().map(branch));
        let added = &mut branches[floor..];
        if let Turn::Seat(Seat(seat)) = game.turn() {
            move_keys.clear();
            move_keys.extend(moves.iter().map(key_of));
            let treeplex = self.seats.get_mut(seat).ok_or("the seat to move does not exist")?;
            let state =
                treeplex.enter(path.keys[seat], path.sequences[seat], path.place, move_keys);
            let known = treeplex.move_keys(state);
            if known.len() != move_keys.len() {
                return Err(DIFFERING_MOVES);
            }
            for branch in added {
                let (index, key) = (branch.index as usize, move_keys[branch.index as usize]);
                let place = (known[index] == key).then_some(index);
                let place = place.or_else(|| known.iter().position(|&it| it == key));
                branch.sequence = state.first.unwrap_or(0) + place.ok_or(DIFFERING_MOVES)? as u32;
            }
            chooser = state.first.map(|_| seat);
        } else {
            added.iter_mut().for_each(|it| it.chance = f64::from(game.weight(it.mv)));
            let total: f64 = added.iter().map(|it| it.chance).sum();
            if total == 0.0 {
                return Err("every chance move has a weight of 0");
            }
            added.iter_mut().for_each(|it| it.chance /= total);
        }
        frames.push(Frame { game, path, chooser, floor });
        Ok(())
    }

    fn add_leaf(&mut self, path: &Path, payoffs: &Payoffs) -> Result<(), &'static str> {
        let seats = self.seats.len();
        if payoffs.0.len() != seats || !payoffs.0.iter().all(|it| it.is_finite()) {
            return Err("the payoffs are not one finite number for each seat");
        }
        self.leaves.sequences.extend(path.sequences[..seats].iter().copied());
        self.leaves.payoffs.extend(payoffs.0.iter().copied());
        self.leaves.chances.push(path.chance);
        Ok(())
    }

    fn check_limits(&self, limit: u64, plies: usize, budget: &mut Budget) -> Result<(), TreeError> {
        let histories = self.histories;
        if histories > limit {
            Err(TreeError::TooLarge { estimate: None, limit })
        } else if plies > MAX_PLIES {
            Err(TreeError::TooLong)
        } else if histories.is_multiple_of(CHECK_PERIOD) && self.bytes() > MAX_BYTES {
            Err(TreeError::OutOfMemory { histories })
        } else if budget.is_spent(histories) {
            Err(TreeError::Stopped)
        } else {
            Ok(())
        }
    }

    /// Roughly the most memory that solving this much of the tree takes.
    fn bytes(&self) -> u64 {
        let seats = self.seats.len() as u64;
        let of_seat = |it: &Treeplex| 80 * it.states.len() as u64 + 140 * it.sequences() as u64;
        let of_leaf = 16 + seats * (32 + 4 * seats);
        self.seats.iter().map(of_seat).sum::<u64>()
            + of_leaf * self.leaves.chances.len() as u64
            + 8 * self.trail.len() as u64
    }

    #[cold]
    fn bad_rules<G: GeneralGame>(&self, fault: &'static str, place: u32, start: &G) -> TreeError {
        let (history, mut game) = (Step::replay(&self.trail, place, start), start.clone());
        let name_and_apply = |&mv| {
            let name = game.write_move(mv);
            game.apply(mv);
            name
        };
        let names: Vec<_> = history.moves().iter().map(name_and_apply).collect();
        TreeError::BadRules { fault, moves: names.join(" ") }
    }
}
