//! All that is behind the door: people, the rooms and the lobby, and the ways between them.

mod new_code;
mod records;
mod restoring;
mod ways;

use arcade_protocol::{ClientMessage, Code, Dice, MemberId, Name, Notice, Rules, Seed, ServerMessage};

use super::chat::{self, Chat};
use super::group::Group;
use super::lobby::Lobby;
use super::people::{Greeting, People};
use super::rooms::Rooms;
use crate::Config;
use crate::identity::{PlayerId, RoomId, names};
use crate::outbox::{Delivery, Outbox};
use crate::room::{Founding, Room};
use crate::store::errand::Errand;

pub(super) struct Inside {
    pub(super) people: People,
    pub(super) rooms: Rooms,
    pub(super) lobby: Lobby,
    pub(super) chat: Chat,
    pub(super) group: Group,
    pub(super) dice: Dice,
    pub(super) host: Option<PlayerId>,
    spectator_limit: u32,
}

impl Inside {
    pub(super) fn new(config: &Config, games: &'static [Rules], seed: Seed) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            people: People::default(),
            rooms: Rooms::new(config, games, &mut dice),
            lobby: Lobby::new(),
            chat: Chat::new(config.limits),
            group: Group::default(),
            dice,
            host: None,
            spectator_limit: config.limits.spectators,
        }
    }

    /// Where they are, or have a place held.
    pub(super) fn room_of(&self, player: PlayerId) -> Option<&Room> {
        self.rooms.get(self.people.get(player)?.room?.0)
    }

    /// Whether play is going on that would stop if they were away.
    pub(super) fn is_awaited(&self, player: PlayerId) -> bool {
        let place = self.people.get(player).and_then(|person| person.place());
        place.is_some_and(|(room, member)| {
            self.rooms.get(room).is_some_and(|room| room.would_wait_for(member))
        })
    }

    /// How many people and rooms a request may have to look over.
    pub(super) fn reach_of(&self, player: PlayerId, request: &ClientMessage) -> usize {
        use ClientMessage::{Command, Create, Find, Join, Leave, NewCode, WatchNext, WatchOnly};
        match request {
            Command { .. } => 0,
            Find { .. } | Create { .. } | Join { .. } | Leave | WatchOnly | WatchNext | NewCode => {
                self.people.len() + self.rooms.iter().map(Room::entry_checks).sum::<usize>()
            }
            _ => self.room_of(player).map_or(0, Room::size),
        }
    }

    /// Any earlier connection of theirs must have ended.
    pub(super) fn connect(&mut self, greeting: Greeting, out: &mut Outbox) {
        let (player, connection, wanted) = (greeting.player, greeting.connection, greeting.name.clone());
        let is_screen = greeting.is_screen;
        let is_newcomer = self.people.get(player).is_none() && !greeting.is_program && !is_screen;
        if self.people.connect(greeting, &mut self.dice, out) {
            self.tell_room_of_name(player, out);
        }
        if connection.is_host && !is_screen {
            self.host = Some(player);
            let held = self.room_of(player).filter(|room| !room.is_private()).map(|room| room.code);
            self.rooms.codes.welcome_host(held, out);
        }
        if connection.follows_records {
            out.query(Errand::Played(connection.recipient.link, player));
        }
        if connection.follows_group {
            out.send(connection.recipient, &ServerMessage::Group(self.group.view.clone()));
        }
        // To give the name of someone who is not here is to say that one is them. Any other name is just a name.
        if is_newcomer && !connection.is_host {
            let _ = self.claim(player, wanted, out);
        }
    }

    /// `new` has taken over the connection of `old`, and is in the room before `old` leaves it, so that it stays open.
    pub(super) fn replace(&mut self, old: PlayerId, new: PlayerId, out: &mut Outbox) {
        let Some(person) = self.people.get_mut(old) else { return };
        let (connection, name, room) = (person.connection.take(), person.name.clone(), person.room);
        // Whoever gives the host's name on a phone is then taken to claim their records, and has no new ones.
        if self.host == Some(old) {
            self.people.names.put_on_record(old, &name);
        }
        connection.into_iter().for_each(|it| self.lobby.remove(it.recipient.link));
        // If there is no room for one more, they ask again and are told.
        room.into_iter().for_each(|(room, _)| _ = self.enter(new, room, 0, out));
        self.go_to_lobby(old, out);
    }

    /// Their place is held. An address has only so many, or it could keep every room open by coming and going.
    pub(super) fn disconnect(&mut self, player: PlayerId, out: &mut Outbox) {
        let Some(person) = self.people.get_mut(player) else { return };
        person.connection.take().into_iter().for_each(|it| self.lobby.remove(it.recipient.link));
        let Some((room, member)) = person.room.filter(|_| !person.is_screen) else {
            return self.go_to_lobby(player, out);
        };
        let oldest = out.fairness.quotas(person.address).hold_place(player);
        self.visit(room, out, |room, out| room.evening.disconnect(member, out));
        oldest.into_iter().for_each(|oldest| self.go_to_lobby(oldest, out));
    }

    pub(super) fn obey(
        &mut self,
        player: PlayerId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        use ClientMessage::{Create, Find, Join};
        let Some(person) = self.people.get_mut(player) else { return Ok(()) };
        if person.is_screen && !only_watches(&request) {
            return Err(Code::NotNow.into());
        }
        let (place, payer, Some(connection)) = (person.place(), person.address, &mut person.connection)
        else {
            return Ok(());
        };
        let link = connection.recipient.link;
        match request {
            Find { people, .. } | Create { people, .. } | Join { people, .. } if people > 2 => {
                return Err(Notice::bad_option("people", people, "0-2"));
            }
            Find { game, options, people, private } => {
                let plan = self.rooms.plan(&game, &options, out)?;
                self.find(
                    player,
                    Founding { plan, payer, starts_when_full: true, is_private: private },
                    people,
                    out,
                )?;
            }
            Create { game, options, people, private } => {
                let plan = self.rooms.plan(&game, &options, out)?;
                let room = self
                    .open_room(Founding { plan, payer, starts_when_full: false, is_private: private }, out)?;
                self.enter(player, room, people, out)?;
            }
            Join { code, people } => self.join(player, code, people, out)?,
            ClientMessage::WatchOnly => {
                match Vec::from_iter(self.running_matches().map(|room| room.id).take(2))[..] {
                    [only] => self.enter(player, only, 0, out)?,
                    _ => self.go_to_lobby(player, out),
                }
            }
            ClientMessage::WatchNext => self.watch_next(player, out)?,
            ClientMessage::Leave => self.go_to_lobby(player, out),
            ClientMessage::NewCode => {
                let is_host = connection.is_host;
                self.change_code(place.ok_or(Code::NotNow)?, is_host, out)?;
            }
            ClientMessage::Rename { name } => {
                let wanted = names::parse(&name)?;
                self.people.rename(player, &wanted, &mut self.dice, out);
                if self.rooms.keeping.keeps_rooms() {
                    self.people.keep_alias(player, wanted, out);
                }
                self.tell_room_of_name(player, out);
            }
            ClientMessage::Chat { text } => {
                let Some(text) = chat::line(&text)? else { return Ok(()) };
                self.say(player, |from| ServerMessage::Chat { from, text: text.clone() }, out)?;
                let from = self.people.get(player).ok_or(Code::NotNow)?.named(player);
                self.chat.keep(self.chat_place(place), from, text, out.now());
            }
            ClientMessage::React { reaction } => {
                self.say(player, |from| ServerMessage::Reaction { from, reaction }, out)?
            }
            ClientMessage::Earlier if place.is_some() || self.lobby.has(link) => {
                let to = connection.recipient;
                out.send(to, &ServerMessage::Earlier(self.chat.earlier(self.chat_place(place), out.now())));
            }
            ClientMessage::Group => {
                connection.follows_group = true;
                out.send(connection.recipient, &ServerMessage::Group(self.group.view.clone()));
            }
            ClientMessage::Claim { name } => self.claim(player, names::parse(&name)?, out)?,
            ClientMessage::Scores => out.query(Errand::Scores(link, player)),
            ClientMessage::History => out.query(Errand::History(link, player)),
            ClientMessage::Played => {
                connection.follows_records = true;
                out.query(Errand::Played(link, player));
            }
            // The match may have ended since it was asked about, which is nothing to complain of.
            ClientMessage::Record => {
                if let Some((round, board)) = place.and_then(|(room, _)| self.rooms.get(room)?.board()) {
                    out.query(Errand::Record { link, round, board });
                }
            }
            request => match place {
                Some((room, member)) => {
                    self.visit(room, out, |room, out| room.obey(member, request, out)).unwrap_or(Ok(()))?
                }
                // Inputs are often still on their way when their sender leaves a room.
                None if matches!(request, ClientMessage::Input { .. } | ClientMessage::Ack { .. }) => {}
                None => return Err(Code::NotNow.into()),
            },
        }
        Ok(())
    }

    /// Does `act` in the room where they are. Says whether there is one.
    pub(super) fn in_room_of(
        &mut self,
        player: PlayerId,
        out: &mut Outbox,
        act: impl FnOnce(&mut Room, MemberId, &mut Outbox),
    ) -> bool {
        let place = self.people.get(player).and_then(|person| person.place());
        place.map(|(room, member)| self.visit(room, out, |room, out| act(room, member, out))).is_some()
    }

    /// Whoever the rooms let go meanwhile is put in the lobby.
    pub(super) fn with_rooms<T>(
        &mut self,
        out: &mut Outbox,
        act: impl FnOnce(&mut Rooms, &mut Outbox) -> T,
    ) -> T {
        let done = act(&mut self.rooms, out);
        while let Some(player) = out.departed.pop() {
            // Someone on their way to another room has been signed out already.
            if self.people.get(player).is_some_and(|person| person.room.is_some()) {
                self.take_back(player, out);
            }
        }
        done
    }

    pub(super) fn go_to_lobby(&mut self, player: PlayerId, out: &mut Outbox) {
        self.leave_room(player, out);
        self.take_back(player, out);
    }

    fn chat_place(&self, place: Option<(RoomId, MemberId)>) -> chat::Place {
        let room = self.rooms.get(place?.0)?;
        Some((room.id, room.code, room.is_private().then_some(room.evening.closings)))
    }

    fn visit<T>(
        &mut self,
        id: RoomId,
        out: &mut Outbox,
        act: impl FnOnce(&mut Room, &mut Outbox) -> T,
    ) -> Option<T> {
        self.with_rooms(out, |rooms, out| rooms.visit(id, out, act))
    }

    fn leave_room(&mut self, player: PlayerId, out: &mut Outbox) {
        if let Some((room, member)) = self.people.get_mut(player).and_then(|person| person.room.take()) {
            self.visit(room, out, |room, out| room.evening.remove(member, out));
        }
    }

    /// Puts someone who is in no room, or no longer in one, in the lobby.
    fn take_back(&mut self, player: PlayerId, out: &mut Outbox) {
        let Some(person) = self.people.get_mut(player) else { return };
        person.room = None;
        match person.recipient() {
            Some(recipient) => self.lobby.add(recipient, &mut self.rooms, out),
            None => self.people.remove(player, out),
        }
    }

    fn tell_room_of_name(&mut self, player: PlayerId, out: &mut Outbox) {
        if let Some((name, (room, member))) =
            self.people.get(player).and_then(|it| Some((it.name.clone(), it.room?)))
        {
            self.visit(room, out, |room, _| room.evening.rename(member, &name));
        }
    }

    fn say(
        &mut self,
        player: PlayerId,
        words: impl FnOnce(Name) -> ServerMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let Self { people, rooms, lobby, chat, .. } = self;
        let person = people.get_mut(player).ok_or(Code::NotNow)?;
        let (line, room) = (words(person.name.clone()), person.place().map(|(room, _)| room));
        if let Some((heard, audience)) = room.and_then(|room| rooms.audience(room)) {
            chat.allow(player, person, heard, out)?;
            out.broadcast(audience, Delivery::Remark, &line);
        } else if person.recipient().is_some_and(|recipient| lobby.has(recipient.link)) {
            chat.allow(player, person, &mut lobby.chat, out)?;
            out.broadcast(lobby.recipients(), Delivery::Remark, &line);
        } else {
            return Err(Code::NotNow.into());
        }
        Ok(())
    }
}

fn only_watches(request: &ClientMessage) -> bool {
    use ClientMessage::{
        Ack, Earlier, Group, History, Join, Leave, Played, Record, Scores, WatchNext, WatchOnly,
    };
    matches!(
        request,
        Join { .. }
            | WatchOnly
            | WatchNext
            | Leave
            | Ack { .. }
            | Scores
            | History
            | Played
            | Record
            | Group
            | Earlier
    )
}
