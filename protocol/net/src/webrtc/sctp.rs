//! Datagrams as a browser's data channel frames them: on one SCTP stream, unordered, and soon given up.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use arcade_protocol::datagram::MAX_BYTES;
use sctp_proto::PayloadProtocolIdentifier::{Binary, BinaryEmpty};
use sctp_proto::{
    Association, ClientConfig, DatagramEvent, Endpoint, EndpointConfig, Event, Payload, ReliabilityType,
    ServerConfig, StreamEvent, TransportConfig,
};

use super::Ended;
use super::sieve::Sieve;

/// The page agrees on it beforehand, so no message opens it.
const STREAM: u16 = 0;
/// With only a limit on resending, snapshots would wait for the congestion window, for seconds after a loss.
const LIFETIME_MS: u32 = 50;
/// A window that has shut opens again only when this runs out. The standard's is from 1 to 60 s.
const RESEND_AFTER_MS: [u64; 2] = [250, 400];
/// A loss shrinks the window to four packets, which at 250 ms cannot hold a party game's snapshots. So the crate is told
/// that packets are larger. It fills one only with what has had to wait, and that one is dropped.
const CLAIMED_PAYLOAD_BYTES: u32 = 4 * MAX_BYTES as u32;
/// The longest datagram, with the headers of a packet and a chunk.
const REAL_PACKET_BYTES: usize = MAX_BYTES + 28;
const BUFFER_BYTES: u32 = 64 << 10;
/// The crate wants one, though DTLS has already settled who is there.
const PEER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 5000);

pub struct Sctp {
    endpoint: Endpoint,
    association: Option<Association>,
    /// Only for a peer that begins.
    sieve: Option<Sieve>,
    is_open: bool,
}

impl Sctp {
    /// Waits for the peer to begin, as every browser does.
    pub fn listen(now: Instant) -> Self {
        let (mut sizes, mut server) = (EndpointConfig::new(), ServerConfig::new());
        sizes.max_payload_size(CLAIMED_PAYLOAD_BYTES);
        server.transport = transport();
        Self {
            endpoint: Endpoint::new(sizes.into(), Some(server.into())),
            association: None,
            sieve: Some(Sieve::new(now)),
            is_open: false,
        }
    }

    pub fn begin(&mut self, now: Instant) -> Result<(), Ended> {
        let mut client = ClientConfig::new();
        client.transport = transport();
        (self.association, self.sieve) = (Some(self.endpoint.connect(now, client, PEER)?.1), None);
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Gives the datagrams that the packet brings.
    pub fn take(&mut self, packet: Vec<u8>, now: Instant) -> Result<Vec<Vec<u8>>, Ended> {
        if !self.sieve.as_mut().map_or(Ok(true), |sieve| sieve.passes(&packet, now))? {
            return Ok(Vec::new());
        }
        match (self.endpoint.handle(now, PEER, None, None, packet.into()), &mut self.association) {
            (Some((_, DatagramEvent::AssociationEvent(event))), Some(association)) => {
                association.handle_event(event)
            }
            (Some((_, DatagramEvent::NewAssociation(new))), none @ None) => *none = Some(new),
            (Some(_), _) => return Err("the peer began again".into()),
            (None, _) => {}
        }
        self.follow_events()?;
        self.read()
    }

    /// One that cannot be sent is as good as lost.
    pub fn send(&mut self, datagram: &[u8]) {
        if let Some(Ok(mut stream)) = self.association.as_mut().map(|association| association.stream(STREAM))
            && self.is_open
            && stream.buffered_amount().is_ok_and(|waiting| waiting < BUFFER_BYTES as usize)
        {
            // SCTP has no empty message, so RFC 8831 has one byte stand for it.
            let (bytes, kind) =
                if datagram.is_empty() { (&[0][..], BinaryEmpty) } else { (datagram, Binary) };
            let _ = stream.write_with_ppi(bytes, kind);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.association.as_ref()?.poll_timeout()
    }

    /// Gives the packets that are to be sent.
    pub fn advance(&mut self, now: Instant) -> Result<Vec<bytes::Bytes>, Ended> {
        let mut packets = Vec::new();
        if let Some(association) = &mut self.association {
            association.handle_timeout(now);
            while let Some(Payload::RawEncode(more)) = association.poll_transmit(now).map(|it| it.payload) {
                packets.extend(more.into_iter().filter(|packet| packet.len() <= REAL_PACKET_BYTES));
            }
        }
        if let Some(sieve) = &mut self.sieve {
            packets.iter().for_each(|packet| sieve.note_sent(packet));
        }
        self.follow_events().map(|()| packets)
    }

    fn follow_events(&mut self) -> Result<(), Ended> {
        let Some(association) = &mut self.association else { return Ok(()) };
        while let Some(event) = association.poll() {
            match event {
                Event::Connected => {
                    // Data that came with the handshake's last packet has opened it already.
                    let _ = association.open_stream(STREAM, Binary);
                    association.stream(STREAM)?.set_reliability_params(
                        true,
                        ReliabilityType::Timed,
                        LIFETIME_MS,
                    )?;
                    self.is_open = true;
                }
                Event::HandshakeFailed { reason } | Event::AssociationLost { reason } => {
                    return Err(reason.into());
                }
                Event::Stream(StreamEvent::Opened { id }) if id != STREAM => {
                    return Err("a second stream".into());
                }
                Event::Stream(StreamEvent::Finished { .. }) => return Err("the stream was closed".into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Vec<Vec<u8>>, Ended> {
        let mut datagrams = Vec::new();
        if let Some(association) = self.association.as_mut().filter(|_| self.is_open) {
            while let Some(message) = association.stream(STREAM)?.read()? {
                let mut datagram = vec![0; message.len()];
                message.read(&mut datagram)?;
                datagrams.push(if message.ppi == BinaryEmpty { Vec::new() } else { datagram });
            }
        }
        Ok(datagrams)
    }
}

fn transport() -> Arc<TransportConfig> {
    let [least, most] = RESEND_AFTER_MS;
    let timed =
        TransportConfig::default().with_rto_min_ms(least).with_rto_initial_ms(most).with_rto_max_ms(most);
    timed.with_max_receive_buffer_size(BUFFER_BYTES).with_max_receive_message_size(MAX_BYTES as u32).into()
}
