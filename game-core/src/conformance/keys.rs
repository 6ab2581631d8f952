//! Positions that share a key must be alike.

use std::collections::HashMap;

use super::FaultKind::*;
use super::oracle;
use super::place::{Likeness, Looks, Place, Verdict};
use crate::{Game, Score};

/// How far two positions are played side by side. A difference in points shows only at the end.
const PLIES_COMPARED: usize = 300;
/// Most repeats of a key are the same position, so only so many that look alike are played out.
const COMPARISONS_A_KEY: u32 = 3;

/// The shortest line seen to each key.
struct Seen<M>(HashMap<u64, (Vec<M>, u32)>);

impl<M: Copy + Eq> Seen<M> {
    /// Records `line`. Returns another line to the same key, and how many there have been.
    fn meet(&mut self, key: u64, line: &[M]) -> Option<(Vec<M>, u32)> {
        let (shortest, count) = self.0.entry(key).or_insert_with(|| (line.to_vec(), 0));
        if shortest == line {
            return None;
        }
        *count += 1;
        let other = shortest.clone();
        if line.len() < shortest.len() {
            *shortest = line.to_vec();
        }
        Some((other, *count))
    }
}

pub(super) fn keys<G: Game>() -> impl FnMut(&Place<G>) -> Verdict<G> {
    let mut seen = Seen(HashMap::new());
    move |place| {
        let Some((line, count)) = seen.meet(place.game.key(), place.line) else { return Ok(()) };
        let other = place.setting.replay(&line);
        let looks = [place.game, &other].map(Looks::of);
        if looks[0].turn != looks[1].turn && looks.iter().all(|looks| looks.outcome.is_none()) {
            let problem = "two positions with different sides to move have the same key";
            return Err(place.flaw(KeyIgnoresSide, problem).and(&line));
        }
        let plies = if count <= COMPARISONS_A_KEY { PLIES_COMPARED } else { 0 };
        place.divergence(other, Likeness::BarHistory, plies).map_or(Ok(()), |what| {
            let problem = format!("two positions have the same key, but differ in {what}");
            Err(place.flaw(KeyCollision, problem).and(&line))
        })
    }
}

pub(super) fn symmetric_keys<G: Game>() -> impl FnMut(&Place<G>) -> Verdict<G> {
    let mut seen = Seen(HashMap::new());
    move |place| {
        let game = place.game;
        if game.outcome().is_some() {
            return Ok(());
        }
        let Some((line, _)) = seen.meet(game.symmetric_key(), place.line) else { return Ok(()) };
        let other = place.setting.replay(&line);
        if other.key() == game.key() {
            return Ok(());
        }
        let [a, b] = [game, &other].map(oracle::value);
        let gap = game.settled_lead() - other.settled_lead();
        let overlap = a.least <= b.most.plus_points(gap) && b.least.plus_points(gap) <= a.most;
        // A move count outside the key may draw one of two mirror images.
        if overlap || a.contains(Score::DRAW) || b.contains(Score::DRAW) {
            return Ok(());
        }
        let problem = format!("two positions share a symmetric key, but one is {a} and one {b}");
        Err(place.flaw(SymmetricKey, problem).and(&line))
    }
}
