//! Carrying what the hub and the clients send each other, as the edge and the drivers do.

use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::Duration;

use arcade_client::{Acquaintance, Effect, Event, Place};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{Dice, Phase, ServerMessage, Snapshot, unwrap_snapshot};
use arcade_server::{Admission, Caller, Delivery, Hub, LinkId, Loss, Outgoing, Topic};
use bytes::Bytes;

use super::{Arcade, Client};
use crate::wire::Wire;

/// TCP, TLS and the WebSocket upgrade.
const HANDSHAKE_ROUND_TRIPS: u32 = 3;

pub(super) struct Connection {
    id: LinkId,
    client: usize,
    up: Wire,
    down: Wire,
    waiting_snapshot: Option<Bytes>,
    /// Whether the hub has asked for it not to be read.
    is_held: bool,
    /// What has arrived meanwhile. `None` is its end.
    unread: VecDeque<Option<Vec<u8>>>,
}

impl Arcade {
    pub(super) fn deadline(&self) -> Option<Duration> {
        let of_clients = self.clients.iter().flat_map(|client| {
            [client.app.deadline(), client.connects_at].map(|due| Some(due?.max(client.frozen_until)))
        });
        let of_wires = self.connections.iter().flat_map(|connection| {
            let client = &self.clients[connection.client];
            let down = connection.down.deadline().map(|due| due.max(client.frozen_until));
            let drains = connection.waiting_snapshot.as_ref().map(|_| client.backed_up_until);
            [connection.up.deadline(), down, drains].map(|due| Some(due?.max(client.cut_until)))
        });
        of_clients.chain(of_wires).chain([self.hub.deadline()]).flatten().min()
    }

    pub(super) fn step(&mut self) {
        let now = self.now;
        for connection in self.connections.iter_mut().filter(|c| now >= self.clients[c.client].cut_until) {
            connection.unread.extend(std::iter::from_fn(|| connection.up.pop(now)));
            connection.read(now, &mut self.hub);
            while let Some(bytes) = connection.up.pop_datagram(now) {
                self.hub.receive_datagram(now, connection.id, &bytes);
            }
        }
        self.hub.advance(now);
        self.run_errands();
        while let Some(outgoing) = self.hub.poll_outgoing() {
            match outgoing {
                Outgoing::Message(id, _, bytes) if Some(id) == self.witness => {
                    if let Ok(Some(ServerMessage::Snapshot(snapshot))) = codec::decode(Format::Json, &bytes) {
                        self.witnessed.push(snapshot);
                    }
                }
                Outgoing::Message(id, Delivery::State(Topic::Snapshot), bytes) => {
                    self.offer_snapshot(id, bytes)
                }
                Outgoing::Message(id, _, bytes) => self.send_down(id, Some(&bytes)),
                Outgoing::Datagram(id, bytes) => self.send_datagram_down(id, &bytes),
                Outgoing::Close(id) => self.send_down(id, None),
                Outgoing::Listen(id) => {
                    let connection =
                        self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
                    connection.is_held = false;
                    connection.read(now, &mut self.hub);
                }
                // A client that is there sends something of its own sooner.
                Outgoing::Probe(_) | Outgoing::LetIn(_) => {}
            }
        }
        for index in 0..self.connections.len() {
            if now >= self.clients[self.connections[index].client].backed_up_until {
                self.send_waiting_snapshot(self.connections[index].id);
            }
        }
        for index in 0..self.clients.len() {
            if now >= self.clients[index].frozen_until && self.deliver(index) {
                self.turn(index);
            }
        }
    }

    fn offer_snapshot(&mut self, id: LinkId, bytes: Bytes) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        client.snapshots_skipped += u32::from(connection.waiting_snapshot.replace(bytes).is_some());
        if self.now >= client.backed_up_until {
            self.send_waiting_snapshot(id);
        }
    }

    fn send_waiting_snapshot(&mut self, id: LinkId) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        if let Some(bytes) = connection.waiting_snapshot.take() {
            self.send_down(id, Some(&bytes));
        }
    }

    /// Nothing overtakes a snapshot that is waiting.
    fn send_down(&mut self, id: LinkId, bytes: Option<&[u8]>) {
        self.send_waiting_snapshot(id);
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        let packet = bytes.map(|bytes| {
            let mut message = codec::decode(Format::Binary, bytes).unwrap().unwrap();
            client.tamper.inspect(|tamper| tamper(&mut message));
            let bytes = codec::encode(Format::Binary, &message);
            client.overhear(message);
            bytes
        });
        connection
            .down
            .push(self.now.max(client.backed_up_until) + client.route.one_way(&mut self.dice), packet);
    }

    fn send_datagram_down(&mut self, id: LinkId, bytes: &[u8]) {
        let connection = self.connections.iter_mut().find(|connection| connection.id == id).unwrap();
        let client = &mut self.clients[connection.client];
        if !bytes.is_empty() {
            client.overhear(ServerMessage::Snapshot(unwrap_snapshot(bytes).unwrap().1));
        }
        client.launch_datagram(self.now, bytes, &mut connection.down, &mut self.dice);
    }

    /// Says whether the client has anything to do.
    fn deliver(&mut self, index: usize) -> bool {
        let (now, client) = (self.now, &mut self.clients[index]);
        let mut is_awake = client.app.deadline().is_some_and(|due| due <= now);
        if client.connects_at.take_if(|at| *at <= now).is_some() {
            let mut caller = Caller::remote(Format::Binary, Ipv4Addr::new(10, 0, 0, 1).into());
            caller.is_host = client.is_hosting && self.config.admission != Admission::Public;
            let id = self.hub.open(now, caller);
            self.connections.push(Connection {
                id,
                client: index,
                up: Wire::default(),
                down: Wire::default(),
                waiting_snapshot: None,
                is_held: false,
                unread: VecDeque::new(),
            });
            client.connection = Some(id);
            let server = Acquaintance {
                identity: self.identity.into(),
                token: client.token,
                relay: client.hosts_relay,
                ..Default::default()
            };
            client.app.handle(now, Event::Connected(server));
            if client.route.has_datagrams {
                client.app.handle(now, Event::DatagramsOffered);
            }
            is_awake = true;
        }
        for connection in self.connections.iter_mut().filter(|c| c.client == index && now >= client.cut_until)
        {
            while let Some(packet) = connection.down.pop(now) {
                if client.connection == Some(connection.id) {
                    client.app.handle(
                        now,
                        packet.map_or(Event::Disconnected, |bytes| Event::Received(bytes.into())),
                    );
                    is_awake = true;
                }
            }
            while let Some(bytes) = connection.down.pop_datagram(now) {
                if client.connection == Some(connection.id) {
                    client.app.handle(now, Event::ReceivedDatagram(bytes.into()));
                    (client.datagrams_received, is_awake) = (client.datagrams_received + 1, true);
                }
            }
        }
        is_awake
    }

    pub(super) fn turn(&mut self, index: usize) {
        self.clients[index].app.advance(self.now);
        while let Client { peripherals, app, .. } = &mut self.clients[index]
            && let Some(effect) = peripherals.poll_effect(app, self.now)
        {
            match effect {
                Effect::Send(bytes) => self.send_up(index, Some(bytes)),
                Effect::SendDatagram(bytes) => self.send_datagram_up(index, &bytes),
                Effect::HangUp => self.hang_up(index),
                Effect::KeepToken(token) => self.clients[index].token = Some(token),
                Effect::Dial(place) => {
                    self.clients[index].is_hosting = place == Place::Host;
                    self.hang_up(index);
                    // A dial into a cut link is never answered.
                    let client = &mut self.clients[index];
                    let connected = self.now + HANDSHAKE_ROUND_TRIPS * client.route.round_trip();
                    client.connects_at = (self.now >= client.cut_until).then_some(connected);
                }
                other => self.clients[index].effects.push(other),
            }
        }
    }

    fn send_up(&mut self, index: usize, packet: Option<Vec<u8>>) {
        let client = &self.clients[index];
        if let Some(connection) = self.connections.iter_mut().find(|c| Some(c.id) == client.connection) {
            connection.up.push(self.now + client.route.one_way(&mut self.dice), packet);
        }
    }

    pub(crate) fn send_datagram_up(&mut self, index: usize, bytes: &[u8]) {
        let client = &self.clients[index];
        if let Some(connection) = self.connections.iter_mut().find(|c| Some(c.id) == client.connection) {
            client.launch_datagram(self.now, bytes, &mut connection.up, &mut self.dice);
        }
    }

    pub(super) fn hang_up(&mut self, index: usize) {
        self.send_up(index, None);
        (self.clients[index].connection, self.clients[index].connects_at) = (None, None);
    }
}

impl Connection {
    fn read(&mut self, now: Duration, hub: &mut Hub) {
        while !self.is_held
            && let Some(packet) = self.unread.pop_front()
        {
            match packet {
                Some(bytes) => self.is_held = !hub.receive(now, self.id, &bytes),
                None => hub.lose(now, self.id, Loss::Closed),
            }
        }
    }
}

impl Client {
    fn overhear(&mut self, message: ServerMessage) {
        match message {
            // One that was lost as a datagram comes again on the stream.
            ServerMessage::Snapshot(new) => {
                let is_older = |old: &Snapshot| (new.round, new.tick) < (old.round, old.tick);
                if !(self.route.has_datagrams && self.snapshot.as_ref().is_some_and(is_older)) {
                    self.snapshot = Some(new);
                }
            }
            ServerMessage::Room(room) => {
                self.pauses += u32::from(room.phase == Phase::Paused);
                self.room = Some(*room);
            }
            _ => {}
        }
    }

    fn launch_datagram(&self, now: Duration, bytes: &[u8], wire: &mut Wire, dice: &mut Dice) {
        if now >= self.udp_blocked_until.max(self.cut_until) {
            self.route.copies(dice).into_iter().for_each(|delay| wire.push_datagram(now + delay, bytes));
        }
    }
}
