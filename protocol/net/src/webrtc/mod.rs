//! Datagrams to and from browsers, on WebRTC data channels that all share one UDP socket.
//!
//! It is handed the time and touches no socket. `guest` runs each browser's tries, `reach` decides which addresses
//! take part, and `channel` joins the crates that speak ICE, DTLS and SCTP.

mod channel;
mod dtls;
mod guest;
mod ice;
mod reach;
mod sctp;
mod sieve;
mod signal;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

pub use self::channel::{Channel, End};
pub use self::dtls::Identity;
use self::guest::Guest;
use self::reach::Reach;
pub use self::reach::{Approach, Whereabouts};
pub use self::sctp::Sctp;
pub use self::signal::{BadSignal, Credentials, FromPage, ToPage};
use crate::stun::Mapping;
use crate::{Bucket, Rate};

/// What Ethernet carries.
pub const MAX_PACKET_BYTES: usize = 1500;
/// To addresses that have not answered, for all guests together.
const UNASKED_PACKETS: Rate = Rate::per_second(200, 400);
/// All guests' timers are looked over together, and so no more often than this.
const TIMERS_EVERY: Duration = Duration::from_millis(10);

/// What a page adds to the WebSocket's address to ask for a channel.
pub const QUERY: &str = "datagrams";

pub type GuestId = u64;
/// Why a channel is over. Its guest plays on by the WebSocket.
pub type Ended = Box<dyn std::error::Error>;

/// Every method that takes `now` wants the time since any fixed moment, never going backwards.
pub struct Channels {
    guests: HashMap<GuestId, Guest>,
    shared: Shared,
    /// Nothing is due sooner.
    due: Option<Duration>,
}

#[derive(Debug)]
pub enum Output {
    Packet(SocketAddr, Vec<u8>),
    Signal(GuestId, ToPage),
    /// With the address at which the guest has answered.
    Opened(GuestId, IpAddr),
    Datagram(GuestId, Vec<u8>),
}

struct Shared {
    identity: Identity,
    whereabouts: Whereabouts,
    mapping: Mapping,
    /// Whom a packet from an address may be for. A guest can name another's, so there may be several.
    routes: BTreeSet<(SocketAddr, GuestId)>,
    outputs: VecDeque<Output>,
    unasked: Bucket,
    /// The crates want instants.
    epoch: Instant,
    now: Duration,
}

impl Channels {
    pub fn new() -> io::Result<Self> {
        let shared = Shared {
            identity: Identity::new()?,
            whereabouts: Whereabouts::default(),
            mapping: Mapping::default(),
            routes: BTreeSet::new(),
            outputs: VecDeque::new(),
            unasked: Bucket::default(),
            epoch: Instant::now(),
            now: Duration::ZERO,
        };
        Ok(Self { guests: HashMap::new(), shared, due: None })
    }

    pub fn set_whereabouts(&mut self, whereabouts: Whereabouts) {
        if self.shared.whereabouts != whereabouts {
            (self.shared.whereabouts, self.shared.mapping) = (whereabouts, Mapping::default());
            self.guests.values_mut().for_each(Guest::rouse);
            self.due = Some(Duration::ZERO);
        }
    }

    /// For a guest who is through the door, and nobody else.
    pub fn add(&mut self, id: GuestId, approach: Approach, now: Duration) {
        self.guests.entry(id).or_insert_with(|| Guest::new(id, approach));
        self.visit(id, now, |_, _| Ok(()));
    }

    pub fn remove(&mut self, id: GuestId) {
        self.guests.remove(&id).into_iter().for_each(|mut guest| guest.give_up(&mut self.shared));
    }

    pub fn take_signal(&mut self, id: GuestId, signal: FromPage, now: Duration) -> Result<(), BadSignal> {
        let mut taken = Err(BadSignal::UNINVITED);
        self.visit(id, now, |guest, shared| {
            taken = guest.take_signal(signal, shared);
            Ok(())
        });
        taken
    }

    pub fn take_packet(&mut self, from: SocketAddr, packet: &[u8], now: Duration) {
        let from = crate::canonical(from);
        let is_mapping = self.shared.mapping.take(from, packet, now);
        let ids = match catch_unwind(|| guest::guest_in(channel::as_stun(packet)?.split_username()?.0)) {
            _ if is_mapping => Vec::from_iter(self.guests.keys().copied()),
            Ok(Some(id)) => vec![id],
            Ok(None) => {
                self.shared.routes.range((from, 0)..=(from, GuestId::MAX)).map(|&(_, id)| id).collect()
            }
            Err(_) => return,
        };
        for id in ids {
            self.visit(id, now, |guest, shared| guest.take_packet(from, packet, shared));
        }
    }

    /// It is dropped unless the guest's channel is open.
    pub fn send(&mut self, id: GuestId, datagram: &[u8], now: Duration) {
        self.visit(id, now, |guest, _| {
            guest.send(datagram);
            Ok(())
        });
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due.into_iter().chain(self.shared.mapping.deadline()).min()
    }

    pub fn advance(&mut self, now: Duration) {
        let question = self.shared.mapping.advance(now);
        self.shared.outputs.extend(question.map(|(to, packet)| Output::Packet(to, packet)));
        if self.due.is_some_and(|due| due <= now) {
            let epoch = self.shared.epoch;
            let is_due = |guest: &Guest| guest.deadline(epoch).is_some_and(|due| due <= now);
            for id in Vec::from_iter(self.guests.iter().filter(|(_, guest)| is_due(guest)).map(|(&id, _)| id))
            {
                self.visit(id, now, |_, _| Ok(()));
            }
            let next = self.guests.values().filter_map(|guest| guest.deadline(epoch)).min();
            self.due = next.map(|next| next.max(now + TIMERS_EVERY));
        }
    }

    pub fn poll(&mut self) -> Option<Output> {
        self.shared.outputs.pop_front()
    }

    /// A guest changes only here. An error or a panic ends their channel alone.
    fn visit(
        &mut self,
        id: GuestId,
        now: Duration,
        act: impl FnOnce(&mut Guest, &mut Shared) -> Result<(), Ended>,
    ) {
        let (Some(guest), shared) = (self.guests.get_mut(&id), &mut self.shared) else { return };
        shared.now = now;
        let done = catch_unwind(AssertUnwindSafe(|| act(guest, shared).and_then(|()| guest.advance(shared))));
        if let Err(why) = done.unwrap_or_else(|_| Err("a bug".into())) {
            tracing::debug!(guest = id, %why, "a data channel has ended");
            guest.give_up(shared);
        }
        self.due = self.due.into_iter().chain(guest.deadline(shared.epoch)).min();
    }
}

impl Shared {
    fn instant(&self) -> Instant {
        self.epoch + self.now
    }

    fn reach<'a>(&'a self, approach: &'a Approach, named: &'a [SocketAddr]) -> Reach<'a> {
        Reach { server: &self.whereabouts, mapped: self.mapping.address(), approach, named }
    }

    fn may_send_unasked(&mut self) -> bool {
        self.unasked.try_add(1, UNASKED_PACKETS, self.now)
    }
}
