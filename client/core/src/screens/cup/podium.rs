//! The end of a cup: the podium, everyone's award, and a recap to paste.

use arcade_protocol::evening::{CupStanding, CupView};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::context::Context;
use crate::screens::next_up::call;
use crate::screens::tables::{cup_table, name_cell};
use crate::screens::verdict::{Verdict, winner_banner};
use crate::session::Party;
use crate::ui::paint::Page;
use crate::ui::widgets::{banner, centred, take_rows};
use crate::words::{Words, say};

const STEP_COLUMNS: u16 = 19;

pub(super) fn draw(area: Rect, party: &Party, cup: &CupView, page: &mut Page<'_>, context: &Context) {
    let (look, theme, words) = (page.look, page.look.theme, context.words());
    let (banner_rows, rise) = if area.height < 30 { (3, 1) } else { (6, 2) };
    let verdict = verdict(party, cup, words);
    let headline = centred(&verdict.headline, area.width, theme.text.bold());
    let next = match party.view.agenda.wait {
        Some(_) => call(party, context),
        None => say!(
            words,
            if party.leads() { "cup-over-leader" } else { "cup-over" },
            game = words.game(party.game.name())
        ),
    };
    let next = centred(&next, area.width, theme.accent.plain());
    let (table, podium_rows) = (cup_table(&cup.table, Some(party.me), true, look), 1 + 3 * rise);
    let other_rows = banner_rows + podium_rows + (headline.len() + next.len()) as u16;
    let table = table.lines(area.height.saturating_sub(other_rows), look);
    let spare = area.height.saturating_sub(other_rows + table.len() as u16).min(4);
    let gap = |rank: u16| u16::from(spare > rank);

    let mut rest = area.centered_vertically(Constraint::Max(other_rows + table.len() as u16 + spare));
    take_rows(&mut rest, gap(2));
    banner(take_rows(&mut rest, banner_rows), &verdict.banner, Some(theme.accent), page);
    page.lines(take_rows(&mut rest, headline.len() as u16 + gap(3)), headline);
    draw_steps(take_rows(&mut rest, podium_rows), rise, party, cup, page);
    take_rows(&mut rest, gap(0));
    page.block(take_rows(&mut rest, table.len() as u16 + gap(1)), table);
    page.lines(rest, next);
}

/// Plain lines, for a chat or a mail.
pub(super) fn recap(cup: &CupView, context: &Context) -> String {
    let words = context.words();
    let games = Vec::from_iter(cup.played.iter().map(|game| words.game(game))).join(", ");
    let heading =
        say!(words, "cup-recap", date = (context.look.format_date)((context.today)()), games = games);
    let line = |row: &CupStanding| {
        let award = row.award.as_ref().map(|award| format!(" · {}", words.award(award)));
        format!("\n{}. {} {}{}", row.place, row.name, row.points, award.unwrap_or_default())
    };
    heading + &String::from_iter(cup.table.iter().map(line))
}

fn verdict(party: &Party, cup: &CupView, words: &Words) -> Verdict {
    let winners: Vec<_> = cup.table.iter().filter(|row| row.place == 1).map(|row| &row.name).collect();
    let wins = say!(words, "cup-won", names = words.names(winners.iter().copied()), count = winners.len());
    match (cup.table.iter().find(|row| row.member == Some(party.me)), &winners[..]) {
        (Some(own), _) if own.place == 1 => {
            Verdict { banner: say!(words, "banner-champion"), headline: wins }
        }
        (Some(own), _) => {
            let yours = say!(words, "headline-your-place", place = own.place, count = cup.table.len());
            Verdict {
                banner: say!(words, "banner-place", place = own.place),
                headline: format!("{wins} · {yours}"),
            }
        }
        (None, [winner]) => Verdict { banner: winner_banner(winner, words), headline: wins },
        (None, _) => Verdict { banner: say!(words, "banner-result"), headline: wins },
    }
}

/// The first in the middle. Those who share a place stand equally high.
fn draw_steps(area: Rect, rise: u16, party: &Party, cup: &CupView, page: &mut Page<'_>) {
    let steps = Layout::horizontal([Constraint::Length(STEP_COLUMNS); 3])
        .flex(ratatui::layout::Flex::Center)
        .spacing(1);
    let ([second, first, third], theme) = (steps.areas(area), page.look.theme);
    for (row, mut step) in cup.table.iter().zip([first, second, third]) {
        let level = row.place.clamp(1, 3) as u16 - 1;
        take_rows(&mut step, level * rise);
        let name = name_cell(&row.name, row.member == Some(party.me), row.place == 1, page.look);
        page.line(take_rows(&mut step, 1), name.centered());
        let style = [theme.accent, theme.muted, theme.timber][usize::from(level)].bold().reversed();
        page.buffer.set_style(step, style);
        page.line(step, Line::styled(row.place.to_string(), style).centered());
    }
}
