//! What the hub asks of the store, and what it hears back.

use arcade_protocol::{HighScore, Notice, Options, PlayerResult, Saving, Scores};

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
    /// The best score on a board, for someone in the match `round`.
    Record {
        link: LinkId,
        round: u32,
        board: Board,
    },
}

pub(crate) enum Answer {
    Saved { room: RoomId, round: u32, saving: Saving },
    Scores { link: LinkId, scores: Result<Scores, Notice> },
    Record { link: LinkId, round: u32, best: Option<HighScore> },
}

/// Names one table of high scores.
pub(crate) struct Board {
    pub(crate) game: &'static str,
    pub(crate) options: Options,
}

impl Board {
    /// The table of whole teams is told from that of their members by one more option.
    pub(crate) fn new(game: &'static str, options: &Options, is_team: bool) -> Self {
        Self { game, options: options.iter().chain(is_team.then_some(("team", "true"))).collect() }
    }
}

pub(crate) struct FinishedMatch {
    pub(crate) game: &'static str,
    pub(crate) options: Options,
    pub(crate) has_ratings: bool,
    /// Whether several seats played together.
    pub(crate) is_team: bool,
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
