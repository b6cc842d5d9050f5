//! The connections, from their hello, through the door, to their end.

use std::time::Duration;

use arcade_protocol::datagram::{self, Report};
use arcade_protocol::{ClientMessage, Code, Hello, Notice, ServerMessage, Token, VERSION};
use rustc_hash::FxHashMap;

use super::door::{self, Door};
use super::inside::Inside;
use super::link::{Caller, Link, Loss};
use super::patience::Silence;
use super::people::{Connection, Greeting, Person};
use crate::fairness::Payer;
use crate::identity::{LinkId, PlayerId, Recipient, names};
use crate::outbox::{Follower, Outbox, Outgoing};
use crate::{Config, Limits};

pub(super) struct Connections {
    pub(super) links: FxHashMap<LinkId, Link>,
    pub(super) door: Door,
    opened: u64,
    limits: Limits,
}

impl Connections {
    pub(super) fn new(config: &Config) -> Self {
        Self { links: FxHashMap::default(), door: Door::new(config), opened: 0, limits: config.limits }
    }

    pub(super) fn open(&mut self, caller: Caller, out: &mut Outbox) -> LinkId {
        self.opened += 1;
        let id = LinkId(self.opened);
        out.fairness.connect(self.links.entry(id).or_insert(Link::new(out.now(), id, caller)).recipient);
        id
    }

    /// It counts as `weight` ordinary messages. `None` is only a sign of life.
    pub(super) fn hear(
        &mut self,
        id: LinkId,
        message: Option<ClientMessage>,
        weight: u64,
        inside: &mut Inside,
        out: &mut Outbox,
    ) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let heard = link.hear(weight, &self.limits, out.now()).map(|is_back| link.player.filter(|_| is_back));
        if let Ok(Some(player)) = heard {
            inside.in_room_of(player, out, |room, member, out| room.evening.come_back(member, out));
        }
        let done = heard.and_then(|_| match message {
            None => Ok(None),
            Some(message) if link.has_said_hello => Ok(link.take(message, out)),
            Some(hello @ ClientMessage::Hello(_)) => Ok(Some(hello)),
            Some(_) => Err(Code::Malformed.with("cause", "hello")),
        });
        match done {
            Ok(request) => request.into_iter().for_each(|request| self.obey(id, request, inside, out)),
            Err(why) => self.dismiss(id, why, inside, out),
        }
    }

    pub(super) fn take_report(
        &mut self,
        id: LinkId,
        mut report: Report,
        is_datagram: bool,
        inside: &mut Inside,
        out: &mut Outbox,
    ) {
        if report.inputs.len() > datagram::MAX_INPUTS {
            return self.dismiss(id, Code::Malformed.with("cause", "report"), inside, out);
        }
        self.links.entry(id).and_modify(|link| link.sift(&mut report, is_datagram, out.now()));
        // Each input counts as the message that it would have been. The stream has counted one already.
        self.hear(id, None, (report.inputs.len() as u64).saturating_sub((!is_datagram).into()), inside, out);
        if let Some(player) = self.links.get(&id).and_then(|link| link.player) {
            inside.in_room_of(player, out, |room, member, out| {
                room.take_report(member, &report, is_datagram, out)
            });
        }
    }

    /// Tells rooms of those who have fallen silent, and ends the connections whose time is up.
    pub(super) fn check(
        &mut self,
        woke_at: Duration,
        is_on_time: bool,
        inside: &mut Inside,
        out: &mut Outbox,
    ) {
        let mut expired = self.door.outside.overstayed(out.now());
        for (&id, link) in &mut self.links {
            let player = link.player;
            let is_awaited = || is_on_time && player.is_some_and(|player| inside.is_awaited(player));
            let checked =
                link.check(&self.limits, woke_at, is_awaited, out).map_err(|why| expired.push((id, why)));
            let (Ok(Some((silence, heard))), Some(player)) = (checked, player) else { continue };
            let is_in_room = out.at_cost_of(Payer::Asker(link.recipient.address), |out| {
                inside.in_room_of(player, out, |room, member, out| match silence {
                    Silence::Doubtful => room.evening.doubt(member, heard),
                    Silence::None | Silence::Away => room.evening.go_away(member, out),
                })
            });
            if is_in_room {
                link.silence = silence;
                out.metrics.silences.inc_by((silence == Silence::Away).into());
            }
        }
        expired.into_iter().for_each(|(id, why)| self.dismiss(id, why, inside, out));
    }

    pub(super) fn lose(&mut self, id: LinkId, why: Loss, inside: &mut Inside, out: &mut Outbox) {
        let Some(&Link { recipient: Recipient { address, .. }, player, .. }) = self.links.get(&id) else {
            return;
        };
        if why == Loss::NotReading {
            out.metrics.count_refusal(why);
        }
        if out.fairness.allow_log(address) {
            tracing::info!(name = inside.people.name_of(player), %address, %why, "disconnected");
        }
        self.close(id, inside, out);
    }

    /// Ends a connection, and tells it why.
    pub(super) fn dismiss(&mut self, id: LinkId, why: Notice, inside: &mut Inside, out: &mut Outbox) {
        let Some(&Link { recipient, player, .. }) = self.links.get(&id) else { return };
        if why.code != Code::Shutdown {
            out.note_refusal(recipient.address, inside.people.name_of(player), &why.code);
        }
        out.send(recipient, &ServerMessage::Goodbye(why));
        out.outgoing.push_back(Outgoing::Close(id));
        self.close(id, inside, out);
    }

    /// For a server that is stopping. Those whose room will still be there after a restart are told so.
    pub(super) fn dismiss_all(&mut self, inside: &mut Inside, out: &mut Outbox) {
        let Inside { rooms, people, .. } = &*inside;
        let why = if rooms.codes.hosts().is_some() {
            Code::Shutdown.with("by", "host")
        } else {
            Code::Shutdown.into()
        };
        let is_kept = |link: &Link| {
            rooms.keeping.keeps_rooms() && link.player.and_then(|it| people.get(it)?.place()).is_some()
        };
        for (id, is_kept) in Vec::from_iter(self.links.iter().map(|(&id, link)| (id, is_kept(link)))) {
            self.dismiss(
                id,
                if is_kept { why.clone().with("room", "kept") } else { why.clone() },
                inside,
                out,
            );
        }
    }

    /// Ends any connection of theirs, and holds no place for them.
    pub(super) fn send_away(&mut self, player: PlayerId, why: Code, inside: &mut Inside, out: &mut Outbox) {
        if let Some(recipient) = inside.people.get(player).and_then(|person| person.recipient()) {
            self.dismiss(recipient.link, why.into(), inside, out);
        }
        inside.go_to_lobby(player, out);
    }

    pub(super) fn forget_guest(&mut self, player: PlayerId, inside: &mut Inside, out: &mut Outbox) {
        if self.door.guests.forget(player, out) && inside.host != Some(player) {
            self.send_away(player, Code::Expelled, inside, out);
        }
        self.tell_host(inside, out);
    }

    pub(super) fn tell_host(&mut self, inside: &Inside, out: &mut Outbox) {
        let whereabouts = |id| self.links.get(&id).map(Link::whereabouts);
        self.door.tell_host(
            &inside.rooms.codes,
            inside.group.claims.knocks(&inside.people),
            whereabouts,
            out,
        );
    }

    fn obey(&mut self, id: LinkId, request: ClientMessage, inside: &mut Inside, out: &mut Outbox) {
        let Some(&Link { recipient, player, is_host, has_said_hello, .. }) = self.links.get(&id) else {
            return;
        };
        let turns = |hello: &Hello| {
            player.and_then(|player| inside.people.get(player)).is_some_and(|it| it.is_screen != hello.screen)
        };
        let done = match (request, player) {
            (ClientMessage::Hello(hello), _) if has_said_hello && !turns(&hello) => Err(Code::NotNow.into()),
            (ClientMessage::Hello(hello), _) => {
                return self
                    .welcome(id, &hello, inside, out)
                    .unwrap_or_else(|why| self.dismiss(id, why, inside, out));
            }
            (request, None) => self.hear_outsider(recipient, request, inside, out),
            (ClientMessage::Report(report), _) => return self.take_report(id, report, false, inside, out),
            (ClientMessage::Answer { .. } | ClientMessage::Forget { .. }, _) if !is_host => {
                Err(Code::HostOnly.into())
            }
            (ClientMessage::Answer { knock, lets_in }, _) => match self.door.outside.knocker(knock) {
                Some(knocker) if lets_in => return self.open_to(knocker, None, inside, out),
                Some(knocker) => return self.dismiss(knocker, Code::NotLetIn.into(), inside, out),
                None => return self.answer_claim(knock, lets_in, inside, out),
            },
            (ClientMessage::NewSeason, Some(player)) => {
                let is_among_friends = inside.rooms.codes.are_keys || self.door.has_password();
                inside.begin_season(player, is_among_friends, out)
            }
            (ClientMessage::Forget { name }, _) => {
                return self
                    .door
                    .guests
                    .called(&name)
                    .into_iter()
                    .for_each(|guest| self.forget_guest(guest, inside, out));
            }
            (request @ ClientMessage::Rename { .. }, Some(player)) => {
                inside.obey(player, request, out).map(|()| self.note_guest(player, inside, out))
            }
            (request @ ClientMessage::NewCode, Some(player)) => {
                if inside.would_change_key(player, out.now()) {
                    self.shut_out_screens(inside, out);
                }
                inside.obey(player, request, out)
            }
            (request, Some(player)) => inside.obey(player, request, out),
        };
        if let Err(why) = done {
            out.send(recipient, &ServerMessage::Refused(why));
        }
    }

    /// Also for a second greeting, which turns a player into a big screen or back.
    fn welcome(
        &mut self,
        id: LinkId,
        hello: &Hello,
        inside: &mut Inside,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let link = self.links.get_mut(&id).ok_or(Code::NotNow)?;
        let Link { recipient, in_process, is_host, player: before, .. } = *link;
        door::check_version(hello.version)?;
        if !in_process {
            self.door.check_hello(recipient.address, hello, &inside.people, out)?;
        }
        let (name, token) =
            (names::parse(&hello.name)?, hello.token.unwrap_or_else(|| Token(inside.dice.bytes())));
        let (device, player) = (PlayerId::from(token), inside.group.owner_of(token.into()));
        if self.door.bans.iter().any(|ban| ban.player == player || ban.player == device) {
            return Err(Code::Banned.into());
        }
        (link.heard, link.has_said_hello) = (out.now(), true);
        // A screen may have its owner's token, and must not take their place or come in on their standing.
        let is_screen = hello.screen;
        let player = if is_screen { Token(inside.dice.bytes()).into() } else { player };
        // Besides the host's own client, only the SSH door runs in the server's process.
        let is_by_ssh = in_process && !is_host;
        let connection = Connection {
            recipient,
            is_host,
            is_by_ssh,
            follows_records: false,
            follows_group: false,
            is_in_room: false,
        };
        let greeting = Greeting { player, name: name.clone(), is_program: hello.bot, is_screen, connection };
        let is_known = is_host || self.door.guests.has(player);
        let (name, room) =
            if is_known || inside.rooms.codes.check_invite(recipient.address, hello.code, out).is_ok() {
                self.let_in(greeting, inside, out)?;
                (
                    inside.people.get(player).filter(|_| !is_screen).map_or(name, |it| it.name.clone()),
                    inside.room_of(player).map(|room| room.code),
                )
            } else if before.is_some() {
                return Err(Code::InviteNeeded.into());
            } else {
                self.door.outside.add(greeting, out.now());
                // Not even a number on the name, which would tell who is here.
                (name, None)
            };
        out.send(recipient, &ServerMessage::Welcome { version: VERSION, name, token, room });
        before.into_iter().for_each(|before| inside.replace(before, player, out));
        Ok(())
    }

    fn hear_outsider(
        &mut self,
        from: Recipient,
        request: ClientMessage,
        inside: &mut Inside,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        use ClientMessage::{Create, Find, Group, Join, Leave, Played, WatchNext, WatchOnly};
        let outside = &mut self.door.outside;
        match request {
            Join { code, .. } => {
                inside.rooms.codes.check_invite(from.address, Some(code), out)?;
                self.open_to(from.link, Some(request), inside, out);
            }
            Find { .. } | Create { .. } | Leave | WatchOnly | WatchNext => {
                match outside.knock(from.link, request, out) {
                    Ok(()) => out.send(from, &ServerMessage::Notice(Code::Knocked.into())),
                    Err(why) => self.dismiss(from.link, why, inside, out),
                }
            }
            Played => outside
                .greeting_mut(from.link)
                .into_iter()
                .for_each(|it| it.connection.follows_records = true),
            Group => {
                outside.greeting_mut(from.link).into_iter().for_each(|it| it.connection.follows_group = true)
            }
            _ => return Err(Code::InviteNeeded.into()),
        }
        Ok(())
    }

    /// Lets an outsider in, and carries out `request`, or else what they knocked for.
    fn open_to(&mut self, id: LinkId, request: Option<ClientMessage>, inside: &mut Inside, out: &mut Outbox) {
        if let Some((greeting, knocked_for)) = self.door.outside.remove(id) {
            match self.let_in(greeting, inside, out) {
                Ok(()) => request.or(knocked_for).into_iter().for_each(|it| self.obey(id, it, inside, out)),
                Err(why) => self.dismiss(id, why, inside, out),
            }
        }
    }

    fn let_in(&mut self, greeting: Greeting, inside: &mut Inside, out: &mut Outbox) -> Result<(), Notice> {
        let (player, Connection { recipient, is_host, .. }) = (greeting.player, greeting.connection);
        match inside.people.get(player).and_then(|person| person.connection) {
            // The host's phone would take the server down with the host's own client.
            Some(old) if old.is_host && !is_host => return Err(Code::Replaced.into()),
            // The old link is usually dead, and its owner has noticed before the server has.
            Some(old) => self.dismiss(old.recipient.link, Code::Replaced.into(), inside, out),
            None => {}
        }
        self.links.entry(recipient.link).and_modify(|link| link.player = Some(player));
        out.outgoing.push_back(Outgoing::LetIn(recipient.link));
        inside.connect(greeting, out);
        self.note_guest(player, inside, out);
        if is_host {
            self.door.host = Some((recipient, inside.host.unwrap_or(player), Follower::default()));
        }
        Ok(())
    }

    /// A knock or a claim that has been withdrawn meanwhile is nothing to complain of.
    fn answer_claim(&mut self, id: u32, is_true: bool, inside: &mut Inside, out: &mut Outbox) {
        let Some(claim) = inside.group.claims.take(id, &inside.people) else { return };
        if is_true {
            inside.recognise(&claim, out);
            self.door.guests.forget(claim.record, out);
            self.note_guest(claim.by, inside, out);
        }
        let answer = if is_true { Code::Recognised } else { Code::NotRecognised }.with("name", &claim.name);
        let to = inside.people.get(claim.by).and_then(|person| person.recipient());
        to.into_iter().for_each(|to| out.send(to, &ServerMessage::Notice(answer.clone())));
    }

    /// They are on no list of guests for the host to take them off, so a new key ends their stay. They go
    /// before it is made, since the lobby would tell it to them.
    fn shut_out_screens(&mut self, inside: &mut Inside, out: &mut Outbox) {
        let is_guests = |person: &Person| person.is_screen && !person.connection.is_some_and(|it| it.is_host);
        let screens = inside.people.iter().filter(|(_, person)| is_guests(person)).map(|(screen, _)| screen);
        for screen in Vec::from_iter(screens) {
            self.send_away(screen, Code::InviteNeeded, inside, out);
        }
    }

    fn note_guest(&mut self, player: PlayerId, inside: &Inside, out: &mut Outbox) {
        inside
            .people
            .get(player)
            .filter(|person| !person.is_screen)
            .into_iter()
            .for_each(|person| self.door.guests.note(player, &person.name, out));
    }

    fn close(&mut self, id: LinkId, inside: &mut Inside, out: &mut Outbox) {
        let Some(Link { recipient, player, .. }) = self.links.remove(&id) else { return };
        out.fairness.disconnect(id);
        self.door.outside.remove(id);
        self.door.host.take_if(|(host, ..)| host.link == id);
        out.at_cost_of(Payer::Asker(recipient.address), |out| {
            player.into_iter().for_each(|player| inside.disconnect(player, out));
            self.tell_host(inside, out);
        });
    }
}
