//! What a room's people look at together, with the invite and the chat.

use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;

use super::Layout;
use super::roster::{ONE_COLUMN, TWO_COLUMNS};
use crate::description::{Block, Invite};
use crate::tui::side_panel::{draw_ground, take_column};
use crate::tui::table::TableWidget;
use crate::ui::widgets::{QrCode, column, take_rows};
use crate::words::say;

const ROOM_CHAT_ROWS: u16 = 4;
const CUP_CHAT_ROWS: u16 = 2;

impl Layout<'_, '_> {
    pub(super) fn stage(&mut self, area: Rect) {
        let (screen, mut body) = (self.screen, self.title_bar(area));
        let is_big = self.app.context.is_screen();
        if let Some(invite) = screen.invite().filter(|_| is_big) {
            body = self.way_in(invite, body);
        }
        let panel = screen.chat().filter(|_| !is_big).and_then(|_| take_column(&mut body));
        // The chat may use the row for messages too.
        let whole = Rect { height: body.height + 1, ..body };
        let chat = match &screen.blocks[..] {
            [Block::Preview(game)] => return self.preview(game, Rect { height: body.height - 1, ..body }),
            [Block::Code(link)] => return self.code(link, body),
            _ if screen.name == "room" && !is_big => {
                self.room(screen.invite().unwrap_or(&Invite::default()), whole)
            }
            _ => {
                let mut rest = column(whole, 120).centered_vertically(Constraint::Max(36));
                let chat_rows = if panel.is_some() { 0 } else { CUP_CHAT_ROWS.max(rest.height / 7) };
                let rows = rest.height - chat_rows;
                let main = take_rows(&mut rest, rows);
                match screen.cards() {
                    Some(cards) => self.ballot(cards, main),
                    None => _ = self.stack(main, None),
                }
                rest
            }
        };
        match panel {
            Some(panel) => self.side_panel(panel),
            None => self.chat(chat),
        }
    }

    /// Any standings, and the chat.
    pub(super) fn side_panel(&mut self, panel: Rect) {
        let mut rest = draw_ground(panel, self.page);
        if let Some(table) = self.screen.standings() {
            let table = TableWidget::new(table, rest.height / 2, self.page.look);
            let rows = take_rows(&mut rest, table.height() + 1);
            table.draw(rows, 0, self.page);
        }
        self.titled_chat(rest);
    }

    pub(super) fn titled_chat(&mut self, mut area: Rect) {
        if self.screen.chat().is_some() {
            let title =
                Line::styled(say!(self.page.look.words, "chat-title"), self.page.look.theme.good.bold());
            self.page.quick_line(take_rows(&mut area, 1), &title);
            self.chat(area);
        }
    }

    /// Returns the rows that are left for the chat.
    fn room(&mut self, invite: &Invite, area: Rect) -> Rect {
        let code = invite.link.as_deref().and_then(QrCode::new);
        let code_columns = code.as_ref().map_or(0, |code| code.size().width + 2);
        let mut rest = column(area, 100 + code_columns).centered_vertically(Constraint::Max(34));
        let lines = self.invite_lines(invite, rest.width);
        let invite_rows = (lines.len() as u16).min(rest.height);
        // In a narrow window the code takes the place of the rules, though not for a guest who is about to play.
        let needed = if invite.is_pressing { ONE_COLUMN } else { TWO_COLUMNS };
        let fits = |code: &QrCode| {
            code_columns + needed <= rest.width && code.size().height + invite_rows <= rest.height
        };
        let top = match code.filter(fits) {
            Some(code) => {
                let Size { width, height } = code.size();
                let spare = rest.height - height - invite_rows;
                take_rows(&mut rest, u16::from(spare > 3));
                code.draw(Rect { x: rest.right() - width, width, height, ..rest }, self.page);
                let rows = height + spare.saturating_sub(ROOM_CHAT_ROWS);
                let beside = Rect { width: rest.width - code_columns, height: rows, ..rest };
                self.stack(beside, Some(0)).max(height + u16::from(spare > 2))
            }
            None => {
                self.stack(rest, Some(self.screen.chat().map_or(0, |_| ROOM_CHAT_ROWS.max(invite_rows + 1))))
            }
        };
        take_rows(&mut rest, top);
        rest = self.page.lines(rest, lines);
        let gap = invite_rows > 0 && rest.height > 4;
        take_rows(&mut rest, gap.into());
        rest
    }

    fn code(&mut self, link: &str, area: Rect) {
        let Some(code) = QrCode::new(link) else { return };
        let Size { width, height } = code.size();
        if width <= area.width && height <= area.height {
            code.draw(area.centered(Constraint::Length(width), Constraint::Length(height)), self.page);
        } else {
            let text = say!(self.page.look.words, "code-too-large", width = width, height = height + 1);
            self.page.paragraph(area, &text, self.page.look.theme.accent.plain());
        }
    }
}
