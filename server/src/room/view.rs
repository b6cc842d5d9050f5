//! Describing a room to its members and to the lobby.

use arcade_protocol::{MemberId, MemberView, Name, PlayerSummary, RoomSummary, RoomView, Seat, SeatView};

use super::Room;
use super::live::Hand;
use super::seating::Occupant;

/// A view names this many members, so that its size does not grow with the crowd.
pub(super) const LISTED_MEMBERS: usize = 32;

impl Room {
    pub(crate) fn summary(&self) -> RoomSummary {
        let players = match (&self.live, &self.result) {
            (None, Some(result)) if !self.is_result_private => {
                let is_here = |name| self.members.iter().any(|(_, m)| m.name == name && !m.is_away());
                let summarise = |player: &arcade_protocol::PlayerResult| PlayerSummary {
                    name: player.name.clone(),
                    score: player.score,
                    bot: player.bot,
                    connected: player.bot || is_here(player.name.clone()),
                };
                result.players.iter().map(summarise).collect()
            }
            (live, _) => {
                let scores = live.as_ref().map_or(&[][..], |live| &live.scores);
                Seat::all(self.seating.seats().len())
                    .filter_map(|seat| self.summarise_seat(seat, scores))
                    .collect()
            }
        };
        RoomSummary {
            code: self.code,
            game: self.plan.rules.info.name.to_owned(),
            phase: self.phase(),
            tick: self.live.as_ref().map_or(0, |live| live.played),
            spectators: self.spectators(),
            players,
            seats: self.seating.seats().len() as u8,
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
        let queue = self.seating.queue().take_while(|id| listed.contains(id)).collect();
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

    pub(super) fn name_of(&self, seat: Seat) -> Option<Name> {
        let name = |id| self.members.get(id).map(|member| &member.name);
        match self.seating.occupant(seat) {
            Occupant::Empty => None,
            Occupant::Bot if self.seating.count(Occupant::Bot) == 1 => Some("bot".to_owned().into()),
            Occupant::Bot => Some(format!("bot-{}", seat.0 + 1).into()),
            Occupant::Member(id) => name(id).cloned(),
            Occupant::Partner(id) => name(id).map(|name| name.with_suffix("+1")),
        }
    }

    fn summarise_seat(&self, seat: Seat, scores: &[i32]) -> Option<PlayerSummary> {
        let member = self.seating.occupant(seat).member().and_then(|id| self.members.get(id));
        Some(PlayerSummary {
            name: self.name_of(seat)?,
            score: scores.get(seat.index()).copied().unwrap_or(0),
            bot: member.is_none(),
            connected: member.is_none_or(|member| !member.is_away()),
        })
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
