//! What makes one server's people a group: its champion, and friends who come back as someone new.

use std::collections::HashMap;

use arcade_protocol::door::Knock;
use arcade_protocol::group::GroupView;
use arcade_protocol::{Code, Name, Notice, ServerMessage};

use super::people::People;
use crate::fairness::Quota;
use crate::identity::PlayerId;
use crate::outbox::{Delivery, Outbox};
use crate::store::errand::Note;

const MAX_CLAIMS: usize = 12;

#[derive(Default)]
pub(super) struct Group {
    /// With the name that they last had.
    pub(super) champion: Option<(PlayerId, Name)>,
    /// Whose earlier device each is.
    pub(super) devices: HashMap<PlayerId, PlayerId>,
    /// Oldest first.
    claims: Vec<Claim>,
    /// What those who follow it were last told.
    pub(super) view: GroupView,
}

/// Someone says that a record is theirs, and waits for the host's word.
pub(super) struct Claim {
    pub(super) by: PlayerId,
    pub(super) record: PlayerId,
    pub(super) name: Name,
    /// Their connection's number, as a knock's is. It lapses with that connection.
    id: u32,
}

impl Group {
    pub(super) fn owner_of(&self, device: PlayerId) -> PlayerId {
        self.devices.get(&device).copied().unwrap_or(device)
    }

    /// Only a record whose owner is not here can be claimed. A claim cannot be changed while the host may be reading it.
    pub(super) fn claim(
        &mut self,
        by: PlayerId,
        name: Name,
        people: &People,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        let is_absent = |&owner: &PlayerId| people.get(owner).is_none_or(|it| it.connection.is_none());
        let record = people.names.on_record_for(&name).filter(is_absent);
        let record = record.ok_or_else(|| Code::NoSuchRecord.with("name", &name))?;
        let to = people.get(by).and_then(|person| person.recipient()).ok_or(Code::NotNow)?;
        self.claims.retain(|claim| claim.is_open(people));
        if self.claims.iter().any(|claim| claim.by == by) {
            return Err(Code::NotNow.into());
        } else if self.claims.len() >= MAX_CLAIMS || !out.fairness.quotas(to.address).allow(Quota::Knock) {
            return Err(Code::TooManyKnocks.into());
        }
        out.send(to, &ServerMessage::Notice(Code::Claimed.with("name", &name)));
        self.claims.push(Claim { by, record, name, id: to.link.0 as u32 });
        Ok(())
    }

    /// For the host to answer.
    pub(super) fn knocks(&self, people: &People) -> Vec<Knock> {
        let knock = |claim: &Claim| {
            let person = people.get(claim.by).filter(|_| claim.is_open(people))?;
            Some(Knock {
                id: claim.id,
                name: person.name.clone(),
                address: person.address,
                claims: Some(claim.name.clone()),
            })
        };
        self.claims.iter().filter_map(knock).collect()
    }

    /// `None` for one that has lapsed.
    pub(super) fn take_claim(&mut self, id: u32, people: &People) -> Option<Claim> {
        self.claims.extract_if(.., |claim| claim.id == id).last().filter(|claim| claim.is_open(people))
    }

    /// The claimant goes on as who they are now, with the record, and their earlier devices lead to that.
    pub(super) fn grant(&mut self, &Claim { by, record, .. }: &Claim, out: &mut Outbox) {
        self.claims.retain(|claim| claim.record != record);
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

impl Claim {
    fn is_open(&self, people: &People) -> bool {
        let link =
            |player| people.get(player).and_then(|person| person.recipient()).map(|it| it.link.0 as u32);
        link(self.by) == Some(self.id) && link(self.record).is_none()
    }
}
