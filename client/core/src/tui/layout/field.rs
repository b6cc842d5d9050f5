//! A match or a replay. It is drawn sixty times a second, so its bars go straight into the frame.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ratatui_widgets::gauge::LineGauge;
use unicode_width::UnicodeWidthStr;

use super::Layout;
use crate::description::{Action, Live, Progress};
use crate::games;
use crate::picture::{Form, Hue, Picture, point};
use crate::tui::chat_log::draw_ticker;
use crate::tui::large_score;
use crate::tui::side_panel::{draw_ground, take_spare_panel};
use crate::ui::paint::Page;
use crate::ui::widgets::{extent, take_rows};

/// With fewer, two rows of the maze would share one of the terminal.
const FIELD_ROWS: u16 = 21;
/// From here a window with no side panel can spare a strip for the score.
const STRIP_FROM_ROWS: u16 = 36;

impl Layout<'_, '_> {
    pub(super) fn field(&mut self, mut area: Rect) {
        let Some(live) = self.app.live() else { return };
        let Some(scoreline) = self.scoreline else { return self.picture(&live, area) };
        scoreline.draw(&live, take_rows(&mut area, 1), self.page);
        if let Some(progress) = &live.progress {
            let rows = area.height.saturating_sub(1);
            self.picture(&live, take_rows(&mut area, rows));
            return self.progress(progress, area.inner(Margin::new(1, 0)));
        }
        let is_big = self.app.context.is_screen();
        if let Some(invite) = self.screen.invite() {
            area = self.way_in(invite, area);
        }
        let panel = take_spare_panel(&mut area);
        if let Some(panel) = panel {
            let rest = large_score::draw_down(draw_ground(panel, self.page), &live, self.page);
            self.titled_chat(rest);
        } else if area.height >= if is_big { FIELD_ROWS + large_score::ROWS } else { STRIP_FROM_ROWS } {
            large_score::draw_across(take_rows(&mut area, large_score::ROWS), &live, self.page);
        }
        let chat = self.screen.chat().filter(|_| panel.is_none());
        let ticker = take_ticker(&mut area, chat.is_none());
        self.picture(&live, area);
        match (&live.figures, chat) {
            (Some(figures), _) => {
                self.page.line(ticker, Line::styled(figures, self.page.look.theme.good.plain()))
            }
            (None, Some(chat)) => draw_ticker(chat, self.app.context.now, ticker, self.page),
            (None, None) => {}
        }
    }

    fn picture(&mut self, live: &Live, area: Rect) {
        self.pane.buttons =
            self.app.footage(None).map(|footage| footage.draw(area, self.page)).unwrap_or_default();
        if let Some(text) = &live.interruption {
            let inside = self.page.panel(area, extent(text.width()), 1, "");
            self.page.line(inside, Line::styled(text, self.page.look.theme.accent.bold()));
        } else if let Some((seconds, game)) =
            live.countdown.zip(self.screen.field().and_then(|game| games::find(game)))
        {
            draw_countdown(seconds, game.counts_down_in_middle, area, self.page);
        }
    }

    fn progress(&mut self, progress: &Progress, row: Rect) {
        let (theme, last) = (self.page.look.theme, progress.last.max(1));
        let label = format!(
            "{} {:^13} ×{:<5}",
            if progress.is_paused { "||" } else { "▸ " },
            progress.time,
            progress.speed
        );
        let bar = Rect { x: row.x + label.width() as u16 + 1, ..row }.intersection(row);
        let gauge = LineGauge::default().label(label).ratio(progress.frame as f64 / last as f64);
        let gauge = gauge.filled_symbol("━").filled_style(theme.accent.plain());
        let gauge = gauge.unfilled_symbol("·").unfilled_style(theme.muted.plain());
        self.page.render(row, |area, buffer| gauge.render(area, buffer));
        for frame in &progress.highlights {
            let x = bar.x + (usize::from(bar.width.saturating_sub(1)) * frame / last) as u16;
            self.page.quick_line(Rect { x, width: 1, ..bar }, &Line::styled("◆", theme.text.bold()));
        }
        self.pane.buttons.push((bar, Action::SeekTo));
    }
}

/// With no row to spare, it passes over the top of the field.
fn take_ticker(area: &mut Rect, is_quiet: bool) -> Rect {
    if area.height <= FIELD_ROWS {
        return Rect { height: 1, ..*area }.inner(Margin::new(1, 0));
    }
    let rows = if is_quiet { 1 } else { (area.height / 16).clamp(1, 3) };
    area.height -= rows;
    Rect { y: area.bottom(), height: rows, ..*area }.inner(Margin::new(1, 0))
}

/// Below the middle it hides neither pong's serve nor its score.
fn draw_countdown(seconds: u32, is_in_middle: bool, area: Rect, page: &mut Page<'_>) {
    // Each stroke is a row high and two columns wide, or a whole number of times that.
    let stroke = (area.height / 20).max(1);
    let middle = if is_in_middle { area.height / 2 } else { area.height * 3 / 5 + 5 * stroke / 2 };
    let top = area.y + middle.saturating_sub(7 * stroke / 2);
    let place =
        Rect { y: top, height: 7 * stroke, ..area }.centered_horizontally(Constraint::Length(10 * stroke));
    let mut picture = Picture::new(point(10.0, 14.0));
    let (middle, size) = (picture.size * 0.5, picture.size);
    picture.add(middle, Form::Slab { size, rounding: 1.4 }, Hue::SURFACE.scenery(' '));
    picture.add(
        middle,
        Form::Lettering { text: seconds.min(9).to_string(), stroke: 2.0 },
        Hue::ACCENT.solid('*'),
    );
    page.picture(place.intersection(area), picture);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_keeps_its_rows_when_tmux_takes_one_of_24() {
        let rows_of_field_and_chat = [22, 23].map(|height| {
            let mut area = Rect::new(0, 1, 80, height - 1);
            let chat = take_ticker(&mut area, false);
            (area.height, chat.y)
        });
        assert_eq!(rows_of_field_and_chat, [(21, 1), (21, 22)]);
    }
}
