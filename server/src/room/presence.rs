//! People arriving, dropping out, coming back and leaving.

use std::time::Duration;

use arcade_protocol::{Code, MemberId, Name, Notice, ServerMessage};

use super::{Arrival, Autostart, Feed, Identity, Member, Room};
use crate::outbox::Outbox;

/// How long a place is kept for someone who has dropped out.
pub(super) const SEAT_HELD_FOR: Duration = Duration::from_secs(30);
/// What each drop costs of a match's patience on top of its length, so that many short ones run it out.
const DROP_PENALTY: Duration = Duration::from_secs(5);
pub(super) const PAUSES_PER_MATCH: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Absence {
    since: Duration,
    /// Until when a two-player match waits, before a bot minds the seat.
    pub(super) awaited_until: Duration,
}

impl Room {
    pub(crate) fn check_arrival(&self, arrival: &Arrival, spectator_limit: u32) -> Result<(), Notice> {
        // A whole address is too much, as friends share one. A fresh token under the same name is not.
        let is_arrival = |kicked: &Identity| {
            kicked.player == arrival.player
                || (kicked.address == arrival.address && kicked.name == arrival.name)
        };
        if self.kicked.iter().any(is_arrival) {
            return Err(Code::Kicked.into());
        }
        let gets_seat = arrival.people > 0 && self.free_seats() > 0;
        if !gets_seat && !self.is_empty() && self.spectators() >= spectator_limit {
            return Err(Code::RoomFull.with("limit", spectator_limit));
        }
        Ok(())
    }

    pub(crate) fn admit(&mut self, arrival: Arrival, out: &mut Outbox) -> MemberId {
        self.admitted += 1;
        let id = MemberId(self.admitted);
        let Arrival { player, name, address, line, steps, people } = arrival;
        let member = Member {
            who: Identity { player, name, address },
            feed: None,
            absence: None,
            people: people.max(1),
            plays: false,
            ready: false,
            pauses: PAUSES_PER_MATCH,
            patience: SEAT_HELD_FOR,
        };
        self.members.insert(id, member);
        self.announce(Code::Joined, id, out);
        self.plug_in(id, Feed::new(line, steps, self.plan.rules), out);

        self.leader.get_or_insert(id);
        if people > 0 {
            if !self.is_live() && self.free_seats() > 0 {
                self.autostart.shift(Autostart::Spent, Autostart::Armed);
            }
            self.line_up(id);
        }
        id
    }

    pub(crate) fn reconnect(
        &mut self,
        now: Duration,
        id: MemberId,
        arrival: Arrival,
        out: &mut Outbox,
    ) -> MemberId {
        self.plug_in(id, Feed::new(arrival.line, arrival.steps, self.plan.rules), out);
        self.come_back(now, id, out);
        if arrival.people > 0 {
            self.line_up(id);
        }
        id
    }

    pub(crate) fn disconnect(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        if let Some(member) = self.members.get_mut(&id) {
            member.feed = None;
        }
        if self.has_place_to_hold(id) { self.go_away(now, id, out) } else { self.remove(id, out) }
    }

    pub(crate) fn go_away(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        let matters = self.has_place_to_hold(id);
        let Some(member) = self.members.get_mut(&id).filter(|member| matters && member.absence.is_none())
        else {
            return;
        };
        member.absence = Some(Absence { since: now, awaited_until: now + member.patience });
        self.release_buttons(id);
        self.announce(Code::Away, id, out);
        self.changed = true;
    }

    pub(crate) fn come_back(&mut self, now: Duration, id: MemberId, out: &mut Outbox) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let Some(absence) = member.absence.take() else { return };
        member.patience = absence.awaited_until.saturating_sub(now + DROP_PENALTY);
        self.announce(Code::Back, id, out);
        self.changed = true;
    }

    pub(crate) fn remove(&mut self, id: MemberId, out: &mut Outbox) {
        if let Some(member) = self.members.get_mut(&id) {
            member.feed = None;
        }
        if !self.needs_stand_in(id) {
            self.announce(Code::Left, id, out);
        }
        self.stand(id, out);
        out.departed.extend(self.members.remove(&id).map(|member| member.who.player));
        if self.leader == Some(id) {
            self.pass_leadership(out);
        }
    }

    pub(crate) fn rename(&mut self, id: MemberId, name: Name) {
        self.tournament.iter_mut().for_each(|tournament| tournament.rename(id, &name));
        if let Some(member) = self.members.get_mut(&id) {
            member.who.name = name;
            self.changed = true;
        }
    }

    pub(crate) fn has_timers(&self) -> bool {
        self.hold.is_some()
            || self.is_crowd_behind
            || self.members.values().any(|member| member.absence.is_some())
    }

    pub(crate) fn check_timers(&mut self, now: Duration, out: &mut Outbox) {
        let has_expired =
            |member: &Member| member.absence.is_some_and(|absence| now >= absence.since + SEAT_HELD_FOR);
        let expired: Vec<_> =
            self.members.iter().filter(|(_, member)| has_expired(member)).map(|(id, _)| *id).collect();
        for id in expired {
            match self.members.get_mut(&id) {
                // Silent but still connected, like a suspended terminal: they wake up in the stands.
                Some(member) if member.feed.is_some() => {
                    member.absence = None;
                    self.stand(id, out);
                    if self.leader == Some(id) {
                        self.pass_leadership(out);
                    }
                }
                _ => self.remove(id, out),
            }
        }
        self.update_hold(now);
        self.catch_up_crowd(out);
    }

    pub(super) fn relieve_caretaker(&mut self, out: &mut Outbox) {
        if self.is_leader_caretaker && (self.seated().next().is_some() || !self.queue.is_empty()) {
            self.pass_leadership(out);
        }
    }

    fn plug_in(&mut self, id: MemberId, feed: Feed, out: &mut Outbox) {
        out.send(feed.line, &ServerMessage::Entered { code: self.code, member: id });
        if let Some(member) = self.members.get_mut(&id) {
            member.feed = Some(feed);
        }
        self.changed = true;
    }

    fn has_place_to_hold(&self, id: MemberId) -> bool {
        self.wants_to_play(id) || self.leader == Some(id)
    }

    /// To whoever has been here longest, preferring someone who is present and plays.
    fn pass_leadership(&mut self, out: &mut Outbox) {
        let rank =
            |(id, member): &(&MemberId, &Member)| (member.absence.is_some(), !self.wants_to_play(**id), **id);
        let heir = self.members.iter().min_by_key(rank).map(|(id, _)| *id);
        self.is_leader_caretaker = heir.is_some_and(|heir| !self.wants_to_play(heir));
        if std::mem::replace(&mut self.leader, heir) != heir
            && let Some(heir) = heir
        {
            self.announce(Code::NewLeader, heir, out);
        }
    }
}
