//! What the hub asks of the store, and what it hears back.

use arcade_protocol::evening::{CupStanding, Filed, PastCup};
use arcade_protocol::{Name, Notice, Options, PastMatch, PlayerResult, Receipt, RoomCode, ServerMessage};

use crate::identity::{LinkId, PlayerId, RoomId};

pub enum Errand {
    Keep(Changes),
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
    Played(LinkId, PlayerId),
}

pub enum Answer {
    /// With every result that this wrote, those of earlier failures included.
    Kept(Vec<Saved>),
    /// The store tries these matches again, with the next changes.
    NotKept(Notice, Vec<(RoomId, u32)>),
    /// To a question from that link.
    Reply(LinkId, ServerMessage),
}

/// Written in one transaction, so that a crash leaves all of it or none.
#[derive(Default)]
pub struct Changes {
    pub(crate) results: Vec<FinishedMatch>,
    /// By key: each room that has changed, or `None` for one that is gone.
    pub(crate) rooms: Vec<(i64, Option<KeptRoom>)>,
    pub(crate) notes: Vec<Note>,
}

/// What a server remembers of its door and its people.
pub(crate) enum Note {
    HostsCode {
        needs_invite: bool,
        code: RoomCode,
    },
    Guest(PlayerId, Name),
    NoGuest(PlayerId),
    Alias(PlayerId, Alias),
    /// The host has said so.
    SamePerson {
        earlier: PlayerId,
        now: PlayerId,
    },
    NewSeason,
}

/// The name that an SSH guest chose in place of the one that they log in with.
#[derive(Clone)]
pub(crate) struct Alias {
    pub(crate) login: Name,
    pub(crate) name: Name,
}

/// A row of the database, which may hold anything.
#[derive(Clone, Hash)]
pub(crate) struct KeptRoom {
    pub(crate) code: String,
    /// Whether its code was a secret. `None` in a row from format 2.
    pub(crate) needs_invite: Option<bool>,
    pub(crate) state: String,
}

/// What earlier servers left for a new one. Lists are newest first.
#[derive(Default)]
pub struct Memory {
    pub(crate) rooms: Vec<(i64, KeptRoom)>,
    /// New rooms' keys count from here.
    pub(crate) first_key: i64,
    pub(crate) hosts_code: Option<RoomCode>,
    pub(crate) guests: Vec<(PlayerId, Name)>,
    /// Those who have a public record, by the name on it.
    pub(crate) regulars: Vec<(PlayerId, Name)>,
    pub(crate) aliases: Vec<(PlayerId, Alias)>,
    /// Each earlier device, and whose it is.
    pub(crate) devices: Vec<(PlayerId, PlayerId)>,
    pub(crate) champion: Option<(PlayerId, Name)>,
}

/// A match that is on disk.
pub struct Saved {
    pub(crate) finished: FinishedMatch,
    pub(crate) receipt: Receipt,
    pub(crate) record: Filed<PastMatch>,
    pub(crate) cup: Option<Filed<PastCup>>,
    /// After a cup: who has the crown now.
    pub(crate) champion: Option<(PlayerId, Name)>,
}

#[derive(Clone)]
pub(crate) struct FinishedCup {
    pub(crate) games: Vec<String>,
    /// Best first. The second person at a keyboard is no player.
    pub(crate) table: Vec<(Option<PlayerId>, CupStanding)>,
    /// Whether any of its rounds was.
    pub(crate) is_private: bool,
}

/// Names one table of high scores.
pub struct Board {
    pub(crate) game: &'static str,
    pub(crate) options: Options,
}

impl Board {
    pub(crate) fn new(game: &'static str, options: &Options) -> Self {
        Self { game, options: options.clone() }
    }

    pub(crate) fn of_teams(self, is_team: bool) -> Self {
        self.marked("team", is_team)
    }

    pub(crate) fn of_programs(self, is_program: bool) -> Self {
        self.marked("bot", is_program)
    }

    /// A table is told from the usual one by one more option.
    fn marked(self, option: &str, is_marked: bool) -> Self {
        Self { options: self.options.iter().chain(is_marked.then_some((option, "true"))).collect(), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct FinishedMatch {
    pub(crate) room: RoomId,
    pub(crate) round: u32,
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
    /// The cup whose last round it was.
    pub(crate) cup: Option<FinishedCup>,
}

#[derive(Clone)]
pub(crate) struct Participant {
    pub(crate) result: PlayerResult,
    /// `None` for one of the server's bots, and for the second person at a keyboard.
    pub(crate) player: Option<PlayerId>,
    /// Whether the score is their own work, and may be a high score.
    pub(crate) earned: bool,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.results.is_empty() && self.rooms.is_empty() && self.notes.is_empty()
    }
}

impl Participant {
    /// Who it is, if they are a person with a record of their own.
    pub(crate) fn person(&self) -> Option<PlayerId> {
        self.player.filter(|_| !self.result.bot)
    }
}
