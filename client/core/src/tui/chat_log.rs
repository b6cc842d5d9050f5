//! The chat, as a log or as a ticker.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::description::{ChatLog, Remark};
use crate::ui::paint::{Look, Page, wrap};
use crate::ui::widgets::take_rows;
use crate::words::say;

const TICKER_LINE_TIME: Duration = Duration::from_secs(3);
const TICKER_TIME: Duration = Duration::from_secs(12);
const LOG_TIME: Duration = Duration::from_secs(60);
const GAP: &str = "   ";

/// How far back the user is reading. They keep their place as more is said.
#[derive(Default)]
pub(super) struct Scrollback {
    remarks: usize,
    heard: usize,
}

impl Scrollback {
    pub(super) fn remarks(&self) -> usize {
        self.remarks
    }

    pub(super) fn scroll(&mut self, back: isize, chat: Option<&ChatLog>) {
        let oldest = chat.map_or(0, |chat| chat.talk.len().saturating_sub(1));
        self.remarks = self.remarks.saturating_add_signed(back).min(oldest);
    }

    pub(super) fn follow(&mut self, chat: Option<&ChatLog>) {
        let heard = chat.map_or(0, |chat| chat.heard);
        let new = heard.saturating_sub(std::mem::replace(&mut self.heard, heard));
        self.scroll(if self.remarks > 0 { new as isize } else { 0 }, chat);
    }
}

/// The talk that fits, and under it the latest happenings, which get a third of `area` and any rows that are spare.
pub(super) fn draw_log(chat: &ChatLog, scrolled: usize, now: Duration, mut area: Rect, page: &mut Page<'_>) {
    let (look, width, height) = (page.look, area.width, usize::from(area.height));
    let remarks = chat.talk.iter().skip(scrolled);
    let talk: Vec<_> =
        remarks.flat_map(|remark| talk_lines(remark, width, look).into_iter().rev()).take(height).collect();
    let news = if scrolled > 0 {
        vec![Line::styled(say!(look.words, "chat-newer", count = scrolled), look.theme.accent.plain())]
    } else {
        let rows = (height - talk.len()).max(height / 3).max((height > 1).into());
        news_lines(recent(chat, now, LOG_TIME), (width, rows), look)
    };
    let talk_rows = height.saturating_sub(news.len()).max(talk.len().min(1));
    take_rows(&mut area, talk_rows as u16)
        .rows()
        .rev()
        .zip(talk)
        .for_each(|(row, line)| page.quick_line(row, &line));
    area.rows().zip(news).for_each(|(row, line)| page.quick_line(row, &line));
}

/// For a match, where there is little room: everything fades, and a long remark scrolls by from its start.
pub(super) fn draw_ticker(chat: &ChatLog, now: Duration, area: Rect, page: &mut Page<'_>) {
    let (look, height) = (page.look, usize::from(area.height));
    let shown = |remark: &Remark| {
        let scrolled = (now.saturating_sub(remark.at).as_millis() / TICKER_LINE_TIME.as_millis()) as usize;
        let mut lines = talk_lines(remark, area.width, look);
        lines.truncate(height + scrolled);
        lines.into_iter().rev()
    };
    let mut lines: Vec<_> = chat
        .talk
        .iter()
        .take_while(|remark| now < remark.at + TICKER_TIME)
        .flat_map(shown)
        .take(height)
        .collect();
    let recent = || recent(chat, now, TICKER_TIME);
    if lines.len() < height {
        lines.splice(..0, news_lines(recent(), (area.width, height - lines.len()), look).into_iter().rev());
    } else if let Some((newest, row)) = lines.first().zip(area.rows().next_back()) {
        let spare = usize::from(area.width).saturating_sub(newest.width() + GAP.len());
        let beside = recent().next().map(|what| happening(what, look)).filter(|line| line.width() <= spare);
        beside.into_iter().for_each(|line| page.quick_line(row, &line.right_aligned()));
    }
    area.rows().rev().zip(lines).for_each(|(row, line)| page.quick_line(row, &line));
}

fn recent(chat: &ChatLog, now: Duration, lifetime: Duration) -> impl Iterator<Item = &Remark> {
    chat.news.iter().take_while(move |news| now < news.at + lifetime)
}

/// Only the first line starts at the margin, so that nobody can wrap their way into another's name.
fn talk_lines(Remark { from, text, .. }: &Remark, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, speaker) = (look.theme, format!("{}:", from.as_deref().unwrap_or_default()));
    let line = |(index, text): (usize, String)| match text.strip_prefix(&speaker).filter(|_| index == 0) {
        Some(rest) => Line::from_iter([
            Span::styled(speaker.clone(), theme.good.bold()),
            Span::styled(rest.to_owned(), theme.text.plain()),
        ]),
        None => Line::styled(format!("  {text}"), theme.text.plain()),
    };
    wrap(&format!("{speaker} {text}"), width.saturating_sub(2)).into_iter().enumerate().map(line).collect()
}

/// Oldest first. Short ones share a line.
fn news_lines<'a>(
    newest_first: impl Iterator<Item = &'a Remark>,
    (width, rows): (u16, usize),
    look: &Look,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    for line in newest_first.map(|what| happening(what, look)) {
        let spare = rows - lines.len();
        match lines.first_mut() {
            Some(next)
                if line.width() + GAP.len() + next.width() <= width.into() && next.style == Style::new() =>
            {
                next.spans.splice(..0, line.spans.into_iter().chain([Span::raw(GAP)]));
            }
            _ if spare == 0 => break,
            _ if line.width() <= width.into() || spare == 1 => lines.insert(0, line),
            _ => {
                let parts = wrap(&line.to_string(), width).into_iter().take(spare);
                lines.splice(..0, parts.map(|part| Line::styled(part, look.theme.muted.plain())));
            }
        }
    }
    lines
}

fn happening(Remark { from, text, .. }: &Remark, look: &Look) -> Line<'static> {
    match from {
        Some(name) => Line::from_iter([
            Span::styled(format!("{name}: "), look.theme.good.bold()),
            Span::styled(text.clone(), look.theme.accent.bold()),
        ]),
        None => Span::styled(format!("· {text}"), look.theme.muted.plain()).into(),
    }
}
