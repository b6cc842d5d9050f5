//! A stage's blocks, one under another and each in the middle, with as much air as there is room for.

use ratatui::layout::{self, Constraint, Flex, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ratatui_widgets::paragraph::Paragraph;

use super::Layout;
use crate::color::Rgb;
use crate::description::{Block, Passage, Place, Table, Tone};
use crate::tui::table::{TableWidget, name_line};
use crate::ui::paint::{clip, wrap};
use crate::ui::widgets::{banner, take_rows};

/// The widths that the people need, alone and with the rules beside them.
pub(super) const ONE_COLUMN: u16 = 39;
pub(super) const TWO_COLUMNS: u16 = 72;
const PEOPLE_COLUMNS: u16 = 33;
/// What the smallest window has room for there, beside the invite and two lines of chat.
const PEOPLE_ROWS: u16 = 12;
/// A full match's table comes before the chat.
const MATCH_ROWS: u16 = 7;
const TEXT_COLUMNS: u16 = 90;
const STEP_COLUMNS: u16 = 19;

enum Piece<'a> {
    Banner(&'a str, Option<Rgb>),
    Lines(Vec<Line<'static>>),
    Podium(&'a [Place]),
    /// With the rules and the options, for a table of who is about to play.
    Table(&'a Table, Option<(&'a str, &'a str)>),
}

impl<'a> Layout<'a, '_> {
    /// Leaves `below` rows of `area` if it can, and says how many it took. With none to leave it is in the middle.
    pub(super) fn stack(&mut self, area: Rect, below: Option<u16>) -> u16 {
        let (pieces, is_tall) = (self.pieces(area.width), area.height >= 28);
        let rows = |piece: &Piece<'_>| match piece {
            Piece::Banner(..) => 3 + 2 * u16::from(is_tall),
            Piece::Lines(lines) => lines.len() as u16,
            Piece::Podium(_) => 4 + 3 * u16::from(is_tall),
            Piece::Table(..) => 0,
        };
        let left = area.height.saturating_sub(pieces.iter().map(|(piece, _)| rows(piece)).sum());
        let table_rows = left.saturating_sub(below.unwrap_or(0)).max(left.min(MATCH_ROWS));
        let heights = Vec::from_iter(pieces.iter().map(|(piece, _)| match *piece {
            Piece::Table(table, rules) => {
                self.table(table, rules, Rect { height: table_rows, ..area }, false)
            }
            _ => rows(piece),
        }));
        let used: u16 = heights.iter().sum();
        // Blank rows are handed out in order of how much each helps.
        let mut wanted = Vec::from_iter(
            pieces.iter().enumerate().filter_map(|(place, (_, rank))| Some(((*rank)?, place))),
        );
        wanted.retain(|&(_, place)| place > 0 || below.is_some());
        wanted.extend(below.map(|_| (4, pieces.len())));
        wanted.sort_unstable();
        wanted.truncate(area.height.saturating_sub(used + below.unwrap_or(0)).into());
        let total = used + wanted.len() as u16;
        let mut rest = if below.is_some() { area } else { area.centered_vertically(Constraint::Max(total)) };
        for (place, ((piece, _), rows)) in pieces.into_iter().zip(heights).enumerate() {
            take_rows(&mut rest, wanted.iter().any(|&(_, before)| before == place).into());
            let area = take_rows(&mut rest, rows);
            match piece {
                Piece::Banner(text, color) => banner(area, text, color, self.page),
                Piece::Lines(lines) => _ = self.page.lines(area, lines),
                Piece::Podium(places) => self.podium(places, area),
                Piece::Table(table, rules) => _ = self.table(table, rules, area, true),
            }
        }
        total.min(area.height)
    }

    /// Each with how soon it is to have a blank row before it, if at all.
    fn pieces(&self, width: u16) -> Vec<(Piece<'a>, Option<u8>)> {
        let (mut pieces, mut last_tone) = (Vec::new(), None);
        for block in &self.screen.blocks {
            let tone = if let Block::Passage(Passage { tone, .. }) = block { Some(*tone) } else { None };
            let piece = match (block, pieces.last_mut()) {
                (Block::Logo(text), _) => Piece::Banner(text, None),
                (Block::Verdict(text), _) => Piece::Banner(text, Some(self.page.look.theme.accent)),
                (Block::Podium(places), _) => Piece::Podium(places),
                (Block::Table(table), _) => Piece::Table(table, None),
                (Block::Rules { text, options }, Some((Piece::Table(_, rules), _))) => {
                    *rules = Some((text.as_str(), options.as_str()));
                    continue;
                }
                (Block::Controls(_), Some((Piece::Table(..), _))) => Piece::Lines(self.lines(block, width)),
                (Block::Passage(_) | Block::Controls(_) | Block::LineUp(_), _) => Piece::Lines(
                    self.lines(block, width.min(TEXT_COLUMNS)).into_iter().map(Line::centered).collect(),
                ),
                _ => continue,
            };
            let rank = match (&piece, pieces.last().map(|(before, _)| before)) {
                _ if (last_tone, tone) == (Some(Tone::Plain), Some(Tone::Call)) => None,
                (Piece::Table(..), _) => Some(0),
                (_, Some(Piece::Table(..))) => Some(1),
                (_, None) => Some(3),
                (_, Some(Piece::Banner(..))) => Some(5),
                _ => Some(2),
            };
            pieces.push((piece, rank));
            last_tone = tone;
        }
        pieces
    }

    /// Says how many rows of `area` it takes, whether or not it `draws`.
    fn table(&mut self, table: &Table, rules: Option<(&str, &str)>, area: Rect, draws: bool) -> u16 {
        let look = self.page.look;
        let most = if rules.is_some() { area.height.min(PEOPLE_ROWS) } else { area.height };
        let widget = TableWidget::new(table, most, look);
        let (mut lines, mut rows) = (Vec::new(), widget.height());
        let (left, right) = match rules {
            None => (area.centered_horizontally(Constraint::Length(widget.width())), Rect::ZERO),
            Some(_) if area.width < TWO_COLUMNS => {
                (area, Rect { y: area.y + rows, height: most.saturating_sub(rows), ..area })
            }
            Some((text, _)) => {
                let widths = [Constraint::Length(PEOPLE_COLUMNS), Constraint::Fill(1)];
                let [left, right] = layout::Layout::horizontal(widths).spacing(area.width / 30).areas(area);
                lines.extend(wrap(text, right.width).into_iter().map(Line::raw));
                (left, Rect { height: most, ..right })
            }
        };
        if let Some((_, options)) = rules {
            let options = wrap(&format!("\n{options}"), right.width);
            if lines.len() + options.len() <= right.height.into() {
                lines.extend(options.into_iter().map(|line| Line::styled(line, look.theme.muted.plain())));
            }
            rows = rows.max(right.y - area.y + lines.len() as u16);
        }
        if draws {
            widget.draw(left, 0, self.page);
            self.page.lines(right, lines);
        }
        rows
    }

    /// The first in the middle. Those who share a place stand equally high.
    fn podium(&mut self, places: &[Place], area: Rect) {
        let steps =
            layout::Layout::horizontal([Constraint::Length(STEP_COLUMNS); 3]).flex(Flex::Center).spacing(1);
        let ([second, first, third], look) = (steps.areas(area), self.page.look);
        for (Place { place, name, is_own }, mut step) in places.iter().zip([first, second, third]) {
            let level = (*place).clamp(1, 3) as u16 - 1;
            take_rows(&mut step, level * (area.height / 3));
            let name = clip(name_line(name, *is_own, *place == 1, look), step.width);
            self.page.line(take_rows(&mut step, 1), name.centered());
            let color = [look.theme.accent, look.theme.muted, look.theme.timber][usize::from(level)];
            let block = Paragraph::new(place.to_string()).centered().style(color.bold().reversed());
            self.page.render(step, |area, buffer| block.render(area, buffer));
        }
    }
}
