//! Taking in what the server says.

use std::time::Duration;

use arcade_protocol::codec::CodecError;
use arcade_protocol::door::DoorView;
use arcade_protocol::{
    ClientMessage, Code, Notice, RoomSummary, RoomView, ServerMessage, Snapshot, Tick, printable,
};

use super::chat::{Chat, Happening, Remark};
use super::{Destination, Ending, News, Party, Session, Whereabouts, news};
use crate::events::{Cue, Role};
use crate::games;
use crate::play::Play;

impl Session {
    pub(super) fn take(&mut self, now: Duration, message: ServerMessage) -> Result<(), Ending> {
        match message {
            ServerMessage::Welcome { name, room, .. } => {
                self.news.push(News::Named(self.name.insert(name).clone()));
                if !self.is_offline() {
                    self.connection.send(&ClientMessage::Group);
                }
                let party = if let Whereabouts::Room(party) = &self.at { Some(&**party) } else { None };
                if let Some(code) = self.search.code().filter(|_| self.role == Role::Screen) {
                    self.requests.destination = Destination::Room(code);
                }
                self.requests.ask_again(room, party, self.people, &mut self.connection);
                if self.has_files && !self.is_offline() {
                    self.connection.send(&ClientMessage::Played);
                }
            }
            ServerMessage::Refused(why) => return self.refused(why),
            ServerMessage::Notice(notice) => match notice.code {
                Code::Knocked => self.is_knocking = true,
                Code::Recognised => {
                    self.name = notice.values.get("name").and_then(|name| name.parse().ok());
                    self.news.push(News::Notice(notice));
                }
                Code::Claimed
                | Code::NotRecognised
                | Code::Kicked
                | Code::RoomFailed
                | Code::CupFull
                | Code::TournamentClosed => {
                    self.news.push(News::Notice(notice));
                }
                _ => self.chat.note(now, Happening::Notice(notice)),
            },
            ServerMessage::Door(door) => self.take_door(now, door),
            ServerMessage::Played(played) => self.news.push(News::Played(played)),
            ServerMessage::Rooms(rooms) => self.enter_lobby(rooms),
            ServerMessage::Entered { code, member } => {
                self.requests.arrive(Destination::Room(code));
                self.member = Some(member);
                self.search.note_entry(code);
                self.play_mut().into_iter().for_each(Play::rejoin);
            }
            ServerMessage::Room(view) => return self.take_view(*view),
            ServerMessage::Snapshot(snapshot) => return self.take_snapshot(now, &snapshot, None),
            ServerMessage::Bulk { round, bulk } => {
                self.play_mut()
                    .map(|play| play.take_bulk(round, &bulk))
                    .transpose()
                    .map_err(Ending::Nonsense)?;
            }
            ServerMessage::Chat { from, .. } | ServerMessage::Reaction { from, .. }
                if self.muted.contains(&from) => {}
            ServerMessage::Chat { from, text } => {
                self.news.push(News::Cue(Cue::Chat));
                self.chat.hear(Remark::new(now, from, &text));
            }
            ServerMessage::Earlier(lines) => {
                // As from long ago, so that none passes over a field.
                self.chat.catch_up(
                    lines.into_iter().map(|line| Remark::new(Duration::ZERO, line.from, &line.text)),
                );
            }
            ServerMessage::Group(group) => {
                self.news.extend(group.host.clone().map(News::Host));
                self.group = group;
                self.seek_host();
            }
            ServerMessage::Reaction { from, reaction } => {
                self.chat.note(now, Happening::Reaction(from, reaction))
            }
            ServerMessage::Online(online) => self.online = online,
            ServerMessage::History(history) => self.history = history,
            ServerMessage::Scores(scores) => self.scores = Some(Ok(scores)),
            ServerMessage::Record { round, best } => {
                self.play_mut()
                    .into_iter()
                    .for_each(|play| play.take_record(round, best.as_ref().map(|best| best.score)));
            }
            ServerMessage::Goodbye(_)
            | ServerMessage::Pong { .. }
            | ServerMessage::Slowed
            | ServerMessage::Cup(_)
            | ServerMessage::Agenda(_) => {}
        }
        Ok(())
    }

    pub(super) fn take_snapshot(
        &mut self,
        now: Duration,
        snapshot: &Snapshot,
        previous: Option<Tick>,
    ) -> Result<(), Ending> {
        let round_trip = self.connection.round_trip();
        let Some(play) = self.play_mut() else { return Ok(()) };
        play.take_snapshot(now, snapshot, previous, round_trip).map_err(Ending::Nonsense)
    }

    fn take_door(&mut self, now: Duration, door: DoorView) {
        let newest = |door: &DoorView| door.knocks.iter().map(|knock| knock.id).max();
        self.news.extend((newest(&door) > self.door.as_ref().and_then(newest)).then_some(News::Knock));
        let first = |door: &DoorView| door.knocks.first().cloned();
        if first(&door) != self.door.as_ref().and_then(first) {
            self.asked_at = now;
        }
        self.door = Some(door);
    }

    fn refused(&mut self, why: Notice) -> Result<(), Ending> {
        if why.code == Code::ScoresUnavailable {
            self.scores = Some(Err(why));
            return Ok(());
        }
        let may_search = self.role == Role::Screen && why.code != Code::InviteNeeded;
        match (std::mem::take(&mut self.requests.is_asking), &self.at) {
            (true, Whereabouts::Doorstep) if why.code == Code::NoSuchRoom || may_search => {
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
        }
        if !matches!(self.at, Whereabouts::Lobby(_)) {
            self.begin_chat();
        }
        self.end_play();
        self.requests.arrive(Destination::Lobby);
        (self.at, self.member) = (Whereabouts::Lobby(rooms), None);
        self.seek_host();
    }

    fn begin_chat(&mut self) {
        self.chat = Chat::default();
        if !self.is_offline() {
            self.connection.send(&ClientMessage::Earlier);
        }
    }

    /// Once we are in the lobby, and know where they are.
    fn seek_host(&mut self) {
        if let (Whereabouts::Lobby(_), Some(code)) = (&self.at, self.group.code)
            && std::mem::take(&mut self.requests.seeks_host)
        {
            self.ask(&Destination::Room(code), self.people);
        }
    }

    fn take_view(&mut self, view: RoomView) -> Result<(), Ending> {
        let Some(me) = self.member else { return Ok(()) };
        let unknown = || Ending::Nonsense(CodecError::Malformed(printable(&view.game)));
        let mut party = Party { game: games::find(&view.game).ok_or_else(unknown)?, view, me, play: None };
        let is_same_match =
            |before: &Party| (before.view.round, &before.view.game) == (party.view.round, &party.view.game);
        let is_same_room = |before: &Party| before.view.code == party.view.code;
        let has_new_code =
            |before: &Party| is_same_match(before) && before.view.members == party.view.members;
        if !self.party().is_some_and(|before| is_same_room(before) && is_same_match(before)) {
            self.end_play();
        } else if !party.is_live() {
            self.save_work();
        }
        let cup_before = match std::mem::replace(&mut self.at, Whereabouts::Doorstep) {
            Whereabouts::Room(before) if is_same_room(&before) => {
                self.news.extend(news::between(&before, &party, self.role, self.is_offline()));
                // Taking another name is no way to be heard again.
                let muted = before.view.members.iter().filter(|member| self.muted.contains(&member.name));
                self.muted.extend(Vec::from_iter(
                    muted.filter_map(|it| Some(party.view.member(it.id)?.name.clone())),
                ));
                party.play = before.play;
                before.view.cup
            }
            Whereabouts::Room(before) if has_new_code(&before) => {
                self.news.push(News::NewCode);
                before.view.cup
            }
            _ => {
                self.begin_chat();
                self.requests.seeks_host = false;
                self.news
                    .extend((!party.leads() && self.requests.give_up_choice()).then_some(News::FileUnused));
                None
            }
        };
        self.news.extend(news::of_cup(cup_before.as_ref(), &party, self.role));
        if party.is_live() && party.play.is_none() {
            party.play = Some(Play::new(&party.view, party.game, self.role, self.requests.opening(&party)));
            if party.plays_for_record() && !party.is_in_cup() {
                self.connection.send(&ClientMessage::Record);
            }
        }
        self.requests.follow(&party, &mut self.connection);
        let own = party.own_seats();
        if let Some(play) = &mut party.play {
            play.follow(&party.view, own, self.has_files);
        }
        self.name = party.myself().map(|me| me.name.clone()).or(self.name.take());
        self.at = Whereabouts::Room(Box::new(party));
        Ok(())
    }
}
