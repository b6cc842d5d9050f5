//! Which room each code leads to, and the code that a host's room keeps from evening to evening.

use std::net::IpAddr;

use arcade_protocol::{Code, Dice, Notice, RoomCode};
use rustc_hash::FxHashMap;

use crate::fairness::Quota;
use crate::identity::RoomId;
use crate::outbox::Outbox;
use crate::store::errand::Note;
use crate::{Admission, Config};

pub(super) struct Codes {
    pub(super) rooms: FxHashMap<RoomCode, RoomId>,
    /// Whether it takes one to get through the door.
    pub(super) are_keys: bool,
    /// `None` for a server that has no host.
    hosts: Option<RoomCode>,
    /// Whether the database has yet to hear of any.
    is_hosts_new: bool,
}

impl Codes {
    pub(super) fn new(config: &Config, dice: &mut Dice) -> Self {
        let hosts = (config.admission != Admission::Public).then(|| RoomCode::roll(dice));
        Self { rooms: FxHashMap::default(), are_keys: config.needs_invite(), hosts, is_hosts_new: true }
    }

    pub(super) fn hosts(&self) -> Option<RoomCode> {
        self.hosts
    }

    /// The room that has the host's code.
    pub(super) fn hosts_holder(&self) -> Option<RoomId> {
        self.rooms.get(&self.hosts?).copied()
    }

    pub(super) fn remember_hosts(&mut self, earlier: Option<RoomCode>) {
        (self.hosts, self.is_hosts_new) = (self.hosts.map(|new| earlier.unwrap_or(new)), earlier.is_none());
    }

    /// The first time, a room that was `held` for the host gives its code, so that its invite lasts.
    pub(super) fn welcome_host(&mut self, held: Option<RoomCode>, out: &mut Outbox) {
        if let Some(code) = held.or(self.hosts).filter(|_| self.is_hosts_new) {
            self.set_hosts(code, out);
        }
    }

    pub(super) fn set_hosts(&mut self, code: RoomCode, out: &mut Outbox) {
        if self.hosts.is_some() {
            (self.hosts, self.is_hosts_new) = (Some(code), false);
            out.notes.push(Note::HostsCode { needs_invite: self.are_keys, code });
        }
    }

    pub(super) fn unused(&self, dice: &mut Dice) -> RoomCode {
        loop {
            let code = RoomCode::roll(dice);
            if !self.is_known(code) {
                return code;
            }
        }
    }

    /// Where an invite is needed, any room's code is one, and so is the host's while no room has it.
    pub(super) fn check_invite(
        &self,
        address: IpAddr,
        code: Option<RoomCode>,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if !self.are_keys {
            return Ok(());
        }
        let is_known = self.is_known(code.ok_or(Code::InviteNeeded)?);
        if out.fairness.quotas(address).guess(Quota::Invite, is_known)? {
            Ok(())
        } else {
            Err(Code::InviteNeeded.into())
        }
    }

    fn is_known(&self, code: RoomCode) -> bool {
        self.rooms.contains_key(&code) || self.hosts == Some(code)
    }
}
