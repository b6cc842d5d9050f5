//! What a big screen has of its own: the way in beside everything else, and a ballot that nobody moves through.

use ratatui::layout::{self, Constraint, Margin, Rect};
use ratatui::text::Line;

use super::Layout;
use crate::description::{Card, Invite};
use crate::tui::table::TableWidget;
use crate::ui::widgets::{QrCode, banner, extent, take_rows};

/// For the link alone, where its code does not fit.
const LINK_COLUMNS: u16 = 30;
/// With less for each card they go one under another, with no previews.
const CARD_COLUMNS: u16 = 22;
const STACKED_CARD_ROWS: u16 = 5;

impl Layout<'_, '_> {
    /// On the right, with any standings under it. Returns the rest of `area`.
    pub(super) fn way_in(&mut self, invite: &Invite, area: Rect) -> Rect {
        let fits =
            |code: &QrCode| code.size().height + 2 <= area.height && code.size().width <= area.width / 2;
        let code = invite.link.as_deref().and_then(QrCode::new).filter(fits).map(|code| {
            let size = code.size();
            code.enlarged((area.width / 3 / size.width).min(area.height * 2 / 3 / size.height))
        });
        let columns = code.as_ref().map_or(LINK_COLUMNS, |code| code.size().width);
        let widths = [Constraint::Fill(1), Constraint::Length(columns)];
        let [rest, mut side] = layout::Layout::horizontal(widths).spacing(1).areas(area);
        if let Some(code) = code {
            code.draw(take_rows(&mut side, code.size().height), self.page);
        }
        side = self.page.lines(side, self.invite_lines(invite, columns).into_iter().map(Line::centered));
        take_rows(&mut side, 1);
        if let Some(table) = self.screen.standings().filter(|_| side.height > 3) {
            TableWidget::new(table, side.height, self.page.look).draw(side, 0, self.page);
        }
        rest
    }

    pub(super) fn big_ballot(&mut self, cards: &[Card], area: Rect) {
        let is_wide = area.width >= CARD_COLUMNS.saturating_mul(extent(cards.len()));
        let cards = &cards[..cards.len().min(usize::from(area.height / STACKED_CARD_ROWS).max(3))];
        let shares = vec![Constraint::Fill(1); cards.len()];
        let split =
            if is_wide { layout::Layout::horizontal(shares) } else { layout::Layout::vertical(shares) };
        for (card, &place) in cards.iter().zip(split.split(area).iter()) {
            let (theme, mut rest) = (self.page.look.theme, place.inner(Margin::new(1, 0)));
            if is_wide {
                let rows = (rest.width * 3 / 10).min(rest.height / 2);
                self.preview(card.game, take_rows(&mut rest, rows));
                take_rows(&mut rest, 1);
                let rows = (rest.height / 3).min(5);
                banner(take_rows(&mut rest, rows), &card.votes.to_string(), Some(theme.accent), self.page);
                take_rows(&mut rest, 1);
            }
            rest = self.page.paragraph(rest, &card.title, theme.accent.bold());
            rest = self.page.paragraph(rest, &card.about, theme.text.plain());
            self.page.paragraph(rest, &card.voters, theme.good.bold());
        }
    }
}
