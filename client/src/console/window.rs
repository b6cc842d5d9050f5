//! A terminal's window, as it reports it.

use arcade_client_core::events::Event;
use ratatui::layout::Size;

const USUAL_SIZE: Size = Size::new(80, 24);

#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) size: Size,
    /// In pixels.
    pub(crate) cell_height: u16,
}

impl Window {
    /// A terminal reports zero for what it does not know.
    pub(crate) fn new(columns: u32, rows: u32, pixel_height: u32, most: Size) -> Self {
        let clamp = |count: u32, most: u16| u16::try_from(count).map_or(most, |count| count.min(most));
        if columns == 0 || rows == 0 {
            return Self { size: USUAL_SIZE, cell_height: 0 };
        }
        let size = Size::new(clamp(columns, most.width), clamp(rows, most.height));
        Self { size, cell_height: clamp(pixel_height / rows, u16::MAX) }
    }

    pub(crate) fn events(self) -> [Event; 2] {
        [Event::Resize(self.size), Event::CellHeight(self.cell_height)]
    }
}
