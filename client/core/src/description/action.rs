//! What the user can do.

use arcade_protocol::{MemberId, Reaction, RoomCode, Seat};
use serde::{Serialize, Serializer};

use crate::settings::Setting;

/// One that sets something comes with the value as text. An `i8` is a step back or on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    // Anywhere.
    Back,
    Help,
    Settings,
    Mute,
    Figures,
    /// Into one, or back. The same goes for a pad.
    BigScreen,
    Pad,
    Quit,
    /// Quitting that is surely meant.
    Interrupt,

    // Questions.
    Confirm,
    Close,
    Yes,
    No,
    Always,
    Answer(usize),

    // The title and the lobby.
    Play,
    Host,
    HostCup,
    Rejoin,
    Join,
    /// A hash of the server's address.
    Nearby(u64),
    Scores,
    Replays,
    Enter(RoomCode),
    Watch(RoomCode),
    Create,
    PlayBot,
    AskCode,

    // Chat and invites.
    Chat,
    React(Reaction),
    CopyInvite,
    Copy(usize),
    ShowCode,
    HideCode,
    OtherWays,
    OpenToAnywhere,
    GoDirect,

    // Hosting.
    Hosting,
    Anywhere,
    Announce,
    Ssh,
    Password,
    Guests,
    Forget(usize),
    StepOut,

    // Choosing a game.
    Game(&'static str),
    Option(&'static str),
    People,
    Private,

    // A room.
    Start,
    StartWithBots,
    StartNow,
    Seat,
    NextMatch,
    RoomMenu,
    ChangeGame,
    AddBot,
    RemoveBot,
    Tournament,
    Teams,
    Swap(Seat),
    NewCode,
    Lead(MemberId),
    Kick(MemberId),
    Standings,
    NewSeason,
    Muting,
    Claiming,
    /// By their place in a list.
    Person(usize),
    LastPoint,
    Gif,
    Keep,

    // A cup.
    BeginCup,
    EndCup,
    CupLength,
    CupGames,
    Rounds(i8),
    Vote(usize),
    Favour(Seat),
    NextFavourite(i8),
    Recap,

    // A match.
    Pause,
    End,
    Skip,
    /// One of the game's own, by its view's number.
    Tool(u8),
    Blank(usize),
    Toggle(usize),

    // Settings.
    Set(Setting),
    Keys,
    Preset,
    Apply,
    Restore,
    /// Each way of drawing.
    Try,
    Fineness(i8),
    OtherGame(i8),

    // Scores and replays.
    Tab(&'static str),
    Career(usize),
    Replay(usize),
    Mark(usize),
    PlayOrPause,
    Seek(i8),
    SeekEnd(i8),
    SeekTo,
    Frame(i8),
    Speed(i8),
    Highlight(i8),
    Highlights,
    Moment(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Offer {
    pub action: Action,
    pub label: String,
    pub rank: Rank,
}

/// How much of the user's attention an offer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    /// A screen has at most one. Among tabs, it is the one that is open.
    Main,
    Beside,
    Menu,
    /// For whoever looks for it.
    Rare,
    /// A short cut, or something that is only there to say why not.
    Unlisted,
}

impl Action {
    /// What a driver in another language knows it by.
    pub fn id(self) -> String {
        format!("{self:?}")
    }

    pub(crate) fn unlisted(self) -> Offer {
        Offer { action: self, label: String::new(), rank: Rank::Unlisted }
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.id())
    }
}
