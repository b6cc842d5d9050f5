//! Datagrams over plain UDP, for a client that came in over TCP.
//!
//! The server hands out a key inside TLS. A packet is the path's number, a count, and the datagram sealed with
//! ChaCha20-Poly1305, so one that is forged, changed, repeated or sent back to its sender does not open.

use std::io;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use arcade_protocol::datagram::{MAX_BYTES, Recent};
use data_encoding::HEXLOWER;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use tokio::net::UdpSocket;

/// A client asks with `VERSION` in this header of its WebSocket request, and gets an `Offer` in the response's.
pub const HEADER: &str = "arcade-datagrams";
pub const VERSION: &str = "1";

const HEAD_BYTES: usize = 8;
const TAG_BYTES: usize = 16;
/// One more than the longest packet, so that any longer is seen to be.
pub const BUFFER_BYTES: usize = HEAD_BYTES + MAX_BYTES + TAG_BYTES + 1;

#[derive(Clone, Copy)]
pub struct Offer {
    pub path: u32,
    key: [u8; 32],
}

#[derive(Clone, Copy)]
pub enum Sender {
    Client,
    Server,
}

/// One end of a path.
pub struct Seal {
    path: u32,
    key: LessSafeKey,
    own: Sender,
    sent: u32,
    opened: Recent,
}

pub struct Opened<'a> {
    pub datagram: &'a [u8],
    /// Whether nothing that was sent later has come before it.
    pub is_newest: bool,
}

/// A client's end, with a socket of its own.
pub struct SealedSocket {
    socket: UdpSocket,
    server: SocketAddr,
    seal: Mutex<Seal>,
}

impl Offer {
    pub fn new() -> io::Result<Self> {
        Ok(Self { path: u32::from_be_bytes(crate::random()?), key: crate::random()? })
    }

    pub fn to_header(self) -> String {
        format!("{VERSION} {} {}", self.path, HEXLOWER.encode(&self.key))
    }

    pub fn from_header(value: &[u8]) -> Option<Self> {
        let words: Vec<_> = std::str::from_utf8(value).ok()?.split(' ').collect();
        let [VERSION, path, key] = words[..] else { return None };
        Some(Self { path: path.parse().ok()?, key: HEXLOWER.decode(key.as_bytes()).ok()?.try_into().ok()? })
    }
}

/// Which path a packet claims to be on.
pub fn path_of(packet: &[u8]) -> Option<u32> {
    packet.first_chunk().map(|path| u32::from_be_bytes(*path))
}

impl Seal {
    pub fn new(Offer { path, key }: Offer, own: Sender) -> Option<Self> {
        let key = LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &key).ok()?);
        Some(Self { path, key, own, sent: 0, opened: Recent::default() })
    }

    /// `None` if the datagram is too long, or once every count has been used.
    pub fn close<'a>(&mut self, datagram: &[u8], buffer: &'a mut [u8; BUFFER_BYTES]) -> Option<&'a [u8]> {
        self.sent = self.sent.checked_add(1).filter(|_| datagram.len() <= MAX_BYTES)?;
        let packet = &mut buffer[..HEAD_BYTES + datagram.len() + TAG_BYTES];
        let (head, rest) = packet.split_first_chunk_mut()?;
        let (body, tag) = rest.split_at_mut(datagram.len());
        *head = (u64::from(self.path) << 32 | u64::from(self.sent)).to_be_bytes();
        body.copy_from_slice(datagram);
        let sealed = self.key.seal_in_place_separate_tag(nonce(*head, self.own), Aad::empty(), body).ok()?;
        tag.copy_from_slice(sealed.as_ref());
        Some(packet)
    }

    pub fn open<'a>(&mut self, packet: &'a mut [u8]) -> Option<Opened<'a>> {
        let other = match self.own {
            Sender::Client => Sender::Server,
            Sender::Server => Sender::Client,
        };
        let (head, sealed) = packet.split_first_chunk_mut()?;
        let datagram = self.key.open_in_place(nonce(*head, other), Aad::empty(), sealed).ok()?;
        let count = u64::from_be_bytes(*head) as u32;
        let is_good = datagram.len() <= MAX_BYTES && self.opened.add(count);
        is_good.then_some(Opened { datagram, is_newest: count == self.opened.newest() })
    }
}

/// The head is part of the nonce, and so cannot be changed either.
fn nonce(head: [u8; HEAD_BYTES], sender: Sender) -> Nonce {
    let mut nonce = [sender as u8; 12];
    nonce[..HEAD_BYTES].copy_from_slice(&head);
    Nonce::assume_unique_for_key(nonce)
}

impl SealedSocket {
    /// `local` and `server` are the two ends of the TCP connection that brought the offer.
    pub async fn open(offer: Offer, mut local: SocketAddr, server: SocketAddr) -> Option<Self> {
        local.set_port(0);
        let socket = UdpSocket::bind(local).await.ok()?;
        socket.writable().await.ok()?;
        Some(Self { socket, server, seal: Seal::new(offer, Sender::Client)?.into() })
    }

    /// One that cannot leave at once is as good as lost.
    pub fn send(&self, datagram: &[u8]) {
        if let Some(packet) = self.seal().close(datagram, &mut [0; BUFFER_BYTES]) {
            let _ = self.socket.try_send_to(packet, self.server);
        }
    }

    /// Also gives the packet's length. A server with several addresses may answer from any. Safe to cancel.
    pub async fn receive(&self) -> (Vec<u8>, usize) {
        let mut buffer = [0; BUFFER_BYTES];
        loop {
            // Windows reports here that an earlier packet was refused.
            if let Ok((length, _)) = self.socket.recv_from(&mut buffer).await
                && let Some(opened) = self.seal().open(&mut buffer[..length])
            {
                return (opened.datagram.to_vec(), length);
            }
        }
    }

    fn seal(&self) -> MutexGuard<'_, Seal> {
        self.seal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends() -> [Seal; 2] {
        let offer = Offer::from_header(Offer::new().unwrap().to_header().as_bytes()).unwrap();
        [Sender::Client, Sender::Server].map(|own| Seal::new(offer, own).unwrap())
    }

    fn close(seal: &mut Seal, datagram: &[u8]) -> Vec<u8> {
        seal.close(datagram, &mut [0; BUFFER_BYTES]).unwrap().to_vec()
    }

    fn open(seal: &mut Seal, packet: &[u8]) -> Option<(Vec<u8>, bool)> {
        seal.open(&mut packet.to_vec()).map(|opened| (opened.datagram.to_vec(), opened.is_newest))
    }

    #[test]
    fn a_packet_opens_once_in_any_order() {
        let [mut client, mut server] = ends();
        let [first, second] = [b"one", b"two"].map(|datagram| close(&mut client, datagram));
        assert_eq!(open(&mut server, &second), Some((b"two".to_vec(), true)));
        assert_eq!(open(&mut server, &first), Some((b"one".to_vec(), false)));
        assert_eq!([first, second].map(|packet| open(&mut server, &packet)), [None, None]);
    }

    #[test]
    fn a_changed_cut_reflected_or_foreign_packet_does_not_open_and_spoils_nothing() {
        let ([mut client, mut server], [mut stranger, _]) = (ends(), ends());
        let packet = close(&mut client, b"up");
        for at in 0..packet.len() {
            let mut changed = packet.clone();
            changed[at] ^= 1;
            assert_eq!([open(&mut server, &changed), open(&mut server, &packet[..at])], [None, None]);
        }
        assert_eq!(
            [open(&mut client, &packet), open(&mut server, &close(&mut stranger, b"up"))],
            [None, None]
        );
        assert!(open(&mut server, &packet).is_some());
    }

    #[test]
    fn the_longest_datagram_fits_and_a_longer_one_is_not_sent() {
        let [mut client, mut server] = ends();
        assert!(open(&mut server, &close(&mut client, &[7; MAX_BYTES])).is_some());
        assert!(client.close(&[7; MAX_BYTES + 1], &mut [0; BUFFER_BYTES]).is_none());
    }
}
