//! All that is behind the door: people, the rooms and the lobby, and the ways between them.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use arcade_protocol::evening::Played;
use arcade_protocol::group::GroupView;
use arcade_protocol::{
    ClientMessage, Code, Dice, MemberId, Name, Notice, RoomCode, Rules, Saving, Seed, ServerMessage,
    printable,
};

use super::chat::{self, Chat};
use super::group::{Claim, Group};
use super::lobby::Lobby;
use super::people::{Greeting, People};
use super::rooms::Rooms;
use crate::fairness::{Payer, Quota};
use crate::identity::{PlayerId, RoomId, names};
use crate::outbox::{Delivery, Outbox};
use crate::room::{Arrival, Founding, Room};
use crate::store::errand::{Errand, KeptRoom, Saved};
use crate::{Config, Invitation, Occasion};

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

    /// Whether their asking for a new code would change the key to the host's door.
    pub(super) fn would_change_key(&self, player: PlayerId, now: Duration) -> bool {
        let place = self.people.get(player).and_then(|person| person.place());
        let is_lasting = |place| self.check_new_code(place, self.host == Some(player), now) == Ok(true);
        self.rooms.codes.are_keys && place.is_some_and(is_lasting)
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

    pub(super) fn invitation(&self, address: IpAddr, code: RoomCode, out: &mut Outbox) -> Option<Invitation> {
        self.rooms.codes.check_invite(address, Some(code), out).ok()?;
        let room = self.follow_code(address, code, out).ok()?;
        if room.is_some_and(|room| room.keeps_out_strangers_at(address)) {
            return None;
        }
        let host = self.host.filter(|_| self.rooms.codes.hosts() == Some(code));
        let from = host.and_then(|host| Some(&self.people.get(host)?.name)).or_else(|| room?.leader())?;
        let to = match room {
            Some(room) if room.in_cup() => Occasion::Cup,
            Some(room) => Occasion::Game(room.game()),
            None => Occasion::Lobby,
        };
        Some(Invitation { from: from.clone(), to })
    }

    /// Any earlier connection of theirs must have ended.
    pub(super) fn connect(&mut self, greeting: Greeting, out: &mut Outbox) {
        let (player, connection, wanted) = (greeting.player, greeting.connection, greeting.name.clone());
        let is_newcomer = self.people.get(player).is_none() && !greeting.is_program && !greeting.is_screen;
        if self.people.connect(greeting, &mut self.dice, out) {
            self.tell_room_of_name(player, out);
        }
        if connection.is_host {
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
                return Err(Code::BadOption
                    .with("option", "people")
                    .with("value", people)
                    .with("allowed", "0-2"));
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

    /// Tells the match's room, and sends a copy to each of its players who follows their records.
    pub(super) fn hear_of_saved(
        &mut self,
        Saved { finished, receipt, record, cup, champion }: Saved,
        out: &mut Outbox,
    ) {
        self.with_rooms(out, |rooms, out| {
            rooms.tell_of_saving((finished.room, finished.round), Saving::Saved(receipt), out)
        });
        if cup.is_some() && self.rooms.keeping.keeps_rooms() {
            self.group.champion = champion;
        }
        let mut copies = BTreeMap::<_, Played>::new();
        for participant in &finished.participants {
            if let Some(person) =
                participant.person().filter(|_| !record.private && self.rooms.keeping.keeps_rooms())
            {
                self.people.names.put_on_record(person, &participant.result.name);
            }
            participant
                .player
                .into_iter()
                .for_each(|it| copies.entry(it).or_default().matches.push(record.clone()));
        }
        for entrant in finished.cup.iter().flat_map(|cup| &cup.table).filter_map(|(player, _)| *player) {
            copies.entry(entrant).or_default().cups.extend(cup.clone());
        }
        for (player, played) in copies {
            if let Some(to) =
                self.people.get(player).and_then(|person| person.connection).filter(|it| it.follows_records)
            {
                out.at_cost_of(Payer::Asker(to.recipient.address), |out| {
                    out.send(to.recipient, &ServerMessage::Played(played))
                });
            }
        }
    }

    /// Gives its people. A room that cannot be read is named in the log, and left as it is.
    pub(super) fn restore_room(
        &mut self,
        key: i64,
        kept: &KeptRoom,
        out: &mut Outbox,
    ) -> Vec<(PlayerId, Name)> {
        let read = catch_unwind(AssertUnwindSafe(|| self.rooms.read(kept, &mut self.dice, out)));
        let clashes = |room: &Room| {
            self.rooms.codes.rooms.contains_key(&room.code)
                || room.people().any(|(_, it, ..)| self.people.get(it).is_some())
        };
        let why = match read {
            Err(_) => "a bug kept it from opening".to_owned(),
            Ok(Err(why)) => format!("it is damaged: {why}"),
            Ok(Ok((room, _))) if clashes(&room) => {
                "another room has its code or one of its people".to_owned()
            }
            Ok(Ok((room, former_code))) => return self.adopt(room, key, former_code, out),
        };
        tracing::warn!("saved room {} was skipped: {}", printable(&kept.code), printable(&why));
        Vec::new()
    }

    pub(super) fn show_group(&mut self, out: &mut Outbox) {
        let host = self.host.and_then(|host| self.people.get(host)).map(|host| host.name.clone());
        // A host who has left the server running is still its host.
        let host =
            host.or_else(|| self.group.view.host.clone()).filter(|_| self.rooms.codes.hosts().is_some());
        self.group.show(
            GroupView { host, code: self.rooms.codes.hosts(), champion: None },
            &self.people,
            out,
        );
    }

    /// On a server that is open to all anyone can lead a room, so there it is left to the host.
    pub(super) fn begin_season(
        &mut self,
        player: PlayerId,
        is_among_friends: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (is_host, name) =
            (self.host == Some(player), self.people.get(player).ok_or(Code::NotNow)?.name.clone());
        if !is_host && !is_among_friends {
            return Err(Code::HostOnly.into());
        } else if !is_host && self.room_of(player).and_then(Room::leader) != Some(&name) {
            return Err(Code::NotLeader.into());
        }
        self.group.begin_season(out);
        let everyone = self.people.iter().filter_map(|(_, person)| person.recipient());
        out.broadcast(everyone, Delivery::Remark, &ServerMessage::Notice(Code::NewSeason.with("name", name)));
        Ok(())
    }

    /// The claimant gets the record, its name, and its points in a cup that is under way.
    pub(super) fn recognise(
        &mut self,
        claim @ &Claim { by, record, ref name, .. }: &Claim,
        out: &mut Outbox,
    ) {
        self.go_to_lobby(record, out);
        self.in_room_of(by, out, |room, _, _| room.evening.merge(record, by));
        self.group.grant(claim, out);
        self.people.names.take_off_record(record);
        self.people.names.put_on_record(by, name);
        self.people.rename(by, name, &mut self.dice, out);
        self.people.keep_alias(by, name.clone(), out);
        self.tell_room_of_name(by, out);
    }

    fn claim(&mut self, player: PlayerId, name: Name, out: &mut Outbox) -> Result<(), Notice> {
        match self.rooms.codes.hosts() {
            Some(_) => self.group.claim(player, name, &self.people, out),
            None => Err(Code::HostOnly.into()),
        }
    }

    fn chat_place(&self, place: Option<(RoomId, MemberId)>) -> chat::Place {
        place.and_then(|(room, _)| self.rooms.get(room)).map(|room| (room.code, room.is_private()))
    }

    fn adopt(
        &mut self,
        room: Room,
        key: i64,
        former_code: Option<RoomCode>,
        out: &mut Outbox,
    ) -> Vec<(PlayerId, Name)> {
        let sought = self.rooms.games.iter().map(|game| game.info.name).find(|name| *name == room.first_game);
        let (id, mut people) = (room.id, Vec::new());
        for (member, player, name, address) in room.people() {
            let person = self.people.add(player, name, address, &mut self.dice);
            (person.room, person.sought, person.former_code) = (Some((id, member)), sought, former_code);
            people.push((player, person.name.clone()));
        }
        self.rooms.insert(room, out);
        self.rooms.keeping.note_restored(id, key);
        self.visit(id, out, |_, _| {});
        people
    }

    fn visit<T>(
        &mut self,
        id: RoomId,
        out: &mut Outbox,
        act: impl FnOnce(&mut Room, &mut Outbox) -> T,
    ) -> Option<T> {
        self.with_rooms(out, |rooms, out| rooms.visit(id, out, act))
    }

    fn find(
        &mut self,
        player: PlayerId,
        founding: Founding,
        people: u8,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (plan, Some(arrival)) = (&founding.plan, self.people.arrival(player, people)) else {
            return Ok(());
        };
        let game = plan.rules.info.name;
        // A relaunched client asks for what it asked for before.
        let is_returning =
            self.people.get(player).is_some_and(|it| it.sought == Some(game) && it.place().is_none());
        let is_private_enough = |room: &Room| room.is_private() || !founding.is_private;
        let held =
            self.room_of(player).filter(|room| (room.plays(plan) || is_returning) && is_private_enough(room));
        let is_open =
            |room: &&Room| !founding.is_private && room.suits(plan, people) && self.lets_in(room, &arrival);
        let others = self.rooms.iter().filter(|room| held.is_none_or(|held| held.id != room.id));
        let open = || others.filter(is_open).min_by_key(|room| room.id);
        // Company comes before a place that is held in an empty room.
        let room = match held.filter(|room| !room.is_lonely()).or_else(open).or(held) {
            Some(room) => room.id,
            None => self.open_room(founding, out)?,
        };
        self.enter(player, room, people, out)?;
        self.people.get_mut(player).into_iter().for_each(|person| person.sought = Some(game));
        Ok(())
    }

    fn join(&mut self, player: PlayerId, code: RoomCode, people: u8, out: &mut Outbox) -> Result<(), Notice> {
        let Some(person) = self.people.get(player) else { return Ok(()) };
        let own = self.room_of(player).filter(|own| own.code == code || person.former_code == Some(code));
        let room = if own.is_some() { own } else { self.follow_code(person.address, code, out)? };
        match room.map(|room| room.id) {
            Some(room) => self.enter(player, room, people, out)?,
            None => self.go_to_lobby(player, out),
        }
        Ok(())
    }

    /// The room that a code leads to, or else the lobby.
    fn follow_code(
        &self,
        address: IpAddr,
        code: RoomCode,
        out: &mut Outbox,
    ) -> Result<Option<&Room>, Notice> {
        match self.rooms.codes.rooms.get(&code).and_then(|&room| self.rooms.get(room)) {
            // The host's code follows them to any public room.
            None if self.rooms.codes.hosts() == Some(code) => {
                Ok(self.host.and_then(|host| self.room_of(host)).filter(|room| !room.is_private()))
            }
            // A code that is in the lobby's list is no guess.
            Some(room) if !room.is_private() => Ok(Some(room)),
            room if out.fairness.quotas(address).guess(Quota::RoomCode, room.is_some())? => Ok(room),
            _ => Err(Code::NoSuchRoom.with("code", code)),
        }
    }

    fn watch_next(&mut self, player: PlayerId, out: &mut Outbox) -> Result<(), Notice> {
        let here = self.room_of(player).map(|room| room.code);
        let Some(arrival) = self.people.arrival(player, 0) else { return Ok(()) };
        let others =
            self.running_matches().filter(|room| Some(room.code) != here && self.lets_in(room, &arrival));
        let next = others.min_by_key(|room| (Some(room.code) < here, room.code)).ok_or(Code::NoOtherMatch)?;
        self.enter(player, next.id, 0, out)
    }

    fn running_matches(&self) -> impl Iterator<Item = &Room> {
        self.rooms.public().filter(|room| room.is_live())
    }

    fn lets_in(&self, room: &Room, arrival: &Arrival) -> bool {
        room.check_arrival(arrival, self.spectator_limit).is_ok()
    }

    fn open_room(&mut self, founding: Founding, out: &mut Outbox) -> Result<RoomId, Notice> {
        // A room that only waits for someone who has gone gives way to one that is wanted now.
        let in_the_way = out.fairness.quotas(founding.payer).places_in_the_way();
        if let Some(absent) =
            in_the_way.into_iter().find(|&held| self.room_of(held).is_some_and(Room::is_lonely))
        {
            self.go_to_lobby(absent, out);
        }
        self.rooms.open(founding, &mut self.dice, out)
    }

    fn enter(&mut self, player: PlayerId, id: RoomId, people: u8, out: &mut Outbox) -> Result<(), Notice> {
        let (Some(arrival), Some(room)) = (self.people.arrival(player, people), self.rooms.get(id)) else {
            return Ok(());
        };
        let held = self.people.get(player).and_then(|person| person.room).filter(|(own, _)| *own == id);
        if held.is_none() {
            room.check_arrival(&arrival, self.spectator_limit)?;
            let is_hosts_own = arrival.is_host && room.size() == 0;
            self.leave_room(player, out);
            if is_hosts_own {
                self.rooms.give_hosts_code(id, &mut self.dice, out);
            }
        }
        let entered =
            self.visit(id, out, |room, out| room.enter(held.map(|(_, member)| member), &arrival, out));
        let (Some(member), Some(person)) = (entered, self.people.get_mut(player)) else {
            self.take_back(player, out);
            return Err(Code::RoomFailed.into());
        };
        (person.room, person.former_code) = (Some((id, member)), None);
        person.connection.iter_mut().for_each(|connection| connection.is_in_room = true);
        self.lobby.remove(arrival.recipient.link);
        Ok(())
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

    /// Says whether it would be the host's lasting code.
    fn check_new_code(
        &self,
        (id, member): (RoomId, MemberId),
        is_host: bool,
        now: Duration,
    ) -> Result<bool, Notice> {
        let room = self.rooms.get(id).ok_or(Code::NotNow)?;
        // A private room's code is its own affair, so one that had the host's gives it up.
        let is_lasting = !room.is_private() && (is_host || self.rooms.codes.hosts() == Some(room.code));
        if is_lasting && !(is_host && self.rooms.can_hosts_code_move()) {
            return Err(if is_host { Code::NotNow } else { Code::HostOnly }.into());
        }
        room.check_new_code(member, now).map(|()| is_lasting)
    }

    fn change_code(
        &mut self,
        (id, member): (RoomId, MemberId),
        is_host: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let is_lasting = self.check_new_code((id, member), is_host, out.now())?;
        let old = self.rooms.get(id).ok_or(Code::NotNow)?.code;
        let new = self.rooms.codes.unused(&mut self.dice);
        self.visit(id, out, |room, out| room.renew_code(new, out)).ok_or(Code::RoomFailed)?;
        if is_lasting {
            self.rooms.take_back_hosts_code(&mut self.dice, out);
            self.with_rooms(out, |rooms, out| rooms.codes.set_hosts(new, out));
        }
        self.people.note_new_code(id, old);
        Ok(())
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
