//! How a match, the evening, a tournament and a cup stand, for every screen that shows them.

use std::cmp::Reverse;

use arcade_protocol::evening::CupStanding;
use arcade_protocol::{Contest, MatchResult, MemberId, MemberView, Name, Saving, Seat, TournamentView};

use super::verdict::place;
use crate::context::Context;
use crate::description::{Cell, Mark, Table, Tone};
use crate::session::Party;
use crate::words::{Words, say};

/// Whichever the room is playing for, in few columns.
pub(super) fn brief_table(party: &Party, words: &Words) -> Table {
    if let Some(cup) = &party.view.cup {
        return cup_table(&cup.table, Some(party.me), false, words).trimmed();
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
    let mut table = Table::new(&[">", heading[0], heading[1]], words);
    for &(name, figure) in &rows {
        let (is_own, place) =
            (is_own(name, party), 1 + rows.iter().filter(|(_, other)| *other > figure).count());
        table.push(is_own, [Tone::Muted.cell(place), Cell::name(name, false), Tone::Plain.cell(figure)]);
    }
    table
}

pub(super) fn evening_table(party: &Party, words: &Words) -> Table {
    let mut table =
        Table::new(&[">", "evening-title", ">evening-played", ">evening-won", ">people-points"], words);
    let members = by_points(party);
    for member in &members {
        let (is_own, place) =
            (member.id == party.me, 1 + members.iter().filter(|other| other.points > member.points).count());
        let figures = [member.played, member.won, member.points].map(|figure| Tone::Plain.cell(figure));
        table.push(
            is_own,
            [Tone::Muted.cell(place), Cell::name(&member.name, false)].into_iter().chain(figures),
        );
    }
    table
}

pub(super) fn tournament_table(tournament: &TournamentView, party: &Party, words: &Words) -> Table {
    let figures = [">tournament-won", ">tournament-drawn", ">tournament-lost", ">tournament-margin"];
    let mut table = Table::new(&[&[">", "tournament-title"][..], &figures, &[""]].concat(), words);
    for (row, place) in tournament.table.iter().zip(1..) {
        let (is_own, has_won) = (is_own(&row.name, party), tournament.champion.as_ref() == Some(&row.name));
        let status = match party.member_named(&row.name) {
            _ if row.left => Tone::Muted.cell(say!(words, "status-left")),
            Some(member) if tournament.champion.is_none() => status(member, party, words),
            _ => Cell::Empty,
        };
        let [won, drawn, lost] = [row.won, row.drawn, row.lost].map(|figure| Tone::Plain.cell(figure));
        let (name, margin) = (Cell::name(&row.name, has_won), Tone::Plain.cell(format!("{:+}", row.margin)));
        table.push(is_own, [Tone::Muted.cell(place), name, won, drawn, lost, margin, status]);
    }
    table
}

pub(super) fn cup_table(
    rows: &[CupStanding],
    me: Option<MemberId>,
    has_awards: bool,
    words: &Words,
) -> Table {
    let mut table = Table::new(&[">", "cup-title", ">people-points", "cup-award"], words);
    let is_over = rows.iter().any(|row| row.award.is_some());
    for row in rows {
        let is_own = me.is_some() && row.member == me;
        let name = Cell::name(&row.name, row.place == 1 && is_over);
        let award = row.award.as_ref().filter(|_| has_awards).map(|award| words.award(award));
        table.push(
            is_own,
            [
                Tone::Muted.cell(row.place),
                name,
                Tone::Plain.cell(row.points),
                Tone::Plain.cell(award.unwrap_or_default()),
            ],
        );
    }
    table
}

/// Those who played, best first and with the marks that they had. Then everyone else, by the evening's points.
pub(super) fn match_table(result: &MatchResult, party: &Party, context: &Context) -> Table {
    let (words, has_evening) = (context.words(), !context.is_offline() && party.view.cup.is_none());
    let mut table = Table::new(
        &[">", "", "people-title", ">result-score", ">result-rating", ">result-evening", ""],
        words,
    );
    let evening = |name: &Name| match party.member_named(name).filter(|_| has_evening) {
        Some(member) => [Tone::Plain.cell(member.points), status(member, party, words)],
        None => Default::default(),
    };
    let teams = party.teams_of(result);
    let mut players: Vec<_> = Seat::all(Seat::MAX).zip(&result.players).collect();
    players.sort_by_key(|&(seat, _)| place(seat, result, teams));
    for (seat, player) in players {
        let is_own = party.myself().is_some_and(|me| me.name == player.name);
        let is_ranked = party.contest() == Contest::Versus && result.players.len() > 1;
        let cells = [
            if is_ranked { Tone::Muted.cell(place(seat, result, teams)) } else { Cell::Empty },
            Cell::Seat(Mark::new(seat, teams.team(seat))),
            Cell::name(&player.name, player.won),
            Tone::Strong.cell(player.score),
            rating(&player.name, &result.saving),
        ];
        let [points, status] = evening(&player.name);
        let status = if player.left { Tone::Muted.cell(say!(words, "forfeit")) } else { status };
        table.push(is_own, cells.into_iter().chain([points, status]));
    }
    for member in by_points(party) {
        if has_evening && result.players.iter().all(|player| player.name != member.name) {
            let (is_own, none) = (member.id == party.me, Cell::default);
            let cells = [none(), none(), Cell::name(&member.name, false), none(), none()];
            table.push(is_own, cells.into_iter().chain(evening(&member.name)));
        }
    }
    table
}

fn rating(name: &Name, saving: &Saving) -> Cell {
    let Saving::Saved(receipt) = saving else { return Cell::Empty };
    let own = receipt.ratings.iter().find(|rating| rating.name == *name);
    own.map_or(Cell::Empty, |own| Cell::Rating { rating: own.rating, change: own.change })
}

/// What someone does next.
pub(super) fn status(member: &MemberView, party: &Party, words: &Words) -> Cell {
    let text = match party.view.queue.iter().position(|&id| id == member.id) {
        _ if !member.connected => say!(words, "status-away"),
        _ if member.ready => return Tone::Good.cell(say!(words, "status-ready")),
        _ if party.awaited().any(|awaited| awaited.id == member.id) => say!(words, "status-not-ready"),
        _ if party.is_in_tournament() => String::new(),
        Some(place) => say!(words, "status-queued", place = place + 1),
        None => say!(words, "status-watching"),
    };
    Tone::Muted.cell(text)
}

pub(super) fn by_points(party: &Party) -> Vec<&MemberView> {
    let mut members: Vec<_> = party.view.members.iter().collect();
    members.sort_by_key(|member| Reverse((member.points, member.won)));
    members
}

fn is_own(name: &Name, party: &Party) -> bool {
    party.myself().is_some_and(|me| me.name == *name)
}
