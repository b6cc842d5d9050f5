//! The seconds before a round: its game, its rules, its keys and its players.

use arcade_protocol::Seat;
use arcade_protocol::evening::CupView;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::countdown;
use crate::context::Context;
use crate::screens::game_keys::controls;
use crate::session::Party;
use crate::ui::paint::{Page, Theme, hint_line};
use crate::ui::widgets::{banner, centred, shorten, take_rows};
use crate::words::say;

pub(super) fn draw(area: Rect, party: &Party, cup: &CupView, page: &mut Page<'_>, context: &Context) {
    let (theme, words, game) = (page.look.theme, context.words(), party.game.name());
    let width = area.width.min(90);
    let own_part = if party.is_seated() {
        hint_line(controls(party, context).iter().take(4), theme)
    } else {
        let is_entered = cup.table.iter().any(|row| row.member == Some(party.me));
        Line::styled(
            say!(words, if is_entered { "cup-resting" } else { "cup-watching" }),
            theme.accent.plain(),
        )
    };
    let paragraphs = [
        centred(&countdown("cup-starts", cup, words), width, theme.accent.bold()),
        centred(&say!(words, format!("{game}-rules")), width, theme.text.plain()),
        vec![own_part.centered()],
        vec![line_up(party, width, theme).centered()],
    ];
    let (lines, banner_rows) = (paragraphs.join(&Line::default()), if area.height < 26 { 4 } else { 7 });
    let mut rest = area.centered_vertically(Constraint::Max(banner_rows + lines.len() as u16));
    banner(
        Rect { height: banner_rows - 1, ..take_rows(&mut rest, banner_rows) },
        &words.game(game),
        None,
        page,
    );
    page.lines(rest, lines);
}

fn line_up(party: &Party, width: u16, theme: &Theme) -> Line<'static> {
    let (own, seats) = (party.own_seats(), &party.view.seats);
    let name_columns = (usize::from(width) / seats.len().max(1)).saturating_sub(4);
    let spans = Seat::all(Seat::MAX).zip(seats).flat_map(|(seat, view)| {
        let (style, name) = (theme.player(seat).bold(), view.name.as_ref().map_or("", |name| name.as_str()));
        [
            Span::styled(if own.contains(&seat) { " ▸" } else { "  " }, style),
            Span::styled(Theme::mark(seat).to_string(), style.reversed()),
            Span::styled(format!(" {}", shorten(name, name_columns)), style),
        ]
    });
    spans.collect()
}
