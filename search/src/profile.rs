//! What a few random games tell about a game.

use anyply_game_core::{Game, Moves, Outcome, Rng};

const SAMPLE_GAMES: u32 = 4;
/// A sample game is left unfinished after this many plies.
const MAX_PLIES: u32 = 128;

/// The shape of a game from some position on. The same position always gives the same profile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameProfile {
    /// The most moves at any turn.
    pub width: usize,
    /// The plies of the longest game.
    pub length: u32,
    /// Whether points are [settled](Game::settled_lead) as play goes on.
    pub keeps_score: bool,
    /// Whether a game ended in a margin.
    pub has_margins: bool,
    /// Whether every sample game was played to its end. If not, the rest are lower bounds.
    pub is_complete: bool,
    /// The sum over all turns of the width's base-2 logarithm, rounded down.
    total_bits: u32,
    games: u32,
}

impl GameProfile {
    /// Plays random games from `start`, among the moves that `list_moves` gives: [`Game::moves`], or
    /// [`Game::candidate_moves`] for a search that tries only those. It stops early once the profile
    /// so far `is_enough`, since the rules may be slow.
    pub fn sample<G: Game>(
        start: &G,
        list_moves: fn(&G, &mut Moves<G::Move>),
        is_enough: &dyn Fn(&GameProfile) -> bool,
    ) -> Self {
        let is_enough = &mut |so_far: &Self| so_far.length > MAX_PLIES || is_enough(so_far);
        Self::of_games(start, SAMPLE_GAMES, Rng::new(start.key()), list_moves, is_enough)
    }

    /// The profile of a single game, however long, among all the moves.
    pub(crate) fn of_playout<G: Game>(start: &G, is_enough: &mut dyn FnMut(&Self) -> bool) -> Self {
        Self::of_games(start, 1, Rng::new(0), G::moves, is_enough)
    }

    fn of_games<G: Game>(
        start: &G,
        games: u32,
        mut rng: Rng,
        list_moves: fn(&G, &mut Moves<G::Move>),
        is_enough: &mut dyn FnMut(&Self) -> bool,
    ) -> Self {
        let mut profile = GameProfile { games, ..GameProfile::default() };
        let mut moves = Moves::new();
        for _ in 0..games {
            let mut game = start.clone();
            for ply in 0.. {
                profile.length = profile.length.max(ply);
                if is_enough(&profile) {
                    return profile;
                }
                if let Some(outcome) = game.outcome() {
                    profile.has_margins |= matches!(outcome, Outcome::Margin(_));
                    break;
                }
                moves.clear();
                list_moves(&game, &mut moves);
                let Some(mv) = rng.pick_move(&game, &moves) else { break };
                profile.width = profile.width.max(moves.len());
                profile.total_bits += moves.len().ilog2();
                profile.keeps_score |= game.settled_lead() != 0;
                game.apply(mv);
            }
        }
        GameProfile { is_complete: true, ..profile }
    }

    /// About the base-2 logarithm of the number of ways in which the game can go on.
    pub fn tree_bits(&self) -> u32 {
        self.total_bits / self.games.max(1)
    }
}
