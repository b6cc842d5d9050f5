//! A stay on one server: where we are on it, and what it has told us.

mod chat;
mod link;
mod party;
mod wish;

use std::collections::VecDeque;
use std::time::Duration;

use arcade_protocol::codec::CodecError;
use arcade_protocol::{
    ClientMessage, Code, Hello, MAX_CHAT_CHARS, MemberId, Notice, Phase, RoomSummary, RoomView, Scores,
    ServerMessage, printable,
};

pub(crate) use self::chat::{Chat, Remark, Said};
pub(crate) use self::link::Link;
pub(crate) use self::party::Party;
pub(crate) use self::wish::{Order, Wish};
use crate::address::Address;
use crate::app::{Effect, Event, Place};
use crate::failure::DialError;
use crate::files::Files;
use crate::play::Play;
use crate::sound::Cue;
use crate::words::{Words, say};

pub(crate) struct Session {
    pub(crate) link: Link,
    pub(crate) at: Whereabouts,
    /// How many at this keyboard want to play. None only watch.
    pub(crate) people: u8,
    pub(crate) chat: Chat,
    /// `None` while they are being fetched.
    pub(crate) scores: Option<Result<Scores, Notice>>,
    pub(crate) invites: Vec<Address>,
    /// Others on the server that this process hosts.
    pub(crate) guests: u32,
    pub(crate) news: Vec<News>,
    /// What to ask for on being welcomed, the first time and after each break in the link.
    wish: Wish,
    /// Whether the server has yet to answer `wish`.
    is_asking: bool,
    /// The last game that we asked for ourselves.
    order: Option<Order>,
    member: Option<MemberId>,
    files: Option<Files>,
}

pub(crate) enum Whereabouts {
    Doorstep,
    Lobby(Vec<RoomSummary>),
    Room(Box<Party>),
}

/// Something to tell the user now.
pub(crate) enum News {
    Notice(Notice),
    /// The room plays a game, or a version of one, that this client does not have.
    NeedsUpdate(String),
    /// The seat that was found is in someone else's room, whose game is not ours to set up.
    FileUnused,
    /// The room closed while the link was down.
    RoomGone,
    YourTurn,
    Cue(Cue),
}

/// Why a session cannot go on.
#[derive(Debug)]
pub(crate) enum Ending {
    Dial(DialError),
    Told(Notice),
    Unanswered,
    Lost,
    Nonsense(CodecError),
}

impl Session {
    pub(crate) fn new(
        now: Duration,
        place: Place,
        hello: Hello,
        wish: Wish,
        people: u8,
        files: Option<Files>,
    ) -> Self {
        Self {
            link: Link::new(now, place, hello),
            at: Whereabouts::Doorstep,
            people,
            chat: Chat::default(),
            scores: None,
            invites: Vec::new(),
            guests: 0,
            news: Vec::new(),
            wish,
            is_asking: true,
            order: None,
            member: None,
            files,
        }
    }

    pub(crate) fn party(&self) -> Option<&Party> {
        if let Whereabouts::Room(party) = &self.at { Some(party) } else { None }
    }

    pub(crate) fn play_mut(&mut self) -> Option<&mut Play> {
        if let Whereabouts::Room(party) = &mut self.at { party.play.as_mut() } else { None }
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.link.place == Place::Offline
    }

    pub(crate) fn is_for_scores(&self) -> bool {
        matches!(self.wish, Wish::Scores)
    }

    /// What friends can paste to come to where we are, best first.
    pub(crate) fn invites(&self) -> impl Iterator<Item = Address> {
        let dialled = if let Place::Remote(address) = &self.link.place { Some(address) } else { None };
        let code = self.party().map(|party| party.view.code);
        self.invites.iter().chain(dialled).map(move |address| Address { code, ..address.clone() })
    }

    pub(crate) fn ask(&mut self, wish: &Wish, people: u8) {
        if let Wish::Seat(order) | Wish::NewRoom(order) = wish {
            self.order = Some(order.clone());
        }
        self.link.send(&wish.message(people));
        // With nobody to get ready, the match would never start.
        if people == 0 && matches!(wish, Wish::NewRoom(_)) {
            self.link.send(&ClientMessage::Start { bots: true });
        }
    }

    pub(crate) fn choose(&mut self, order: Order) {
        self.link.send(&ClientMessage::Choose { game: order.game.clone(), options: order.options.clone() });
        self.order = Some(order);
    }

    pub(crate) fn rename(&mut self, name: String) {
        self.link.send(&ClientMessage::Rename { name: name.clone() });
        self.link.hello.name = name;
    }

    /// Takes the events that come from the network. Says whether the screen may have changed.
    pub(crate) fn handle(&mut self, now: Duration, event: Event) -> Result<bool, Ending> {
        match event {
            Event::Connected { token, invites } => {
                self.invites = invites;
                self.link.connected(now, token);
            }
            Event::DialFailed(error) => self.link.dial_failed(now, error)?,
            Event::Disconnected => self.link.disconnected(now)?,
            Event::Guests(count) => self.guests = count,
            Event::Received(bytes) => {
                let Some(message) = self.link.receive(now, &bytes)? else { return Ok(true) };
                // A snapshot shows on the next tick, along with everything else.
                let shows_now = !matches!(message, ServerMessage::Snapshot(_) | ServerMessage::Bulk { .. });
                return self.take(now, message).map(|()| shows_now);
            }
            _ => {}
        }
        Ok(true)
    }

    /// Says whether the screen may have changed.
    pub(crate) fn advance(&mut self, now: Duration) -> Result<bool, Ending> {
        let is_link_due = self.link.deadline().is_some_and(|deadline| now >= deadline);
        self.link.advance(now)?;
        let Whereabouts::Room(party) = &mut self.at else { return Ok(is_link_due) };
        let Some(play) = &mut party.play else { return Ok(is_link_due) };
        let has_moved = play.advance(now, &mut self.link);
        self.news.extend(play.new_cues().into_iter().map(News::Cue));
        Ok(has_moved || is_link_due)
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        let next_tick = self.party().and_then(|party| party.play.as_ref()?.deadline());
        next_tick.into_iter().chain(self.link.deadline()).min()
    }

    pub(crate) fn poll_effect(&mut self) -> Option<Effect> {
        self.link.effects.pop_front()
    }

    /// Gives up any seat first, so that nobody is kept waiting for a return.
    pub(crate) fn close(mut self) -> VecDeque<Effect> {
        if self.party().is_some() {
            self.link.send(&ClientMessage::Leave);
        }
        self.link.effects.push_back(Effect::HangUp);
        self.link.effects
    }

    fn take(&mut self, now: Duration, message: ServerMessage) -> Result<(), Ending> {
        let round_trip = self.link.round_trip();
        match message {
            ServerMessage::Welcome { room, .. } => self.arrive(room),
            ServerMessage::Refused(why) => return self.refused(why),
            ServerMessage::Notice(notice) if matches!(notice.code, Code::Kicked | Code::RoomFailed) => {
                self.news.push(News::Notice(notice));
            }
            ServerMessage::Notice(notice) => self.chat.push(now, Said::Notice(notice)),
            ServerMessage::Rooms(rooms) => self.enter_lobby(rooms),
            ServerMessage::Entered { code, member } => {
                (self.wish, self.is_asking, self.member) = (Wish::Room(code), false, Some(member));
                self.play_mut().into_iter().for_each(Play::resynchronise);
            }
            ServerMessage::Room(view) => self.take_view(*view),
            ServerMessage::Snapshot(snapshot) => {
                let taken = self.play_mut().map(|play| play.take_snapshot(now, &snapshot, round_trip));
                taken.transpose().map_err(Ending::Nonsense)?;
            }
            ServerMessage::Bulk { round, bulk } => {
                self.play_mut()
                    .map(|play| play.take_bulk(round, &bulk))
                    .transpose()
                    .map_err(Ending::Nonsense)?;
            }
            ServerMessage::Chat { from, text } => {
                self.news.push(News::Cue(Cue::Chat));
                self.chat
                    .push(now, Said::Text(from, printable(&text).chars().take(MAX_CHAT_CHARS).collect()));
            }
            ServerMessage::Reaction { from, reaction } => self.chat.push(now, Said::Reaction(from, reaction)),
            ServerMessage::Scores(scores) => self.scores = Some(Ok(scores)),
            _ => {}
        }
        Ok(())
    }

    fn arrive(&mut self, held: Option<arcade_protocol::RoomCode>) {
        let wish = match (&self.wish, held) {
            (Wish::Lobby, Some(code)) => Wish::Room(code),
            (wish, _) => wish.clone(),
        };
        let people =
            self.party().map_or(self.people, |party| u8::from(party.is_taking_part()) * self.people.max(1));
        self.is_asking = true;
        self.ask(&wish, people);
    }

    fn refused(&mut self, why: Notice) -> Result<(), Ending> {
        if why.code == Code::ScoresUnavailable {
            self.scores = Some(Err(why));
            return Ok(());
        }
        match (std::mem::take(&mut self.is_asking), &self.at) {
            (true, Whereabouts::Doorstep) => return Err(Ending::Told(why)),
            (true, _) if why.code == Code::NoSuchRoom => {
                self.link.send(&ClientMessage::Leave);
                self.news.push(News::RoomGone);
                return Ok(());
            }
            (true, _) => self.link.send(&ClientMessage::Leave),
            (false, _) => {}
        }
        self.news.push(News::Notice(why));
        Ok(())
    }

    fn enter_lobby(&mut self, rooms: Vec<RoomSummary>) {
        if self.party().is_some() {
            self.chat = Chat::default();
        }
        (self.at, self.wish, self.is_asking, self.member) =
            (Whereabouts::Lobby(rooms), Wish::Lobby, false, None);
    }

    fn take_view(&mut self, view: RoomView) {
        let Some(me) = self.member else { return };
        let game = view.game.clone();
        let Some(mut party) = Party::new(view, me) else {
            self.news.push(News::NeedsUpdate(game));
            self.link.send(&ClientMessage::Leave);
            return self.enter_lobby(Vec::new());
        };
        match std::mem::replace(&mut self.at, Whereabouts::Doorstep) {
            Whereabouts::Room(before) if before.view.code == party.view.code => {
                self.announce_changes(&before, &party);
                party.play =
                    before.play.filter(|_| before.view.round == party.view.round && before.view.game == game);
            }
            _ => {
                self.chat = Chat::default();
                let unused = self.order.take_if(|_| !party.leads()).filter(|order| !order.opening.is_empty());
                self.news.extend(unused.map(|_| News::FileUnused));
            }
        }
        if party.is_live() && party.play.is_none() {
            let order = self
                .order
                .as_ref()
                .filter(|order| order.game == game && party.view.phase == Phase::Countdown);
            let opening = order.filter(|_| party.leads()).map(|order| order.opening.clone());
            party.play = Some(Play::new(&party, opening.unwrap_or_default()));
        }
        if let Some(mut play) = party.play.take() {
            play.follow(&party, self.files.as_ref());
            party.play = Some(play);
        }
        self.at = Whereabouts::Room(Box::new(party));
    }

    fn announce_changes(&mut self, before: &Party, after: &Party) {
        let has_ended = before.is_live() && after.view.phase == Phase::Finished;
        if let Some(result) = after.view.result.as_ref().filter(|_| has_ended) {
            let has_won =
                |seat: &arcade_protocol::Seat| result.players.get(seat.index()).is_some_and(|p| p.won);
            let cue = if before.own_seats().iter().any(has_won) { Cue::Win } else { Cue::GameOver };
            self.news.push(News::Cue(cue));
        }
        let is_called = after.is_seated() && (!before.is_seated() || (has_ended && after.is_in_tournament()));
        let was_waiting = before.is_seated() && before.has_empty_seat() && before.is_without_rivals();
        if !self.is_offline() && (is_called || (was_waiting && !after.is_without_rivals())) {
            self.news.push(News::YourTurn);
        }
    }
}

impl Ending {
    pub(crate) fn explain(&self, words: &Words) -> String {
        match self {
            Self::Dial(error) => error.explain(words),
            Self::Told(notice) => words.notice(notice),
            Self::Unanswered => say!(words, "ending-unanswered"),
            Self::Lost => say!(words, "ending-lost"),
            Self::Nonsense(error) => say!(words, "ending-nonsense", cause = error.to_string()),
        }
    }
}
