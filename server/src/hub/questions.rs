//! What the shell asks for a caller who has no game connection: whether they may come in, and what the routes tell them.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, Notice, RoomCode, Token, household};
use bytes::Bytes;

use super::Hub;
use crate::Invitation;
use crate::fairness::Payer;
use crate::outbox::Outbox;

impl Hub {
    /// The bans and the password.
    pub(crate) fn check_entry(
        &mut self,
        now: Duration,
        address: IpAddr,
        password: Option<&str>,
        token: Option<Token>,
    ) -> Result<(), Notice> {
        self.out.begin(now, Payer::Nobody);
        self.connections.door.check_entry(address, password, token, &self.inside.people, &mut self.out)
    }

    /// And the invite too, for the routes that tell of what is inside.
    pub(crate) fn check_reader(
        &mut self,
        now: Duration,
        address: IpAddr,
        user: &str,
        password: Option<&str>,
    ) -> Result<(), Notice> {
        self.check_entry(now, address, password, None)?;
        self.inside.rooms.codes.check_invite(
            address,
            self.connections.door.code_in(user, password),
            &mut self.out,
        )
    }

    /// The bans and the invite, for a caller who has had no chance to give a password. Where only that guards the
    /// door, nobody passes.
    pub(crate) fn check_invite(
        &mut self,
        now: Duration,
        address: IpAddr,
        code: Option<RoomCode>,
    ) -> Result<(), Notice> {
        match self.check_entry(now, address, None, None) {
            Err(why) if why.code != Code::PasswordNeeded || !self.inside.rooms.codes.are_keys => Err(why),
            _ => self.inside.rooms.codes.check_invite(address, code, &mut self.out),
        }
    }

    /// Only for a caller whom `code` alone would let in. A wrong one is a guess, as at any other door.
    pub(crate) fn invitation(
        &mut self,
        now: Duration,
        address: IpAddr,
        code: Option<RoomCode>,
    ) -> Result<Option<Invitation>, Notice> {
        match self.check_entry(now, address, None, None) {
            Ok(()) => {
                Ok(code.and_then(|code| self.inside.invitation(household(address), code, &mut self.out)))
            }
            Err(why) if why.code == Code::PasswordNeeded => Ok(None),
            Err(why) => Err(why),
        }
    }

    pub(crate) fn note_refusal(&mut self, now: Duration, address: IpAddr, why: &Code) {
        self.out.begin(now, Payer::Nobody);
        self.out.note_refusal(address, None, why);
    }

    pub(crate) fn whole_list(&mut self, now: Duration, asker: IpAddr) -> Bytes {
        self.out.begin(now, Payer::Asker(household(asker)));
        self.inside.lobby.whole_list(&self.inside.rooms, &mut self.out)
    }

    /// `paths` says how many links have datagrams by each carrier.
    pub(crate) fn metrics(&mut self, now: Duration, paths: &[(&'static str, usize)]) -> String {
        self.out.begin(now, Payer::Nobody);
        let (Outbox { metrics, fairness, .. }, rooms) = (&mut self.out, self.inside.rooms.iter());
        metrics.connections.set(self.connections.links.len() as i64);
        metrics.count_paths(paths);
        metrics.rooms.set(rooms.len() as i64);
        metrics.private_rooms.set(rooms.clone().filter(|room| room.is_private()).count() as i64);
        metrics.matches.set(rooms.filter(|room| room.is_live()).count() as i64);
        metrics.work.inc_by((fairness.work_done.as_secs_f64() - metrics.work.get()).max(0.0));
        metrics.busiest.set(fairness.usage().first().map_or(0.0, |usage| usage.core_pct / 100.0));
        metrics.text()
    }
}
