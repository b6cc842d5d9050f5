//! One data channel: SCTP inside DTLS, to the address that ICE has found.

use std::net::SocketAddr;
use std::time::Instant;

use is::IceCreds;
use is::stun::StunMessage;

use super::Ended;
use super::dtls::{Dtls, Identity, Record};
use super::ice::Ice;
use super::sctp::Sctp;
use super::signal::Credentials;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// It begins DTLS, so that nothing larger than a check leaves before an address has answered.
    Server,
    /// It chooses the path, and begins SCTP. Tests and the fuzzer play this part.
    Browser,
}

pub struct Channel {
    end: End,
    ice: Ice,
    dtls: Dtls,
    sctp: Sctp,
    /// What has come of the calls so far, for the owner to take.
    pub packets: Vec<(SocketAddr, Vec<u8>)>,
    pub datagrams: Vec<Vec<u8>>,
}

impl Channel {
    pub fn new(end: End, identity: &Identity, own: &Credentials, peers: &Credentials, now: Instant) -> Self {
        let for_ice = |it: &Credentials| IceCreds { ufrag: it.ufrag.clone(), pass: it.password.clone() };
        Self {
            end,
            ice: Ice::new(for_ice(own), for_ice(peers), end == End::Browser, now),
            dtls: Dtls::new(identity, &peers.fingerprint, end == End::Server, now),
            sctp: Sctp::listen(now),
            packets: Vec::new(),
            datagrams: Vec::new(),
        }
    }

    /// Where datagrams go, once they can.
    pub fn path(&self) -> Option<SocketAddr> {
        self.ice.path().filter(|_| self.sctp.is_open())
    }

    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.ice.addresses()
    }

    pub fn has_answered(&self, address: SocketAddr) -> bool {
        self.ice.has_answered(address)
    }

    /// This and `take` and `send` are to be followed by `advance`.
    pub fn call(&mut self, address: SocketAddr, now: Instant) {
        self.ice.call(address, now);
    }

    pub fn take(&mut self, from: SocketAddr, packet: &[u8], now: Instant) -> Result<(), Ended> {
        if let Some(check) = as_stun(packet) {
            self.ice.take(from, check, now)?;
        } else if let Some(path) = self.ice.path().filter(|_| self.ice.has_answered(from)) {
            self.dtls.advance(now)?;
            self.empty_dtls(path, now)?;
            self.dtls.take(packet)?;
            self.empty_dtls(path, now)?;
        }
        Ok(())
    }

    pub fn send(&mut self, datagram: &[u8]) {
        self.sctp.send(datagram);
    }

    pub fn deadline(&self) -> Option<Instant> {
        let above = self.ice.path().map(|_| [self.dtls.deadline(), self.sctp.deadline()]).unwrap_or_default();
        above.into_iter().chain([self.ice.deadline()]).flatten().min()
    }

    pub fn advance(&mut self, now: Instant) -> Result<(), Ended> {
        self.ice.advance(now, |to, packet| self.packets.push((to, packet)));
        let Some(path) = self.ice.path() else {
            return if self.ice.is_lost() { Err("the peer no longer answers".into()) } else { Ok(()) };
        };
        self.dtls.advance(now)?;
        self.empty_dtls(path, now)?;
        for packet in self.sctp.advance(now)? {
            self.dtls.send(&packet)?;
            self.empty_dtls(path, now)?;
        }
        Ok(())
    }

    fn empty_dtls(&mut self, path: SocketAddr, now: Instant) -> Result<(), Ended> {
        while let Some(record) = self.dtls.poll()? {
            match record {
                Record::Sealed(packet) => self.packets.push((path, packet)),
                Record::Opened(packet) => self.datagrams.extend(self.sctp.take(packet, now)?),
                Record::Connected if self.end == End::Browser => self.sctp.begin(now)?,
                Record::Connected => {}
            }
        }
        Ok(())
    }
}

/// RFC 7983 tells STUN from DTLS by the first byte.
pub(super) fn as_stun(packet: &[u8]) -> Option<StunMessage<'_>> {
    packet.first().filter(|&&first| first < 4).and_then(|_| StunMessage::parse(packet).ok())
}
