//! Sharing the server's thread out among the addresses that call it.
//!
//! Work is counted, never timed, so all of this runs on a virtual clock too. Ordinary play is paid from small
//! reserves and never waits. Everything else is paid from the address's share. Once that is spent its work
//! becomes chores, which wait for more, and which are done after the ticks, one address at a time.

pub(crate) mod price;
mod reserve;
mod usage;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::is_keyed;
use rustc_hash::FxHashMap;

pub(crate) use self::reserve::Reserve;
use self::usage::Meter;
pub(crate) use self::usage::Spent;
pub use self::usage::Usage;
use crate::ids::{LinkId, Recipient, RoomId};

/// An address's share of the core while anyone else is connected. With nobody else it has more than the
/// reference core can do, so that only the ticks come first.
const SHARE_PERCENT: u32 = 25;
const LONE_PERCENT: u32 = 400;
/// For all together who are known only by a key.
const KEYED_PERCENT: u32 = 40;
/// How far ahead of its share an address may get without waiting. Chores may go twice as far, so that
/// nothing that jumps the queue can starve them.
const BURST: Duration = Duration::from_millis(5);
/// Chores that have to wait do so at least this long, and are then done in a batch.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// One word to a crowd of thousands costs more than this, and its speaker is not made to wait for all of it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Work that is waiting for its address's turn.
pub(crate) enum Chore {
    /// A tick that costs more than its room's reserve has.
    Tick { room: RoomId, due: Duration },
    /// Going on with what a connection has sent.
    Listen { link: LinkId, is_hello: bool },
    /// Bringing someone in the lobby up to date.
    List(LinkId),
    /// Something that the shell does, such as a handshake.
    Outside { ticket: u64, work: Duration },
}

impl Chore {
    /// These are small and go first, because a client that is dialling again soon gives up on a try.
    fn is_arrival(&self) -> bool {
        matches!(self, Self::Listen { is_hello: true, .. } | Self::Outside { work: price::TLS_HANDSHAKE, .. })
    }
}

#[derive(Default)]
pub(crate) struct Budgets {
    now: Duration,
    accounts: HashMap<IpAddr, Account>,
    connections: FxHashMap<LinkId, Connection>,
    /// How many accounts have a connection.
    connected: usize,
    /// The addresses that have chores, with the next to be served in front.
    turns: VecDeque<IpAddr>,
    /// When the common share of those who are known only by a key will have paid for everything so far.
    keyed_paid_at: Duration,
    period_began: Duration,
    /// By everyone, ever.
    work_done: Duration,
}

struct Account {
    connections: u32,
    /// When its share will have paid for everything so far.
    paid_at: Duration,
    chores: VecDeque<Chore>,
    meter: Meter,
}

struct Connection {
    address: IpAddr,
    reserve: Reserve,
    /// From the reserve, and not yet on the account's meter.
    unmetered: Duration,
}

impl Budgets {
    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub(crate) fn now(&self) -> Duration {
        self.now
    }

    pub(crate) fn work_done(&self) -> Duration {
        self.work_done
    }

    pub(crate) fn connect(&mut self, Recipient { link, address, .. }: Recipient) {
        let account = self.account(address);
        account.connections += 1;
        self.connected += usize::from(account.connections == 1);
        let reserve = Reserve::new(self.now);
        self.connections.insert(link, Connection { address, reserve, unmetered: Duration::ZERO });
    }

    pub(crate) fn disconnect(&mut self, link: LinkId) {
        let Some(Connection { address, unmetered, .. }) = self.connections.remove(&link) else { return };
        let account = self.account(address);
        account.connections -= 1;
        account.meter.total.work += unmetered;
        self.connected -= usize::from(account.connections == 0);
    }

    /// Whether work for this address may be done at once.
    pub(crate) fn has_credit(&self, address: IpAddr) -> bool {
        self.within(BURST, address) <= self.now
    }

    /// Whether one more input or snapshot may be.
    pub(crate) fn can_afford(&self, recipient: Recipient) -> bool {
        let covers = |connection: &Connection| connection.reserve.covers(price::writing(0), self.now);
        self.connections.get(&recipient.link).is_some_and(covers) || self.has_credit(recipient.address)
    }

    pub(crate) fn charge(&mut self, address: IpAddr, spent: Spent) {
        let (now, connected) = (self.now, self.connected);
        let account = self.account(address);
        let cost = spent.work + price::imposing(spent.bytes_to_others);
        let time = account.time_to_earn(cost, connected);
        account.paid_at = (account.paid_at.max(now) + time).min(now + LONGEST_WAIT);
        account.meter.total.work += spent.work;
        account.meter.total.bytes_to_others += spent.bytes_to_others;
        self.work_done += spent.work;
        if is_keyed(address) {
            self.keyed_paid_at =
                (self.keyed_paid_at.max(now) + cost * 100 / KEYED_PERCENT).min(now + LONGEST_WAIT);
        }
    }

    /// For ordinary play. What neither the reserve nor the share has is owed by the connection, which then waits.
    pub(crate) fn charge_reserve(&mut self, recipient: Recipient, spent: Spent) {
        let now = self.now;
        let covers = |connection: &Connection| connection.reserve.covers(spent.work, now);
        let is_covered = self.connections.get(&recipient.link).is_some_and(covers);
        let is_own = spent.bytes_to_others == 0 && (is_covered || !self.has_credit(recipient.address));
        let Some(connection) = self.connections.get_mut(&recipient.link).filter(|_| is_own) else {
            return self.charge(recipient.address, spent);
        };
        connection.reserve.overdraw(spent.work, now);
        connection.unmetered += spent.work;
        self.work_done += spent.work;
    }

    /// For work that a room's reserve has paid for.
    pub(crate) fn count(&mut self, work: Duration) {
        self.work_done += work;
    }

    /// Says whether the address is past its share, as opposed to only letting the ticks go first.
    pub(crate) fn put_off(&mut self, address: IpAddr, chore: Chore) -> bool {
        let (now, is_slowed) = (self.now, self.connected > 1 && !self.has_credit(address));
        let account = self.account(address);
        if is_slowed {
            account.meter.note_slowed(now);
        }
        if chore.is_arrival() {
            account.chores.push_front(chore)
        } else {
            account.chores.push_back(chore)
        }
        if account.chores.len() == 1 {
            self.turns.push_back(address);
        }
        is_slowed
    }

    /// The next address in turn that can pay, and its first chore.
    pub(crate) fn next_chore(&mut self) -> Option<(IpAddr, Chore)> {
        let place = self.turns.iter().position(|address| self.next_turn(address) <= self.now)?;
        let address = self.turns.remove(place)?;
        let chores = &mut self.accounts.get_mut(&address)?.chores;
        self.turns.extend((chores.len() > 1).then_some(address));
        chores.pop_front().map(|chore| (address, chore))
    }

    pub(crate) fn chores_due(&self) -> Option<Duration> {
        let due = self.turns.iter().map(|address| self.next_turn(address)).min()?;
        Some(if due <= self.now { self.now } else { due.max(self.now + SHORTEST_WAIT) })
    }

    /// Busiest first.
    pub(crate) fn usage(&mut self) -> Vec<Usage> {
        self.read_meters();
        let of =
            |(&address, account): (_, &Account)| account.meter.usage(address, account.connections, self.now);
        let mut all: Vec<_> = self.accounts.iter().map(of).collect();
        all.sort_by(|a, b| b.core_pct.total_cmp(&a.core_pct).then(a.address.cmp(&b.address)));
        all
    }

    /// Moves the meters on, and forgets the addresses that have gone. Says whether it was time to.
    pub(crate) fn tidy(&mut self) -> bool {
        let now = self.now;
        if now < self.period_began + usage::PERIOD {
            return false;
        }
        self.period_began = now;
        self.read_meters();
        self.accounts.retain(|_, account| {
            account.meter.begin_period(now);
            account.connections > 0
                || !account.chores.is_empty()
                || account.paid_at > now
                || !account.meter.is_idle()
        });
        true
    }

    #[cfg(test)]
    pub(crate) fn spent_by(&mut self, address: IpAddr) -> Spent {
        self.read_meters();
        self.account(address).meter.total
    }

    fn read_meters(&mut self) {
        for connection in self.connections.values_mut() {
            if let Some(account) = self.accounts.get_mut(&connection.address) {
                account.meter.total.work += std::mem::take(&mut connection.unmetered);
            }
        }
    }

    fn next_turn(&self, address: &IpAddr) -> Duration {
        self.within(2 * BURST, *address)
    }

    /// From when the address owes no more than `debt`.
    fn within(&self, debt: Duration, address: IpAddr) -> Duration {
        let own =
            |account: &Account| account.paid_at.saturating_sub(account.time_to_earn(debt, self.connected));
        let common = is_keyed(address).then(|| self.keyed_paid_at.saturating_sub(debt * 100 / KEYED_PERCENT));
        self.accounts.get(&address).map(own).max(common).unwrap_or_default()
    }

    fn account(&mut self, address: IpAddr) -> &mut Account {
        let now = self.now;
        let new =
            || Account { connections: 0, paid_at: now, chores: VecDeque::new(), meter: Meter::new(now) };
        self.accounts.entry(address).or_insert_with(new)
    }
}

impl Account {
    fn time_to_earn(&self, work: Duration, connected: usize) -> Duration {
        let is_alone = connected == usize::from(self.connections > 0);
        work * 100 / if is_alone { LONE_PERCENT } else { SHARE_PERCENT }
    }
}
