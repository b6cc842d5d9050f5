//! This terminal's window.

use arcade_client_core::MAX_FRAME_SIZE;
use crossterm::terminal;

use crate::console::Window;

pub(super) fn window() -> Window {
    let (columns, rows) = terminal::size().unwrap_or_default();
    let pixel_height = terminal::window_size().map_or(0, |size| size.height);
    Window::new(columns.into(), rows.into(), pixel_height.into(), MAX_FRAME_SIZE)
}
