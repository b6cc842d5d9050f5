//! What the hub asks of the store, and what it hears back.

use arcade_protocol::evening::{CupStanding, History};
use arcade_protocol::{HighScore, Notice, Options, PlayerResult, RoomCode, Saving, Scores};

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
    /// With the private cups of that player.
    History(LinkId, PlayerId),
    SaveCup {
        cup: FinishedCup,
        is_private: bool,
    },
    /// The state of each room that has changed, or `None` for one that is gone.
    KeepRooms(Vec<(RoomCode, Option<String>)>),
}

pub(crate) enum Answer {
    Saved {
        room: RoomId,
        round: u32,
        saving: Saving,
    },
    Scores {
        link: LinkId,
        scores: Result<Scores, Notice>,
    },
    Record {
        link: LinkId,
        round: u32,
        best: Option<HighScore>,
    },
    History {
        link: LinkId,
        history: Result<History, Notice>,
    },
    /// With those that could not be written.
    KeptRooms {
        failed: Vec<RoomCode>,
    },
    Nothing,
}

/// A row of the database, which may hold anything.
pub(crate) struct KeptRoom {
    pub(crate) code: String,
    pub(crate) state: String,
}

pub(crate) struct FinishedCup {
    pub(crate) games: Vec<String>,
    /// Best first. The second person at a keyboard is no player.
    pub(crate) table: Vec<(Option<PlayerId>, CupStanding)>,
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
    /// Whether it was two people's own doing, and so may move their ratings.
    pub(crate) is_rated: bool,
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
