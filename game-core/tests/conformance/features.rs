use anyply_game_core::conformance::{Check, FaultKind};
use anyply_game_core::*;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Bug {
    None,
    SetTooSmall,
    PromisesTooFew,
    ChangesForWrongSide,
    MirrorMerges,
    MirrorIsNoSymmetry,
}

/// The sides fill five cells in turn, and whoever has two of the middle three wins.
#[derive(Clone, Hash)]
struct Row {
    cells: [Option<Side>; 5],
    bug: Bug,
}

impl Game for Row {
    type Move = usize;
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[self.cells.iter().flatten().count() % 2]
    }

    fn moves(&self, out: &mut Moves<usize>) {
        out.extend((0..5).filter(|&cell| self.cells[cell].is_none() && self.outcome().is_none()));
    }

    fn apply(&mut self, cell: usize) {
        self.cells[cell] = Some(self.turn());
    }

    fn undo(&mut self, cell: usize, (): ()) {
        self.cells[cell] = None;
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_two =
            |&side: &Side| self.cells[1..4].iter().filter(|&&it| it == Some(side)).count() > 1;
        Side::BOTH.into_iter().find(has_two).map(Outcome::Win)
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Features for Row {
    fn feature_set(&self) -> FeatureSet {
        let set = FeatureSet::new("row", "cells", 5);
        match self.bug {
            Bug::SetTooSmall => FeatureSet::new("row", "cells", 4),
            Bug::PromisesTooFew => set.most_at_once(3),
            Bug::MirrorMerges => set.mirror(|cell| cell.min(4 - cell)),
            Bug::MirrorIsNoSymmetry => set.mirror(|cell| (cell + 1) % 5),
            _ => set.mirror(|cell| 4 - cell),
        }
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        (0..5).for_each(|cell| self.cells[cell].into_iter().for_each(|side| add(side, cell)));
    }

    fn feature_changes(&self, cell: usize, mut change: impl FnMut(Side, usize, i32)) -> bool {
        change(
            if self.bug == Bug::ChangesForWrongSide { Side::First } else { self.turn() },
            cell,
            1,
        );
        true
    }
}

#[test]
fn each_mistake_in_features_is_named() {
    for (bug, kind) in [
        (Bug::None, None),
        (Bug::SetTooSmall, Some(FaultKind::FeatureRange)),
        (Bug::PromisesTooFew, Some(FaultKind::FeatureRange)),
        (Bug::ChangesForWrongSide, Some(FaultKind::FeatureChanges)),
        (Bug::MirrorMerges, Some(FaultKind::Mirror)),
        (Bug::MirrorIsNoSymmetry, Some(FaultKind::Mirror)),
    ] {
        let findings = Check::new(Row { cells: [None; 5], bug }).positions(500).features().run();
        assert_eq!(findings.faults.first().map(|fault| fault.kind), kind, "{bug:?}\n{findings}");
    }
}
