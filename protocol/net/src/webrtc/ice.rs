//! Finding an address at which the peer answers, and making sure that it still does.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Instant;

use is::stun::{StunMessage, StunPacket};
use is::{Candidate, IceAgent, IceAgentEvent, IceCreds, Protocol};

use super::Ended;

/// For one channel, named or heard from.
pub(super) const MAX_ADDRESSES: usize = 8;
/// An address is given up after this many unanswered checks in a row, once its own have stopped for 15 s.
const CHECKS: usize = 5;
/// All that an address is ever sent without having answered: those checks, and replies to its own.
const UNANSWERED_PACKETS: usize = 12;

pub(super) struct Ice {
    agent: IceAgent,
    /// With how many more packets each may be sent before it answers.
    addresses: Vec<(SocketAddr, usize)>,
    chosen: Option<SocketAddr>,
    due: Option<Instant>,
}

impl Ice {
    pub(super) fn new(own: IceCreds, peers: IceCreds, is_controlling: bool, now: Instant) -> Self {
        let mut agent = IceAgent::new(own);
        agent.set_controlling(is_controlling);
        agent.set_remote_credentials(peers);
        agent.set_max_stun_retransmits(CHECKS);
        for local in [true, false].into_iter().flat_map(|is_ipv4| Candidate::host(stand_in(is_ipv4), "udp")) {
            agent.add_local_candidate(local);
        }
        Self { agent, addresses: Vec::new(), chosen: None, due: Some(now) }
    }

    pub(super) fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.addresses.iter().map(|&(address, _)| address)
    }

    pub(super) fn has_answered(&self, address: SocketAddr) -> bool {
        self.agent.has_viable_remote_candidate(address)
    }

    /// The only address that may be sent anything but checks.
    pub(super) fn path(&self) -> Option<SocketAddr> {
        self.chosen.filter(|&address| self.has_answered(address))
    }

    pub(super) fn is_lost(&self) -> bool {
        self.chosen.is_some() && !self.addresses().any(|address| self.has_answered(address))
    }

    /// It ranks below any address that the peer calls from, which may be on the LAN.
    pub(super) fn call(&mut self, address: SocketAddr, now: Instant) {
        if let Ok(candidate) = Candidate::server_reflexive(address, address, "udp")
            && self.admit(address)
        {
            self.agent.add_remote_candidate(candidate);
            self.due = Some(now);
        }
    }

    pub(super) fn take(
        &mut self,
        source: SocketAddr,
        message: StunMessage<'_>,
        now: Instant,
    ) -> Result<(), Ended> {
        if self.agent.accepts_message(&message) && self.admit(source) {
            let destination = stand_in(source.is_ipv4());
            self.agent.handle_packet(now, StunPacket { proto: Protocol::Udp, source, destination, message });
            self.due = Some(now);
        }
        // The agent keeps every address that the peer says it has seen us at.
        match self.agent.local_candidates().nth(2 * MAX_ADDRESSES) {
            Some(_) => Err("the peer sees us at too many addresses".into()),
            None => Ok(()),
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn advance(&mut self, now: Instant, mut send: impl FnMut(SocketAddr, Vec<u8>)) {
        if self.due.is_none_or(|due| now < due) {
            return;
        }
        // The agent numbers its checks from fastrand. A guest who foresaw a number could answer for any address.
        crate::random().map(u64::from_le_bytes).into_iter().for_each(fastrand::seed);
        self.agent.handle_timeout(now);
        while let Some(event) = self.agent.poll_event() {
            if let IceAgentEvent::NominatedSend { destination, .. } = event {
                self.chosen = Some(destination);
            }
        }
        while let Some(packet) = self.agent.poll_transmit() {
            if self.has_answered(packet.destination) || self.spend_on(packet.destination) {
                send(packet.destination, packet.contents.into());
            }
        }
        self.due = self.agent.poll_timeout();
    }

    fn admit(&mut self, address: SocketAddr) -> bool {
        if self.addresses.len() < MAX_ADDRESSES && !self.addresses().any(|known| known == address) {
            self.addresses.push((address, UNANSWERED_PACKETS));
        }
        self.addresses().any(|known| known == address)
    }

    fn spend_on(&mut self, address: SocketAddr) -> bool {
        let left = self.addresses.iter_mut().find(|(known, left)| *known == address && *left > 0);
        left.map(|(_, left)| *left -= 1).is_some()
    }
}

/// The agent wants a local address, but one socket takes them all and the system picks which to send from.
fn stand_in(is_ipv4: bool) -> SocketAddr {
    if is_ipv4 { (Ipv4Addr::LOCALHOST, 9).into() } else { (Ipv6Addr::LOCALHOST, 9).into() }
}
