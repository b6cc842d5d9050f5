//! Each link's way for datagrams. Past this file nothing knows what carries them.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use arcade_net::quic::{self, Signal};
use arcade_net::sealed::{self, BUFFER_BYTES, Offer, Seal, Sender};
use arcade_net::webrtc::{self, Approach, BadSignal, Channels, FromPage, Output, ToPage, Whereabouts};
use arcade_protocol::{Code, TICK};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use rustc_hash::FxHashMap;

use super::udp_port::UdpPort;
use crate::fairness::Work;
use crate::{Hub, LinkId};

/// What is read before the clock gets its turn, from everyone and from one QUIC connection.
const PACKETS_PER_TURN: usize = 1024;
const SIGNALS_PER_TURN: usize = 16;
/// In a match, a client sends at least five datagrams in this time.
const IN_USE_FOR: Duration = Duration::from_secs(1);

pub(super) enum NewPath {
    /// With the address that the link's TCP connection comes from.
    Udp(Offer, IpAddr),
    Quic(quic::Datagrams),
    WebRtc(Approach),
}

#[derive(Default)]
pub(super) struct Paths {
    paths: FxHashMap<LinkId, Path>,
    socket: Option<UdpPort>,
    /// By the number in their sealed packets.
    links: FxHashMap<u32, LinkId>,
    read_at: Duration,
    /// `None` if no browser could reach the socket.
    channels: Option<Channels>,
}

struct Path {
    carrier: Carrier,
    in_use_until: Duration,
}

#[derive(strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Carrier {
    Udp {
        number: u32,
        seal: Box<Seal>,
        /// A packet from any other address is ignored, so nothing can be aimed at one.
        proven: IpAddr,
        /// Where the newest packet came from, as a router may change the port.
        reply_to: Option<SocketAddr>,
    },
    Quic {
        datagrams: quic::Datagrams,
        signals: BoxStream<'static, Signal>,
        waker: Waker,
    },
    /// `channels` has the rest, once the guest is through the door.
    WebRtc(Approach),
}

impl Paths {
    /// Takes the UDP port with the number of `listener`.
    pub(super) fn beside(listener: Option<&TcpListener>) -> Self {
        let bound = listener.map(|listener| UdpPort::bind(listener.local_addr()?)).transpose();
        let socket = bound.inspect_err(lament).ok().flatten();
        let channels = socket.as_ref().filter(|it| !it.address.ip().is_loopback()).and_then(|_| {
            Channels::new().inspect_err(|error| tracing::warn!("browsers play over TCP alone: {error}")).ok()
        });
        Self { socket, channels, ..Self::default() }
    }

    pub(super) fn has_udp(&self) -> bool {
        self.socket.is_some()
    }

    pub(super) fn set_whereabouts(&mut self, whereabouts: Whereabouts) {
        if let Some(channels) = &mut self.channels {
            channels.set_whereabouts(whereabouts);
        }
    }

    pub(super) fn add(&mut self, link: LinkId, path: NewPath, waker: &Waker) {
        let carrier = match path {
            // If two draw the same number, the second plays on its stream.
            NewPath::Udp(offer, _) if self.links.contains_key(&offer.path) => return,
            NewPath::Udp(offer, proven) => {
                let Some(seal) = Seal::new(offer, Sender::Server) else { return };
                self.links.insert(offer.path, link);
                Carrier::Udp { number: offer.path, seal: seal.into(), proven, reply_to: None }
            }
            NewPath::Quic(datagrams) => {
                Carrier::Quic { signals: datagrams.signals(), datagrams, waker: waker.clone() }
            }
            NewPath::WebRtc(approach) => Carrier::WebRtc(approach),
        };
        self.paths.insert(link, Path { carrier, in_use_until: Duration::ZERO });
    }

    /// The link is through the door.
    pub(super) fn admit(&mut self, link: LinkId, now: Duration) {
        if let (Some(Path { carrier: Carrier::WebRtc(approach), .. }), Some(channels)) =
            (self.paths.get(&link), &mut self.channels)
        {
            channels.add(link.0, approach.clone(), now);
        }
    }

    pub(super) fn remove(&mut self, link: LinkId) {
        match (self.paths.remove(&link).map(|path| path.carrier), &mut self.channels) {
            (Some(Carrier::Udp { number, .. }), _) => _ = self.links.remove(&number),
            (Some(Carrier::WebRtc(_)), Some(channels)) => channels.remove(link.0),
            _ => {}
        }
    }

    /// How many links each carrier has brought a datagram for just now.
    pub(super) fn in_use(&self, now: Duration) -> Vec<(&'static str, usize)> {
        let in_use = self.paths.values().filter(|path| now < path.in_use_until);
        let count = |name| in_use.clone().filter(|path| <&str>::from(&path.carrier) == name).count();
        <Carrier as strum::VariantNames>::VARIANTS.iter().map(|&name| (name, count(name))).collect()
    }

    /// One that cannot leave at once is as good as lost.
    pub(super) fn send(&mut self, link: LinkId, datagram: Vec<u8>, now: Duration) {
        match (self.paths.get_mut(&link).map(|path| &mut path.carrier), &self.socket, &mut self.channels) {
            (Some(Carrier::Udp { seal, reply_to: Some(to), .. }), Some(socket), _) => {
                seal.close(&datagram, &mut [0; BUFFER_BYTES]).map_or((), |packet| socket.send(packet, *to))
            }
            (Some(Carrier::Quic { datagrams, .. }), ..) => datagrams.send(datagram),
            (Some(Carrier::WebRtc(_)), _, Some(channels)) => channels.send(link.0, &datagram, now),
            _ => {}
        }
    }

    /// To be called on every turn. It wakes `waker` for a packet only while the hub has no match.
    pub(super) fn read_udp(&mut self, waker: &Waker, hub: &mut Hub, now: Duration) {
        self.socket =
            self.socket.take().and_then(|it| it.watched_if(hub.matches() == 0).inspect_err(lament).ok());
        let (Some(socket), mut buffer) = (&self.socket, [0; webrtc::MAX_PACKET_BYTES]) else { return };
        self.read_at = now;
        for _ in 0..PACKETS_PER_TURN {
            let (packet, from) = match socket.receive(&mut buffer, waker) {
                Poll::Ready(Ok((length, from))) => (&mut buffer[..length], from),
                // Windows reports here that a packet was too long, or that one of ours was refused.
                Poll::Ready(Err(_)) => continue,
                Poll::Pending => return,
            };
            let link = sealed::path_of(packet).and_then(|number| self.links.get(&number));
            if let Some((&link, path)) = link.and_then(|link| Some((link, self.paths.get_mut(link)?))) {
                if let Carrier::Udp { seal, proven, reply_to, .. } = &mut path.carrier
                    && *proven == from.ip().to_canonical()
                    && let Some(opened) = seal.open(packet)
                {
                    *reply_to = opened.is_newest.then_some(from).or(*reply_to);
                    path.deliver(link, opened.datagram, hub, now);
                }
            } else if let Some(channels) = &mut self.channels {
                channels.take_packet(from, packet, now);
            }
        }
        waker.wake_by_ref();
    }

    pub(super) fn read_quic(&mut self, link: LinkId, hub: &mut Hub, now: Duration) {
        let Some(path) = self.paths.get_mut(&link) else { return };
        for turn in 0.. {
            let Carrier::Quic { signals, waker, .. } = &mut path.carrier else { return };
            if turn == SIGNALS_PER_TURN {
                return waker.wake_by_ref();
            }
            match signals.poll_next_unpin(&mut Context::from_waker(waker)) {
                Poll::Ready(Some(Signal::Datagram(datagram))) => path.deliver(link, &datagram, hub, now),
                Poll::Ready(Some(Signal::Path(direct))) => {
                    direct.map_or((), |at| hub.moderation(now).locate(link, at))
                }
                Poll::Ready(None) | Poll::Pending => return,
            }
        }
    }

    /// Whether the link's text frames are about a data channel.
    pub(super) fn takes_signals(&self, link: LinkId) -> bool {
        matches!(self.paths.get(&link), Some(Path { carrier: Carrier::WebRtc(_), .. }))
    }

    /// The answer is that of `Hub::receive`.
    pub(super) fn take_signal(&mut self, link: LinkId, text: &str, hub: &mut Hub, now: Duration) -> bool {
        let taken = FromPage::parse(text).and_then(|signal| {
            let work =
                if matches!(signal, FromPage::Offer(_)) { Work::DataChannel } else { Work::Describing };
            let channels = self.channels.as_mut().ok_or(BadSignal::UNINVITED)?;
            channels.take_signal(link.0, signal, now).map(|()| work)
        });
        match taken {
            Ok(work) => hub.receive_aside(now, link, work),
            Err(BadSignal(cause)) => {
                hub.dismiss(now, link, Code::Malformed.with("cause", cause));
                false
            }
        }
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        match self.socket.as_ref()?.is_watched() {
            true => self.channels.as_ref()?.deadline(),
            // A tick comes sooner, unless the last match has just ended.
            false => Some(self.read_at + 2 * TICK),
        }
    }

    /// Does what the data channels have due, until one has something to say on its link's WebSocket.
    pub(super) fn poll_signal(&mut self, hub: &mut Hub, now: Duration) -> Option<(LinkId, ToPage)> {
        let (channels, socket) = self.channels.as_mut().zip(self.socket.as_ref())?;
        channels.advance(now);
        loop {
            match channels.poll()? {
                Output::Packet(to, packet) => socket.send(&packet, to),
                Output::Signal(guest, signal) => return Some((LinkId(guest), signal)),
                Output::Opened(guest, at) => hub.moderation(now).locate(LinkId(guest), at),
                Output::Datagram(guest, datagram) => {
                    if let Some(path) = self.paths.get_mut(&LinkId(guest)) {
                        path.deliver(LinkId(guest), &datagram, hub, now);
                    }
                }
            }
        }
    }
}

impl Path {
    fn deliver(&mut self, link: LinkId, datagram: &[u8], hub: &mut Hub, now: Duration) {
        self.in_use_until = now + IN_USE_FOR;
        hub.receive_datagram(now, link, datagram);
    }
}

fn lament(error: &io::Error) {
    tracing::warn!("playing over TCP alone, as UDP failed: {error}");
}
