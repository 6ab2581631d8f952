//! The page in the browser. `api` answers its requests with plain functions. The feature `server`
//! serves them, and the files in `page`, over HTTP. For a static site, `site` writes those files
//! and compiles the program to WebAssembly, where `host` takes the same requests.
//!
//! Programs get the page through `anyply`'s features `serve` and `site`. What is public here is
//! for anyply's own packages, and may change.

pub mod api;
#[cfg(not(target_os = "unknown"))]
mod assets;
#[cfg(target_os = "unknown")]
pub mod host;
#[cfg(all(feature = "server", not(target_os = "unknown")))]
mod server;
#[cfg(not(target_os = "unknown"))]
pub mod site;

#[cfg(all(feature = "server", not(target_os = "unknown")))]
pub use server::Server;
