//! Chat and reactions, in a room or in the lobby.

use std::time::Duration;

use arcade_protocol::{Code, MAX_CHAT_CHARS, Name, Notice, Reaction, ServerMessage, printable};

use super::{Hub, Place};
use crate::allowance::Rate;
use crate::player::PlayerId;

const CHAT_BURST: u32 = 8;
/// For a room or the lobby as a whole: every line is sent to everyone there, and nobody reads faster.
const AUDIENCE_RATE: Rate = Rate { burst: 40, interval: Duration::from_millis(100) };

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
        if self.door.muted.contains(&player) {
            return Err(Code::Muted.into());
        }
        let limit = self.limits.chats_per_minute;
        let too_fast = || Code::ChatTooFast.with("limit", limit);
        if !person.chat.spend(1, Rate::new(CHAT_BURST.min(limit), limit, Duration::from_secs(60)), now) {
            return Err(too_fast());
        }
        let (audience, recipients): (_, Vec<_>) = match place {
            Place::Room(code, _) => {
                let room = self.rooms.get_mut(&code).ok_or(Code::NotNow)?;
                let recipients = room.recipients().collect();
                (&mut room.chat, recipients)
            }
            Place::Lobby => {
                let in_lobby = self.links.values().filter(|link| link.place == Place::Lobby);
                (&mut self.lobby_chat, in_lobby.map(|link| link.recipient).collect())
            }
            Place::Hallway => return Err(Code::NotNow.into()),
        };
        if !audience.spend(1, AUDIENCE_RATE, now) {
            return Err(too_fast());
        }
        self.out.broadcast(recipients.into_iter(), &words(person.name.clone()));
        Ok(())
    }
}
