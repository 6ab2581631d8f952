use anyply_game_core::{Facts, GeneralGame, Moves, Rng, Seat, Sight, Turn, Viewer};

const GAMES: usize = 64;
/// No game is begun after this many plies, and none goes on after four times as many.
const PLIES: usize = 5_000;

/// What seeded random games show of a game. Searches are chosen and scaled by it. No secret depends on
/// it: a player gets only its seat's view, whatever this says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneralProfile {
    /// The number of seats.
    pub seats: usize,
    /// Whether some seat sees less of a move than the move.
    pub has_secrets: bool,
    /// Whether that happens to most of the moves that seats choose, as with simultaneous moves.
    pub has_mostly_hidden_choices: bool,
    /// Whether chance ever moves.
    pub has_chance: bool,
    /// Whether the game has [`facts`](GeneralGame::facts).
    pub has_facts: bool,
    /// Whether it has a picture with any cell or counter.
    pub has_picture: bool,
    /// The mean length of a game.
    pub plies: f64,
    /// How many of those moves a seat chose.
    pub choices: f64,
    /// The mean number of moves that a seat chooses from.
    pub width: f64,
    /// The mean payoff.
    pub mean_payoff: f64,
    /// The standard deviation of a payoff, or 1 if they are all alike.
    pub payoff_spread: f64,
}

impl GeneralProfile {
    /// Plays the game from `start`.
    pub fn of<G: GeneralGame>(start: &G) -> Self {
        let (mut rng, mut moves, mut facts) = (Rng::new(0), Moves::new(), Facts::default());
        let (seats, picture) = (start.seats(), start.picture(Viewer::Public));
        let [mut has_secrets, mut has_chance] = [false; 2];
        let [mut plies, mut games, mut choices, mut hidden_choices, mut options] = [0; 5];
        let mut payoffs = Vec::new();
        while games < GAMES && plies < PLIES {
            let mut game = start.clone();
            games += 1;
            while plies < 4 * PLIES {
                if let Some(end) = game.payoffs() {
                    payoffs.extend(end.0);
                    break;
                }
                moves.clear();
                game.moves(&mut moves);
                let Some(mv) = rng.pick_general(&game, &moves) else { break };
                let is_hidden =
                    (0..seats).any(|seat| Sight::of(&game, mv, Seat(seat)).mv.is_none());
                has_secrets |= is_hidden;
                has_chance |= game.turn().is_chance();
                if let Turn::Seat(seat) = game.turn() {
                    hidden_choices += usize::from(is_hidden);
                    (choices, options) = (choices + 1, options + moves.len());
                    if games == 1 && facts.keys().is_empty() {
                        game.facts(seat, &mut facts);
                    }
                }
                game.apply(mv);
                plies += 1;
            }
        }
        let mean = |of: &dyn Fn(f64) -> f64| {
            payoffs.iter().map(|&payoff| of(payoff)).sum::<f64>() / payoffs.len().max(1) as f64
        };
        let mean_payoff = mean(&|payoff| payoff);
        let variance = mean(&|payoff| (payoff - mean_payoff).powi(2));
        GeneralProfile {
            seats,
            has_secrets,
            // The last of several simultaneous moves may be seen at once.
            has_mostly_hidden_choices: 3 * hidden_choices > choices,
            has_chance,
            has_facts: !facts.keys().is_empty(),
            has_picture: picture.size().0 > 0 || !picture.counters.is_empty(),
            plies: plies as f64 / games as f64,
            choices: choices as f64 / games as f64,
            width: options as f64 / choices.max(1) as f64,
            mean_payoff,
            payoff_spread: if variance > 0.0 { variance.sqrt() } else { 1.0 },
        }
    }
}
