//! Before a match or a cup: its name, who is being waited for, the people and the rules.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::people;
use crate::context::Context;
use crate::screens::game_keys::controls;
use crate::screens::next_up::call;
use crate::session::Party;
use crate::ui::paint::{Page, wrap};
use crate::ui::widgets::{banner, centred, options_text, take_rows};
use crate::words::say;

/// What the smallest window has room for, beside the invite and two lines of chat.
const COLUMN_ROWS: usize = 12;
/// The widths that the people need, alone and with the rules beside them.
pub(super) const ONE_COLUMN: u16 = 39;
pub(super) const TWO_COLUMNS: u16 = 72;

/// Leaves `below` rows of `area` if it can, and says how many it took.
pub(super) fn draw(party: &Party, (area, below): (Rect, u16), page: &mut Page<'_>, context: &Context) -> u16 {
    let (theme, words, game, mut rest) = (page.look.theme, context.words(), party.game.name(), area);
    let [name, rules, options] = match &party.view.cup {
        Some(cup) => [
            say!(words, "cup-title"),
            say!(words, "cup-rules"),
            say!(words, "cup-rounds", count = cup.rounds),
        ],
        None => {
            [words.game(game), say!(words, format!("{game}-rules")), options_text(&party.view.options, words)]
        }
    };
    let with_options = |mut lines: Vec<Line<'static>>, width, rows: usize| {
        let options = wrap(&format!("\n{options}"), width);
        if lines.len() + options.len() <= rows {
            lines.extend(options.into_iter().map(|line| Line::styled(line, theme.muted.plain())));
        }
        lines
    };
    let headline = centred(&call(party, context), area.width, theme.text.bold());
    let banner_rows = if area.height < 28 { 3 } else { 5 };
    let heading_rows = banner_rows + headline.len() as u16;
    let columns = Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).spacing(area.width / 30);
    let (left, right) = if area.width < TWO_COLUMNS {
        let rows = area.height.saturating_sub(heading_rows + 1).max(2).into();
        (with_options(people::lines(party, rows, context), area.width, rows), Vec::new())
    } else {
        let width = columns.areas::<2>(area)[1].width;
        let rules = wrap(&rules, width).into_iter().map(Line::raw).collect();
        (people::lines(party, COLUMN_ROWS, context), with_options(rules, width, COLUMN_ROWS))
    };

    let column_rows = left.len().max(right.len()) as u16;
    let spare = area.height.saturating_sub(heading_rows + column_rows + 1 + below);
    // Blank rows are handed out in order of how much each helps.
    let gap = |rank: u16| u16::from(spare > rank);
    take_rows(&mut rest, gap(2));
    banner(take_rows(&mut rest, banner_rows + gap(5)), &name, None, page);
    page.lines(take_rows(&mut rest, headline.len() as u16 + gap(0)), headline);
    let rows = take_rows(&mut rest, column_rows + gap(1));
    let [left_area, right_area] = if right.is_empty() { [rows; 2] } else { columns.areas(rows) };
    page.lines(left_area, left);
    page.lines(right_area, right);
    if party.view.cup.is_none() {
        let keys: Vec<_> = controls(party, context).into_iter().take(4).collect();
        page.hints(take_rows(&mut rest, 1 + gap(3)).outer(Margin::new(1, 0)), &keys);
    }
    area.height - rest.height
}
