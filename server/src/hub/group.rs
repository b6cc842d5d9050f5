//! What makes one server's people a group: its champion, and whose each device is.

use std::collections::HashMap;

use arcade_protocol::group::GroupView;
use arcade_protocol::{Name, ServerMessage};

use super::claims::{Claim, Claims};
use super::people::People;
use crate::identity::PlayerId;
use crate::outbox::{Delivery, Outbox};
use crate::store::errand::Note;

#[derive(Default)]
pub(super) struct Group {
    /// With the name that they last had.
    pub(super) champion: Option<(PlayerId, Name)>,
    /// Whose earlier device each is.
    pub(super) devices: HashMap<PlayerId, PlayerId>,
    pub(super) claims: Claims,
    /// What those who follow it were last told.
    pub(super) view: GroupView,
}

impl Group {
    pub(super) fn owner_of(&self, device: PlayerId) -> PlayerId {
        self.devices.get(&device).copied().unwrap_or(device)
    }

    /// The claimant goes on as who they are now, with the record, and their earlier devices lead to that.
    pub(super) fn grant(&mut self, &Claim { by, record, .. }: &Claim, out: &mut Outbox) {
        self.claims.drop_those_on(record);
        let champion = self.champion.iter_mut().map(|(champion, _)| champion);
        self.devices
            .values_mut()
            .chain(champion)
            .filter(|owner| **owner == record)
            .for_each(|owner| *owner = by);
        self.devices.insert(record, by);
        self.hand_on_records(record, out);
    }

    /// Also for a result that was on its way to the disk when its player turned out to be an earlier device.
    pub(super) fn hand_on_records(&self, earlier: PlayerId, out: &mut Outbox) {
        out.notes.extend(self.devices.get(&earlier).map(|&now| Note::SamePerson { earlier, now }));
    }

    /// Says whether that ends a reign.
    pub(super) fn begin_season(&mut self, out: &mut Outbox) -> bool {
        out.notes.push(Note::NewSeason);
        self.champion.take().is_some()
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.champion.take_if(|(champion, _)| *champion == player);
        self.devices.retain(|_, owner| *owner != player);
    }

    /// Tells those who follow it, if that is news.
    pub(super) fn show(&mut self, mut view: GroupView, people: &People, out: &mut Outbox) {
        if let Some((player, name)) = &mut self.champion {
            people.get(*player).into_iter().for_each(|person| name.clone_from(&person.name));
            // Clients know the champion by name, which someone else may have taken.
            let is_theirs = people.names.owner(name.as_str()).is_none_or(|owner| owner == *player);
            view.champion = is_theirs.then(|| name.clone());
        }
        if view != self.view {
            let followers =
                people.iter().filter_map(|(_, person)| person.connection).filter(|it| it.follows_group);
            out.broadcast(
                followers.map(|it| it.recipient),
                Delivery::Reply,
                &ServerMessage::Group(view.clone()),
            );
            self.view = view;
        }
    }
}
