//! Chat and reactions, in a room or in the lobby.

use std::time::Duration;

use arcade_protocol::{Code, MAX_CHAT_CHARS, Name, Notice, Reaction, ServerMessage, printable};

use super::{Hub, Place};
use crate::allowance::Rate;
use crate::budget::price;
use crate::outbox::Delivery;
use crate::player::PlayerId;
use crate::sanction::Suspect;

/// For a room or the lobby as a whole: every line is sent to everyone there, and nobody reads faster.
/// It is more than one address can use up.
const AUDIENCE_RATE: Rate = Rate { burst: 120, interval: Duration::from_millis(100) };

impl Hub {
    pub(super) fn chat(
        &mut self,
        now: Duration,
        player: PlayerId,
        place: Place,
        text: &str,
    ) -> Result<(), Notice> {
        if text.chars().count() > MAX_CHAT_CHARS {
            return Err(Code::ChatTooLong.with("limit", MAX_CHAT_CHARS));
        }
        match printable(text).trim() {
            "" => Ok(()),
            text => self.say(now, player, place, |from| ServerMessage::Chat { from, text: text.to_owned() }),
        }
    }

    pub(super) fn react(
        &mut self,
        now: Duration,
        player: PlayerId,
        place: Place,
        reaction: Reaction,
    ) -> Result<(), Notice> {
        self.say(now, player, place, |from| ServerMessage::Reaction { from, reaction })
    }

    fn say(
        &mut self,
        now: Duration,
        player: PlayerId,
        place: Place,
        words: impl FnOnce(Name) -> ServerMessage,
    ) -> Result<(), Notice> {
        let Some(person) = self.people.get_mut(&player) else { return Ok(()) };
        let (address, rate) = (person.address, self.quotas.chat_rate(1));
        if self.muted.cover(Suspect { player, look: &person.look, address }) {
            return Err(Code::Muted.into());
        }
        let too_fast = || Code::ChatTooFast.with("limit", self.limits.chats_per_minute);
        let was_quiet = person.chat.is_full(now) && self.quotas.has_been_quiet(now, address);
        if !person.chat.spend(1, rate, now) || !self.quotas.allow_chat(now, address) {
            return Err(too_fast());
        }
        let (audience, recipients): (_, Vec<_>) = match place {
            Place::Room(room, _) => {
                let room = self.rooms.get_mut(&room).ok_or(Code::NotNow)?;
                let recipients = room.recipients().collect();
                (&mut room.chat, recipients)
            }
            Place::Lobby => {
                self.out.add_work(price::GLANCE * self.links.len() as u32);
                let in_lobby = self.links.values().filter(|link| link.place == Place::Lobby);
                (&mut self.lobby_chat, in_lobby.map(|link| link.recipient).collect())
            }
            Place::Hallway => return Err(Code::NotNow.into()),
        };
        // However loud the others are, someone who has been quiet gets a word in.
        if !audience.spend(1, AUDIENCE_RATE, now) && !was_quiet {
            return Err(too_fast());
        }
        self.out.broadcast(recipients.into_iter(), Delivery::Remark, &words(person.name.clone()));
        Ok(())
    }
}
