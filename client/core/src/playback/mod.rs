//! A replay as pictures. It draws stored states, and never steps the rules.

mod export;
mod reel;

pub use self::export::{Export, ExportFormat};
pub(crate) use self::reel::{Highlight, Reel, SECOND};
