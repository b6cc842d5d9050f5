//! A stage's blocks, one under another and each in the middle, with as much air as there is room for.

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;

use super::roster::Roster;
use super::{Layout, podium};
use crate::color::Rgb;
use crate::description::{Block, Passage, Place, Tone};
use crate::ui::widgets::{banner, extent, take_rows};

/// A full match's table comes before the chat.
const MATCH_ROWS: u16 = 7;
const TALL_ROWS: u16 = 28;
const TEXT_COLUMNS: u16 = 90;
/// For a few words that have the screen to themselves.
const NOTICE_COLUMNS: u16 = 60;
/// With fewer to spare, a banner has no blank row under it, and the chat has that row.
const AIRY_ROWS: usize = 6;

enum Piece<'a> {
    Banner(&'a str, Option<Rgb>),
    Lines(Vec<Line<'static>>),
    Podium(&'a [Place]),
    Table(Roster),
}

/// Where a blank row could go. Those that help most come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    AboveTable,
    BelowTable,
    BetweenTexts,
    AtTop,
    AtBottom,
    BelowBanner,
}

impl<'a> Layout<'a, '_> {
    /// Leaves `below` rows of `area` if it can, and says how many it took. With none to leave it is in the middle.
    pub(super) fn stack(&mut self, area: Rect, below: Option<u16>) -> u16 {
        let (blocks, is_tall) = (&self.screen.blocks, area.height >= TALL_ROWS);
        let mut pieces = Vec::from_iter((0..blocks.len()).map(|place| self.piece(place, area.width)));
        let used = |pieces: &[Option<Piece<'_>>]| {
            pieces.iter().flatten().map(|piece| piece.rows(is_tall)).sum::<u16>()
        };
        // The table has the rows that the rest leave.
        let left = area.height.saturating_sub(used(&pieces));
        let room = Size::new(area.width, left.saturating_sub(below.unwrap_or(0)).max(left.min(MATCH_ROWS)));
        for (place, piece) in pieces.iter_mut().enumerate() {
            *piece = piece.take().or_else(|| self.roster(place, room).map(Piece::Table));
        }
        let rows = used(&pieces);
        let gaps =
            self.gaps(&pieces, below.is_some(), area.height.saturating_sub(rows + below.unwrap_or(0)).into());
        let total = rows + extent(gaps.len());
        let mut rest = if below.is_some() { area } else { area.centered_vertically(Constraint::Max(total)) };
        for (place, piece) in
            pieces.into_iter().enumerate().filter_map(|(place, piece)| Some((place, piece?)))
        {
            take_rows(&mut rest, gaps.contains(&place).into());
            let area = take_rows(&mut rest, piece.rows(is_tall));
            match piece {
                Piece::Banner(text, color) => banner(area, text, color, self.page),
                Piece::Lines(lines) => _ = self.page.lines(area, lines),
                Piece::Podium(places) => podium::draw(places, area, self.page),
                Piece::Table(roster) => roster.draw(area, self.page),
            }
        }
        total.min(area.height)
    }

    /// For the block at `place`, unless it is a table or has no part in the stack.
    fn piece(&self, place: usize, width: u16) -> Option<Piece<'a>> {
        let blocks = &self.screen.blocks;
        let has_rules = blocks.iter().any(|block| matches!(block, Block::Rules { .. }));
        Some(match &blocks[place] {
            Block::Logo(text) => Piece::Banner(text, None),
            Block::Verdict(text) => Piece::Banner(text, Some(self.page.look.theme.accent)),
            Block::Podium(places) => Piece::Podium(places),
            block @ Block::Controls(_) if has_rules => Piece::Lines(self.lines(block, width)),
            block @ (Block::Passage(_) | Block::Controls(_) | Block::LineUp(_)) => {
                let width = width.min(if blocks.len() == 1 { NOTICE_COLUMNS } else { TEXT_COLUMNS });
                Piece::Lines(self.lines(block, width).into_iter().map(Line::centered).collect())
            }
            _ => return None,
        })
    }

    fn roster(&self, place: usize, room: Size) -> Option<Roster> {
        match &self.screen.blocks[place..] {
            [Block::Table(table), Block::Rules { text, options }, ..] => {
                Some(Roster::with_rules(table, [text, options], room, self.page.look))
            }
            [Block::Table(table), ..] => Some(Roster::alone(table, room, self.page.look)),
            _ => None,
        }
    }

    /// The places of the pieces that get a blank row before them, and their count for one after the last.
    fn gaps(&self, pieces: &[Option<Piece<'_>>], has_margins: bool, spare: usize) -> Vec<usize> {
        let tone = |place: usize| match self.screen.blocks[place] {
            Block::Passage(Passage { tone, .. }) => Some(tone),
            _ => None,
        };
        let present = Vec::from_iter(
            pieces.iter().enumerate().filter_map(|(place, piece)| Some((place, piece.as_ref()?))),
        );
        let between = present.array_windows().filter_map(|&[(before, above), (place, piece)]| {
            let gap = match (above, piece) {
                // What happens next, and what to do about it, are read together.
                _ if [before, place].map(tone) == [Some(Tone::Plain), Some(Tone::Call)] => None,
                (_, Piece::Table(_)) => Some(Gap::AboveTable),
                (Piece::Table(_), _) => Some(Gap::BelowTable),
                (Piece::Banner(..), _) => (spare >= AIRY_ROWS).then_some(Gap::BelowBanner),
                _ => Some(Gap::BetweenTexts),
            };
            Some((gap?, place))
        });
        let margins = [(Gap::AtTop, 0), (Gap::AtBottom, pieces.len())].into_iter().filter(|_| has_margins);
        let mut gaps = Vec::from_iter(between.chain(margins));
        gaps.sort_unstable();
        gaps.into_iter().take(spare).map(|(_, place)| place).collect()
    }
}

impl Piece<'_> {
    fn rows(&self, is_tall: bool) -> u16 {
        match self {
            Self::Banner(..) => 3 + 2 * u16::from(is_tall),
            Self::Lines(lines) => extent(lines.len()),
            Self::Podium(_) => 4 + 3 * u16::from(is_tall),
            Self::Table(roster) => roster.height(),
        }
    }
}
