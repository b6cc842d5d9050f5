//! Putting the screens together into one frame.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

use super::App;
use crate::keys::Key;
use crate::paint::{Hint, Modes, Page, to_ascii, wrap};
use crate::screens::{Cover, Scene};
use crate::words::say;

/// One row fewer than is asked for, which is what tmux leaves of 80×24.
const SMALLEST: Size = Size::new(80, 23);
/// Past any real terminal. It bounds the memory that a reported size can claim.
const LARGEST: Size = Size::new(1000, 500);

impl App {
    /// What to write to the terminal, which is nothing if nothing has changed. Each result builds on the
    /// last, so a driver that is backed up must skip the call rather than drop what it returns.
    pub fn draw(&mut self) -> String {
        let bell = if std::mem::take(&mut self.core.jukebox.rings) { "\x07" } else { "" };
        if !std::mem::take(&mut self.is_stale) || self.core.has_quit {
            return bell.to_owned();
        }
        let (look, mut frame) = (self.core.look.clone(), std::mem::take(&mut self.frame));
        let area = Rect::new(0, 0, self.size.width.min(LARGEST.width), self.size.height.min(LARGEST.height));
        let mut blank = ratatui::buffer::Cell::EMPTY;
        blank.set_fg(look.theme.text.into()).set_bg(look.theme.background.into());
        frame.resize(area);
        frame.content.fill(blank);

        let page = &mut Page { buffer: &mut frame, look: &look };
        if self.is_too_small() {
            let text = say!(look.words, "too-small", width = area.width, height = area.height);
            page.paragraph(area, &text, look.theme.accent.plain());
        } else {
            self.draw_screens(area, page);
        }
        if look.ascii {
            for cell in frame.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', to_ascii));
            }
        }
        let is_seated = self.core.party().is_some_and(|party| party.is_seated());
        let key_releases = self.core.keyboard.has_releases && is_seated && self.is_steering();
        let modes = Modes { key_releases, mouse: self.top().mouse(&self.core) };
        let bytes = self.display.show(&mut frame, look.depth, modes);
        self.frame = frame;
        bytes + bell
    }

    pub(super) fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    /// The bottom row is for key hints, and the row above it for messages.
    fn draw_screens(&mut self, area: Rect, page: &mut Page<'_>) {
        let hides_bars = self.core.hides_bars && self.scene == Scene::Field && self.above.is_empty();
        let body = Rect { height: area.height - u16::from(!hides_bars), ..area };
        let full = self.above.iter().rposition(|screen| screen.cover() == Cover::Full);
        let visible =
            std::iter::once(&mut self.base).chain(&mut self.above).skip(full.map_or(0, |index| index + 1));
        for screen in visible {
            screen.draw(if screen.cover() == Cover::BottomRow { area } else { body }, page, &mut self.core);
        }
        if !hides_bars && self.top().cover() != Cover::BottomRow {
            let about = self.top().about(&self.core);
            if !about.is_empty() {
                let row = Rect { y: body.bottom() - 1, height: 1, ..area };
                page.clear(row);
                page.line(row.inner(Margin::new(1, 0)), Line::styled(about, page.look.theme.muted.plain()));
            }
            self.draw_hints(Rect { y: body.bottom(), height: 1, ..area }, page);
        }
        if self.is_missing_match() {
            let warning = format!(" {} ", say!(page.look.words, "match-is-on"));
            page.line(area, Line::styled(warning, page.look.theme.danger.bold().reversed()).right_aligned());
        }
        if let Some(message) = self.core.show_message() {
            let lines = wrap(message, area.width - 2);
            let height = (lines.len() as u16).min(body.height / 2);
            let strip = Rect { y: body.bottom() - height, height, ..area };
            page.bar(strip);
            let style = page.look.theme.accent.plain();
            page.lines(
                strip.inner(Margin::new(1, 0)),
                lines.into_iter().map(|line| Line::styled(line, style)),
            );
        }
    }

    fn draw_hints(&self, row: Rect, page: &mut Page<'_>) {
        let help = if self.top().is_typing(&self.core) { Key::F(1) } else { Key::Char('?') };
        let mut hints = self.top().hints(&self.core);
        hints.push(Hint::new(help.to_string(), say!(page.look.words, "hint-help")));
        page.bar(row);
        page.hints(row, &hints);
    }
}
