//! The link's QR code with the window to itself, for when there is no room for it beside anything else.

use ratatui::layout::{Constraint, Rect, Size};

use super::hints::hints;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Key, Means};
use crate::input::Input;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::QrCode;
use crate::words::say;

pub(super) struct Scanning;

/// `None` without block characters, and while the link is about to give way to a better one.
pub(super) fn link_code(context: &Context) -> Option<QrCode> {
    QrCode::new(&context.invite().filter(|invite| invite.means == Means::Link && !context.look.ascii)?.text)
}

impl Screen for Scanning {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Step {
        if matches!(input, Input::Key(Key::Char('z') | Key::Enter)) { Step::Close } else { Step::Ignored }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some(code) = link_code(context) else { return };
        let Size { width, height } = code.size();
        if width <= area.width && height <= area.height {
            code.draw(area.centered(Constraint::Length(width), Constraint::Length(height)), page);
        } else {
            let text = say!(context.words(), "code-too-large", width = width, height = height + 1);
            page.paragraph(area, &text, page.look.theme.accent.plain());
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("Esc", "back")])
    }
}
