//! The alpha-beta window of a search over utilities.

/// Alpha and beta as utilities. A value outside them is only a bound.
pub(super) type Window = (f64, f64);

pub(super) const FULL_WINDOW: Window = (-1.0, 1.0);
