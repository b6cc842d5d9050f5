//! Who is in the room: the seats, the queue and the stands.

use arcade_protocol::{MemberView, RoomView, Seat};
use ratatui::text::{Line, Span};

use crate::context::Context;
use crate::session::Party;
use crate::ui::paint::Theme;
use crate::ui::widgets::{pad, shorten};
use crate::words::say;

const NAME_COLUMNS: usize = 18;
const STATUS_COLUMNS: usize = 9;

/// The seats, then the queue in its order, then everyone else.
pub(super) fn lines(party: &Party, rows: usize, context: &Context) -> Vec<Line<'static>> {
    let (look, is_offline, own) = (&context.look, context.is_offline(), party.own_seats());
    let (theme, words, view) = (look.theme, &look.words, &party.view);
    let row = |mark: Span<'static>, name: String, status: String, member: Option<&MemberView>| {
        let star = if member.is_some_and(|member| Some(member.id) == view.leader) && !is_offline {
            " ★"
        } else {
            ""
        };
        let style = if member.is_some_and(|member| member.id == party.me) {
            theme.text.bold()
        } else {
            theme.text.plain()
        };
        let status_style =
            if member.is_some_and(|member| member.ready) { theme.good.bold() } else { theme.muted.plain() };
        let points = member
            .filter(|member| member.played > 0 && !is_offline)
            .map(|member| format!("{:>3}", member.points.min(999)));
        Line::from_iter([
            mark,
            Span::styled(pad(&format!(" {name}{star}"), NAME_COLUMNS + 2), style),
            Span::styled(pad(shorten(&status, STATUS_COLUMNS), STATUS_COLUMNS), status_style),
            Span::styled(points.unwrap_or_default(), theme.accent.plain()),
        ])
    };
    let seats = Seat::all(Seat::MAX).zip(&view.seats).map(|(seat, occupant)| {
        let member = occupant.member.and_then(|id| view.member(id));
        let status = match member {
            Some(member) if !member.connected => say!(words, "status-away"),
            Some(member) if member.ready => say!(words, "status-ready"),
            Some(_) if own.len() == 2 && own.contains(&seat) => {
                context.keyboard.bindings.arrows_of(usize::from(seat == own[1]))
            }
            None if occupant.name.is_none() && !is_offline => say!(words, "status-free"),
            _ => String::new(),
        };
        // The second person at a keyboard shares a member with the first, but not their points.
        let member = member.filter(|member| view.seats_of(member.id).first() == Some(&seat));
        let empty = if is_offline { "bot" } else { "-" };
        let mark = Span::styled(Theme::mark(seat).to_string(), theme.player(seat).bold().reversed());
        row(mark, occupant.name.as_ref().map_or(empty, |name| name.as_str()).to_owned(), status, member)
    });
    let others = unseated(view).map(|(place, member)| {
        let status = match place {
            _ if !member.connected => say!(words, "status-away"),
            Some(0) => say!(words, "status-next"),
            Some(place) => say!(words, "status-queued", place = place + 1),
            None if party.is_in_tournament() => String::new(),
            None => say!(words, "status-watching"),
        };
        row(Span::raw(" "), member.name.to_string(), status, Some(member))
    });

    let has_points = !is_offline && view.members.iter().any(|member| member.played > 0);
    let points = if has_points { say!(words, "people-points") } else { String::new() };
    let title = Span::styled(pad(&say!(words, "people-title"), NAME_COLUMNS + 3), theme.good.bold());
    let mut lines =
        vec![Line::from_iter([title, Span::styled(format!("{points:>12}"), theme.muted.plain())])];
    lines.extend(seats.chain(others.filter(|_| !is_offline)));
    let everyone = 1 + view.seats.len() + if is_offline { 0 } else { view.spectators as usize };
    if everyone > rows {
        lines.truncate(rows - 1);
        lines.push(Line::styled(
            say!(words, "people-more", count = everyone - lines.len()),
            theme.muted.plain(),
        ));
    }
    lines
}

/// Each with their place in the queue, if they have one.
fn unseated(view: &RoomView) -> impl Iterator<Item = (Option<usize>, &MemberView)> {
    let queued =
        view.queue.iter().enumerate().filter_map(|(place, &id)| Some((Some(place), view.member(id)?)));
    let is_watching =
        |member: &&MemberView| !view.queue.contains(&member.id) && view.seats_of(member.id).is_empty();
    queued.chain(view.members.iter().filter(is_watching).map(|member| (None, member)))
}
