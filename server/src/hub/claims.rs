//! Friends who come back as someone new, and say which record is theirs.

use arcade_protocol::door::Knock;
use arcade_protocol::{Code, Name, Notice, ServerMessage};

use super::people::People;
use crate::fairness::Quota;
use crate::identity::PlayerId;
use crate::outbox::Outbox;

const MAX_CLAIMS: usize = 12;

/// Oldest first.
#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

/// Someone says that a record is theirs, and waits for the host's word.
pub(super) struct Claim {
    pub(super) by: PlayerId,
    pub(super) record: PlayerId,
    pub(super) name: Name,
    /// Their connection's number, as a knock's is. It lapses with that connection.
    id: u32,
}

impl Claims {
    /// Only a record whose owner is not here can be claimed. A claim cannot be changed while the host may be reading it.
    pub(super) fn make(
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
        self.0.retain(|claim| claim.is_open(people));
        if self.0.iter().any(|claim| claim.by == by) {
            return Err(Code::NotNow.into());
        } else if self.0.len() >= MAX_CLAIMS || !out.fairness.quotas(to.address).allow(Quota::Knock) {
            return Err(Code::TooManyKnocks.into());
        }
        out.send(to, &ServerMessage::Notice(Code::Claimed.with("name", &name)));
        self.0.push(Claim { by, record, name, id: to.link.0 as u32 });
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
        self.0.iter().filter_map(knock).collect()
    }

    /// `None` for one that has lapsed.
    pub(super) fn take(&mut self, id: u32, people: &People) -> Option<Claim> {
        self.0.extract_if(.., |claim| claim.id == id).last().filter(|claim| claim.is_open(people))
    }

    /// For a record that has found its owner.
    pub(super) fn drop_those_on(&mut self, record: PlayerId) {
        self.0.retain(|claim| claim.record != record);
    }
}

impl Claim {
    fn is_open(&self, people: &People) -> bool {
        let link =
            |player| people.get(player).and_then(|person| person.recipient()).map(|it| it.link.0 as u32);
        link(self.by) == Some(self.id) && link(self.record).is_none()
    }
}
