//! Those who have said hello where an invite is needed, and are not known. Nothing that they are sent depends on
//! who or what is inside.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::door::Knock;
use arcade_protocol::{ClientMessage, Code, Notice, pooled};

use super::people::Greeting;
use crate::fairness::Quota;
use crate::identity::LinkId;
use crate::outbox::Outbox;

/// For a code or a knock. Then a knock waits for longer than most matches last.
const PATIENCE: Duration = Duration::from_secs(60);
const KNOCK_PATIENCE: Duration = Duration::from_secs(600);
const MAX_KNOCKS: usize = 12;
const MAX_KNOCKS_PER_ADDRESS: usize = 3;

#[derive(Default)]
pub(super) struct Outside {
    waiting: BTreeMap<LinkId, (Greeting, Duration)>,
    /// What each has knocked for, oldest first.
    knocking: Vec<(LinkId, ClientMessage)>,
}

impl Outside {
    pub(super) fn add(&mut self, greeting: Greeting, now: Duration) {
        self.waiting.insert(greeting.connection.recipient.link, (greeting, now + PATIENCE));
    }

    /// With what they knocked for, if they did.
    pub(super) fn remove(&mut self, id: LinkId) -> Option<(Greeting, Option<ClientMessage>)> {
        let request = self.knocking.extract_if(.., |(other, _)| *other == id).last();
        Some((self.waiting.remove(&id)?.0, request.map(|(_, request)| request)))
    }

    pub(super) fn greeting_mut(&mut self, id: LinkId) -> Option<&mut Greeting> {
        self.waiting.get_mut(&id).map(|(greeting, _)| greeting)
    }

    /// An error is why they are to go.
    pub(super) fn knock(
        &mut self,
        id: LinkId,
        request: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if let Some((_, earlier)) = self.knocking.iter_mut().find(|(other, _)| *other == id) {
            *earlier = request;
            return Ok(());
        }
        let address_of =
            |id| self.waiting.get(&id).map(|(greeting, _)| pooled(greeting.connection.recipient.address));
        let address = address_of(id).ok_or(Code::NotNow)?;
        let neighbours =
            self.knocking.iter().filter(|(other, _)| address_of(*other) == Some(address)).count();
        let has_room = self.knocking.len() < MAX_KNOCKS && neighbours < MAX_KNOCKS_PER_ADDRESS;
        if !has_room || !out.fairness.quotas(address).allow(Quota::Knock) {
            return Err(Code::TooManyKnocks.into());
        }
        self.waiting.entry(id).and_modify(|(_, until)| *until = out.now() + KNOCK_PATIENCE);
        self.knocking.push((id, request));
        Ok(())
    }

    pub(super) fn knocks(&self, whereabouts: impl Fn(LinkId) -> Option<IpAddr>) -> Vec<Knock> {
        let knock = |&(id, _): &(LinkId, _)| {
            Some(Knock {
                id: id.0 as u32,
                name: self.waiting.get(&id)?.0.name.clone(),
                address: whereabouts(id)?,
                claims: None,
            })
        };
        self.knocking.iter().filter_map(knock).collect()
    }

    pub(super) fn knocker(&self, knock: u32) -> Option<LinkId> {
        self.knocking.iter().map(|(id, _)| *id).find(|id| id.0 as u32 == knock)
    }

    /// Those whose time is up, each with the reason to give them.
    pub(super) fn overstayed(&self, now: Duration) -> Vec<(LinkId, Notice)> {
        let why = |id| {
            if self.knocking.iter().any(|(other, _)| *other == id) {
                Code::NotLetIn
            } else {
                Code::InviteNeeded
            }
        };
        self.waiting
            .iter()
            .filter(|(_, (_, until))| now >= *until)
            .map(|(&id, _)| (id, why(id).into()))
            .collect()
    }
}
