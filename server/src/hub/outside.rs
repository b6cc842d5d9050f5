//! Those who have said hello where an invite is needed, and are not known. Nothing that they are sent depends on
//! who or what is inside.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::door::Knock;
use arcade_protocol::{ClientMessage, Code, Notice, RoomCode, ServerMessage, pooled};

use super::Hub;
use super::people::Greeting;
use super::quotas::Secret;
use crate::ids::LinkId;

/// For a code or a knock. Then a knock waits for longer than most matches last.
const PATIENCE: Duration = Duration::from_secs(60);
const KNOCK_PATIENCE: Duration = Duration::from_secs(600);
const MAX_KNOCKS: usize = 12;
const MAX_KNOCKS_PER_ADDRESS: usize = 3;

pub(super) struct Outsider {
    greeting: Greeting,
    until: Duration,
    /// What they knocked for, and whether that is a private room.
    request: Option<(ClientMessage, bool)>,
}

impl Outsider {
    pub(super) fn new(now: Duration, greeting: Greeting) -> Self {
        Self { greeting, until: now + PATIENCE, request: None }
    }

    /// Why they are to go, once their time is up.
    pub(super) fn overstay(&self, now: Duration) -> Option<Code> {
        (now >= self.until).then_some(if self.request.is_some() {
            Code::NotLetIn
        } else {
            Code::InviteNeeded
        })
    }
}

impl Hub {
    /// Any room's code is a key, and so is the host's while no room has it.
    pub(super) fn check_key(
        &mut self,
        now: Duration,
        address: IpAddr,
        code: Option<RoomCode>,
    ) -> Result<(), Notice> {
        let code = code.ok_or(Code::InviteNeeded)?;
        let is_right = self.codes.contains_key(&code) || self.is_hosts_code(code);
        if self.quotas.guess(now, address, Secret::Invite, is_right)? {
            Ok(())
        } else {
            Err(Code::InviteNeeded.into())
        }
    }

    pub(super) fn hear_outsider(
        &mut self,
        now: Duration,
        (id, address): (LinkId, IpAddr),
        message: ClientMessage,
        is_private: bool,
    ) -> Result<(), Notice> {
        use ClientMessage::{Create, Find, Join, Leave, WatchNext, WatchOnly};
        match message {
            Join { code, .. } => {
                self.check_key(now, address, Some(code))?;
                self.open_to(now, id, (message, false));
            }
            Find { .. } | Create { .. } | Leave | WatchOnly | WatchNext => {
                self.knock(now, (id, address), (message, is_private))
            }
            _ => return Err(Code::InviteNeeded.into()),
        }
        Ok(())
    }

    /// A knock that has been withdrawn meanwhile is nothing to complain of.
    pub(super) fn answer_knock(
        &mut self,
        now: Duration,
        asker: LinkId,
        knock: u32,
        lets_in: bool,
    ) -> Result<(), Notice> {
        self.check_host(asker)?;
        let Some(&id) = self.knocking.iter().find(|id| id.0 as u32 == knock) else { return Ok(()) };
        match self.links.get_mut(&id).and_then(|link| link.outsider.as_mut()?.request.take()) {
            Some(request) if lets_in => self.open_to(now, id, request),
            _ => self.dismiss(now, id, Code::NotLetIn.into()),
        }
        Ok(())
    }

    pub(super) fn knocks(&self) -> Vec<Knock> {
        let knock = |id: &LinkId| {
            let link = self.links.get(id)?;
            let (name, address) = (link.outsider.as_ref()?.greeting.name.clone(), link.recipient.address);
            Some(Knock { id: id.0 as u32, name, address: link.located.unwrap_or(address) })
        };
        self.knocking.iter().filter_map(knock).collect()
    }

    pub(super) fn withdraw_knock(&mut self, id: LinkId) {
        if self.knocking.extract_if(.., |other| *other == id).count() > 0 {
            self.tell_host();
        }
    }

    fn knock(&mut self, now: Duration, (id, address): (LinkId, IpAddr), request: (ClientMessage, bool)) {
        let is_new = !self.knocking.contains(&id);
        let neighbours = self.knocking.iter().filter_map(|id| self.links.get(id));
        let neighbours = neighbours.filter(|link| pooled(link.recipient.address) == pooled(address)).count();
        let has_room = self.knocking.len() < MAX_KNOCKS && neighbours < MAX_KNOCKS_PER_ADDRESS;
        if is_new && !(has_room && self.quotas.allow_knock(now, address)) {
            return self.dismiss(now, id, Code::TooManyKnocks.into());
        }
        let Some(outsider) = self.links.get_mut(&id).and_then(|link| link.outsider.as_mut()) else { return };
        outsider.request = Some(request);
        if is_new {
            outsider.until = now + KNOCK_PATIENCE;
            self.knocking.push(id);
            self.tell_host();
        }
        self.send(id, &ServerMessage::Notice(Code::Knocked.into()));
    }

    fn open_to(&mut self, now: Duration, id: LinkId, (request, is_private): (ClientMessage, bool)) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let Some(outsider) = link.outsider.take() else { return };
        link.wants_privacy = is_private;
        self.withdraw_knock(id);
        self.let_in(now, id, outsider.greeting);
        self.dispatch(now, id, request);
    }
}
