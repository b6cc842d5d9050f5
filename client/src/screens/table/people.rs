//! Who is in the room: the seats, the queue, the stands, and how the evening is going.

use arcade_protocol::{MemberView, RoomView, Seat};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::results::tournament_lines;
use crate::app::Core;
use crate::keys::Input;
use crate::paint::{Hint, Look, Page, Theme};
use crate::screens::{Screen, Step, column, hints};
use crate::session::Party;
use crate::widgets::{Sheet, pad, shorten, title_bar};
use crate::words::say;

const NAME_COLUMNS: usize = 18;
const STATUS_COLUMNS: usize = 9;

/// The seats, then the queue in its order, then everyone else.
pub(super) fn lines(party: &Party, rows: usize, core: &Core) -> Vec<Line<'static>> {
    let (look, is_offline, own) = (&core.look, core.is_offline(), party.own_seats());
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
                core.keyboard.bindings.arrows_of(usize::from(seat == own[1]))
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

pub(in crate::screens) fn standings() -> Box<dyn Screen> {
    Box::new(Standings(Sheet::default()))
}

/// The evening and the tournament in full.
struct Standings(Sheet);

impl Screen for Standings {
    fn handle(&mut self, input: &Input, _: &mut Core) -> Step {
        if self.0.handle(input) { Step::Stay } else { Step::Ignored }
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (look, Some(party)) = (page.look, core.party()) else { return };
        let area = column(title_bar(area, &say!(look.words, "standings-title"), "", page), 60);
        let mut lines = vec![Line::default()];
        if let Some(tournament) = &party.view.tournament {
            lines.extend(tournament_lines(tournament, look).into_iter().chain([Line::default()]));
        }
        lines.extend(evening_lines(&party.view, look));
        self.0.draw(lines, area, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("↑↓", "scroll"), ("Esc", "back")])
    }

    fn about(&self, core: &Core) -> String {
        say!(core.words(), "evening-about")
    }
}

fn evening_lines(view: &RoomView, look: &Look) -> Vec<Line<'static>> {
    let words = &look.words;
    let row = |name: &str, [played, won, points]: [String; 3]| {
        format!("{}{played:>10}{won:>10}{points:>10}", pad(name, 22))
    };
    let heading = row(
        &say!(words, "evening-title"),
        ["evening-played", "evening-won", "people-points"].map(|id| say!(words, id)),
    );
    let mut members: Vec<_> = view.members.iter().collect();
    members.sort_by_key(|member| std::cmp::Reverse((member.points, member.won)));
    let rows = members.iter().zip(1..).map(|(member, rank)| {
        Line::raw(row(
            &format!("{rank:>2} {}", member.name),
            [member.played, member.won, member.points].map(|n| n.to_string()),
        ))
    });
    std::iter::once(Line::styled(heading, look.theme.good.bold())).chain(rows).collect()
}
