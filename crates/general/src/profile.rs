use anyply_game_core::{
    Facts, GeneralGame, Moves, Payoffs, Rng, Seat, Sight, Turn, Viewer, key_of,
};

const GAMES: usize = 200;
/// No game is begun after this many plies, and none goes on after four times as many.
const PLIES: usize = 3_000;
/// Pictures, facts and estimates are costly, so they are asked at one in so many choices.
const SAMPLE_PERIOD: usize = 61;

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
    /// The lowest payoff and the highest.
    pub payoff_range: [f64; 2],
    /// A hash of all that those games showed, so that an edit to the rules never meets stale weights.
    pub behaviour: u64,
}

impl GeneralProfile {
    /// Whether self-play has anything to learn from. Without secrets, a seat's sights are only a list of
    /// moves, which says too little of the position.
    pub fn can_be_learned(&self) -> bool {
        self.has_secrets || self.has_facts || self.has_picture
    }

    /// `payoff` on a scale from -1, for the lowest, to 1, for the highest.
    pub fn utility(&self, payoff: f64) -> f64 {
        let [lowest, highest] = self.payoff_range;
        let utility = (2.0 * payoff - lowest - highest) / (highest - lowest);
        if utility.is_nan() { 0.0 } else { utility.clamp(-1.0, 1.0) }
    }

    /// Plays the game from `start`.
    pub fn of<G: GeneralGame>(start: &G) -> Self {
        let (mut rng, mut moves, mut facts) = (Rng::new(0), Moves::new(), Facts::default());
        let (seats, picture) = (start.seats(), start.picture(Viewer::Public));
        let [mut has_secrets, mut has_chance, mut has_facts] = [false; 3];
        let [mut plies, mut games, mut choices, mut hidden_choices, mut options] = [0; 5];
        let (mut payoffs, mut behaviour) = (Vec::new(), 0);
        while games < GAMES && plies < PLIES {
            let mut game = start.clone();
            games += 1;
            while plies < 4 * PLIES {
                if let Some(end) = game.payoffs() {
                    behaviour = key_of(&(behaviour, bits(&end)));
                    payoffs.extend(end.0);
                    break;
                }
                moves.clear();
                game.moves(&mut moves);
                let Some(mv) = rng.pick_general(&game, &moves) else { break };
                let mut is_hidden = false;
                for sight in (0..seats).map(|seat| Sight::of(&game, mv, Seat(seat))) {
                    (is_hidden, behaviour) =
                        (is_hidden | sight.mv.is_none(), sight.after(behaviour));
                }
                behaviour = key_of(&(behaviour, moves.len()));
                has_secrets |= is_hidden;
                has_chance |= game.turn().is_chance();
                if let Turn::Seat(seat) = game.turn() {
                    hidden_choices += usize::from(is_hidden);
                    (choices, options) = (choices + 1, options + moves.len());
                    if choices % SAMPLE_PERIOD == 1 {
                        facts.clear();
                        game.facts(seat, &mut facts);
                        has_facts |= !facts.keys().is_empty();
                        game.move_facts(mv, &mut facts);
                        let shown = game.picture(Viewer::Seat(seat)).to_string();
                        let estimate = game.evaluate().as_ref().map(bits);
                        behaviour = key_of(&(
                            behaviour,
                            facts.keys(),
                            game.write_move(mv),
                            shown,
                            estimate,
                        ));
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
            has_facts,
            behaviour,
            has_picture: picture.size().0 > 0 || !picture.counters.is_empty(),
            plies: plies as f64 / games as f64,
            choices: choices as f64 / games as f64,
            width: options as f64 / choices.max(1) as f64,
            mean_payoff,
            payoff_range: [f64::min, f64::max]
                .map(|pick| payoffs.iter().copied().fold(mean_payoff, pick)),
            payoff_spread: if variance > 0.0 { variance.sqrt() } else { 1.0 },
        }
    }
}

fn bits(payoffs: &Payoffs) -> Vec<u64> {
    payoffs.0.iter().map(|payoff| payoff.to_bits()).collect()
}
