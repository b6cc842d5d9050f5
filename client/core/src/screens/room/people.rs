//! Who is in the room: the seats, the queue and the stands.

use arcade_protocol::{MemberView, Seat};

use crate::context::Context;
use crate::description::{Cell, Mark, Table, Tone};
use crate::screens::tables::status;
use crate::session::Party;
use crate::words::say;

/// The seats, then the queue in its order, then everyone else. Before a cup nobody has a seat of their own.
pub(super) fn table(party: &Party, context: &Context) -> Table {
    let (words, is_offline, own, view) =
        (context.words(), context.is_offline(), party.own_seats(), &party.view);
    let mut table = Table::new(&["", "people-title", ""], words);
    let seats = if party.is_in_cup() { &[][..] } else { &view.seats };
    for (seat, occupant) in Seat::all(Seat::MAX).zip(seats) {
        let status = match occupant.member.and_then(|id| view.member(id)) {
            Some(member) if own.len() == 2 && own.contains(&seat) && !member.ready => {
                Tone::Muted.cell(context.keyboard.bindings.arrows_of(usize::from(seat == own[1])))
            }
            Some(member) if !is_offline => status(member, party, words),
            None if occupant.name.is_none() && !is_offline => Tone::Muted.cell(say!(words, "status-free")),
            _ => Cell::Empty,
        };
        let name = match &occupant.name {
            Some(name) => Cell::name(name, false),
            None => Tone::Plain.cell(if is_offline { "bot" } else { "-" }),
        };
        table.push(own.contains(&seat), [Cell::Seat(Mark::new(seat, occupant.team)), name, status]);
    }
    let is_listed = |member: &&MemberView| {
        (!is_offline || party.is_in_cup()) && seats.iter().all(|seat| seat.member != Some(member.id))
    };
    let mut others: Vec<_> = view.members.iter().filter(is_listed).collect();
    others.sort_by_key(|member| match view.queue.iter().position(|&id| id == member.id) {
        None if view.seats_of(member.id).is_empty() => usize::MAX,
        place => place.unwrap_or(0),
    });
    for member in others {
        let status = if is_offline { Cell::Empty } else { status(member, party, words) };
        table.push(member.id == party.me, [Cell::Empty, Cell::name(&member.name, false), status]);
    }
    table
}
