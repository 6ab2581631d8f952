use std::sync::Arc;

/// Takes the problems that appear only during a search, such as a damaged tablebase file.
pub type WarningSink = Arc<dyn Fn(&str) + Send + Sync>;

/// Gives a sink to each player that needs one, as it is made.
pub type Warn = fn() -> WarningSink;
