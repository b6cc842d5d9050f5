//! Describing a room to its members and to the lobby.

use std::time::Duration;

use arcade_protocol::evening::Agenda;
use arcade_protocol::{
    MemberId, MemberView, Name, Phase, PlayerSummary, RoomSummary, RoomView, Seat, SeatView,
};

use super::Room;
use super::live::Hand;
use super::seating::Occupant;

/// A view names this many members, so that its size does not grow with the crowd.
pub(super) const LISTED_MEMBERS: usize = 32;
const LISTED_FIXTURES: usize = 16;

impl Room {
    pub(crate) fn summary(&self) -> RoomSummary {
        let players = match (&self.live, &self.result) {
            (None, _) if self.in_cup() => {
                let people = self.cup_players().take(Seat::MAX);
                people
                    .filter_map(|id| {
                        Some(self.summarise(Occupant::Member(id), self.members.get(id)?.name.clone(), 0))
                    })
                    .collect()
            }
            (None, Some(result)) if !self.is_result_private => {
                let is_here = |name| self.members.iter().any(|(_, m)| m.name == name && !m.is_away());
                let summarise = |player: &arcade_protocol::PlayerResult| PlayerSummary {
                    name: player.name.clone(),
                    score: player.score,
                    bot: player.bot,
                    connected: player.bot || is_here(player.name.clone()),
                    left: player.left,
                };
                result.players.iter().map(summarise).collect()
            }
            (live, _) => {
                let scores = live.as_ref().map_or(&[][..], |live| &live.scores);
                let summarise = |seat: Seat| {
                    let score = scores.get(seat.index()).copied().unwrap_or(0);
                    Some(self.summarise(self.seating.occupant(seat), self.name_of(seat)?, score))
                };
                Seat::all(self.seating.seats().len()).filter_map(summarise).collect()
            }
        };
        RoomSummary {
            code: self.code,
            game: self.plan.rules.info.name.to_owned(),
            phase: if self.is_result_private && !self.is_live() { Phase::Waiting } else { self.phase() },
            tick: self.live.as_ref().map_or(0, |live| live.played),
            spectators: self.spectators(),
            players,
            seats: if self.in_cup() && !self.is_live() { Seat::MAX } else { self.seating.seats().len() }
                as u8,
        }
    }

    pub(super) fn build_view(&self) -> RoomView {
        let seat_view = |seat: Seat| SeatView {
            name: self.name_of(seat),
            member: self.seating.occupant(seat).member(),
            bot: self.hand(seat) == Hand::Bot
                && (self.is_live() || self.seating.occupant(seat).member().is_none()),
        };
        let mut listed: Vec<MemberId> = Vec::new();
        for id in self
            .seating
            .seated()
            .chain(self.members.leader())
            .chain(self.seating.queue())
            .chain(self.members.iter().map(|(id, _)| id))
        {
            if listed.len() == LISTED_MEMBERS {
                break;
            } else if !listed.contains(&id) {
                listed.push(id);
            }
        }
        listed.sort();
        let queued = self.seating.queue().filter(|&id| !self.seating.is_seated(id));
        let queue = queued.take_while(|id| listed.contains(id)).collect();
        let info = &self.plan.rules.info;
        RoomView {
            code: self.code,
            game: info.name.to_owned(),
            rules: info.rules,
            layout: info.layout,
            options: self.live.as_ref().map_or(&self.plan.setup, |live| &live.setup).options().clone(),
            phase: self.phase(),
            round: self.round,
            private: self.private,
            leader: self.members.leader(),
            seats: Seat::all(self.seating.seats().len()).map(seat_view).collect(),
            members: listed.into_iter().filter_map(|id| self.member_view(id)).collect(),
            queue: if self.in_tournament() { Vec::new() } else { queue },
            spectators: self.spectators(),
            hold: self.hold().cloned(),
            result: self.result.clone(),
            tournament: self.tournament.as_ref().map(|tournament| tournament.view()),
        }
    }

    pub(super) fn agenda(&self, now: Duration) -> Agenda {
        Agenda {
            wait: self.wait_left(now),
            fixtures: self
                .tournament
                .iter()
                .flat_map(|tournament| tournament.fixtures())
                .take(LISTED_FIXTURES)
                .collect(),
            forfeit: self.result.as_ref().and_then(|result| result.forfeit().cloned()),
        }
    }

    pub(super) fn name_of(&self, seat: Seat) -> Option<Name> {
        match self.seating.occupant(seat) {
            Occupant::Bot => Some(bot_name(seat, self.seating.count(Occupant::Bot))),
            other => self.name_of_person(other),
        }
    }

    pub(super) fn name_of_person(&self, occupant: Occupant) -> Option<Name> {
        let name = &self.members.get(occupant.member()?)?.name;
        Some(if matches!(occupant, Occupant::Partner(_)) { name.with_suffix("+1") } else { name.clone() })
    }

    fn summarise(&self, occupant: Occupant, name: Name, score: i32) -> PlayerSummary {
        let member = occupant.member();
        PlayerSummary {
            name,
            score,
            bot: member.is_none(),
            connected: member.is_none_or(|id| self.members.is_here(id)),
            left: false,
        }
    }

    fn member_view(&self, id: MemberId) -> Option<MemberView> {
        let member = self.members.get(id)?;
        let evening = self.evening.of(member.player);
        Some(MemberView {
            id,
            name: member.name.clone(),
            connected: !member.is_away(),
            ready: member.ready,
            played: evening.played,
            won: evening.won,
            points: evening.points,
        })
    }
}

pub(super) fn bot_name(seat: Seat, bots: usize) -> Name {
    if bots == 1 { "bot".to_owned() } else { format!("bot-{}", seat.0 + 1) }.into()
}
