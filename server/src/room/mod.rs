//! A room: a party with a code. It outlives its matches, and can change game between them.

mod feed;
mod flow;
mod inputs;
mod live;
mod orders;
mod presence;
mod seating;
mod tournament;
mod view;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{
    Code, Contest, Dice, Hold, MatchResult, MemberId, Name, Notice, Options, Phase, RoomCode, Rules, Seed,
    ServerMessage, Setup, games, printable,
};

use self::feed::Feed;
use self::live::Live;
use self::presence::Absence;
use self::seating::Occupant;
use self::tournament::Tournament;
use crate::hub::Allowance;
use crate::outbox::{Encoded, Line, Outbox};
use crate::player::PlayerId;

pub(crate) struct Room {
    pub(crate) code: RoomCode,
    /// The order in which rooms were made.
    pub(crate) serial: u64,
    /// Whether the hub has a tick booked for this room.
    pub(crate) scheduled: bool,
    pub(crate) chat: Allowance,
    plan: Plan,
    private: bool,
    autostart: Autostart,
    /// In order of arrival.
    members: BTreeMap<MemberId, Member>,
    admitted: u32,
    leader: Option<MemberId>,
    /// Whether the leader is a spectator who leads only for want of anyone else.
    is_leader_caretaker: bool,
    kicked: VecDeque<Identity>,
    seats: Vec<Occupant>,
    queue: VecDeque<MemberId>,
    tournament: Option<Tournament>,
    /// By player, so that stepping out for a moment loses nothing.
    evening: HashMap<PlayerId, Evening>,
    round: u32,
    live: Option<Live>,
    hold: Option<Hold>,
    result: Option<MatchResult>,
    /// Set by anything that changes what `view` would return.
    changed: bool,
    view_revision: u32,
    /// Whether anyone in the crowd has yet to be sent the view.
    is_crowd_behind: bool,
    view: Encoded,
    dice: Dice,
}

/// The game and the options of the next match.
pub(crate) struct Plan {
    pub(crate) rules: &'static Rules,
    setup: Setup,
}

pub(crate) struct Arrival {
    pub(crate) player: PlayerId,
    pub(crate) name: Name,
    pub(crate) address: IpAddr,
    pub(crate) line: Line,
    pub(crate) steps: Vec<&'static str>,
    /// How many seats they want: none to watch, two for a shared keyboard.
    pub(crate) people: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Autostart {
    Never,
    /// Starts as soon as every seat is taken.
    Armed,
    /// Rematches, and the leader's new plans, wait until people are ready. A newcomer taking a seat
    /// arms it again.
    Spent,
}

impl Autostart {
    fn shift(&mut self, from: Self, to: Self) {
        if *self == from {
            *self = to;
        }
    }
}

#[derive(Clone)]
struct Identity {
    player: PlayerId,
    name: Name,
    address: IpAddr,
}

struct Member {
    who: Identity,
    /// `None` while disconnected.
    feed: Option<Feed>,
    absence: Option<Absence>,
    /// How many people share their keyboard, and whether they are seated or queued.
    people: u8,
    plays: bool,
    ready: bool,
    /// What is left, in this match, of their pauses and of the time that it will wait for them.
    pauses: u8,
    patience: Duration,
}

#[derive(Clone, Copy, Default)]
struct Evening {
    played: u32,
    won: u32,
    points: u32,
}

impl Plan {
    pub(crate) fn new(game: &str, options: &Options) -> Result<Self, Notice> {
        let unknown = || Code::UnknownGame.with("game", printable(game)).with("known", games::names());
        let rules = games::find(game).ok_or_else(unknown)?;
        Ok(Self { rules, setup: rules.info.setup(options)? })
    }

    fn contest(&self) -> Contest {
        (self.rules.info.contest)(self.setup.options())
    }
}

impl Room {
    pub(crate) fn new(code: RoomCode, serial: u64, plan: Plan, starts_when_full: bool, seed: Seed) -> Self {
        Self {
            code,
            serial,
            scheduled: false,
            chat: Allowance::default(),
            private: false,
            autostart: if starts_when_full { Autostart::Armed } else { Autostart::Never },
            members: BTreeMap::new(),
            admitted: 0,
            leader: None,
            is_leader_caretaker: false,
            kicked: VecDeque::new(),
            seats: vec![Occupant::Empty; plan.setup.seats()],
            plan,
            queue: VecDeque::new(),
            tournament: None,
            evening: HashMap::new(),
            round: 0,
            live: None,
            hold: None,
            result: None,
            changed: true,
            view_revision: 0,
            is_crowd_behind: false,
            view: Encoded::default(),
            dice: Dice::new(seed),
        }
    }

    pub(crate) fn is_private(&self) -> bool {
        self.private
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(crate) fn plays(&self, plan: &Plan) -> bool {
        self.plan.rules.info.name == plan.rules.info.name
    }

    /// What logs call this room. Never its code: the room may go private, and the code is then its key.
    pub(crate) fn log_name(&self) -> u64 {
        self.serial
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        self.members.values().filter_map(|member| Some(member.feed.as_ref()?.line))
    }

    /// Draws the consequences of whatever has just changed, and tells everyone.
    pub(crate) fn settle(&mut self, now: Duration, out: &mut Outbox) {
        if !self.changed {
            return;
        }
        self.fill_seats();
        self.relieve_caretaker(out);
        self.start_if_ready();
        self.update_hold(now);
        self.changed = false;
        self.view_revision += 1;
        self.view = Encoded::default();
        self.publish_view(out);
    }

    /// Sends everyone back to the lobby after a panic. Trusts none of the room's state but its members.
    pub(crate) fn evacuate(&mut self, out: &mut Outbox) {
        out.broadcast(self.lines(), &ServerMessage::Notice(Code::RoomFailed.into()));
        out.departed.extend(std::mem::take(&mut self.members).values().map(|member| member.who.player));
    }

    fn phase(&self) -> Phase {
        match (&self.live, &self.result) {
            (Some(live), _) => live.phase(),
            (None, Some(_)) => Phase::Finished,
            (None, None) => Phase::Waiting,
        }
    }

    /// Tells the room something about one of its members, unless it is too full for that to be news.
    fn announce(&self, code: Code, about: MemberId, out: &mut Outbox) {
        let is_news = self.members.len() <= view::LISTED_MEMBERS || self.is_seated(about);
        if let Some(member) = self.members.get(&about).filter(|_| is_news) {
            out.broadcast(self.lines(), &ServerMessage::Notice(code.with("name", &member.who.name)));
        }
    }
}
