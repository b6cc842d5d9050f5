//! A match's record, on its way to the database and from there to its players.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::evening::Played;
use arcade_protocol::{Code, Saving, ServerMessage};

use super::Hub;
use crate::budget::price;
use crate::errand::{Errand, FinishedMatch, Saved};
use crate::ids::{LinkId, RoomId};

impl Hub {
    pub(super) fn record(&mut self, now: Duration, payer: IpAddr, finished: FinishedMatch) {
        if !finished.is_private && self.quotas.allow_log(now, payer) {
            let results = || finished.participants.iter().map(|participant| &participant.result);
            let result: Vec<_> = results().map(|player| (player.name.as_str(), player.score)).collect();
            let forfeit: Vec<_> =
                results().filter(|player| player.left).map(|player| player.name.as_str()).collect();
            let forfeit = (!forfeit.is_empty()).then(|| tracing::field::debug(forfeit));
            tracing::info!(room = finished.room.0, game = finished.game, ?result, forfeit, "match finished");
        }
        if self.quotas.allow_result(now, payer) {
            let work = self.keep(Some(finished));
            self.out.add_work(work);
        } else {
            let unsaved = Saving::Failed(Code::ScoresUnavailable.with("cause", "too-many"));
            self.tell_room(now, (finished.room, finished.round), unsaved);
        }
    }

    /// From now on the link is sent each of its player's records, beginning with the latest few.
    pub(super) fn follow_records(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(&id) else { return };
        link.follows_records = true;
        if let Some(player) = link.player {
            self.out.add_work(price::SCORES);
            self.out.errands.push_back(Errand::Played(id, player));
        }
    }

    pub(super) fn hear_of_saved(&mut self, now: Duration, Saved { finished, receipt, record, cup }: Saved) {
        self.tell_room(now, (finished.room, finished.round), Saving::Saved(receipt));
        let mut copies = BTreeMap::<_, Played>::new();
        for participant in &finished.participants {
            if let Some(person) =
                participant.person().filter(|_| !record.private && self.keeping.keeps_rooms())
            {
                self.names.put_on_record(person, &participant.result.name);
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
            if let Some(link) =
                self.link_of(player).filter(|link| link.follows_records).map(|link| link.recipient.link)
            {
                self.answer(now, link, &ServerMessage::Played(played));
            }
        }
    }

    pub(super) fn tell_room(&mut self, now: Duration, (room, round): (RoomId, u32), saving: Saving) {
        let Some(payer) = self.rooms.get(&room).map(|room| room.payer) else { return };
        self.at_cost_of(now, payer, |hub| hub.in_room(now, room, |room, out| room.saved(round, saving, out)));
    }
}
