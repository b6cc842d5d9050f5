//! From keys to what screens and games make of them.

mod bindings;
mod pad;
mod releases;

use ratatui::layout::Position;

pub(crate) use self::bindings::{Bindings, CONTROLS, Control, KeyNames, PRESETS};
pub use self::pad::Thumb;
pub(crate) use self::pad::{Grip, Pad, Steering};
pub use self::releases::Releases;
use crate::events::{Gesture, Key};

/// What a screen or a view is handed. It never sees a release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// Folded, unless the receiver says that it is taking text.
    Key(Key),
    Mouse(Gesture, Position),
    Paste(String),
    /// Takes the place of all the text in a field.
    Retyped(String),
}
