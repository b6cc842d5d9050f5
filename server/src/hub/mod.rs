//! The whole server as plain state.
//!
//! `Connections` takes each caller through the door, and hands what they ask for to `Inside`, which has the people, the
//! rooms and the lobby. Both put what is to be sent in the `Outbox`, which charges for it. The hub says when, and who pays.

mod bans;
mod chat;
mod claims;
mod codes;
mod connections;
mod door;
mod group;
mod guests;
mod inside;
mod intake;
mod keeping;
mod link;
mod lobby;
mod moderation;
mod outside;
mod patience;
mod people;
mod questions;
mod rooms;
mod schedule;
mod sightings;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Notice, Rules, Saving, Seed, household};

pub(crate) use self::bans::{Ban, BanChange};
use self::connections::Connections;
use self::inside::Inside;
use self::link::Link;
pub use self::link::{Caller, Loss};
use self::moderation::Moderation;
pub use self::moderation::{Action, Visitor};
use crate::Config;
use crate::fairness::{Chore, Payer, Work};
use crate::identity::LinkId;
use crate::outbox::{Outbox, Outgoing};
use crate::store::errand::{Answer, Errand, Memory};

/// Chores stop after this much work, so that the clock and the sockets are looked at again.
const CHORES_AT_A_TIME: Duration = Duration::from_millis(1);
/// For all that goes by the clock, apart from ticks.
const ROUNDS_EVERY: Duration = Duration::from_millis(250);
const STALL: Duration = Duration::from_secs(1);
/// How often the log tells of addresses that were slowed, and of lines that were left out.
const SUMMARY_EVERY: Duration = Duration::from_secs(60);

/// Every method that takes `now` wants the time since any fixed moment, never going backwards.
pub struct Hub {
    connections: Connections,
    inside: Inside,
    out: Outbox,
    next_rounds: Duration,
    next_summary: Duration,
    /// When the server last woke from a stall.
    woke_at: Duration,
}

impl Hub {
    pub fn new(config: &Config, games: &'static [Rules], seed: Seed) -> Self {
        Self {
            connections: Connections::new(config),
            inside: Inside::new(config, games, seed),
            out: Outbox::new(config.limits),
            next_rounds: Duration::ZERO,
            next_summary: Duration::ZERO,
            woke_at: Duration::ZERO,
        }
    }

    /// Carries on from what earlier servers left. From now on every room is kept.
    pub fn take_up(&mut self, now: Duration, memory: Memory) {
        let (
            Self { connections: Connections { door, .. }, inside, out, .. },
            Memory { rooms, first_key, hosts_code, guests, regulars, aliases, devices, champion },
        ) = (self, memory);
        out.begin(now, Payer::Nobody);
        inside.rooms.keeping.begin(first_key, now);
        inside.rooms.codes.remember_hosts(hosts_code);
        if inside.rooms.codes.hosts().is_some() {
            door.guests.list = guests.into();
        }
        for (key, room) in rooms {
            // Format 2 kept no list of guests.
            let guests =
                inside.restore_room(key, &room, out).into_iter().filter(|_| room.needs_invite.is_none());
            guests.for_each(|(player, name)| door.guests.note(player, &name, out));
        }
        regulars.iter().for_each(|(player, name)| inside.people.names.put_on_record(*player, name));
        inside.people.aliases.extend(aliases);
        (inside.group.devices, inside.group.champion) = (devices.into_iter().collect(), champion);
    }

    pub fn open(&mut self, now: Duration, caller: Caller) -> LinkId {
        self.out.begin(now, Payer::Asker(household(caller.address)));
        self.out.charge(Work::Connection);
        self.connections.open(caller, &mut self.out)
    }

    /// The connection has gone. Its player's seat is held for a while.
    pub fn lose(&mut self, now: Duration, id: LinkId, why: Loss) {
        self.take_held_message(now, id);
        self.out.begin(now, Payer::Nobody);
        self.connections.lose(id, why, &mut self.inside, &mut self.out);
    }

    /// When `advance` next has work. `None` on an empty server.
    pub fn deadline(&self) -> Option<Duration> {
        let rooms = &self.inside.rooms;
        let rounds =
            Some(self.next_rounds).filter(|_| !self.connections.links.is_empty() || rooms.iter().len() > 0);
        [rounds, rooms.keeping.deadline(&self.out), rooms.schedule.deadline(), self.out.fairness.chores_due()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does what is due by `now`: ticks first, and chores last.
    pub fn advance(&mut self, now: Duration) {
        self.out.begin(now, Payer::Nobody);
        while let Some(due) = self.inside.rooms.schedule.pop_due(now) {
            self.inside.with_rooms(&mut self.out, |rooms, out| rooms.tick(due, false, out));
        }
        if self.next_rounds <= now {
            self.do_rounds(now);
        }
        self.inside.rooms.keep_if_due(&mut self.out);
        self.out.fairness.tidy();
        let enough = self.out.fairness.work_done + CHORES_AT_A_TIME;
        while self.out.fairness.work_done < enough
            && let Some((address, chore)) = self.out.fairness.next_chore()
        {
            self.out.begin(now, Payer::Asker(address));
            self.do_chore(now, chore);
        }
    }

    pub fn poll_outgoing(&mut self) -> Option<Outgoing> {
        self.out.outgoing.pop_front()
    }

    pub fn poll_errand(&mut self) -> Option<Errand> {
        self.out.errands.pop_front()
    }

    pub fn take_answer(&mut self, now: Duration, answer: Answer) {
        let Self { inside, out, connections: Connections { links, .. }, .. } = self;
        out.begin(now, Payer::Nobody);
        match answer {
            Answer::Kept(all) => {
                inside.rooms.keeping.take_answer(now, false);
                all.into_iter().for_each(|saved| inside.hear_of_saved(saved, out));
            }
            Answer::NotKept(why, matches) => inside.with_rooms(out, |rooms, out| {
                rooms.keeping.take_answer(now, true);
                matches
                    .into_iter()
                    .for_each(|round| rooms.tell_of_saving(round, Saving::Failed(why.clone()), out));
            }),
            Answer::Reply(id, message) => {
                if let Some(&Link { recipient, .. }) = links.get(&id) {
                    out.at_cost_of(Payer::Asker(recipient.address), |out| out.send(recipient, &message));
                }
            }
        }
    }

    /// Ends a connection, and tells it why.
    pub(crate) fn dismiss(&mut self, now: Duration, id: LinkId, why: Notice) {
        self.out.begin(now, Payer::Nobody);
        self.connections.dismiss(id, why, &mut self.inside, &mut self.out);
    }

    pub(crate) fn shut_down(&mut self, now: Duration) {
        self.out.begin(now, Payer::Nobody);
        self.inside.rooms.close_all(&mut self.out);
        self.connections.dismiss_all(&mut self.inside, &mut self.out);
    }

    pub(crate) fn moderation(&mut self, now: Duration) -> Moderation<'_> {
        self.out.begin(now, Payer::Nobody);
        Moderation { connections: &mut self.connections, inside: &mut self.inside, out: &mut self.out }
    }

    pub(crate) fn screens(&self) -> u32 {
        self.inside.people.screens()
    }

    pub(crate) fn matches(&self) -> usize {
        self.inside.rooms.schedule.len()
    }

    /// For work that the shell does for `address`. It goes ahead at once, unless the address has spent its share.
    pub(crate) fn line_up(
        &mut self,
        now: Duration,
        address: IpAddr,
        work: Work,
        go_ahead: Box<dyn FnOnce() + Send>,
    ) {
        let (address, chore) = (household(address), Chore::Outside { work, go_ahead });
        self.out.begin(now, Payer::Asker(address));
        self.out.charge(Work::Connection);
        if self.out.fairness.has_credit(address) {
            self.do_chore(now, chore)
        } else {
            self.out.put_off(address, chore)
        }
    }

    fn do_chore(&mut self, now: Duration, chore: Chore) {
        self.out.charge(Work::Chore);
        match chore {
            Chore::Tick(due) => {
                self.inside.with_rooms(&mut self.out, |rooms, out| rooms.tick(due, true, out))
            }
            Chore::Listen { link, .. } => {
                self.take_held_message(now, link);
                self.connections.links.entry(link).and_modify(|link| link.listen(&mut self.out));
            }
            Chore::List(link) => self.inside.lobby.update(link, &mut self.out),
            Chore::Outside { work, go_ahead } => {
                self.out.charge(work);
                go_ahead();
            }
        }
    }

    fn do_rounds(&mut self, now: Duration) {
        let late = now - std::mem::replace(&mut self.next_rounds, now + ROUNDS_EVERY);
        if late >= STALL {
            self.woke_at = now;
        }
        // After a stall of our own, what the players sent meanwhile has yet to be read.
        let Self { connections, inside, out, .. } = self;
        connections.check(self.woke_at, late < ROUNDS_EVERY, inside, out);
        connections.tell_host(inside, out);
        inside.with_rooms(out, |rooms, out| rooms.check_timers(out));
        inside.show_group(out);
        inside.lobby.refresh(&mut inside.rooms, &inside.people, out);
        if self.next_summary <= now {
            self.next_summary = now + SUMMARY_EVERY;
            self.moderation(now).log_summary();
        }
    }
}
