//! What the hub asks of the store, and what it hears back.

use arcade_protocol::{Notice, Options, PlayerResult, Saving, Scores};

use crate::ids::{LinkId, RoomId};
use crate::player::PlayerId;

pub(crate) enum Errand {
    Save {
        room: RoomId,
        round: u32,
        finished: FinishedMatch,
    },
    /// With the private matches of that player.
    Scores(LinkId, PlayerId),
}

pub(crate) enum Answer {
    Saved { room: RoomId, round: u32, saving: Saving },
    Scores { link: LinkId, scores: Result<Scores, Notice> },
}

pub(crate) struct FinishedMatch {
    pub(crate) game: &'static str,
    pub(crate) options: Options,
    pub(crate) has_ratings: bool,
    /// Whether a bot played at all, or a seat changed hands.
    pub(crate) had_stand_ins: bool,
    /// Whether its room was private at any time during it.
    pub(crate) is_private: bool,
    pub(crate) participants: Vec<Participant>,
}

pub(crate) struct Participant {
    pub(crate) result: PlayerResult,
    /// `None` for a bot, and for the second person at a keyboard.
    pub(crate) player: Option<PlayerId>,
    /// Whether the score is a person's own work, and may be a high score.
    pub(crate) earned: bool,
}
