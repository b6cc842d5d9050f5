//! How the evening, a tournament and a cup stand, for every screen that shows them.

use std::cmp::Reverse;

use arcade_protocol::evening::CupStanding;
use arcade_protocol::{MemberId, MemberView, Name, TournamentView};
use ratatui::text::{Line, Span};

use crate::session::Party;
use crate::ui::paint::Look;
use crate::ui::widgets::Table;
use crate::words::say;

/// Whichever the room is playing for, in few columns.
pub(super) fn brief_table(party: &Party, look: &Look) -> Table {
    if let Some(cup) = &party.view.cup {
        return cup_table(&cup.table, Some(party.me), false, look);
    }
    let (heading, rows): (_, Vec<_>) = match &party.view.tournament {
        Some(tournament) => (
            ["tournament-title", ">evening-won"],
            tournament.table.iter().map(|row| (&row.name, row.won)).collect(),
        ),
        None => {
            let members = by_points(party).into_iter().map(|member| (&member.name, member.points));
            (["evening-title", ">people-points"], members.collect())
        }
    };
    let mut table = Table::new(&[">", heading[0], heading[1]], look);
    for &(name, figure) in &rows {
        let (is_own, place) =
            (is_own(name, party), 1 + rows.iter().filter(|(_, other)| *other > figure).count());
        table.push(
            is_own,
            [muted(place, look), name_cell(name, is_own, false, look), figure.to_string().into()],
        );
    }
    table
}

pub(super) fn evening_table(party: &Party, look: &Look) -> Table {
    let mut table =
        Table::new(&[">", "evening-title", ">evening-played", ">evening-won", ">people-points"], look);
    let members = by_points(party);
    for member in &members {
        let (is_own, place) =
            (member.id == party.me, 1 + members.iter().filter(|other| other.points > member.points).count());
        let figures = [member.played, member.won, member.points].map(|figure| figure.to_string().into());
        table.push(
            is_own,
            [muted(place, look), name_cell(&member.name, is_own, false, look)].into_iter().chain(figures),
        );
    }
    table
}

pub(super) fn tournament_table(tournament: &TournamentView, party: &Party, look: &Look) -> Table {
    let figures = [">tournament-won", ">tournament-drawn", ">tournament-lost", ">tournament-margin"];
    let mut table = Table::new(&[&[">", "tournament-title"][..], &figures, &[""]].concat(), look);
    for (row, place) in tournament.table.iter().zip(1..) {
        let (is_own, has_won) = (is_own(&row.name, party), tournament.champion.as_ref() == Some(&row.name));
        let status = match party.member_named(&row.name) {
            _ if row.left => muted(say!(look.words, "status-left"), look),
            Some(member) if tournament.champion.is_none() => status(member, party, look),
            _ => Line::default(),
        };
        let [won, drawn, lost] = [row.won, row.drawn, row.lost].map(|figure| figure.to_string().into());
        let (name, margin) =
            (name_cell(&row.name, is_own, has_won, look), format!("{:+}", row.margin).into());
        table.push(is_own, [muted(place, look), name, won, drawn, lost, margin, status]);
    }
    table
}

pub(super) fn cup_table(rows: &[CupStanding], me: Option<MemberId>, has_awards: bool, look: &Look) -> Table {
    let mut table = Table::new(&[">", "cup-title", ">people-points", "cup-award"], look);
    let is_over = rows.iter().any(|row| row.award.is_some());
    for row in rows {
        let is_own = me.is_some() && row.member == me;
        let name = name_cell(&row.name, is_own, row.place == 1 && is_over, look);
        let award = row.award.as_ref().filter(|_| has_awards).map(|award| look.words.award(award));
        table.push(
            is_own,
            [muted(row.place, look), name, row.points.to_string().into(), award.unwrap_or_default().into()],
        );
    }
    table
}

/// A star means that they have won, and nothing else.
pub(super) fn name_cell(name: &Name, is_own: bool, has_won: bool, look: &Look) -> Line<'static> {
    let style = if is_own { look.theme.accent.bold() } else { look.theme.text.plain() };
    let star = Span::styled(if has_won { " ★" } else { "" }, look.theme.accent.bold());
    Line::from_iter([Span::styled(name.to_string(), style), star])
}

/// What someone does next.
pub(super) fn status(member: &MemberView, party: &Party, look: &Look) -> Line<'static> {
    let words = &look.words;
    let text = match party.view.queue.iter().position(|&id| id == member.id) {
        _ if !member.connected => say!(words, "status-away"),
        _ if member.ready => return Line::styled(say!(words, "status-ready"), look.theme.good.bold()),
        _ if party.awaited().any(|awaited| awaited.id == member.id) => say!(words, "status-not-ready"),
        _ if party.is_in_tournament() => String::new(),
        Some(place) => say!(words, "status-queued", place = place + 1),
        None => say!(words, "status-watching"),
    };
    muted(text, look)
}

pub(super) fn by_points(party: &Party) -> Vec<&MemberView> {
    let mut members: Vec<_> = party.view.members.iter().collect();
    members.sort_by_key(|member| Reverse((member.points, member.won)));
    members
}

pub(super) fn muted(text: impl ToString, look: &Look) -> Line<'static> {
    Line::styled(text.to_string(), look.theme.muted.plain())
}

fn is_own(name: &Name, party: &Party) -> bool {
    party.myself().is_some_and(|me| me.name == *name)
}
