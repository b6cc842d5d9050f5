//! A bench client's datagrams. The real client's `Reporter` decides what is sent, and when.

use std::time::Duration;

use arcade_net::sealed::SealedSocket;
use arcade_protocol::codec::{self, Format};
use arcade_protocol::datagram::{Arrivals, Reporter};
use arcade_protocol::{ClientMessage, Snapshot, unwrap_snapshot};
use tokio::time::Instant;

pub(super) struct Datagrams {
    socket: SealedSocket,
    pub(super) reporter: Reporter,
    arrivals: Option<Arrivals>,
    epoch: Instant,
}

impl Datagrams {
    pub(super) fn new(socket: SealedSocket) -> Self {
        Self { socket, reporter: Reporter::default(), arrivals: None, epoch: Instant::now() }
    }

    pub(super) fn are_usable(&self) -> bool {
        self.reporter.has_datagrams(self.now())
    }

    /// Gives a packet's length, and the snapshot in it if there is one. Safe to cancel.
    pub(super) async fn receive(&mut self) -> (usize, Option<Snapshot>) {
        let (bytes, length) = self.socket.receive().await;
        self.reporter.note_arrival(self.now());
        (length, unwrap_snapshot(&bytes).map(|(_, snapshot)| snapshot))
    }

    /// For a snapshot that came either way.
    pub(super) fn note(&mut self, snapshot: &Snapshot) {
        self.arrivals.take_if(|arrivals| arrivals.round != snapshot.round);
        self.arrivals.get_or_insert(Arrivals::new(snapshot.round)).add(snapshot.tick);
        self.reporter.follow(snapshot.round);
    }

    /// Sends the datagram that is due, and returns what has to go on the stream.
    pub(super) fn report(&mut self, is_seated: bool) -> Option<ClientMessage> {
        let due = self.reporter.due(self.now(), self.arrivals?, is_seated);
        if let Some(report) = due.datagram {
            self.socket.send(&codec::encode(Format::Binary, &ClientMessage::Report(report)));
        }
        due.on_stream.map(ClientMessage::Report)
    }

    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }
}
