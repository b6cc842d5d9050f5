//! The chat, as a log or as a ticker.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::session::{Chat, Remark, Said};
use crate::ui::paint::{Look, Page, wrap};

const TICKER_LINE_TIME: Duration = Duration::from_secs(3);
const TICKER_TIME: Duration = Duration::from_secs(12);

/// The newest lines that fit, at the bottom of `area`.
pub(super) fn draw_log(chat: &Chat, area: Rect, page: &mut Page<'_>) {
    let look = page.look;
    let newest_first =
        chat.newest_first().flat_map(|remark| lines(remark, area.width, look).into_iter().rev());
    area.rows().rev().zip(newest_first).for_each(|(row, line)| page.line(row, line));
}

/// For a match, where there is little room: remarks fade, and a long one scrolls by from its start.
pub(super) fn draw_ticker(chat: &Chat, now: Duration, area: Rect, page: &mut Page<'_>) {
    let look = page.look;
    let shown = |remark: &Remark| {
        let scrolled = (now.saturating_sub(remark.at).as_millis() / TICKER_LINE_TIME.as_millis()) as usize;
        let mut lines = lines(remark, area.width, look);
        lines.truncate(usize::from(area.height) + scrolled);
        lines.into_iter().rev()
    };
    let recent = chat.newest_first().take_while(|remark| now < remark.at + TICKER_TIME);
    area.rows().rev().zip(recent.flat_map(shown)).for_each(|(row, line)| page.line(row, line));
}

fn lines(remark: &Remark, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, words) = (look.theme, &look.words);
    let (speaker, text, style) = match &remark.said {
        Said::Text(name, text) => (format!("{name}:"), text.clone(), theme.text.plain()),
        Said::Reaction(name, reaction) => {
            (format!("{name}:"), words.reaction(*reaction), theme.accent.bold())
        }
        Said::Notice(notice) => ("·".to_owned(), words.notice(notice), theme.muted.plain()),
    };
    // Only the first line starts at the margin, so that nobody can wrap their way into another's name.
    let wrapped = wrap(&format!("{speaker} {text}"), width.saturating_sub(2));
    let line = |(index, text): (usize, String)| match text.strip_prefix(&speaker).filter(|_| index == 0) {
        Some(rest) => Line::from_iter([
            Span::styled(speaker.clone(), theme.good.bold()),
            Span::styled(rest.to_owned(), style),
        ]),
        None => Line::styled(format!("  {text}"), style),
    };
    wrapped.into_iter().enumerate().map(line).collect()
}
