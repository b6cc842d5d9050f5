//! One connection: who it is from, how fast it may send, and whether it is still there.

use std::net::IpAddr;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::codec::Format;
use arcade_protocol::datagram::Report;
use arcade_protocol::{ClientMessage, Code, Notice, ServerMessage, household};

use super::patience::{MID_RALLY, Patience, STALLED_FOR, Silence};
use crate::Limits;
use crate::fairness::{Chore, Payer};
use crate::identity::{LinkId, PlayerId, Recipient};
use crate::outbox::{Outbox, Outgoing};

/// What a request counts as against the message rate, if it may go to a whole room, and if it goes to the disk.
const ROOM_REQUEST: u64 = 5;
const DISK_REQUEST: u64 = 20;
/// Clients ping once a second, and dial again after 2.5 s without a word.
const REASSURE_AFTER: Duration = Duration::from_millis(750);

/// Who is at the other end of a new connection.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub format: Format,
    pub address: IpAddr,
    /// A client in the server's own process. It needs no password, and its link cannot fail silently.
    pub in_process: bool,
    /// The person whose server it is, who may take the lead of any room that they are in.
    pub is_host: bool,
}

/// How a connection went, when it was not the hub that ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Loss {
    Closed,
    /// It was reset, or failed.
    Broken,
    /// Too much was waiting to be sent to it.
    NotReading,
}

pub(super) struct Link {
    pub(super) recipient: Recipient,
    pub(super) in_process: bool,
    pub(super) is_host: bool,
    /// Where a guest who came with no address has turned out to be, once their path was direct.
    pub(super) located: Option<IpAddr>,
    pub(super) has_said_hello: bool,
    /// `None` until it is through the door.
    pub(super) player: Option<PlayerId>,
    /// What the room has been told of its silence.
    pub(super) silence: Silence,
    /// Until it has said hello, when it opened, so that chatter cannot stretch the handshake.
    pub(super) heard: Duration,
    /// Whether anything has been left unread since `read_up_to` last moved.
    pub(super) is_behind: bool,
    pub(super) held_message: Option<Vec<u8>>,
    /// Whether its next message is read only because its address's turn came.
    has_turn: bool,
    /// While it is held: when it is next to be told so.
    reassure_at: Option<Duration>,
    messages: Bucket,
    /// Everything sent before this has been read. The message rate runs from here, so that a client is not
    /// blamed when what it sent at a proper pace is read all at once.
    read_up_to: Duration,
    probed: Duration,
    /// For an SSH guest: since when their terminal has not answered.
    stalled_at: Option<Duration>,
    patience: Patience,
    /// The number of the last input that was taken from a report.
    last_input: u32,
    is_next_room_private: bool,
}

impl Caller {
    pub fn remote(format: Format, address: IpAddr) -> Self {
        Self { format, address, in_process: false, is_host: false }
    }
}

impl Link {
    pub(super) fn new(now: Duration, id: LinkId, caller: Caller) -> Self {
        Self {
            recipient: Recipient { link: id, format: caller.format, address: household(caller.address) },
            in_process: caller.in_process,
            is_host: caller.is_host,
            located: None,
            has_said_hello: false,
            player: None,
            silence: Silence::None,
            heard: now,
            is_behind: false,
            held_message: None,
            has_turn: false,
            reassure_at: None,
            messages: Bucket::default(),
            read_up_to: now,
            probed: now,
            stalled_at: None,
            patience: Patience::default(),
            last_input: 0,
            is_next_room_private: false,
        }
    }

    /// The best that is known, for bans and for the host's eyes.
    pub(super) fn whereabouts(&self) -> IpAddr {
        self.located.unwrap_or(self.recipient.address)
    }

    /// Notes that it spoke, as much as `weight` ordinary messages. Says whether that ends a silence.
    pub(super) fn hear(&mut self, weight: u64, limits: &Limits, now: Duration) -> Result<bool, Notice> {
        let limit = u64::from(limits.messages_per_second);
        if !self.messages.try_add_since(
            weight,
            Rate::per_second(limit, (2 * limit).max(100)),
            self.read_up_to,
            now,
        ) {
            return Err(Code::TooFast.with("limit", limit));
        }
        if self.has_said_hello {
            self.heard = now;
        }
        Ok(self.stalled_at.is_none() && std::mem::replace(&mut self.silence, Silence::None) != Silence::None)
    }

    /// Deals with what concerns only the connection. Gives back any other message.
    pub(super) fn take(&mut self, mut message: ClientMessage, out: &mut Outbox) -> Option<ClientMessage> {
        match &mut message {
            ClientMessage::Ping { nonce } => out.send(self.recipient, &ServerMessage::Pong { nonce: *nonce }),
            ClientMessage::Stalled { stalled } => {
                self.stalled_at = (*stalled && self.in_process).then(|| self.stalled_at.unwrap_or(out.now()));
            }
            ClientMessage::PrivateNext => self.is_next_room_private = true,
            ClientMessage::Find { private, .. } | ClientMessage::Create { private, .. } => {
                *private |= std::mem::take(&mut self.is_next_room_private);
                return Some(message);
            }
            &mut ClientMessage::Input { tick: Some(stamp), seen, .. } => {
                self.patience.note_input(out.now(), stamp, seen, false);
                return Some(message);
            }
            _ => return Some(message),
        }
        None
    }

    /// Reports come more than once and in any order. This leaves only the inputs that are new.
    pub(super) fn sift(&mut self, report: &mut Report, is_datagram: bool, now: Duration) {
        report.inputs.retain(|input| {
            let is_new = input.number > self.last_input;
            self.last_input = self.last_input.max(input.number);
            is_new
        });
        if let Some(stamp) = report.inputs.last().and_then(|input| input.tick) {
            self.patience.note_input(now, stamp, Some(report.arrivals.newest()), is_datagram);
        }
    }

    /// For an address that is past its share. The shell stops reading until it is told to listen again, so whatever
    /// else the client sends waits in its own buffers.
    pub(super) fn hold(&mut self, message: Option<Vec<u8>>, out: &mut Outbox) {
        let is_hello = !self.has_said_hello && message.is_some();
        (self.is_behind, self.held_message) = (true, message.or(self.held_message.take()));
        if self.reassure_at.is_none() {
            self.reassure_at = Some(out.now() + REASSURE_AFTER);
            out.put_off(self.recipient.address, Chore::Listen { link: self.recipient.link, is_hello });
        }
    }

    pub(super) fn listen(&mut self, out: &mut Outbox) {
        (self.reassure_at, self.has_turn) = (None, true);
        out.outgoing.push_back(Outgoing::Listen(self.recipient.link));
    }

    /// For its next piece of ordinary play. What it had to wait for is the share's, as its reserve is spent.
    pub(super) fn take_payer(&mut self) -> Payer {
        if std::mem::take(&mut self.has_turn) {
            Payer::Asker(self.recipient.address)
        } else {
            Payer::Connection(self.recipient)
        }
    }

    /// Called every so often. Gives any deeper silence, with the time that it began, or why the link is to end.
    /// Nobody is blamed for having been quiet before `woke_at`.
    pub(super) fn check(
        &mut self,
        limits: &Limits,
        woke_at: Duration,
        is_awaited: impl FnOnce() -> bool,
        out: &mut Outbox,
    ) -> Result<Option<(Silence, Duration)>, Notice> {
        let (now, is_held) = (out.now(), self.reassure_at.is_some());
        if !std::mem::replace(&mut self.is_behind, is_held) {
            self.read_up_to = self.heard;
        }
        if self.has_said_hello && self.reassure_at.is_some_and(|at| at <= now) {
            self.reassure_at = Some(now + REASSURE_AFTER);
            out.at_cost_of(Payer::Connection(self.recipient), |out| {
                out.send(self.recipient, &ServerMessage::Slowed)
            });
        }
        let heard = if self.in_process {
            self.stalled_at.map(|at| at.saturating_sub(STALLED_FOR))
        } else {
            Some(self.heard)
        };
        let Some(heard) = heard.filter(|_| !is_held).map(|at| at.max(woke_at)) else { return Ok(None) };
        let (quiet, most) =
            (now.saturating_sub(heard), if self.has_said_hello { limits.idle } else { limits.handshake });
        if quiet >= most && !self.in_process {
            return Err(Code::Idle.with("seconds", most.as_secs()));
        }
        let is_mid_rally = quiet >= MID_RALLY[0] && self.patience.stamps_inputs() && is_awaited();
        // A slow terminal stalls too, so an SSH guest gets the longer patience.
        let [probe_after, silent_after] = self.patience.limits(self.heard, is_mid_rally && !self.in_process);
        let is_probing = quiet >= probe_after && self.probed <= self.heard && !self.in_process;
        if is_probing {
            self.probed = now;
            out.outgoing.push_back(Outgoing::Probe(self.recipient.link));
        }
        let silence = match self.silence {
            _ if quiet >= silent_after && !is_probing => Silence::Away,
            Silence::None if is_mid_rally && quiet >= MID_RALLY[1] => Silence::Doubtful,
            unchanged => unchanged,
        };
        Ok((silence != self.silence).then_some((silence, heard)))
    }
}

pub(super) fn is_ordinary_play(message: &ClientMessage) -> bool {
    use ClientMessage::{Ack, Input, Ping, Report};
    matches!(message, Input { .. } | Ack { .. } | Ping { .. } | Report(_))
}

pub(super) fn weight(message: &ClientMessage, bytes: usize) -> u64 {
    match message {
        _ if is_ordinary_play(message) => 1,
        ClientMessage::Command { .. } => 1 + bytes as u64 / 1024,
        ClientMessage::Scores | ClientMessage::Record | ClientMessage::History | ClientMessage::Played => {
            DISK_REQUEST
        }
        _ => ROOM_REQUEST,
    }
}
