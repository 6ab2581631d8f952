//! `UCI_Elo`: a rating between those of two levels plays each move at one or the other.

use anyply_arena::Level;
use anyply_game_core::Rng;

/// Rough ratings of levels 1 to 9. The manual has the method and its limits.
pub const RATINGS: [usize; 9] = [850, 1150, 1300, 1500, 1750, 1950, 2150, 2500, 2750];

/// The level for one move.
pub fn level_for(elo: usize, rng: &mut Rng) -> Level {
    let upper = RATINGS.partition_point(|&rating| rating < elo).clamp(1, RATINGS.len() - 1);
    let takes_upper = RATINGS[upper - 1] + rng.below(RATINGS[upper] - RATINGS[upper - 1]) < elo;
    Level::new(upper as u8 + u8::from(takes_upper)).expect("every rating has a level")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_has_its_own_rating_and_others_mix_two() {
        let mut rng = Rng::new(0);
        let mut total =
            |elo| (0..1000).map(|_| usize::from(level_for(elo, &mut rng).number())).sum::<usize>();
        for (level, rating) in (1..).zip(RATINGS) {
            assert_eq!(total(rating), 1000 * level);
        }
        assert!((3450..3550).contains(&total(RATINGS[2].midpoint(RATINGS[3]))));
    }
}
