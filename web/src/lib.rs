//! The page in the browser. `api` answers its requests with plain functions, and the feature `server`
//! serves them, and the files in `page`, over HTTP.
//!
//! Programs get the page through `anyply-app`'s feature `serve`. What is public here is for anyply's
//! own packages, and may change.

pub mod api;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
pub use server::Server;
