//! The doors of the server that this user hosts, and the invites that lead through them.

use arcade_protocol::door::{DoorView, Knock};
use arcade_protocol::relay::RelayState;
use arcade_protocol::tunnel::{Services, TunnelState};
use arcade_protocol::{ClientMessage, Contest};

use super::Context;
use crate::events::{DoorReport, Doors, Effect, Invite, Place};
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
        let before = report.doors.clone();
        change(&mut report.doors);
        if report.doors.relay != before.relay {
            report.relay = RelayState::Connecting;
        }
        if report.doors.tunnel != before.tunnel {
            report.tunnel = TunnelState::default();
        }
        // A door that is shut and opened at once would find its own port still taken.
        self.effects.retain(|effect| !matches!(effect, Effect::SetDoors(_)));
        self.effects.push_back(Effect::SetDoors(report.doors.clone()));
    }

    pub(crate) fn hear_of_doors(&mut self, mut report: DoorReport) {
        report.refusal.take().into_iter().for_each(|why| self.tell(why));
        if let Some(link) = report.tunnel.link()
            && self.last_link.replace(link.to_owned()).is_some_and(|last| last != link)
        {
            self.tell(say!(self.words(), "link-changed"));
        }
        let is_due = self.owes_copy && !report.is_opening();
        self.doors = Some(report);
        if is_due {
            self.copy_invite();
        }
    }

    pub(crate) fn is_hosting(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_hosted_here)
    }

    /// Whether there is a host, and it is someone else, to say who the user is.
    pub(crate) fn may_claim(&self) -> bool {
        self.can_talk()
            && !self.is_hosting()
            && self.session.as_ref().is_some_and(|session| session.group.host.is_some())
    }

    pub(crate) fn door(&self) -> Option<&DoorView> {
        self.session.as_ref()?.door.as_ref()
    }

    /// Whether the user has a seat in a match that is going on, or it is played on this screen.
    pub(crate) fn is_playing_match(&self) -> bool {
        self.party().is_some_and(|party| {
            party.is_running()
                && (party.is_seated() || self.is_screen())
                && party.contest() != Contest::FreePlay
        })
    }

    /// The message that follows hides the next knock, so a key that is pressed twice lets nobody else in.
    pub(crate) fn answer(&mut self, knock: &Knock, lets_in: bool) {
        self.send(&ClientMessage::Answer { knock: knock.id, lets_in });
        let (id, name) = match (&knock.claims, lets_in) {
            (Some(record), true) => ("claim-granted", record),
            (Some(record), false) => ("claim-refused", record),
            (None, true) => ("knock-let-in", &knock.name),
            (None, false) => ("knock-sent-away", &knock.name),
        };
        self.tell(say!(self.words(), id, name = name.as_str()));
    }

    /// `None` unless the user is hosting.
    pub(crate) fn report(&self) -> Option<&DoorReport> {
        self.doors.as_ref().filter(|_| self.is_hosting())
    }

    /// The services that a host can be offered here.
    pub(crate) fn public_tunnels(&self) -> Services {
        Services::public(self.doors.as_ref().is_some_and(|report| report.has_cloudflared))
    }

    /// What brings a friend to where we are, best first.
    pub(crate) fn invites(&self) -> Vec<Invite> {
        let Some(session) = &self.session else { return Vec::new() };
        // A host has it at once, and a guest with the list of who is online.
        let key = session.door.as_ref().filter(|door| door.needs_invite).map(|door| door.code);
        let code = session.party().map(|party| party.view.code).or(key).or(session.online.code);
        match &session.connection.place {
            Place::Remote(dialled) => vec![Invite::as_dialled(&dialled.clone().in_room(code))],
            _ => self.report().map(|report| report.invites(code)).unwrap_or_default(),
        }
    }

    /// The one to show. An invite that is about to give way to a better one would be the one that gets sent.
    pub(crate) fn invite(&self) -> Option<Invite> {
        let is_early = |report: &DoorReport| report.is_opening() && report.tunnel.faults.is_empty();
        self.invites().into_iter().next().filter(|_| !self.report().is_some_and(is_early))
    }

    /// Now, or as soon as it is known which is the best.
    pub(crate) fn copy_invite(&mut self) {
        self.owes_copy = self.report().is_some_and(DoorReport::is_opening);
        match self.invites().into_iter().next() {
            _ if self.owes_copy => self.tell(say!(self.words(), "invite-will-copy")),
            best => best.into_iter().for_each(|invite| self.copy(invite)),
        }
    }

    pub(crate) fn copy(&mut self, invite: Invite) {
        let audience: &str = invite.audience.into();
        self.tell(say!(
            self.words(),
            "invite-copied",
            audience = say!(self.words(), format!("audience-{audience}"))
        ));
        self.effects.push_back(Effect::Copy(invite.text));
    }
}
