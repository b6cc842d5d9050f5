//! Everything that crosses the wire.
//!
//! A released kind keeps its JSON. The binary form is only for peers of one `Format::version`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::codec::{MAX_CLIENT_BYTES, MAX_COMMAND_BYTES, MAX_SERVER_BYTES, Message, Payload};
use crate::datagram::Report;
use crate::door::DoorView;
use crate::evening::{Agenda, CupView, History, Online, Played, USUAL_CUP_ROUNDS};
use crate::group::{ChatLine, GroupView};
use crate::{
    Buttons, HighScore, MemberId, Name, Notice, Options, RoomCode, RoomSummary, RoomView, Scores, Seat, Tick,
    Token,
};

/// What `hello` and `welcome` name. Adding a kind of message, a field or a game does not change it.
pub const VERSION: u16 = 1;
/// How often arcade's own clients send `ping`.
pub const PING_EVERY: Duration = Duration::from_secs(1);
/// A third of the server's window, so that it never closes on a client that is keeping up.
pub const ACK_EVERY_SNAPSHOTS: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ClientMessage {
    Hello(Hello),
    Ping {
        nonce: u32,
    },
    /// What `seat` holds from `tick` on, or from now if there is no tick. `seen` is a free `Ack`.
    Input {
        seat: Seat,
        buttons: Buttons,
        tick: Option<Tick>,
        seen: Option<Tick>,
    },
    /// The newest snapshot that has been read.
    Ack {
        seen: Tick,
    },
    Command {
        seat: Seat,
        command: Payload,
    },
    /// Takes a free seat at `game`, or else makes a room that starts once it is full.
    Find {
        game: String,
        #[serde(default)]
        options: Options,
        #[serde(default = "one")]
        people: u8,
        /// Whether any room that this makes is private from the start. It then takes no seat in another.
        #[serde(default)]
        private: bool,
    },
    /// Makes a room that waits until its people are ready.
    Create {
        game: String,
        #[serde(default)]
        options: Options,
        #[serde(default = "one")]
        people: u8,
        #[serde(default)]
        private: bool,
    },
    /// Takes a seat in a room, or else a place in its queue. With no people, only watches.
    Join {
        code: RoomCode,
        #[serde(default = "one")]
        people: u8,
    },
    /// Watches the only running match. If there is not just one, the answer is the lobby's list.
    WatchOnly,
    WatchNext,
    /// Goes to the lobby, giving up any seat.
    Leave,
    Chat {
        text: String,
    },
    React {
        reaction: Reaction,
    },
    Scores,
    Rename {
        name: String,
    },
    Ready {
        ready: bool,
    },
    Sit,
    Stand,
    /// Between a cup's rounds, it calls a break.
    Pause,
    Resume,
    /// Calls the match off with no result.
    End,
    /// Starts now, with or without bots in the empty seats. This and the rest are for the leader.
    Start {
        bots: bool,
    },
    Choose {
        game: String,
        #[serde(default)]
        options: Options,
    },
    AddBot,
    RemoveBot,
    Kick {
        member: MemberId,
    },
    Private {
        private: bool,
    },
    Tournament {
        on: bool,
    },
    /// Sets `private` in the `Create` or `Find` that comes next.
    PrivateNext,
    /// Gives the room another code, so that the one that people have seen no longer opens it.
    NewCode,
    /// In place of `Input`, for a client that has been offered datagrams. It may travel either way.
    Report(Report),
    /// Asks for the score to beat in the match that is under way.
    Record,
    /// From the leader: begins a cup.
    Cup {
        #[serde(default = "usual_rounds")]
        rounds: u32,
    },
    /// From the leader: announces a cup, which begins as a match would.
    PlanCup {
        #[serde(default = "usual_rounds")]
        rounds: u32,
    },
    /// From the leader: calls the cup off.
    EndCup,
    /// For one of the games on the cup's ballot.
    Vote {
        game: String,
        /// Where the ballot has that game more than once.
        #[serde(default)]
        twist: Option<String>,
    },
    /// From the leader, or from the server's host: `member` is to lead.
    Lead {
        member: MemberId,
    },
    /// From a leader who is busy in menus, so that the lead does not pass on.
    Active,
    /// Asks for the players' pages and the past cups.
    History,
    /// Asks for the records of the sender's own latest matches and cups, and for each new one as it is saved.
    Played,
    /// From the server's host, to someone who is knocking.
    Answer {
        knock: u32,
        lets_in: bool,
    },
    /// From the server's host: guests with this name need an invite again.
    Forget {
        name: String,
    },
    /// From a client that runs beside the server for a distant terminal, when that stops or starts answering.
    Stalled {
        stalled: bool,
    },
    /// From the leader, before a match in teams: whoever has these two seats change places.
    Swap {
        seats: [Seat; 2],
    },
    /// From someone who is out, with only bots left: hurries through the rest of the round.
    Skip,
    /// From the leader: the games that this room's cups have. With none, the usual ones.
    CupGames {
        games: Vec<String>,
    },
    /// Asks for `Group`, now and whenever it changes.
    Group,
    /// Asks for the last lines of chat where the sender is.
    Earlier,
    /// Asks the server's host to confirm that the record under this name is the sender's.
    Claim {
        name: String,
    },
    /// From the server's host, or from a leader on a server that is not open to all.
    NewSeason,
    /// From someone in a cup who has no seat in its round: who they now think will win it.
    Back {
        seat: Seat,
    },
}

fn usual_rounds() -> u32 {
    USUAL_CUP_ROUNDS
}

fn one() -> u8 {
    1
}

/// A connection's first message.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub version: u16,
    pub name: String,
    /// From an earlier `Welcome`, to be the same player again.
    pub token: Option<Token>,
    pub password: Option<String>,
    /// Lets the client in where an invite is needed, without taking it to that room.
    pub code: Option<RoomCode>,
    /// Whether a program plays, whose scores are kept apart from people's.
    #[serde(default)]
    pub bot: bool,
    /// Whether it is a big screen, which only watches and is nobody, whatever its name and token.
    #[serde(default)]
    pub screen: bool,
}

impl Hello {
    pub fn new(name: &str) -> Self {
        Self {
            version: VERSION,
            name: name.to_owned(),
            token: None,
            password: None,
            code: None,
            bot: false,
            screen: false,
        }
    }
}

impl std::fmt::Debug for Hello {
    /// Keeps the password out of logs.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hello")
            .field("version", &self.version)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ServerMessage {
    /// `name` may differ from the one asked for. `room` is where a place is held for this token.
    Welcome {
        version: u16,
        name: Name,
        token: Token,
        room: Option<RoomCode>,
    },
    /// The last message of a connection.
    Goodbye(Notice),
    /// A request was not carried out.
    Refused(Notice),
    /// Something happened that people may want to read about.
    Notice(Notice),
    Pong {
        nonce: u32,
    },
    /// The lobby's list. Receiving it means being in the lobby.
    Rooms(Vec<RoomSummary>),
    /// The sender is now in a room, as `member`.
    Entered {
        code: RoomCode,
        member: MemberId,
    },
    Room(Box<RoomView>),
    Snapshot(Snapshot),
    /// The large, slow part of the match's state.
    Bulk {
        round: u32,
        bulk: Payload,
    },
    Chat {
        from: Name,
        text: String,
    },
    Reaction {
        from: Name,
        reaction: Reaction,
    },
    Scores(Scores),
    /// The client's address is past its share, and what it has sent is waiting to be read. Comes about once a
    /// second meanwhile, so that unanswered pings are not taken for a dead link.
    Slowed,
    /// The best score with this match's game and options: a whole team's, if it is played together.
    Record {
        round: u32,
        best: Option<HighScore>,
    },
    /// For JSON clients: this part of `Room` again, when it changes.
    Cup(Option<CupView>),
    /// The same.
    Agenda(Agenda),
    /// In the lobby: who else is about.
    Online(Online),
    History(History),
    /// To clients that have sent `Played`.
    Played(Played),
    /// To the server's host, when it changes.
    Door(DoorView),
    Group(GroupView),
    /// Oldest first.
    Earlier(Vec<ChatLine>),
}

impl Message for ServerMessage {
    const MAX_BYTES: usize = MAX_SERVER_BYTES;
}

impl Message for ClientMessage {
    const MAX_BYTES: usize = MAX_COMMAND_BYTES;

    fn max_bytes(&self) -> usize {
        if matches!(self, Self::Command { .. }) { MAX_COMMAND_BYTES } else { MAX_CLIENT_BYTES }
    }
}

/// A match's whole public state after `tick`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Which of the room's matches this is.
    pub round: u32,
    pub tick: Tick,
    /// The rules step on this tick and later ones. It is ahead during a countdown, and `None` in a pause.
    pub runs_from: Option<Tick>,
    pub seats: Vec<Held>,
    pub state: Payload,
}

/// One seat's input as the server has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub buttons: Buttons,
    /// The tick on the newest input to arrive.
    pub stamp: Option<Tick>,
    /// How many ticks that input had to spare. Negative if it came late.
    pub early: i16,
}

/// A cheer that takes one key. Each client shows it in its own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reaction {
    Nice,
    Oops,
    Wow,
    GoodGame,
}
