//! Chat and reactions, in a room or in the lobby, and who may not take part.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::group::ChatLine;
use arcade_protocol::{Code, MAX_CHAT_CHARS, Notice, RoomCode, printable};

use super::people::{People, Person};
use super::sightings::{Named, Target};
use crate::fairness::{Quota, chat_rate};
use crate::identity::names::Look;
use crate::identity::sanction::{Sanction, Sanctions, Suspect};
use crate::identity::{PlayerId, RoomId, is_localhost};
use crate::outbox::Outbox;
use crate::{Limits, ServerError};

/// For a room or the lobby as a whole: every line is sent to everyone there, and nobody reads faster.
/// It is more than one address can use up.
const AUDIENCE_RATE: Rate = Rate::one_every(Duration::from_millis(100), 120);
/// In all places together. Someone who arrives is shown the last few of theirs, if they are not too old.
const LINES_KEPT: usize = 500;
const LINES_SHOWN: usize = 12;
const SHOWN_FOR: Duration = Duration::from_secs(3600);

pub(super) struct Chat {
    limits: Limits,
    muted: Sanctions,
    /// Newest first.
    lines: VecDeque<Line>,
}

/// `None` is the lobby. A room is another place with a new code, and for each time that it is private.
pub(super) type Place = Option<(RoomId, RoomCode, Option<u32>)>;

struct Line {
    place: Place,
    at: Duration,
    from: Named,
    text: String,
}

impl Chat {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, muted: Sanctions::default(), lines: VecDeque::new() }
    }

    pub(super) fn keep(&mut self, place: Place, from: Named, text: String, at: Duration) {
        self.lines.push_front(Line { place, at, from, text });
        self.lines.truncate(LINES_KEPT);
    }

    /// Oldest first.
    pub(super) fn earlier(&self, place: Place, now: Duration) -> Vec<ChatLine> {
        let lines =
            self.lines.iter().take_while(|line| now < line.at + SHOWN_FOR).filter(|line| line.place == place);
        let shown = lines
            .take(LINES_SHOWN)
            .map(|line| ChatLine { from: line.from.name.clone(), text: line.text.clone() });
        Vec::from_iter(shown).into_iter().rev().collect()
    }

    /// Nobody who arrives from now on is shown what these people have said.
    pub(super) fn strike(&mut self, is_meant: impl Fn(&Named) -> bool) {
        self.lines.retain(|line| !is_meant(&line.from));
    }

    /// One more line from someone, to an audience that has heard so much lately.
    pub(super) fn allow(
        &self,
        player: PlayerId,
        person: &mut Person,
        audience: &mut Bucket,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        if self.muted.cover(Suspect { player, look: &person.look, address: person.address }) {
            return Err(Code::Muted.into());
        }
        let (now, mut quotas) = (out.now(), out.fairness.quotas(person.address));
        // However loud the others are, someone who has been quiet gets a word in.
        let was_quiet = person.chat.is_empty(now) && quotas.is_untouched(Quota::Chat);
        let is_allowed = person.chat.try_add(1, chat_rate(self.limits, 1), now)
            && quotas.allow(Quota::Chat)
            && (audience.try_add(1, AUDIENCE_RATE, now) || was_quiet);
        if is_allowed { Ok(()) } else { Err(Code::ChatTooFast.with("limit", self.limits.chats_per_minute)) }
    }

    pub(super) fn is_muted(&self, Named { player, name, address }: &Named) -> bool {
        self.muted.cover(Suspect { player: *player, look: &Look::of(name.as_str()), address: *address })
    }

    /// It holds for anyone who comes from their address afterwards too.
    pub(super) fn mute(&mut self, typed: &str, people: &People) -> Result<(), ServerError> {
        for Named { player, name, address } in people.meant_by(typed)? {
            self.strike(|who| who.player == player);
            let neighbours = people.iter().filter(|(_, person)| person.address == address);
            let spared = (!is_localhost(address)).then(|| neighbours.map(|(player, _)| player).collect());
            self.muted
                .add(Sanction::new(Suspect { player, look: &Look::of(name.as_str()), address }, spared));
        }
        Ok(())
    }

    pub(super) fn unmute(&mut self, typed: &str, people: &People) -> Result<(), ServerError> {
        match people.target(typed)? {
            Target::Person(Named { player, name, address }) => {
                self.muted.lift(Suspect { player, look: &Look::of(name.as_str()), address });
            }
            Target::Address(address) if self.muted.lift_all_at(address) => {}
            Target::Address(_) => return Err(ServerError::no_such_name(typed)),
        }
        Ok(())
    }
}

/// `None` if there is nothing to it.
pub(super) fn line(typed: &str) -> Result<Option<String>, Notice> {
    if typed.chars().count() > MAX_CHAT_CHARS {
        return Err(Code::ChatTooLong.with("limit", MAX_CHAT_CHARS));
    }
    Ok(Some(printable(typed).trim().to_owned()).filter(|line| !line.is_empty()))
}
