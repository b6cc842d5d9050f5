//! What is remembered of people: their matches, their group's seasons, and who a returning friend is.

use std::collections::BTreeMap;

use arcade_protocol::evening::Played;
use arcade_protocol::group::GroupView;
use arcade_protocol::{Code, Name, Notice, Saving, ServerMessage};

use super::Inside;
use crate::fairness::Payer;
use crate::hub::claims::Claim;
use crate::identity::PlayerId;
use crate::outbox::{Delivery, Outbox};
use crate::room::Room;
use crate::store::errand::Saved;

impl Inside {
    /// Tells the match's room, and sends a copy to each of its players who follows their records.
    pub(in crate::hub) fn hear_of_saved(
        &mut self,
        Saved { finished, receipt, record, cup, champion }: Saved,
        out: &mut Outbox,
    ) {
        self.with_rooms(out, |rooms, out| {
            rooms.tell_of_saving((finished.room, finished.round), Saving::Saved(receipt), out)
        });
        if cup.is_some() && self.rooms.keeping.keeps_rooms() {
            self.group.champion = champion.map(|(player, name)| (self.group.owner_of(player), name));
        }
        let entrants = || finished.cup.iter().flat_map(|cup| &cup.table).filter_map(|(player, _)| *player);
        let players = finished.participants.iter().filter_map(|participant| participant.player);
        players.chain(entrants()).for_each(|player| self.group.hand_on_records(player, out));
        let mut copies = BTreeMap::<_, Played>::new();
        for participant in &finished.participants {
            let person = participant.person().filter(|&person| self.group.owner_of(person) == person);
            if let Some(person) = person.filter(|_| !record.private && self.rooms.keeping.keeps_rooms()) {
                self.people.names.put_on_record(person, &participant.result.name);
            }
            participant
                .player
                .into_iter()
                .for_each(|it| copies.entry(it).or_default().matches.push(record.clone()));
        }
        for entrant in entrants() {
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

    pub(in crate::hub) fn show_group(&mut self, out: &mut Outbox) {
        let host = self.host.and_then(|host| self.people.get(host)).map(|host| host.name.clone());
        // A host who has left the server running is still its host.
        let host =
            host.or_else(|| self.group.view.host.clone()).filter(|_| self.rooms.codes.hosts().is_some());
        // A room that turns private keeps the host's code until its match ends.
        let code = self.rooms.codes.hosts().filter(|_| !self.hosts_room().is_some_and(Room::is_private));
        self.group.show(GroupView { host, code, champion: None }, &self.people, out);
    }

    /// Anyone can lead a room of their own, so it must be the group's. On a server that is open to all, only the host can.
    pub(in crate::hub) fn begin_season(
        &mut self,
        player: PlayerId,
        is_among_friends: bool,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let (is_host, name) =
            (self.host == Some(player), self.people.get(player).ok_or(Code::NotNow)?.name.clone());
        let room = self.hosts_room().or(self.room_of(player)).filter(|it| !it.is_private() && it.size() > 1);
        if !is_host && !is_among_friends {
            return Err(Code::HostOnly.into());
        } else if !is_host && !room.is_some_and(|room| room.is_led_by(player)) {
            return Err(Code::NotLeader.into());
        }
        // It is news to the others only if it ends a reign.
        let is_news = self.group.begin_season(out);
        let told = self.people.iter().filter(|&(other, _)| is_news || other == player);
        out.broadcast(
            told.filter_map(|(_, person)| person.recipient()),
            Delivery::Remark,
            &ServerMessage::Notice(Code::NewSeason.with("name", name)),
        );
        Ok(())
    }

    /// The claimant gets the record, its name, and its points in a cup that is under way.
    pub(in crate::hub) fn recognise(
        &mut self,
        claim @ &Claim { by, record, ref name, .. }: &Claim,
        out: &mut Outbox,
    ) {
        self.go_to_lobby(record, out);
        for room in Vec::from_iter(self.rooms.iter().map(|room| room.id)) {
            self.visit(room, out, |room, _| room.evening.merge(record, by));
        }
        self.group.grant(claim, out);
        self.people.names.take_off_record(record);
        self.people.names.put_on_record(by, name);
        self.people.rename(by, name, &mut self.dice, out);
        self.people.keep_alias(by, name.clone(), out);
        self.tell_room_of_name(by, out);
    }

    pub(super) fn claim(&mut self, player: PlayerId, name: Name, out: &mut Outbox) -> Result<(), Notice> {
        match self.rooms.codes.hosts() {
            Some(_) => self.group.claims.make(player, name, &self.people, out),
            None => Err(Code::HostOnly.into()),
        }
    }

    fn hosts_room(&self) -> Option<&Room> {
        self.rooms.get(self.rooms.codes.hosts_holder()?)
    }
}
