//! The connection to a server: dialling, greeting, noticing silence, and dialling again.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::datagram::{Arrivals, Reporter};
use arcade_protocol::{
    ClientMessage, Code, Hello, Notice, PING_EVERY, ServerMessage, Snapshot, Stalls, Tick, unwrap_snapshot,
};

use super::ending::Ending;
use crate::events::{Acquaintance, DialError, Effect, HostsRelay, Place, Route, Scheme};

const SILENCE: Duration = Duration::from_millis(2500);
/// While datagrams show that the server is there, a stalled stream gets this long to recover.
const STREAM_SILENCE: Duration = Duration::from_secs(20);
/// A match sends a snapshot at least this often.
const SNAPSHOT_GAP: Duration = Duration::from_millis(100);
const GREETING_TIME: Duration = Duration::from_secs(10);
const RETRY_EVERY: Duration = Duration::from_millis(500);
/// A dial into a dead network waits on TCP's ever longer retries, so a fresh one finds it mended sooner.
const REDIAL_AFTER: Duration = Duration::from_secs(2);
/// The round trips of a direct path say nothing of those to a relay.
const REDIAL_BY_KEY_AFTER: Duration = Duration::from_secs(6);
/// Twice as long as a seat is held: after that there is still the room to go back to.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);
const ROUND_TRIPS_KEPT: usize = 5;

pub(crate) struct Connection {
    pub(crate) place: Place,
    pub(super) hello: Hello,
    pub(super) effects: VecDeque<Effect>,
    state: State,
    /// When the connection broke, for as long as it is being mended.
    lost_at: Option<Duration>,
    /// The server's last words, if that is because it has shut down.
    pub(crate) shutdown: Option<Notice>,
    /// Of the server that first answered. No other is sent anything.
    identity: Option<String>,
    /// Whether the password was typed at our own prompt, now or on a visit that the driver kept it from. The prompt can
    /// then ask again.
    has_prompted: bool,
    /// When the state last changed, or the server last spoke.
    since: Duration,
    /// When the stream last brought anything, and whether that was a snapshot.
    stream_heard: (Duration, bool),
    stalls: Stalls,
    /// `None` unless the driver has a way to send them.
    datagrams: Option<Reporter>,
    pub(crate) route: Route,
    pub(crate) relay: HostsRelay,
    pinged: Duration,
    round_trips: VecDeque<Duration>,
    bytes_since_ping: usize,
    pub(crate) bytes_per_second: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Dialling,
    Greeting,
    Open,
    Resting,
    NeedsPassword,
}

impl Connection {
    pub(super) fn new(now: Duration, place: Place, hello: Hello) -> Self {
        Self {
            effects: [Effect::Dial(place.clone())].into(),
            place,
            hello,
            state: State::Dialling,
            lost_at: None,
            shutdown: None,
            identity: None,
            has_prompted: false,
            since: now,
            stream_heard: (now, false),
            stalls: Stalls::default(),
            datagrams: None,
            route: Route::Direct,
            relay: HostsRelay::None,
            pinged: now,
            round_trips: VecDeque::new(),
            bytes_since_ping: 0,
            bytes_per_second: 0,
        }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.lost_at.is_some()
    }

    pub(crate) fn is_remote(&self) -> bool {
        matches!(self.place, Place::Remote(_))
    }

    /// A terminal does TLS inside a plain link, and only then knows the server by its certificate and not its URL.
    pub(crate) fn is_plain(&self, is_in_browser: bool) -> bool {
        matches!(&self.place, Place::Remote(address) if address.scheme == Scheme::Ws)
            && (is_in_browser || self.identity.as_ref().is_none_or(|identity| identity.contains("://")))
    }

    fn is_by_key(&self) -> bool {
        self.relay != HostsRelay::None
            || matches!(&self.place, Place::Remote(address) if address.key.is_some())
    }

    /// `Some(true)` if one has been tried already.
    pub(crate) fn needs_password(&self) -> Option<bool> {
        (self.state == State::NeedsPassword).then_some(self.has_prompted)
    }

    pub(crate) fn give_password(&mut self, now: Duration, password: String) {
        (self.hello.password, self.has_prompted) = (Some(password), true);
        self.dial(now);
    }

    /// As if the connection had broken, so that a better way can be taken.
    pub(crate) fn dial_again(&mut self, now: Duration) {
        self.lost_at.get_or_insert(now);
        self.dial(now);
    }

    /// On the same connection, if there is one just now.
    pub(super) fn greet_again(&mut self, now: Duration, as_screen: bool) {
        self.hello.screen = as_screen;
        if self.state == State::Open {
            (self.state, self.since) = (State::Greeting, now);
            self.write(&ClientMessage::Hello(self.hello.clone()));
        }
    }

    /// The median of the latest few, which one stall does not move.
    pub(crate) fn round_trip(&self) -> Duration {
        let mut sorted = Vec::from(self.round_trips.clone());
        sorted.sort();
        sorted.get(sorted.len().saturating_sub(1) / 2).copied().unwrap_or_default()
    }

    /// Dropped until we are welcome: whatever still matters is asked for again then. Sent any sooner, it would
    /// reach the server before our request for a place, and its refusal would pass for that one's.
    pub(crate) fn send(&mut self, message: &ClientMessage) {
        if self.state == State::Open {
            self.write(message);
        }
    }

    /// Sends what a match has to say, as datagrams if they get through.
    pub(super) fn send_play(
        &mut self,
        now: Duration,
        messages: Vec<ClientMessage>,
        arrivals: Option<Arrivals>,
        is_seated: bool,
    ) {
        let is_open = self.state == State::Open;
        let Some((datagrams, arrivals)) = self.datagrams.as_mut().zip(arrivals).filter(|_| is_open) else {
            return messages.iter().for_each(|message| self.send(message));
        };
        datagrams.follow(arrivals.round);
        let mut on_stream = Vec::new();
        for message in messages {
            match message {
                ClientMessage::Input { seat, buttons, tick, .. } => datagrams.add_input(seat, buttons, tick),
                ClientMessage::Ack { .. } if datagrams.has_datagrams(now) => {}
                other => on_stream.push(other),
            }
        }
        let due = datagrams.due(now, arrivals, is_seated);
        due.on_stream
            .map(ClientMessage::Report)
            .iter()
            .chain(&on_stream)
            .for_each(|message| self.send(message));
        if let Some(report) = due.datagram {
            let bytes = codec::encode(Format::Binary, &ClientMessage::Report(report));
            self.bytes_since_ping += bytes.len();
            self.effects.push_back(Effect::SendDatagram(bytes));
        }
    }

    pub(crate) fn uses_datagrams(&self, now: Duration) -> bool {
        self.datagrams.as_ref().is_some_and(|datagrams| datagrams.has_datagrams(now))
    }

    pub(super) fn allow_datagrams(&mut self) {
        self.datagrams.get_or_insert_default().try_again();
    }

    /// Returns the snapshot in it, if there is one, and the tick of the one that was sent before.
    pub(super) fn receive_datagram(&mut self, now: Duration, bytes: &[u8]) -> Option<(Tick, Snapshot)> {
        self.datagrams.as_mut().filter(|_| self.state == State::Open)?.note_arrival(now);
        self.bytes_since_ping += bytes.len();
        if now < self.stream_heard.0 + STREAM_SILENCE {
            (self.since, self.stream_heard.1) = (now, false);
        }
        unwrap_snapshot(bytes)
    }

    /// Says whether the user is to be told that this is not the server that they knew here.
    pub(super) fn connected(&mut self, now: Duration, server: Acquaintance) -> Result<bool, Ending> {
        let is_stranger = server.replaces_another && self.identity.is_none();
        if *self.identity.get_or_insert_with(|| server.identity.clone()) != server.identity {
            return Err(Ending::OtherServer);
        }
        (self.datagrams, self.route, self.relay) = (None, Route::Direct, server.relay);
        // A password that came with the command was meant for the one that was here before.
        let given = self.hello.password.take().filter(|_| !is_stranger);
        self.has_prompted |= given.is_none() && server.password.is_some();
        self.hello.password = given.or(server.password);
        (self.hello.token, self.hello.code) = (server.token.or(self.hello.token), server.code);
        (self.state, self.since) = (State::Greeting, now);
        self.write(&ClientMessage::Hello(self.hello.clone()));
        Ok(is_stranger)
    }

    pub(super) fn dial_failed(&mut self, now: Duration, error: DialError) -> Result<(), Ending> {
        match error {
            // If a proxy has answered to the last, that says more than that the connection was lost.
            _ if (self.is_lost() || self.hello.screen) && error.may_pass() => {
                self.broke(now).map_err(|ending| match ending {
                    Ending::Lost if error.is_from_proxy() => Ending::Dial(error),
                    _ => ending,
                })
            }
            DialError::TurnedAway(notice) => self.turned_away(now, notice),
            _ => Err(Ending::Dial(error)),
        }
    }

    pub(super) fn disconnected(&mut self, now: Duration) -> Result<(), Ending> {
        if matches!(self.state, State::Greeting | State::Open) { self.broke(now) } else { Ok(()) }
    }

    /// Returns the message, unless it is the connection's own business.
    pub(super) fn receive(&mut self, now: Duration, bytes: &[u8]) -> Result<Option<ServerMessage>, Ending> {
        if !matches!(self.state, State::Greeting | State::Open) {
            return Ok(None);
        }
        self.bytes_since_ping += bytes.len();
        let message = codec::decode(Format::Binary, bytes).map_err(Ending::Nonsense)?;
        let is_snapshot = matches!(message, Some(ServerMessage::Snapshot(_)));
        if let (at, true) = std::mem::replace(&mut self.stream_heard, (now, is_snapshot))
            && is_snapshot
        {
            self.stalls.note(now, (now - at).saturating_sub(SNAPSHOT_GAP / 2));
        }
        match &message {
            Some(ServerMessage::Goodbye(why)) => return self.turned_away(now, why.clone()).map(|()| None),
            Some(ServerMessage::Pong { nonce }) => {
                self.note_round_trip(Duration::from_micros(micros(now).wrapping_sub(*nonce).into()));
            }
            Some(ServerMessage::Welcome { token, .. }) if self.state == State::Greeting => {
                self.note_round_trip(now - self.since);
                (self.state, self.lost_at, self.shutdown, self.pinged) = (State::Open, None, None, now);
                if self.hello.token.replace(*token) != Some(*token) {
                    self.effects.push_back(Effect::KeepToken(*token));
                }
            }
            Some(ServerMessage::Welcome { .. }) => return Ok(None),
            _ => {}
        }
        if self.state == State::Open {
            self.since = now;
        }
        Ok(message)
    }

    pub(super) fn advance(&mut self, now: Duration) -> Result<(), Ending> {
        if self.state == State::Open && now >= self.pinged + PING_EVERY {
            let elapsed = now - std::mem::replace(&mut self.pinged, now);
            // If this process was suspended, the silence was ours.
            if elapsed >= SILENCE {
                self.since = now;
            }
            let bytes = std::mem::take(&mut self.bytes_since_ping);
            self.bytes_per_second = (bytes as f64 / elapsed.as_secs_f64()) as usize;
            self.send(&ClientMessage::Ping { nonce: micros(now) });
        }
        match self.patience() {
            Some(patience) if now < self.since + patience => {}
            Some(_) if self.state == State::Resting => self.dial(now),
            Some(_) => return self.broke(now),
            None => {}
        }
        Ok(())
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let ping = (self.state == State::Open).then_some(self.pinged + PING_EVERY);
        ping.into_iter().chain(self.patience().map(|patience| self.since + patience)).min()
    }

    fn write(&mut self, message: &ClientMessage) {
        let bytes = codec::encode(Format::Binary, message);
        self.bytes_since_ping += bytes.len();
        self.effects.push_back(Effect::Send(bytes));
    }

    /// How long the present state may last.
    fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Dialling if self.is_lost() && self.is_by_key() => Some(REDIAL_BY_KEY_AFTER),
            State::Dialling | State::Greeting if self.is_lost() => Some(REDIAL_AFTER + 5 * self.round_trip()),
            State::Greeting if self.is_remote() => Some(GREETING_TIME),
            State::Open if self.is_remote() => Some(SILENCE.max(self.stalls.excuse(self.since))),
            State::Resting => Some(RETRY_EVERY),
            _ => None,
        }
    }

    fn turned_away(&mut self, now: Duration, why: Notice) -> Result<(), Ending> {
        match why.code {
            Code::PasswordNeeded => self.state = State::NeedsPassword,
            Code::WrongPassword if self.has_prompted => self.state = State::NeedsPassword,
            Code::Idle if self.state == State::Open => return self.broke(now),
            Code::Shutdown
                if self.is_lost()
                    || (self.is_remote() && (self.state == State::Open || self.hello.screen)) =>
            {
                self.shutdown = Some(why);
                return self.broke(now);
            }
            _ => return Err(Ending::Told(why)),
        }
        Ok(())
    }

    fn broke(&mut self, now: Duration) -> Result<(), Ending> {
        match self.lost_at {
            // Nobody is there to start it again.
            None if self.hello.screen && self.is_remote() => self.dial_again(now),
            None if self.state != State::Open => return Err(Ending::Unanswered),
            None if self.is_remote() => self.dial_again(now),
            Some(lost_at) if now < lost_at + GIVE_UP_AFTER || self.hello.screen => {
                (self.state, self.since) = (State::Resting, now)
            }
            _ => return Err(self.shutdown.take().map_or(Ending::Lost, Ending::Told)),
        }
        Ok(())
    }

    fn dial(&mut self, now: Duration) {
        (self.state, self.since) = (State::Dialling, now);
        self.effects.push_back(Effect::Dial(self.place.clone()));
    }

    fn note_round_trip(&mut self, time: Duration) {
        if self.round_trips.len() == ROUND_TRIPS_KEPT {
            self.round_trips.pop_front();
        }
        self.round_trips.push_back(time.min(SILENCE));
    }
}

/// A ping carries the time that it left, so its answer needs no bookkeeping.
fn micros(now: Duration) -> u32 {
    now.as_micros() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_password_is_asked_for_again_if_it_was_kept_and_is_the_end_if_it_came_with_the_command() {
        for (given, kept, prompt) in
            [(None, Some("old"), Some(true)), (Some("bad"), None, None), (Some("bad"), Some("old"), None)]
        {
            let hello = Hello { password: given.map(String::from), ..Hello::new("ana") };
            let mut connection = Connection::new(Duration::ZERO, Place::Offline, hello);
            let server = Acquaintance { password: kept.map(String::from), ..Acquaintance::default() };
            assert!(connection.connected(Duration::ZERO, server).is_ok());
            let goodbye = codec::encode(Format::Binary, &ServerMessage::Goodbye(Code::WrongPassword.into()));
            let has_ended = connection.receive(Duration::ZERO, &goodbye).is_err();
            assert_eq!((connection.needs_password(), has_ended), (prompt, prompt.is_none()), "{given:?}");
        }
    }
}
