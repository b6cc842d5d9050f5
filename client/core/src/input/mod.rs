//! From keys to what games make of them.

mod bindings;
mod pad;
mod releases;

pub use self::bindings::Hint;
pub(crate) use self::bindings::{Bindings, CONTROLS, Control, KeyNames, PRESETS};
pub use self::pad::Thumb;
pub(crate) use self::pad::{Grip, Pad, Steering};
pub use self::releases::Releases;
