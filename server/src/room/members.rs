//! Who belongs to a room, who leads it, and who may not come back.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{MemberId, Name};
use serde::{Deserialize, Serialize};

use crate::identity::names::Look;
use crate::identity::sanction::{Sanction, Sanctions, Suspect};
use crate::identity::{PlayerId, Recipient, is_localhost};

/// How long a place is kept for someone who has dropped out.
const SEAT_HELD_FOR: Duration = Duration::from_secs(30);
/// And when it keeps nobody waiting: for the last to go, and for everyone after a restart.
const ROOM_HELD_FOR: Duration = Duration::from_secs(300);
/// What each drop costs of a match's patience on top of its length, so that many short ones run it out.
const DROP_PENALTY: Duration = Duration::from_secs(5);
const PAUSES_PER_MATCH: u8 = 3;

pub(crate) struct Arrival {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) look: Look,
    pub(crate) recipient: Recipient,
    /// How many seats they want: none to watch, two for a shared keyboard.
    pub(crate) people: u8,
    pub(crate) is_host: bool,
    pub(crate) is_program: bool,
    pub(crate) is_screen: bool,
}

#[derive(Default)]
pub(super) struct Members {
    /// In order of arrival.
    by_id: BTreeMap<MemberId, Member>,
    admitted: u32,
    leader: Option<MemberId>,
    /// Whether the leader is a spectator who leads only for want of anyone else.
    is_leader_caretaker: bool,
    kicked: Sanctions,
    /// The pauses and the patience that each address had left when one of its people gave up a seat in this
    /// match. Whoever sits down from there gets no more.
    left_over: HashMap<IpAddr, (u8, Duration)>,
}

pub(super) struct Member {
    pub(super) player: PlayerId,
    pub(super) name: Name,
    /// `None` while they are not connected.
    pub(super) recipient: Option<Recipient>,
    /// How many people share their keyboard.
    pub(super) people: u8,
    pub(super) ready: bool,
    /// Whether the server is theirs.
    pub(super) is_host: bool,
    pub(super) is_program: bool,
    /// Whether they are ready only because a restart cut their match short.
    pub(super) is_put_back: bool,
    /// Whether they have been told that the cup or the tournament has no place for them.
    pub(super) is_left_out: bool,
    /// What is left, in this match, of their pauses and of the time that it will wait for them.
    pub(super) pauses: u8,
    patience: Duration,
    pub(super) address: IpAddr,
    absence: Option<Absence>,
}

#[derive(Clone, Copy)]
struct Absence {
    held_until: Duration,
    awaited_until: Duration,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMembers {
    list: Vec<SavedMember>,
    admitted: u32,
    leader: MemberId,
    kicked: Sanctions,
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    id: MemberId,
    player: PlayerId,
    name: Name,
    address: IpAddr,
    people: u8,
    #[serde(default)]
    is_host: bool,
    #[serde(default)]
    is_program: bool,
}

impl Members {
    pub(super) fn admit(&mut self, arrival: &Arrival) -> MemberId {
        self.admitted += 1;
        let id = MemberId(self.admitted);
        let Arrival { player, ref name, recipient, people, .. } = *arrival;
        self.by_id.insert(id, Member::new(player, name.clone(), recipient.address, people));
        self.leader.get_or_insert(id);
        id
    }

    /// They may be back from elsewhere.
    pub(super) fn connect(&mut self, id: MemberId, arrival: &Arrival) {
        if let Some(member) = self.get_mut(id) {
            (member.recipient, member.address) = (Some(arrival.recipient), arrival.recipient.address);
            (member.is_host, member.is_program) = (arrival.is_host, member.is_program || arrival.is_program);
        }
    }

    /// Says whether they were present.
    pub(super) fn go_away(&mut self, id: MemberId, now: Duration) -> bool {
        let is_last = self.iter().all(|(other, member)| other == id || member.is_away());
        let held_until = now + if is_last { ROOM_HELD_FOR } else { SEAT_HELD_FOR };
        let present = self.get_mut(id).filter(|member| !member.is_away());
        present
            .map(|member| member.absence = Some(Absence { held_until, awaited_until: now + member.patience }))
            .is_some()
    }

    pub(super) fn save(&self, kept: impl Iterator<Item = MemberId>) -> SavedMembers {
        let save = |id| {
            let &Member { player, ref name, address, people, is_host, is_program, .. } = self.get(id)?;
            Some(SavedMember { id, player, name: name.clone(), address, people, is_host, is_program })
        };
        SavedMembers {
            list: BTreeSet::from_iter(kept).into_iter().filter_map(save).collect(),
            admitted: self.admitted,
            leader: self.leader.unwrap_or(MemberId(0)),
            kicked: self.kicked.clone(),
        }
    }

    /// `None` if they contradict one another.
    pub(super) fn restore(saved: SavedMembers, now: Duration) -> Option<Self> {
        let SavedMembers { list, admitted, leader, kicked } = saved;
        let absence = Some(Absence { held_until: now + ROOM_HELD_FOR, awaited_until: now });
        let players = BTreeSet::from_iter(list.iter().map(|member| member.player));
        let is_sound = players.len() == list.len()
            && list.iter().all(|member| member.id.0 <= admitted && member.people <= 2);
        let restore = |SavedMember { id, player, name, address, people, is_host, is_program }| {
            (id, Member { absence, is_host, is_program, ..Member::new(player, name, address, people) })
        };
        let by_id = BTreeMap::from_iter(list.into_iter().map(restore));
        (is_sound && by_id.contains_key(&leader)).then(|| Self {
            by_id,
            admitted,
            leader: Some(leader),
            kicked,
            ..Self::default()
        })
    }

    pub(super) fn remove(&mut self, id: MemberId) -> Option<Member> {
        self.by_id.remove(&id)
    }

    pub(super) fn get(&self, id: MemberId) -> Option<&Member> {
        self.by_id.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.by_id.get_mut(&id)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (MemberId, &Member)> {
        self.by_id.iter().map(|(&id, member)| (id, member))
    }

    pub(super) fn is_here(&self, id: MemberId) -> bool {
        self.get(id).is_some_and(|member| !member.is_away())
    }

    pub(super) fn is_host(&self, id: MemberId) -> bool {
        self.get(id).is_some_and(|member| member.is_host)
    }

    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn leader(&self) -> Option<MemberId> {
        self.leader
    }

    pub(super) fn is_led_by_caretaker(&self) -> bool {
        self.is_leader_caretaker
    }

    /// To whoever has been here longest, preferring someone who is present and plays. Returns a new leader.
    pub(super) fn pass_leadership(&mut self, plays: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let heir =
            self.iter().min_by_key(|&(id, member)| (member.is_away(), !plays(id), id)).map(|(id, _)| id);
        self.is_leader_caretaker = heir.is_some_and(|heir| !plays(heir));
        let before = std::mem::replace(&mut self.leader, heir);
        heir.filter(|_| heir != before)
    }

    /// Says whether that is a change.
    pub(super) fn appoint(&mut self, heir: MemberId) -> bool {
        self.is_leader_caretaker = false;
        self.leader.replace(heir) != Some(heir)
    }

    /// Their address is kept out too, but for those from it who are here, and unless it is the leader's own.
    pub(super) fn keep_out(&mut self, id: MemberId) {
        let Some(&Member { player, ref name, address, .. }) = self.by_id.get(&id) else { return };
        let is_leaders =
            self.leader.and_then(|id| self.get(id)).is_some_and(|leader| leader.address == address);
        let neighbours =
            self.by_id.values().filter(|member| member.address == address).map(|member| member.player);
        let spared = (!is_leaders && !is_localhost(address)).then(|| neighbours.collect());
        self.kicked.add(Sanction::new(Suspect { player, look: &Look::of(name.as_str()), address }, spared));
    }

    pub(super) fn kicks(&self) -> usize {
        self.kicked.len()
    }

    pub(super) fn keeps_out(&self, arrival: &Arrival) -> bool {
        !arrival.is_host
            && self.kicked.cover(Suspect {
                player: arrival.player,
                look: &arrival.look,
                address: arrival.recipient.address,
            })
    }

    pub(super) fn keeps_out_strangers_at(&self, address: IpAddr) -> bool {
        self.kicked.cover_strangers_at(address)
    }

    pub(super) fn clear_ready(&mut self) {
        self.by_id.values_mut().for_each(|member| member.ready = false);
    }

    pub(super) fn leave_match(&mut self, id: MemberId) {
        let has_spent =
            |member: &&Member| (member.pauses, member.patience) != (PAUSES_PER_MATCH, SEAT_HELD_FOR);
        if let Some(member) = self.by_id.get(&id).filter(has_spent) {
            self.left_over.insert(member.address, (member.pauses, member.patience));
        }
    }

    pub(super) fn enter_match(&mut self, id: MemberId) {
        if let Some(member) = self.by_id.get_mut(&id)
            && let Some(&(pauses, patience)) = self.left_over.get(&member.address)
        {
            (member.pauses, member.patience) = (member.pauses.min(pauses), member.patience.min(patience));
        }
    }

    pub(super) fn begin_match(&mut self) {
        self.left_over.clear();
        for member in self.by_id.values_mut() {
            (member.ready, member.pauses, member.patience) = (false, PAUSES_PER_MATCH, SEAT_HELD_FOR);
            member.is_put_back = false;
        }
    }

    /// Those who have been away for longer than a place is kept.
    pub(super) fn overdue(&self, now: Duration) -> Vec<MemberId> {
        let is_overdue = |member: &Member| member.absence.is_some_and(|away| now >= away.held_until);
        self.iter().filter(|(_, member)| is_overdue(member)).map(|(id, _)| id).collect()
    }
}

impl Member {
    fn new(player: PlayerId, name: Name, address: IpAddr, people: u8) -> Self {
        Self {
            player,
            name,
            recipient: None,
            people: people.max(1),
            ready: false,
            is_host: false,
            is_program: false,
            is_put_back: false,
            is_left_out: false,
            pauses: PAUSES_PER_MATCH,
            patience: SEAT_HELD_FOR,
            address,
            absence: None,
        }
    }

    pub(super) fn is_away(&self) -> bool {
        self.absence.is_some()
    }

    pub(super) fn would_be_awaited(&self) -> bool {
        !self.patience.is_zero()
    }

    /// While they are away: until when a two-player match waits, before a bot minds the seat.
    pub(super) fn awaited_until(&self) -> Option<Duration> {
        self.absence.map(|absence| absence.awaited_until)
    }

    /// Says whether they were away.
    pub(super) fn come_back(&mut self, now: Duration) -> bool {
        let Some(absence) = self.absence.take() else { return false };
        self.patience = absence.awaited_until.saturating_sub(now + DROP_PENALTY);
        true
    }

    pub(super) fn stop_awaiting(&mut self) {
        self.absence = None;
    }
}
