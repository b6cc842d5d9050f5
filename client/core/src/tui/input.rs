//! What a pane is handed. It never sees a release.

use ratatui::layout::Position;

use crate::events::{Gesture, Key};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// Folded, unless text is being typed.
    Key(Key),
    Mouse(Gesture, Position),
    Paste(String),
}
