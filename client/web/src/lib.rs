//! The browser's driver for the client's core.
//!
//! The scripts in `page/` make HTML of the core's descriptions, pass on what the browser reports, and do what `host`
//! declares. What needs no browser builds and is tested on any target.

#[cfg(target_arch = "wasm32")]
mod canvas;
#[cfg(target_arch = "wasm32")]
mod driver;
#[cfg(target_arch = "wasm32")]
mod files;
#[cfg(target_arch = "wasm32")]
mod host;
#[cfg(target_arch = "wasm32")]
mod visit;

pub mod keys;
pub mod thumbs;
