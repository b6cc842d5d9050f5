//! The doors of the server that this user hosts, and the invites that lead through them.

use arcade_protocol::door::{DoorView, Knock};
use arcade_protocol::relay::RelayState;
use arcade_protocol::{ClientMessage, Contest};

use super::Context;
use crate::events::{Address, DoorReport, Doors, Effect, Place, Reach, Scheme, Web};
use crate::session::Session;
use crate::words::say;

impl Context {
    /// While the user hosts, or could start to.
    pub(crate) fn doors(&self) -> Option<&Doors> {
        let is_elsewhere = self.session.as_ref().is_some_and(|session| !session.is_hosted_here());
        self.doors.as_ref().filter(|_| !is_elsewhere).map(|report| &report.doors)
    }

    pub(crate) fn change_doors(&mut self, change: impl FnOnce(&mut Doors)) {
        let Some(report) = &mut self.doors else { return };
        let relay = report.doors.relay.clone();
        change(&mut report.doors);
        if report.doors.relay != relay {
            report.relay = RelayState::Connecting;
        }
        // A door that is shut and opened at once would find its own port still taken.
        self.effects.retain(|effect| !matches!(effect, Effect::SetDoors(_)));
        self.effects.push_back(Effect::SetDoors(report.doors.clone()));
    }

    pub(crate) fn hear_of_doors(&mut self, mut report: DoorReport) {
        report.refusal.take().into_iter().for_each(|why| self.tell(why));
        (self.ssh_door, self.doors) = (report.ssh_door, Some(report));
    }

    pub(crate) fn is_hosting(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_hosted_here)
    }

    pub(crate) fn door(&self) -> Option<&DoorView> {
        self.session.as_ref()?.door.as_ref()
    }

    /// Whether the user has a seat in a match that is going on.
    pub(crate) fn is_playing_match(&self) -> bool {
        self.party().is_some_and(|party| {
            party.is_running() && party.is_seated() && party.contest() != Contest::FreePlay
        })
    }

    /// The message that follows hides the next knock, so a key that is pressed twice lets nobody else in.
    pub(crate) fn answer(&mut self, knock: &Knock, lets_in: bool) {
        self.send(&ClientMessage::Answer { knock: knock.id, lets_in });
        let id = if lets_in { "knock-let-in" } else { "knock-sent-away" };
        self.tell(say!(self.words(), id, name = knock.name.as_str()));
    }

    /// `None` unless the user is hosting with a relay.
    pub(crate) fn relay_state(&self) -> Option<&RelayState> {
        let report = self.doors.as_ref().filter(|report| self.is_hosting() && report.doors.relay.is_some());
        report.map(|report| &report.relay)
    }

    /// What friends can paste to come to where we are, best first.
    pub(crate) fn invites(&self) -> Vec<Address> {
        let Some(session) = &self.session else { return Vec::new() };
        let (mut invites, own): (Vec<_>, Vec<_>) =
            session.invites.iter().cloned().partition(|published| published.scheme != Scheme::Bare);
        if let Some(RelayState::Ready { key, at, lent }) = self.relay_state() {
            let fingerprint = own.first().and_then(|own| own.fingerprint);
            invites.push(Address::at(at.clone(), Some(*key)));
            invites.extend(lent.map(|lent| Address::lent(at, lent.game, fingerprint)));
        }
        invites.extend(own);
        if let Place::Remote(dialled) = &session.connection.place {
            invites.push(dialled.clone());
        }
        // A host has it at once, and a guest with the list of who is online.
        let key = session
            .door
            .as_ref()
            .filter(|door| door.needs_invite)
            .map(|door| door.code)
            .or(session.online.code);
        let code = session.party().map(|party| party.view.code).or(key);
        invites.into_iter().map(|invite| invite.in_room(code)).collect()
    }

    /// The best link for a browser, and who can use it.
    pub(crate) fn link(&self) -> Option<(String, Reach)> {
        let invites = self.invites();
        let (invite, link) = invites.iter().find_map(|invite| Some((invite, self.link_to(invite)?)))?;
        let is_lent =
            matches!(self.relay_state(), Some(RelayState::Ready { at, .. }) if at.host == invite.host);
        Some((link, if is_lent { invites[0].reach() } else { invite.reach() }))
    }

    /// `None` unless the server is known to have a page.
    pub(crate) fn link_to(&self, invite: &Address) -> Option<String> {
        let own = self.doors.as_ref().filter(|_| self.is_hosting()).and_then(|report| report.web);
        invite.link(own.or(self.is_in_browser.then_some(Web::Http))?)
    }

    /// The commands that bring a friend to where `invite` leads: arcade's own, and `ssh` if there is a door.
    pub(crate) fn invite_commands(&self, invite: &Address) -> Vec<String> {
        let ssh = self.ssh_door.filter(|_| self.is_hosting()).and_then(|door| {
            let (host, port) = match self.relay_state() {
                Some(RelayState::Ready { at, lent: Some(lent), .. }) if at.host == invite.host => {
                    (at.host.clone(), lent.ssh)
                }
                _ if invite.key.is_some() || invite.scheme != Scheme::Bare => return None,
                _ if door.ip().is_unspecified() => (invite.host.clone(), door.port()),
                _ => (door.ip().to_string(), door.port()),
            };
            let code = invite.code.map(|code| format!(" {code}")).unwrap_or_default();
            Some(format!("ssh -t -p {port} {host}{code}"))
        });
        std::iter::once(format!("arcade join {invite}")).chain(ssh).collect()
    }
}
