//! A link for a phone's camera, at two modules to a cell.

use qrcode::{Color, EcLevel};
use ratatui::layout::{Rect, Size};

use crate::color::Rgb;
use crate::ui::paint::Page;

/// The standard asks for four light modules all round. Two fit 80×24, and readers take them.
const MARGIN: usize = 2;
const LIGHT: Rgb = Rgb::hex(0xffffff);
const DARK: Rgb = Rgb::hex(0x000000);

pub struct QrCode {
    modules: qrcode::QrCode,
    /// Columns to a module.
    scale: u16,
}

impl QrCode {
    /// A screen has no smudges to correct, so the code is the smallest that holds the text.
    pub fn new(text: &str) -> Option<Self> {
        qrcode::QrCode::with_error_correction_level(text, EcLevel::L)
            .ok()
            .map(|modules| Self { modules, scale: 1 })
    }

    pub(crate) fn enlarged(self, scale: u16) -> Self {
        Self { scale: scale.max(1), ..self }
    }

    pub(crate) fn size(&self) -> Size {
        let side = self.side() as u16 * self.scale;
        Size::new(side, side.div_ceil(2))
    }

    pub(crate) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        for at in area.intersection(page.buffer.area).positions() {
            let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
            let is_dark = |y: usize| self.is_dark(x / usize::from(self.scale), y / usize::from(self.scale));
            // A whole block has its own colour behind it, since some fonts would leave a seam.
            let (symbol, paper) = match (is_dark(y), is_dark(y + 1)) {
                (false, false) => ('█', LIGHT),
                (false, true) => ('▀', DARK),
                (true, false) => ('▄', DARK),
                (true, true) => (' ', DARK),
            };
            if let Some(cell) = page.buffer.cell_mut(at) {
                cell.set_char(symbol).set_fg(LIGHT).set_bg(paper);
            }
        }
    }

    /// With its margin.
    pub fn side(&self) -> usize {
        self.modules.width() + 2 * MARGIN
    }

    pub fn is_dark(&self, x: usize, y: usize) -> bool {
        let inside = |place: usize| place.checked_sub(MARGIN).filter(|&place| place < self.modules.width());
        inside(x).zip(inside(y)).is_some_and(|module| self.modules[module] == Color::Dark)
    }
}
