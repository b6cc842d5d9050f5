//! Those who have been in, and so need no invite again.

use std::collections::VecDeque;

use arcade_protocol::Name;

use crate::identity::{PlayerId, REMEMBERED_PEOPLE};
use crate::outbox::Outbox;
use crate::store::errand::Note;

const LISTED: usize = 100;

pub(super) struct Guests {
    /// Newest first.
    pub(super) list: VecDeque<(PlayerId, Name)>,
    /// Only those who came in by a door that could have kept them out are remembered.
    needs_invite: bool,
}

impl Guests {
    pub(super) fn new(needs_invite: bool) -> Self {
        Self { list: VecDeque::new(), needs_invite }
    }

    pub(super) fn has(&self, player: PlayerId) -> bool {
        self.list.iter().any(|(guest, _)| *guest == player)
    }

    pub(super) fn called(&self, called: &str) -> Vec<PlayerId> {
        self.list.iter().filter(|(_, name)| name.as_str() == called).map(|(guest, _)| *guest).collect()
    }

    /// Of the newest few, each once.
    pub(super) fn names_but(&self, host: PlayerId) -> Vec<Name> {
        let mut names = Vec::new();
        for (_, name) in self.list.iter().filter(|(guest, _)| *guest != host).take(LISTED) {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        names
    }

    pub(super) fn note(&mut self, player: PlayerId, name: &Name, out: &mut Outbox) {
        if self.needs_invite
            && !self.list.iter().any(|(guest, known_as)| (*guest, known_as) == (player, name))
        {
            self.list.retain(|(guest, _)| *guest != player);
            self.list.push_front((player, name.clone()));
            self.list.truncate(REMEMBERED_PEOPLE);
            out.notes.push(Note::Guest(player, name.clone()));
        }
    }

    /// Says whether they now need an invite again.
    pub(super) fn forget(&mut self, player: PlayerId, out: &mut Outbox) -> bool {
        let was_guest = self.has(player);
        self.list.retain(|(guest, _)| *guest != player);
        out.notes.extend(was_guest.then_some(Note::NoGuest(player)));
        was_guest && self.needs_invite
    }
}
