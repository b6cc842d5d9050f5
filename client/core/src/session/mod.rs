//! A stay on one server: where we are on it, and what it has told us.

mod chat;
mod connection;
mod destination;
mod ending;
mod news;
mod party;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use arcade_protocol::door::DoorView;
use arcade_protocol::evening::{CupView, History, Online};
use arcade_protocol::{
    ClientMessage, Code, Contest, Hello, MAX_CHAT_CHARS, MemberId, Name, Notice, Phase, RoomCode,
    RoomSummary, RoomView, Rules, Scores, ServerMessage, Snapshot, Tick, printable,
};

pub(crate) use self::chat::{Chat, Happening, Remark};
pub(crate) use self::connection::Connection;
pub(crate) use self::destination::{Destination, GameChoice, Sequel};
pub(crate) use self::ending::Ending;
pub(crate) use self::news::News;
pub(crate) use self::party::Party;
use crate::events::{Address, Cue, Effect, Event, Place, ReplayWrite};
use crate::games::Catalog;
use crate::play::Play;

/// Well within the time after which a leader is taken to be idle.
const ACTIVE_EVERY: Duration = Duration::from_secs(5);

pub(crate) struct Session {
    pub(crate) connection: Connection,
    pub(crate) at: Whereabouts,
    /// How many at this keyboard want to play. None only watch.
    pub(crate) people: u8,
    pub(crate) chat: Chat,
    /// `None` while they are being fetched.
    pub(crate) scores: Option<Result<Scores, Notice>>,
    /// The first release's servers send neither of these.
    pub(crate) history: History,
    pub(crate) online: Online,
    /// A private room that we have left with others in it. No list leads back there.
    pub(crate) former_room: Option<RoomCode>,
    pub(crate) invites: Vec<Address>,
    /// Others on the server that this process hosts.
    pub(crate) guests: u32,
    /// Only a host is told of it.
    pub(crate) door: Option<DoorView>,
    /// Whether we are outside, waiting for the host's answer.
    pub(crate) is_knocking: bool,
    pub(crate) news: Vec<News>,
    /// For each game that someone in the room cannot show, the first few of them.
    pub(crate) cannot_show: BTreeMap<String, Vec<Name>>,
    /// What to ask for on being welcomed, the first time and after each break in the connection.
    destination: Destination,
    /// Whether the server has yet to answer `destination`.
    is_asking: bool,
    /// The last game that we asked for ourselves.
    choice: Option<GameChoice>,
    /// The rounds of a cup that we came to host, if a room was found held for us.
    wanted_cup: Option<u32>,
    /// Whether we have made our room private, and its code has yet to be changed.
    wants_new_code: bool,
    member: Option<MemberId>,
    /// When the server last heard that the leader is not idle.
    active_at: Duration,
    games: Catalog,
    has_files: bool,
    /// What the recordings of matches that are over have yet to write.
    last_writes: VecDeque<ReplayWrite>,
}

pub(crate) enum Whereabouts {
    Doorstep,
    Lobby(Vec<RoomSummary>),
    Room(Box<Party>),
}

/// What the passing of time may have done to the screen.
pub(crate) struct Progress {
    /// The match has a new frame.
    pub(crate) has_moved: bool,
    /// Anything else.
    pub(crate) has_changed: bool,
}

impl Session {
    pub(crate) fn new(
        now: Duration,
        place: Place,
        hello: Hello,
        destination: Destination,
        people: u8,
        games: Catalog,
        has_files: bool,
    ) -> Self {
        Self {
            connection: Connection::new(now, place, hello),
            at: Whereabouts::Doorstep,
            people,
            chat: Chat::default(),
            scores: None,
            history: History::default(),
            online: Online::default(),
            former_room: None,
            active_at: now,
            invites: Vec::new(),
            guests: 0,
            door: None,
            is_knocking: false,
            news: Vec::new(),
            cannot_show: BTreeMap::new(),
            destination,
            is_asking: true,
            choice: None,
            wanted_cup: None,
            wants_new_code: false,
            member: None,
            games,
            has_files,
            last_writes: VecDeque::new(),
        }
    }

    pub(crate) fn party(&self) -> Option<&Party> {
        if let Whereabouts::Room(party) = &self.at { Some(party) } else { None }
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
        matches!(self.destination, Destination::Scores)
    }

    pub(crate) fn ask(&mut self, destination: &Destination, people: u8) {
        if let Destination::Seat(choice) | Destination::NewRoom(choice) = destination {
            self.choice = Some(choice.clone());
            if choice.is_private {
                self.connection.send(&ClientMessage::PrivateNext);
            }
        }
        self.connection.send(&destination.message(people));
        let sequel = match destination {
            // With nobody to get ready, the match would never start.
            Destination::NewRoom(_) if people == 0 => Sequel::Start.message(),
            Destination::NewRoom(choice) => choice.sequel.message(),
            Destination::Scores => Some(ClientMessage::History),
            _ => None,
        };
        sequel.iter().for_each(|sequel| self.connection.send(sequel));
    }

    pub(crate) fn choose(&mut self, choice: GameChoice) {
        self.connection.send(&ClientMessage::Choose {
            game: choice.game.info.name.to_owned(),
            options: choice.options.clone(),
        });
        choice.sequel.message().iter().for_each(|sequel| self.connection.send(sequel));
        self.choice = Some(choice);
    }

    /// The user has pressed a key. A leader who is kept busy by menus then keeps the lead.
    pub(crate) fn note_activity(&mut self, now: Duration) {
        let is_awaited = self.party().is_some_and(|party| party.leads() && party.agenda.wait.is_some());
        if is_awaited && now >= self.active_at + ACTIVE_EVERY {
            self.active_at = now;
            self.connection.send(&ClientMessage::Active);
        }
    }

    /// The code has been in the lobby's list, so it is changed as soon as no match is on.
    pub(crate) fn make_private(&mut self) {
        self.connection.send(&ClientMessage::Private { private: true });
        self.wants_new_code = true;
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.connection.send(&ClientMessage::Rename { name: name.clone() });
        self.connection.hello.name = name;
    }

    /// Takes the events that come from the network. Says whether the screen may have changed.
    pub(crate) fn handle(&mut self, now: Duration, event: Event) -> Result<bool, Ending> {
        match event {
            Event::Connected { server, invites } => {
                self.invites = invites;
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

    pub(crate) fn advance(&mut self, now: Duration) -> Result<Progress, Ending> {
        let has_changed = self.connection.deadline().is_some_and(|deadline| now >= deadline);
        self.connection.advance(now)?;
        let still = Progress { has_moved: false, has_changed };
        let Whereabouts::Room(party) = &mut self.at else { return Ok(still) };
        let Some(play) = &mut party.play else { return Ok(still) };
        let mut outbox = Vec::new();
        // A view learns what it is showing, and so which keys it has, from its first frame.
        let is_first = !play.has_frame();
        let has_moved = play.advance(now, &mut outbox);
        self.connection.send_play(now, outbox, play.arrivals(), !play.own.is_empty());
        self.news.extend(play.new_cues().into_iter().map(News::Cue));
        Ok(Progress { has_moved, has_changed: has_changed || (has_moved && is_first) })
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        let next_tick = self.party().and_then(|party| party.play.as_ref()?.deadline());
        next_tick.into_iter().chain(self.connection.deadline()).min()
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

    fn hosts_company(&self, party: &Party) -> bool {
        self.guests > 0 && party.view.members.len() > 1
    }

    fn take(&mut self, now: Duration, message: ServerMessage) -> Result<(), Ending> {
        match message {
            ServerMessage::Welcome { name, room, .. } => {
                self.news.push(News::Named(name));
                self.arrive(room);
            }
            ServerMessage::Refused(why) => return self.refused(why),
            ServerMessage::Notice(notice) => match notice.code {
                Code::Knocked => self.is_knocking = true,
                Code::Kicked | Code::RoomFailed | Code::CupFull | Code::TournamentClosed => {
                    self.news.push(News::Notice(notice));
                }
                _ => self.chat.note(now, Happening::Notice(notice)),
            },
            ServerMessage::Door(door) => {
                let newest = |door: &DoorView| door.knocks.iter().map(|knock| knock.id).max();
                self.news
                    .extend((newest(&door) > self.door.as_ref().and_then(newest)).then_some(News::Knock));
                self.door = Some(door);
            }
            ServerMessage::Played(played) => self.news.push(News::Played(played)),
            ServerMessage::Rooms(rooms) => self.enter_lobby(rooms),
            ServerMessage::Entered { code, member } => {
                (self.destination, self.is_asking, self.member) =
                    (Destination::Room(code), false, Some(member));
                self.cannot_show.clear();
                self.play_mut().into_iter().for_each(Play::rejoin);
            }
            ServerMessage::Room(view) => self.take_view(*view),
            ServerMessage::Snapshot(snapshot) => return self.take_snapshot(now, &snapshot, None),
            ServerMessage::Bulk { round, bulk } => {
                self.play_mut()
                    .map(|play| play.take_bulk(round, &bulk))
                    .transpose()
                    .map_err(Ending::Nonsense)?;
            }
            ServerMessage::Chat { from, text } => {
                self.news.push(News::Cue(Cue::Chat));
                self.chat.hear(Remark {
                    at: now,
                    from,
                    text: printable(&text).chars().take(MAX_CHAT_CHARS).collect(),
                });
            }
            ServerMessage::Reaction { from, reaction } => {
                self.chat.note(now, Happening::Reaction(from, reaction))
            }
            ServerMessage::Cup(cup) => self.take_cup(cup),
            ServerMessage::Agenda(agenda) => {
                if let Whereabouts::Room(party) = &mut self.at {
                    (party.agenda, party.has_evenings) = (agenda, true);
                }
            }
            ServerMessage::Online(online) => self.online = online,
            ServerMessage::History(history) => self.history = history,
            ServerMessage::CannotShow { games } => self.cannot_show = games,
            ServerMessage::Scores(scores) => self.scores = Some(Ok(scores)),
            ServerMessage::Record { round, best } => {
                self.play_mut()
                    .into_iter()
                    .for_each(|play| play.take_record(round, best.as_ref().map(|best| best.score)));
            }
            _ => {}
        }
        Ok(())
    }

    fn take_snapshot(
        &mut self,
        now: Duration,
        snapshot: &Snapshot,
        previous: Option<Tick>,
    ) -> Result<(), Ending> {
        let round_trip = self.connection.round_trip();
        let Some(play) = self.play_mut() else { return Ok(()) };
        play.take_snapshot(now, snapshot, previous, round_trip).map_err(Ending::Nonsense)
    }

    fn arrive(&mut self, held: Option<RoomCode>) {
        // After a restart the server brings back what was being built, and our file would replace it.
        if self.party().is_some_and(|party| party.is_live() && party.contest() == Contest::FreePlay) {
            self.choice = None;
        }
        let destination = match (&self.destination, held) {
            (Destination::Lobby, Some(code)) => Destination::Room(code),
            (Destination::NewRoom(GameChoice { sequel: Sequel::Cup(rounds), .. }), Some(code)) => {
                self.wanted_cup = Some(*rounds);
                Destination::Room(code)
            }
            (destination, _) => destination.clone(),
        };
        let people =
            self.party().map_or(self.people, |party| u8::from(party.is_taking_part()) * self.people.max(1));
        self.is_asking = true;
        self.connection.send(&ClientMessage::Shows { layouts: self.games.by_name(Rules::layouts) });
        self.ask(&destination, people);
        if self.has_files && !self.is_offline() {
            self.connection.send(&ClientMessage::Played);
        }
    }

    fn refused(&mut self, why: Notice) -> Result<(), Ending> {
        if why.code == Code::ScoresUnavailable {
            self.scores = Some(Err(why));
            return Ok(());
        }
        match (std::mem::take(&mut self.is_asking), &self.at) {
            (true, Whereabouts::Doorstep) if why.code == Code::NoSuchRoom => {
                self.connection.send(&ClientMessage::Leave);
            }
            (true, Whereabouts::Doorstep) => return Err(Ending::Told(why)),
            (true, _) if why.code == Code::InviteNeeded => return Err(Ending::Told(why)),
            (true, _) if why.code == Code::NoSuchRoom => {
                self.connection.send(&ClientMessage::Leave);
                self.news.push(News::RoomGone);
                return Ok(());
            }
            (true, _) => self.connection.send(&ClientMessage::Leave),
            (false, _) => {}
        }
        self.news.push(News::Notice(why));
        Ok(())
    }

    fn enter_lobby(&mut self, rooms: Vec<RoomSummary>) {
        if let Some(Party { view, .. }) = self.party() {
            self.former_room = (view.private && view.members.len() > 1).then_some(view.code);
            self.chat = Chat::default();
        }
        self.end_play();
        self.wants_new_code = false;
        self.cannot_show.clear();
        (self.at, self.destination, self.is_asking, self.member) =
            (Whereabouts::Lobby(rooms), Destination::Lobby, false, None);
    }

    fn take_view(&mut self, view: RoomView) {
        let Some(me) = self.member else { return };
        let game = view.game.clone();
        let Some(mut party) = Party::new(view, me, self.games) else {
            self.news.push(News::Notice(Code::NeedsUpdate.with("game", game)));
            self.connection.send(&ClientMessage::Leave);
            return self.enter_lobby(Vec::new());
        };
        let is_same_match = |before: &Party| {
            (before.view.code, before.view.round, &before.view.game)
                == (party.view.code, party.view.round, &game)
        };
        if !self.party().is_some_and(is_same_match) {
            self.end_play();
        } else if !party.is_live() {
            self.save_work();
        }
        match std::mem::replace(&mut self.at, Whereabouts::Doorstep) {
            Whereabouts::Room(before) if before.view.code == party.view.code => {
                self.news.extend(news::between(&before, &party, self.is_offline()));
                party = Party { view: party.view, me, game: party.game, decoder: party.decoder, ..*before };
            }
            Whereabouts::Room(before)
                if (before.view.round, &before.view.members) == (party.view.round, &party.view.members)
                    && before.view.game == game =>
            {
                self.news.push(News::NewCode);
            }
            _ => {
                self.chat = Chat::default();
                // The first release's servers skip `PrivateNext`.
                let wants_privacy =
                    self.choice.as_mut().is_some_and(|choice| std::mem::take(&mut choice.is_private));
                if wants_privacy && party.leads() && !party.view.private {
                    self.connection.send(&ClientMessage::Private { private: true });
                }
                let unused =
                    self.choice.take_if(|_| !party.leads()).filter(|choice| !choice.opening.is_empty());
                self.news.extend(unused.map(|_| News::FileUnused));
            }
        }
        if party.is_live() && party.play.is_none() {
            let choice = self
                .choice
                .as_ref()
                .filter(|choice| choice.game.info.name == game && party.view.phase == Phase::Countdown);
            let opening = choice.filter(|_| party.leads()).map(|choice| choice.opening.clone());
            party.play = Some(Play::new(&party.view, party.game, party.decoder, opening.unwrap_or_default()));
            if party.plays_for_record() && !party.is_in_cup() {
                self.connection.send(&ClientMessage::Record);
            }
        }
        if party.leads() && party.view.private && !party.is_live() && std::mem::take(&mut self.wants_new_code)
        {
            self.connection.send(&ClientMessage::NewCode);
        }
        let own = party.own_seats();
        if let Some(play) = &mut party.play {
            play.follow(&party.view, own, self.has_files);
        }
        self.at = Whereabouts::Room(Box::new(party));
    }

    fn take_cup(&mut self, cup: Option<Box<CupView>>) {
        if let Whereabouts::Room(party) = &mut self.at {
            let before = std::mem::replace(&mut party.cup, cup);
            party.has_evenings = true;
            self.news.extend(news::of_cup(before.as_deref(), party));
            if let Some(rounds) =
                self.wanted_cup.take().filter(|_| party.may_begin_cup() && !party.is_in_cup())
            {
                self.connection.send(&ClientMessage::PlanCup { rounds });
            }
        }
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
