//! Taking in what connections send: at what rate, at whose cost, and to which part of the hub.
//!
//! A connection whose address is past its share is held. The shell then stops reading it until it is told to
//! listen again, so whatever else it sends waits in its own buffers.

use std::time::Duration;

use arcade_protocol::codec::{self, CodecError, Format};
use arcade_protocol::{ClientMessage, Code, ServerMessage};

use super::patience::Silence;
use super::{Hub, Link, Place, door};
use crate::allowance::{Allowance, Rate};
use crate::budget::{Chore, price};
use crate::errand::Errand;
use crate::ids::{LinkId, Recipient};
use crate::outbox::Outgoing;
use crate::player::PlayerId;

/// What a request counts as against the message rate, if it may go to a whole room, and if it goes to the disk.
const ROOM_REQUEST: u32 = 5;
const DISK_REQUEST: u32 = 20;
/// No input, report, acknowledgement or ping needs more.
const LIGHT_BYTES: usize = 256;
/// Clients ping once a second, and dial again after 2.5 s without a word.
const REASSURE_AFTER: Duration = Duration::from_millis(750);

pub(super) struct Intake {
    messages: Allowance,
    /// Everything sent before this has been read. The message rate runs from here, so that a client is not
    /// blamed when what it sent at a proper pace is read all at once.
    read_up_to: Duration,
    /// Whether anything has been left unread since `read_up_to` last moved.
    is_behind: bool,
    /// While it is held: when it is next to be told so.
    reassure_at: Option<Duration>,
    held_message: Option<Vec<u8>>,
}

impl Intake {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            messages: Allowance::default(),
            read_up_to: now,
            is_behind: false,
            reassure_at: None,
            held_message: None,
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.reassure_at.is_some()
    }

    /// Says so once each time.
    pub(super) fn needs_reassuring(&mut self, now: Duration) -> bool {
        self.reassure_at.as_mut().filter(|at| **at <= now).map(|at| *at = now + REASSURE_AFTER).is_some()
    }

    /// Called every so often, with the time at which the connection was last heard.
    pub(super) fn catch_up(&mut self, heard: Duration) {
        if !std::mem::replace(&mut self.is_behind, self.reassure_at.is_some()) {
            self.read_up_to = heard;
        }
    }
}

impl Hub {
    pub fn receive(&mut self, now: Duration, id: LinkId, bytes: &[u8]) {
        self.take_in(now, id, bytes);
    }

    /// Says whether the connection may be read on. If not, it has ended or is held.
    pub(crate) fn take_in(&mut self, now: Duration, id: LinkId, bytes: &[u8]) -> bool {
        self.take_held_message(now, id);
        let Some(&Link { recipient, .. }) = self.links.get(&id) else { return false };
        let early = (bytes.len() <= LIGHT_BYTES).then(|| codec::decode(recipient.format, bytes));
        if let Some(Ok(Some(message))) = early
            && is_ordinary_play(&message)
        {
            return self.take_lightly(now, recipient, bytes.len(), |hub| {
                if hub.hear(now, id, 1) {
                    hub.dispatch(now, id, message);
                }
            });
        }
        self.out.budgets.set_time(now);
        if self.out.budgets.has_credit(recipient.address) {
            self.take_request(now, recipient, bytes);
            return self.links.contains_key(&id);
        }
        self.hold(recipient, Some(bytes.to_vec()));
        false
    }

    /// A sign of life with no message in it. Says whether the connection may be read on.
    pub(crate) fn receive_nothing(&mut self, now: Duration, id: LinkId) -> bool {
        let Some(&Link { recipient, .. }) = self.links.get(&id) else { return false };
        self.take_lightly(now, recipient, 0, |hub| _ = hub.hear(now, id, 1))
    }

    /// A read that finished no message. Says whether the connection may be read on.
    pub(crate) fn receive_fragment(&mut self, now: Duration, id: LinkId, bytes: usize) -> bool {
        let Some(&Link { recipient, .. }) = self.links.get(&id) else { return false };
        self.take_lightly(now, recipient, bytes, |_| {})
    }

    /// The shell has stopped reading for now, with more to come.
    pub(crate) fn note_unread(&mut self, id: LinkId) {
        self.links.entry(id).and_modify(|link| link.intake.is_behind = true);
    }

    /// The turn of a held connection has come.
    pub(super) fn listen(&mut self, now: Duration, id: LinkId) {
        self.take_held_message(now, id);
        if let Some(link) = self.links.get_mut(&id) {
            link.intake.reassure_at = None;
            self.out.outgoing.push_back(Outgoing::Listen(id));
        }
    }

    pub(super) fn take_held_message(&mut self, now: Duration, id: LinkId) {
        let Some(link) = self.links.get_mut(&id) else { return };
        if let (recipient, Some(bytes)) = (link.recipient, link.intake.held_message.take()) {
            self.take_request(now, recipient, &bytes);
        }
    }

    /// Ordinary play is taken at once, from the connection's reserve.
    fn take_lightly(
        &mut self,
        now: Duration,
        from: Recipient,
        bytes: usize,
        take: impl FnOnce(&mut Self),
    ) -> bool {
        self.out.budgets.set_time(now);
        self.out_of_reserve(from, |hub| {
            hub.out.add_work(price::reading(bytes));
            take(hub);
        });
        let may_go_on = self.out.budgets.can_afford(from);
        if !may_go_on {
            self.hold(from, None);
        }
        may_go_on
    }

    pub(super) fn out_of_reserve(&mut self, of: Recipient, act: impl FnOnce(&mut Self)) {
        let interrupted = self.out.open_bill(of.address);
        act(self);
        let spent = self.out.close_bill(interrupted);
        self.out.budgets.charge_reserve(of, spent);
    }

    fn hold(&mut self, from: Recipient, message: Option<Vec<u8>>) {
        let Some(link) = self.links.get_mut(&from.link) else { return };
        let (is_hello, intake) = (!link.has_said_hello() && message.is_some(), &mut link.intake);
        (intake.is_behind, intake.held_message) = (true, message.or(intake.held_message.take()));
        if !intake.is_held() {
            intake.reassure_at = Some(self.out.now() + REASSURE_AFTER);
            self.put_off(from.address, Chore::Listen { link: from.link, is_hello });
        }
    }

    fn take_request(&mut self, now: Duration, from: Recipient, bytes: &[u8]) {
        let Recipient { link: id, format, address } = from;
        self.at_cost_of(now, address, |hub| {
            hub.out.add_work(price::reading(bytes.len()));
            match decode(format, bytes) {
                Ok((Some(message), is_private)) if hub.hear(now, id, weight(&message, bytes.len())) => {
                    hub.links.entry(id).and_modify(|link| link.wants_privacy |= is_private);
                    hub.dispatch(now, id, message);
                }
                Ok((Some(_), _)) => {}
                Ok((None, _)) => _ = hub.hear(now, id, 1),
                Err(error) => {
                    let version =
                        codec::version_of_hello(format, bytes).and_then(|v| door::check_version(v).err());
                    hub.dismiss(now, id, version.unwrap_or_else(|| Code::Malformed.with("cause", error)));
                }
            }
        });
    }

    /// Notes that a link spoke. Says whether it may go on.
    pub(super) fn hear(&mut self, now: Duration, id: LinkId, weight: u32) -> bool {
        let Some(link) = self.links.get_mut(&id) else { return false };
        let limit = self.limits.messages_per_second;
        let rate = Rate::new(limit.saturating_mul(2).max(100), limit, Duration::from_secs(1));
        if !link.intake.messages.spend_since(weight, rate, link.intake.read_up_to, now) {
            self.dismiss(now, id, Code::TooFast.with("limit", limit));
            return false;
        }
        // Before hello, `heard` is when the link opened, so that chatter cannot stretch the handshake.
        if link.has_said_hello() {
            link.heard = now;
        }
        let is_back =
            link.stalled_at.is_none() && std::mem::replace(&mut link.silence, Silence::None) != Silence::None;
        if let (true, Place::Room(room, member)) = (is_back, link.place) {
            self.in_room(now, room, |room, out| room.come_back(now, member, out));
        }
        true
    }

    pub(super) fn dispatch(&mut self, now: Duration, id: LinkId, message: ClientMessage) {
        let Some(link) = self.links.get_mut(&id) else { return };
        if let ClientMessage::Input { tick: Some(stamp), seen, .. } = message {
            link.patience.note_input(now, stamp, seen, false);
        }
        let (place, is_private) = (link.place, link.wants_privacy);
        if matches!(
            message,
            ClientMessage::Find { .. } | ClientMessage::Create { .. } | ClientMessage::PrivateNext
        ) {
            link.wants_privacy = message == ClientMessage::PrivateNext;
        }
        let (address, player) = (link.recipient.address, link.player);
        let done = match message {
            _ if !link.has_said_hello() => return self.greet(now, id, message),
            ClientMessage::Shows { layouts } if place == Place::Hallway => {
                return link.abilities.declare(self.games, &layouts);
            }
            ClientMessage::Hello(_) | ClientMessage::Shows { .. } => Err(Code::NotNow.into()),
            ClientMessage::Ping { nonce } => return self.send(id, &ServerMessage::Pong { nonce }),
            ClientMessage::Played => return self.follow_records(id),
            ClientMessage::Stalled { stalled } => {
                return link.stalled_at =
                    (stalled && link.in_process).then(|| link.stalled_at.unwrap_or(now));
            }
            ClientMessage::PrivateNext => Ok(()),
            request => match player {
                Some(player) => return self.obey(now, (id, player, place), request, is_private),
                None => self.hear_outsider(now, (id, address), request, is_private),
            },
        };
        if let Err(why) = done {
            self.send(id, &ServerMessage::Refused(why));
        }
    }

    /// For someone who is through the door.
    fn obey(
        &mut self,
        now: Duration,
        (id, player, place): (LinkId, PlayerId, Place),
        message: ClientMessage,
        is_private: bool,
    ) {
        let done = match message {
            ClientMessage::Find { people, .. }
            | ClientMessage::Create { people, .. }
            | ClientMessage::Join { people, .. }
                if people > 2 =>
            {
                Err(Code::BadOption.with("option", "people").with("value", people).with("allowed", "0-2"))
            }
            ClientMessage::Report(report) => return self.take_report(now, id, report, false),
            ClientMessage::Scores => {
                self.out.add_work(price::SCORES);
                return self.out.errands.push_back(Errand::Scores(id, player));
            }
            ClientMessage::History => {
                self.out.add_work(price::SCORES);
                return self.out.errands.push_back(Errand::History(id, player));
            }
            ClientMessage::Record => return self.look_up_record(id, place),
            ClientMessage::NewCode => self.change_code(now, id, place),
            ClientMessage::Answer { knock, lets_in } => self.answer_knock(now, id, knock, lets_in),
            ClientMessage::Forget { name } => self.forget_guests(now, id, &name),
            ClientMessage::Leave => return self.go_to_lobby(now, player),
            ClientMessage::Find { game, options, people } => {
                self.plan(&game, &options).and_then(|plan| self.find(now, player, plan, people, is_private))
            }
            ClientMessage::Create { game, options, people } => {
                self.plan(&game, &options).and_then(|plan| self.create(now, player, plan, people, is_private))
            }
            ClientMessage::Join { code, people } => self.join(now, player, code, people),
            ClientMessage::Rename { name } => self.rename(now, player, &name),
            ClientMessage::WatchOnly => self.watch_only(now, player),
            ClientMessage::WatchNext => self.watch_next(now, player),
            ClientMessage::Chat { text } => self.chat(now, player, place, &text),
            ClientMessage::React { reaction } => self.react(now, player, place, reaction),
            request => match place {
                Place::Room(room, member) => self
                    .in_room(now, room, |room, out| room.obey(now, member, request, out))
                    .unwrap_or(Ok(())),
                // Inputs are often still on their way when their sender leaves a room.
                _ if matches!(request, ClientMessage::Input { .. } | ClientMessage::Ack { .. }) => Ok(()),
                _ => Err(Code::NotNow.into()),
            },
        };
        if let Err(why) = done {
            self.send(id, &ServerMessage::Refused(why));
        }
    }

    /// The match may have ended since it was asked about, which is nothing to complain of.
    fn look_up_record(&mut self, link: LinkId, place: Place) {
        if let Place::Room(room, _) = place
            && let Some((round, board)) = self.rooms.get(&room).and_then(|room| room.board())
        {
            self.out.add_work(price::SCORES);
            self.out.errands.push_back(Errand::Record { link, round, board });
        }
    }
}

/// Also says whether the message asks for a private room.
fn decode(format: Format, bytes: &[u8]) -> Result<(Option<ClientMessage>, bool), CodecError> {
    let message = codec::decode(format, bytes)?;
    let is_create = matches!(message, Some(ClientMessage::Create { .. }));
    Ok((message, is_create && codec::is_private_create(format, bytes)?))
}

fn is_ordinary_play(message: &ClientMessage) -> bool {
    use ClientMessage::{Ack, Input, Ping, Report};
    matches!(message, Input { .. } | Ack { .. } | Ping { .. } | Report(_))
}

fn weight(message: &ClientMessage, bytes: usize) -> u32 {
    match message {
        _ if is_ordinary_play(message) => 1,
        ClientMessage::Command { .. } => 1 + (bytes / 1024) as u32,
        ClientMessage::Scores | ClientMessage::Record | ClientMessage::History | ClientMessage::Played => {
            DISK_REQUEST
        }
        _ => ROOM_REQUEST,
    }
}
