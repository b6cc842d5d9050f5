//! Who is in the room: the seats, the queue and the stands.

use arcade_protocol::{MemberView, Seat};
use ratatui::text::{Line, Span};

use crate::context::Context;
use crate::screens::tables::{muted, name_cell, status};
use crate::session::Party;
use crate::ui::paint::Theme;
use crate::ui::widgets::Table;
use crate::words::say;

/// The seats, then the queue in its order, then everyone else. Before a cup nobody has a seat of their own.
pub(super) fn lines(party: &Party, rows: usize, context: &Context) -> Vec<Line<'static>> {
    let (look, is_offline, own, view) =
        (&*context.look, context.is_offline(), party.own_seats(), &party.view);
    let mut table = Table::new(&["", "people-title", ""], look);
    let seats = if party.is_in_cup() { &[][..] } else { &view.seats };
    for (seat, occupant) in Seat::all(Seat::MAX).zip(seats) {
        let status = match occupant.member.and_then(|id| view.member(id)) {
            Some(member) if own.len() == 2 && own.contains(&seat) && !member.ready => {
                muted(context.keyboard.bindings.arrows_of(usize::from(seat == own[1])), look)
            }
            Some(member) if !is_offline => status(member, party, look),
            None if occupant.name.is_none() && !is_offline => muted(say!(look.words, "status-free"), look),
            _ => Line::default(),
        };
        let name = match &occupant.name {
            Some(name) => name_cell(name, own.contains(&seat), false, look),
            None => Line::raw(if is_offline { "bot" } else { "-" }),
        };
        let mark = Span::styled(Theme::mark(seat).to_string(), look.theme.player(seat).bold().reversed());
        table.push(own.contains(&seat), [mark.into(), name, status]);
    }
    let is_listed =
        |member: &&MemberView| !is_offline && seats.iter().all(|seat| seat.member != Some(member.id));
    let mut others: Vec<_> = view.members.iter().filter(is_listed).collect();
    others.sort_by_key(|member| match view.queue.iter().position(|&id| id == member.id) {
        None if view.seats_of(member.id).is_empty() => usize::MAX,
        place => place.unwrap_or(0),
    });
    for member in others {
        let is_own = member.id == party.me;
        table.push(
            is_own,
            [Line::default(), name_cell(&member.name, is_own, false, look), status(member, party, look)],
        );
    }
    table.lines(rows as u16, look)
}
