//! Describing a room to its members and to the lobby.

use std::time::Duration;

use arcade_protocol::evening::Agenda;
use arcade_protocol::{
    MemberId, MemberView, Name, Phase, PlayerResult, PlayerSummary, RoomSummary, RoomView, Seat, SeatView,
    Teams,
};

use super::Room;
use super::evening::Evening;
use super::live::Live;
use super::party::{LISTED_MEMBERS, Party};
use super::programme::Standings;

pub(crate) fn for_lobby(room: &Room) -> RoomSummary {
    let Evening { party, programme, live, .. } = &room.evening;
    let summarise = |member: Option<MemberId>, name: Name, score| PlayerSummary {
        name,
        score,
        bot: member.is_none(),
        connected: member.is_none_or(|id| party.members.is_here(id)),
        left: false,
    };
    let entrant = |id| Some(summarise(Some(id), party.members.get(id)?.name.clone(), 0));
    let finisher = |&PlayerResult { ref name, score, bot, left, .. }: &PlayerResult| {
        let connected =
            bot || party.members.iter().any(|(_, member)| member.name == *name && !member.is_away());
        PlayerSummary { name: name.clone(), score, bot, connected, left }
    };
    let seated = |seat: Seat| {
        let score = live.as_ref().and_then(|live| live.scores.get(seat.index()).copied()).unwrap_or(0);
        Some(summarise(party.seating.occupant(seat).member(), party.name_in(seat)?, score))
    };
    let seats = party.seating.seats().len();
    let (players, seats) = match (live, programme.cup(), &programme.result) {
        (None, Some(cup), _) => (cup.players(party).take(Seat::MAX).filter_map(entrant).collect(), Seat::MAX),
        (None, None, Some(result)) if !programme.is_result_private => {
            (result.players.iter().map(finisher).collect(), seats)
        }
        _ => (Seat::all(seats).filter_map(seated).collect(), seats),
    };
    RoomSummary {
        code: room.code,
        game: programme.plan.rules.info.name.to_owned(),
        phase: if programme.is_result_private && live.is_none() { Phase::Waiting } else { phase(room) },
        tick: live.as_ref().map_or(0, |live| live.played),
        spectators: party.spectators(),
        players,
        seats: seats as u8,
    }
}

pub(super) fn for_members(room: &Room, now: Duration) -> RoomView {
    let Evening { party, programme, live, .. } = &room.evening;
    let options = live.as_ref().map_or(&programme.plan.setup, |live| &live.setup).options().clone();
    let teams = Teams::of(&options, party.seating.seats().len());
    let seat_view = |seat: Seat| {
        let (name, member) = (party.name_in(seat), party.seating.occupant(seat).member());
        let bot =
            live.as_ref().map_or(name.is_some() && member.is_none(), |live| live.is_played_by_bot(seat));
        SeatView { name, member, bot, team: teams.team(seat) }
    };
    let member_view = |&id: &MemberId| {
        let member = party.members.get(id)?;
        let (name, connected, ready) = (member.name.clone(), !member.is_away(), member.ready);
        let tally = programme.points.of(member.player);
        Some(MemberView {
            id,
            name,
            connected,
            ready,
            played: tally.played,
            won: tally.won,
            points: tally.points,
        })
    };
    let (listed, info) = (listed_members(party), &programme.plan.rules.info);
    let queued =
        party.seating.queue().filter(|&id| !party.seating.is_seated(id) && !programme.has_fixtures());
    let seconds = room.evening.countdown(now);
    let (wait, seconds) = if party.waits_until.is_some() { (seconds, None) } else { (None, seconds) };
    let Standings { tournament, fixtures, cup } = programme.standings(party, seconds);
    let forfeit = programme.result.as_ref().and_then(|result| result.forfeit().cloned());
    RoomView {
        code: room.code,
        game: info.name.to_owned(),
        rules: info.rules,
        layout: info.layout,
        options,
        phase: phase(room),
        round: programme.round,
        private: room.evening.private,
        leader: party.members.leader(),
        seats: Seat::all(party.seating.seats().len()).map(seat_view).collect(),
        members: listed.iter().filter_map(member_view).collect(),
        queue: queued.take_while(|id| listed.contains(id)).collect(),
        spectators: party.spectators(),
        hold: live.as_ref().and_then(|live| live.pauses.hold.clone()),
        result: programme.result.clone(),
        tournament,
        cup,
        agenda: Agenda { wait, fixtures, forfeit, cup_games: programme.repertoire.games.clone() },
        screens: party.screens.len() as u32,
        rated: live.as_ref().is_some_and(Live::counts_for_ratings),
    }
}

fn phase(room: &Room) -> Phase {
    let between = if room.evening.programme.result.is_some() { Phase::Finished } else { Phase::Waiting };
    room.evening.live.as_ref().map_or(between, Live::phase)
}

/// In order of arrival. Those who play or lead are the last to be left out.
fn listed_members(Party { seating, members, .. }: &Party) -> Vec<MemberId> {
    let mut listed = Vec::new();
    for id in seating
        .seated()
        .chain(members.leader())
        .chain(seating.queue())
        .chain(members.iter().map(|(id, _)| id))
    {
        if listed.len() == LISTED_MEMBERS {
            break;
        } else if !listed.contains(&id) {
            listed.push(id);
        }
    }
    listed.sort();
    listed
}
