//! Cards as a list of games, beside a preview of the one that has the focus.

use ratatui::layout::{self, Constraint, Margin, Rect};
use ratatui::text::Line;

use super::Layout;
use crate::description::{Block, Card};
use crate::tui::menu::Focus;
use crate::tui::pane::{Mode, card_items};
use crate::ui::widgets::{column, extent, pad, take_rows};
use crate::words::say;

const LIST_COLUMNS: u16 = 34;
const NAME_COLUMNS: usize = 11;
const OPTION_COLUMNS: u16 = 37;

impl Layout<'_, '_> {
    /// With the game's options and rules below.
    pub(super) fn picker(&mut self, area: Rect) {
        let (screen, look) = (self.screen, self.page.look);
        let (cards, heading) = (screen.cards().unwrap_or_default(), look.theme.good.bold());
        let mut rest = column(self.title_bar(area), 150).centered_vertically(Constraint::Max(42));
        let top_rows = rest.height.saturating_sub(8.max(rest.height / 4 + 1)).max(extent(cards.len()) + 2);
        let [mut list, preview] = beside(LIST_COLUMNS, take_rows(&mut rest, top_rows));
        take_rows(&mut list, 1);
        let headings = take_rows(&mut list, 1);
        self.page.line(headings, Line::styled(say!(look.words, "people-title"), heading).right_aligned());
        self.page.line(
            Rect { width: 16, ..headings },
            Line::styled(format!("  {}", say!(look.words, "setup-game")), heading),
        );
        if let Some(Card { title, about, .. }) = self.cards(cards, NAME_COLUMNS, list, preview) {
            self.page.line(take_rows(&mut rest, 1), Line::styled(format!("  {title}: {about}"), heading));
        }
        let [options, rules] = beside(OPTION_COLUMNS, rest);
        for block in &screen.blocks {
            match block {
                Block::List(items) => self.list(items, options),
                _ => _ = self.page.lines(rules, self.lines(block, rules.width)),
            }
        }
    }

    /// With who has voted for what.
    pub(super) fn ballot(&mut self, cards: &[Card], mut area: Rect) {
        let (screen, theme) = (self.screen, self.page.look.theme);
        take_rows(&mut area, 1);
        let passages = screen.blocks.iter().filter(|block| matches!(block, Block::Passage(_)));
        let heading = Vec::from_iter(passages.flat_map(|block| self.lines(block, area.width)));
        self.page.lines(take_rows(&mut area, 2), heading.into_iter().map(Line::centered));
        if self.app.context.is_screen() {
            return self.big_ballot(cards, area);
        }
        let [mut left, preview] = beside(LIST_COLUMNS, area);
        take_rows(&mut left, 1);
        let preview = Rect { height: preview.height.min(preview.width * 3 / 10 + 1), ..preview };
        let Some(card) = self.cards(cards, 0, take_rows(&mut left, extent(cards.len()) + 1), preview) else {
            return;
        };
        let mut rest = self.page.paragraph(left, &card.about, theme.text.plain());
        take_rows(&mut rest, 1);
        for Card { title, voters, .. } in cards.iter().filter(|card| card.votes > 0) {
            rest = self.page.paragraph(rest, &format!("{title}: {voters}"), theme.muted.plain());
        }
    }

    /// Gives the one that has the focus.
    fn cards<'c>(
        &mut self,
        cards: &'c [Card],
        name_columns: usize,
        list: Rect,
        preview: Rect,
    ) -> Option<&'c Card> {
        let mut items = card_items(cards);
        items.iter_mut().for_each(|item| item.label = pad(&item.label, name_columns));
        let focus =
            if matches!(self.pane.mode(self.screen), Mode::Cards(_)) { Focus::Shown } else { Focus::Hidden };
        self.pane.cards.draw(&items, focus, list, self.page);
        let focused = self.pane.cards.focused(&items)?.action;
        let card = cards.iter().find(|card| card.action == focused)?;
        self.preview(card.game, preview.inner(Margin::new(1, 1)));
        self.page.border(preview, self.page.look.theme.faint, "");
        Some(card)
    }
}

fn beside(left: u16, area: Rect) -> [Rect; 2] {
    layout::Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).spacing(1).areas(area)
}
