//! The browser's driver for the client's core.
//!
//! The scripts in `page/` pass on what the browser reports, and do what `host` declares. All that is decided is
//! decided here, and what needs no browser builds and is tested on any target.

#[cfg(target_arch = "wasm32")]
mod driver;
#[cfg(target_arch = "wasm32")]
mod files;
#[cfg(target_arch = "wasm32")]
mod host;

pub mod keys;
pub mod thumbs;
