//! The size of the terminal's window.

use arcade_client_core::MAX_FRAME_SIZE;
use ratatui::layout::Size;

use crate::console::window_size;

pub(super) fn size() -> Size {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    window_size(columns.into(), rows.into(), MAX_FRAME_SIZE)
}
