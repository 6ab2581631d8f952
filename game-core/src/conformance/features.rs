//! Checks a game's [`Features`]: their range, their changes and their mirrors.

use super::FaultKind::{FeatureChanges, FeatureRange, Mirror};
use super::position::{CheckResult, Position, RawFault, after, live_moves, random_move};
use crate::{FeatureSet, Features, Rng, Side};

/// Each mirror is tried on this many random games, of at most so many plies.
const MIRRORED_GAMES: u64 = 30;
const MIRRORED_PLIES: usize = 200;
/// Features need not tell positions apart, so a game may have several twins. With more than this,
/// they say too little to go on.
const MOST_TWINS: usize = 8;

fn listed(game: &impl Features) -> Vec<(usize, usize)> {
    let mut features = Vec::new();
    game.features(|side, feature| features.push((side.index(), feature)));
    features.sort_unstable();
    features
}

pub(super) fn features<G: Features>(set: &FeatureSet, position: &Position<G>) -> CheckResult<G> {
    set.check().map_err(|error| position.fault(FeatureRange, error.to_string()))?;
    let now = listed(position.game);
    if let Some((_, feature)) = now.iter().find(|&&(_, feature)| feature >= set.count) {
        let problem = format!("it has feature {feature}, but the set has only {}", set.count);
        return Err(position.fault(FeatureRange, problem));
    }
    position.require(now.len() <= set.most_at_once, FeatureRange, || {
        format!("it has {} features, but at most {} may hold at once", now.len(), set.most_at_once)
    })?;
    let anchors = now.iter().filter(|&&(_, it)| set.anchors.get(it).is_some_and(Option::is_some));
    position.require(anchors.is_sorted_by(|one, next| one.0 < next.0), FeatureRange, || {
        "a side has two features that choose its input bucket".to_owned()
    })?;
    for mv in position.some_moves() {
        changes(position, mv, now.clone())?;
    }
    if position.line.is_empty() {
        (0..set.mirrors.len()).try_for_each(|index| mirror(position, set, index))?;
    }
    Ok(())
}

fn changes<G: Features>(
    position: &Position<G>,
    mv: G::Move,
    mut told: Vec<(usize, usize)>,
) -> CheckResult<G> {
    // What is taken away is added to the other side of the comparison.
    let mut actual = listed(&after(position.game, mv));
    let change = |side: Side, feature, sign: i32| {
        if sign > 0 { &mut told } else { &mut actual }.push((side.index(), feature));
    };
    let is_known = position.game.feature_changes(mv, change);
    told.sort_unstable();
    actual.sort_unstable();
    position.require(!is_known || told == actual, FeatureChanges, || {
        format!("the changes of {} do not give the features that follow it", position.name(mv))
    })
}

/// Plays random games along with their mirror images. That needs a start that is its own image.
fn mirror<G: Features>(start: &Position<G>, set: &FeatureSet, index: usize) -> CheckResult<G> {
    let image = |game: &G| {
        let mut features = listed(game);
        features
            .iter_mut()
            .for_each(|(_, it)| *it = set.mirrors[index].get(*it).map_or(*it, |&to| to));
        features.sort_unstable();
        features
    };
    let mut images = set.mirrors[index].clone();
    images.sort_unstable();
    start.require(images.into_iter().eq(0..set.count), Mirror, || {
        format!("mirror {} turns two features into one", index + 1)
    })?;
    for seed in (0..MIRRORED_GAMES).filter(|_| image(start.game) == listed(start.game)) {
        let (mut game, mut line, mut rng) = (start.game.clone(), Vec::new(), Rng::new(seed));
        let mut twins = vec![game.clone()];
        while let Some(mv) = random_move(&game, &mut rng)
            && line.len() < MIRRORED_PLIES
            && twins.len() <= MOST_TWINS
        {
            game.apply(mv);
            line.push(mv);
            let (wanted, facts) = (image(&game), (game.turn(), game.outcome()));
            let next = twins
                .iter()
                .flat_map(|twin| live_moves(twin).into_iter().map(|it| after(twin, it)));
            twins = next
                .filter(|twin| (twin.turn(), twin.outcome()) == facts && listed(twin) == wanted)
                .collect();
            if twins.is_empty() {
                let problem = format!(
                    "this line cannot be played in mirror {} to the same effect",
                    index + 1
                );
                return Err(RawFault::new(Mirror, problem, &line));
            }
        }
    }
    Ok(())
}
