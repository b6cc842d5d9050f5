//! A stay on one server: where we are on it, and what it has told us.

mod chat;
mod connection;
mod destination;
mod ending;
mod hearing;
mod news;
mod party;
mod requests;
mod search;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use arcade_protocol::door::DoorView;
use arcade_protocol::evening::{History, Online};
use arcade_protocol::group::GroupView;
use arcade_protocol::{
    ClientMessage, Hello, MemberId, Name, Notice, RoomCode, RoomSummary, Scores, ServerMessage,
};

use self::chat::Chat;
pub(crate) use self::chat::Happening;
pub(crate) use self::connection::Connection;
pub(crate) use self::destination::{Destination, GameChoice, Sequel};
pub(crate) use self::ending::Ending;
pub(crate) use self::news::News;
pub(crate) use self::party::Party;
use self::requests::Requests;
use self::search::Search;
use crate::description::Changes;
use crate::events::{Effect, Event, Place, ReplayWrite, Role};
use crate::play::Play;

pub(crate) struct Session {
    pub(crate) connection: Connection,
    pub(crate) at: Whereabouts,
    /// How many at this keyboard want to play. None only watch.
    pub(crate) people: u8,
    pub(crate) chat: Chat,
    /// `None` while they are being fetched.
    pub(crate) scores: Option<Result<Scores, Notice>>,
    pub(crate) history: History,
    pub(crate) online: Online,
    pub(crate) group: GroupView,
    /// Those whom the user does not want to hear.
    pub(crate) muted: BTreeSet<Name>,
    /// A private room that we have left with others in it. No list leads back there.
    pub(crate) former_room: Option<RoomCode>,
    /// Others on the server that this process hosts.
    pub(crate) guests: u32,
    /// Only a host is told of it.
    pub(crate) door: Option<DoorView>,
    /// When the first of its knocks became the first.
    pub(crate) asked_at: Duration,
    /// Whether we are outside, waiting for the host's answer.
    pub(crate) is_knocking: bool,
    pub(crate) news: Vec<News>,
    role: Role,
    requests: Requests,
    search: Search,
    member: Option<MemberId>,
    /// As the server last gave it.
    name: Option<Name>,
    has_files: bool,
    /// What the recordings of matches that are over have yet to write.
    last_writes: VecDeque<ReplayWrite>,
}

pub(crate) enum Whereabouts {
    Doorstep,
    Lobby(Vec<RoomSummary>),
    Room(Box<Party>),
}

impl Session {
    pub(crate) fn new(
        now: Duration,
        place: Place,
        hello: Hello,
        destination: Destination,
        role: Role,
        people: u8,
        has_files: bool,
    ) -> Self {
        Self {
            role,
            search: Search::new(place.code()),
            connection: Connection::new(now, place, hello),
            at: Whereabouts::Doorstep,
            people,
            chat: Chat::default(),
            scores: None,
            history: History::default(),
            online: Online::default(),
            group: GroupView::default(),
            muted: BTreeSet::new(),
            name: None,
            former_room: None,
            guests: 0,
            door: None,
            asked_at: now,
            is_knocking: false,
            news: Vec::new(),
            requests: Requests::new(now, destination),
            member: None,
            has_files,
            last_writes: VecDeque::new(),
        }
    }

    pub(crate) fn party(&self) -> Option<&Party> {
        if let Whereabouts::Room(party) = &self.at { Some(party) } else { None }
    }

    pub(crate) fn name(&self) -> Option<&Name> {
        self.name.as_ref()
    }

    /// Those who are where we are, and those who are muted.
    pub(crate) fn others(&self) -> Vec<Name> {
        let members =
            self.party().iter().flat_map(|party| &party.view.members).map(|member| &member.name).collect();
        let here = if self.party().is_some() { members } else { Vec::from_iter(&self.online.names) };
        let all = BTreeSet::from_iter(here.into_iter().chain(&self.muted));
        all.into_iter().filter(|&name| Some(name) != self.name()).cloned().collect()
    }

    pub(crate) fn play_mut(&mut self) -> Option<&mut Play> {
        if let Whereabouts::Room(party) = &mut self.at { party.play.as_mut() } else { None }
    }

    /// A server in this process was stopped with it, so its clock is no longer where we had it.
    pub(crate) fn note_stop(&mut self) {
        if matches!(self.connection.place, Place::Offline | Place::Host) {
            self.play_mut().into_iter().for_each(Play::resynchronise);
        }
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.connection.place == Place::Offline
    }

    pub(crate) fn is_hosted_here(&self) -> bool {
        self.connection.place == Place::Host
    }

    pub(crate) fn is_for_scores(&self) -> bool {
        matches!(self.requests.destination, Destination::Scores)
    }

    pub(crate) fn ask(&mut self, destination: &Destination, people: u8) {
        self.requests.ask(destination, people, &mut self.connection);
    }

    pub(crate) fn choose(&mut self, choice: GameChoice) {
        self.requests.choose(choice, &mut self.connection);
    }

    /// The user has pressed a key. A leader who is kept busy by menus then keeps the lead.
    pub(crate) fn note_activity(&mut self, now: Duration) {
        if self.party().is_some_and(|party| party.leads() && party.view.agenda.wait.is_some()) {
            self.requests.keep_lead(now, &mut self.connection);
        }
    }

    /// A seat is kept, except by a big screen, which is someone else to the server.
    pub(crate) fn take_role(&mut self, now: Duration, role: Role) {
        let was_screen = std::mem::replace(&mut self.role, role) == Role::Screen;
        if was_screen == (role == Role::Screen) {
            return self.play_mut().into_iter().for_each(|play| play.take_role(role));
        }
        // It takes an invite for someone else to come in.
        self.connection.hello.code = self.party().map(|party| party.view.code).or(self.online.code);
        self.end_play();
        (self.at, self.member) = (Whereabouts::Doorstep, None);
        self.connection.greet_again(now, !was_screen);
    }

    pub(crate) fn make_private(&mut self) {
        self.requests.make_private(&mut self.connection);
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.connection.send(&ClientMessage::Rename { name: name.clone() });
        // A room's view says which name was given.
        if self.party().is_none() {
            self.name = name.parse().ok();
        }
        self.connection.hello.name = name;
    }

    /// Takes the events that come from the network. Says whether the screen may have changed.
    pub(crate) fn handle(&mut self, now: Duration, event: Event) -> Result<bool, Ending> {
        match event {
            Event::Connected(server) => {
                self.news.extend(self.connection.connected(now, server)?.then_some(News::OtherServer));
            }
            Event::DialFailed(error) => self.connection.dial_failed(now, error)?,
            Event::Disconnected => self.connection.disconnected(now)?,
            Event::Stalled(stalled) => self.connection.send(&ClientMessage::Stalled { stalled }),
            Event::Guests(count) => self.guests = count,
            Event::Route(route) => self.connection.route = route,
            Event::DatagramsOffered => self.connection.allow_datagrams(),
            Event::ReceivedDatagram(bytes) => {
                let Some((previous, snapshot)) = self.connection.receive_datagram(now, &bytes) else {
                    return Ok(false);
                };
                return self.take_snapshot(now, &snapshot, Some(previous)).map(|()| false);
            }
            Event::Received(bytes) => {
                let was_running = self.connection.shutdown.is_none();
                let Some(message) = self.connection.receive(now, &bytes)? else {
                    self.news
                        .extend(self.connection.shutdown.clone().filter(|_| was_running).map(News::Notice));
                    return Ok(true);
                };
                // A snapshot shows on the next tick, along with everything else.
                let shows_now = !matches!(message, ServerMessage::Snapshot(_) | ServerMessage::Bulk { .. });
                return self.take(now, message).map(|()| shows_now);
            }
            _ => {}
        }
        Ok(true)
    }

    pub(crate) fn advance(&mut self, now: Duration) -> Result<Changes, Ending> {
        let has_changed = self.connection.deadline().is_some_and(|deadline| now >= deadline);
        self.connection.advance(now)?;
        if let Some(code) = self.room_to_show().filter(|_| now >= self.search.next_try) {
            self.search.note_try(now, code);
            self.ask(&Destination::Room(code), 0);
        }
        let still = Changes { is_stale: has_changed, has_moved: false };
        let Whereabouts::Room(party) = &mut self.at else { return Ok(still) };
        let Some(play) = &mut party.play else { return Ok(still) };
        let mut outbox = Vec::new();
        // A view learns what it is showing, and so which keys it has, from its first frame.
        let (is_first, was_out) = (!play.has_frame(), play.is_out);
        let has_moved = play.advance(now, &mut outbox);
        self.connection.send_play(now, outbox, play.arrivals(), !play.own.is_empty());
        self.news.extend(play.new_cues().into_iter().map(News::Cue));
        self.news.extend(play.take_hit().then_some(News::Hit));
        Ok(Changes { is_stale: has_changed || (has_moved && is_first) || play.is_out != was_out, has_moved })
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        let next_tick = self.party().and_then(|party| party.play.as_ref()?.deadline());
        let next_try = self.room_to_show().map(|_| self.search.next_try);
        next_tick.into_iter().chain(next_try).chain(self.connection.deadline()).min()
    }

    pub(crate) fn poll_effect(&mut self) -> Option<Effect> {
        self.connection.effects.pop_front().or_else(|| {
            let write =
                self.last_writes.pop_front().or_else(|| self.play_mut()?.recording.writes.pop_front());
            write.map(Effect::Replay)
        })
    }

    /// Gives up any seat first, so that nobody is kept waiting for a return. A host who stops the server on their
    /// guests keeps it, to be back among them after a restart.
    pub(crate) fn close(mut self) -> Vec<Effect> {
        if self.party().is_some_and(|party| !self.hosts_company(party)) {
            self.connection.send(&ClientMessage::Leave);
        }
        self.end_play();
        std::iter::from_fn(|| self.poll_effect()).chain([Effect::HangUp]).collect()
    }

    /// Whether closing now would end a match, whose record is worth a moment's wait.
    pub(crate) fn would_forfeit(&self) -> bool {
        let is_final = |party: &Party| {
            party.is_in_rated_match() || (party.is_in_tournament() && party.is_live() && party.is_seated())
        };
        self.has_files
            && self.connection.is_remote()
            && !self.connection.is_lost()
            && self.party().is_some_and(is_final)
    }

    /// For a big screen in the lobby.
    fn room_to_show(&self) -> Option<RoomCode> {
        let (Whereabouts::Lobby(rooms), Role::Screen) = (&self.at, self.role) else { return None };
        self.search.candidate(rooms, self.group.code)
    }

    fn hosts_company(&self, party: &Party) -> bool {
        self.guests > 0 && party.view.members.len() > 1
    }

    /// Once for each match.
    pub(crate) fn save_work(&mut self) {
        if let Whereabouts::Room(party) = &mut self.at {
            let work = party.play.as_mut().and_then(Play::take_work);
            self.news.extend(work.map(|work| News::Made(party.game.name(), work)));
        }
    }

    fn end_play(&mut self) {
        self.save_work();
        if let Whereabouts::Room(party) = &mut self.at
            && let Some(mut play) = party.play.take()
        {
            play.finish_recording();
            self.last_writes.append(&mut play.recording.writes);
        }
    }
}
