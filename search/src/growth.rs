//! What the searches that keep their tree in memory share.

use anyply_game_core::Score;

use crate::toolkit::is_settled;
use crate::{MAX_TABLE_MIB, SearchError};

/// The most memory that a tree may take. It is claimed only as the tree grows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryCap {
    bytes: usize,
}

impl MemoryCap {
    pub const DEFAULT: MemoryCap = MemoryCap { bytes: 256 << 20 };

    pub fn new(mib: usize) -> Result<Self, SearchError> {
        let bytes = mib.checked_mul(1 << 20).filter(|_| mib <= MAX_TABLE_MIB);
        Ok(MemoryCap { bytes: bytes.ok_or(SearchError::TableSize(mib))? })
    }

    pub fn shared_by(self, trees: usize) -> Self {
        MemoryCap { bytes: self.bytes / trees }
    }

    /// Whether a tree of this many bytes is too large. One that is not has indices that fit a `u32`.
    pub fn is_under(self, bytes: usize) -> bool {
        self.bytes.min(u32::MAX as usize) < bytes
    }

    /// Makes room for `more` nodes, if the cap and the machine allow it. Indices always fit a `u32`.
    #[inline]
    pub fn make_room<N>(self, nodes: &mut Vec<N>, more: usize) -> bool {
        let most = (self.bytes / size_of::<N>()).min(u32::MAX as usize);
        let needed = nodes.len() + more;
        needed <= most
            && (needed <= nodes.capacity()
                || nodes.try_reserve_exact(most.min(2 * needed) - nodes.len()).is_ok())
    }
}

/// Whether a result that a selective search has proven is also the game's exact value. Such a
/// search stops at the first win that it finds, and there may be a sooner or a larger one.
pub(crate) fn is_exact(proven: Score) -> bool {
    // A larger estimate than this may be an expected margin that was clamped.
    proven.raw().abs() < Score::MAX_VALUE - 1 || is_settled(proven, 1)
}
