//! A cup: a few rounds of different games, which everyone plays and which follow one another by themselves.

mod awards;
mod ballot;
mod table;

use std::time::Duration;

use arcade_protocol::evening::{CUP_ROUNDS, CupStage, CupView};
use arcade_protocol::{Code, MemberId, Name, Notice, Seat};
use serde::{Deserialize, Serialize};

pub(super) use self::ballot::Ballot;
pub(super) use self::table::{Entry, MAX_ENTRANTS, Round, Showing, Table};
use crate::errand::FinishedCup;

/// How much longer a cup that has stood still waits for the rest, once the first of its people is back.
const WAIT_FOR_REST: Duration = Duration::from_secs(20);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cup {
    pub(super) table: Table,
    pub(super) ballot: Ballot,
    /// Who is there, but has no seat in this round.
    resting: Vec<Entry>,
    id: u32,
    rounds: u32,
    stage: CupStage,
    played: Vec<String>,
    /// Whether any round was.
    #[serde(default)]
    is_private: bool,
    /// When the stage ends. `None` while nobody is there, and for a stage that ends by other means.
    #[serde(skip)]
    until: Option<Duration>,
}

/// How many of those who play are connected.
#[derive(Clone, Copy)]
pub(super) enum Turnout {
    Nobody,
    Some,
    All,
}

impl Cup {
    pub(super) fn plan(id: u32, rounds: u32) -> Result<Self, Notice> {
        if !CUP_ROUNDS.contains(&rounds) {
            let allowed = format!("{}-{}", CUP_ROUNDS.start(), CUP_ROUNDS.end());
            return Err(Code::BadOption
                .with("option", "rounds")
                .with("value", rounds)
                .with("allowed", allowed));
        }
        Ok(Self {
            table: Table::default(),
            ballot: Ballot::default(),
            resting: Vec::new(),
            id,
            rounds,
            stage: CupStage::Gathering,
            played: Vec::new(),
            is_private: false,
            until: None,
        })
    }

    pub(super) fn stage(&self) -> CupStage {
        self.stage
    }

    pub(super) fn played(&self) -> &[String] {
        &self.played
    }

    pub(super) fn is_on_last_round(&self) -> bool {
        self.played.len() + 1 == self.rounds as usize
    }

    /// `people` are those who want to play.
    pub(super) fn follow(&mut self, people: Vec<(Entry, Name)>) {
        let entries: Vec<_> = people.iter().map(|(entry, _)| *entry).collect();
        self.table.follow(people);
        if self.stage == CupStage::Vote {
            self.make_room_for(&entries, self.played.len());
        }
    }

    /// These have no seat in the round that is about to start.
    pub(super) fn rest(&mut self, resting: Vec<Entry>) {
        self.make_room_for(&resting, self.played.len() + 1);
        self.resting = resting;
    }

    pub(super) fn enter(&mut self, stage: CupStage, now: Duration) {
        (self.stage, self.until) = (stage, length(stage).map(|length| now + length));
    }

    /// Says whether the stage's time is up. It stands still while nobody is there.
    pub(super) fn keep_time(&mut self, now: Duration, turnout: Turnout) -> bool {
        self.until = length(self.stage).and_then(|length| match turnout {
            Turnout::Nobody => None,
            Turnout::Some => self.until.or(Some(now + length + WAIT_FOR_REST)),
            Turnout::All => Some(self.until.unwrap_or(Duration::MAX).min(now + length)),
        });
        self.until.is_some_and(|until| now >= until)
    }

    pub(super) fn until(&self) -> Option<Duration> {
        self.until
    }

    /// Gives the whole cup's result after its last round.
    pub(super) fn end_round(&mut self, round: &Round, now: Duration) -> Option<FinishedCup> {
        let is_last = self.is_on_last_round();
        self.table.score(round, &std::mem::take(&mut self.resting), 1 + u32::from(is_last));
        self.played.push(round.game.to_owned());
        self.is_private |= round.is_private;
        self.enter(if is_last { CupStage::Podium } else { CupStage::Standings }, now);
        is_last.then(|| {
            self.table.close();
            FinishedCup {
                games: self.played.clone(),
                table: self.table.rows(true).map(|(entry, row)| (entry.identity(), row)).collect(),
                is_private: self.is_private,
            }
        })
    }

    pub(super) fn view(
        &self,
        seconds: Option<u32>,
        member_of: impl Fn(Entry) -> Option<MemberId>,
    ) -> CupView {
        let rows = self.table.rows(self.stage == CupStage::Podium);
        CupView {
            id: self.id,
            rounds: self.rounds,
            stage: self.stage,
            seconds,
            played: self.played.clone(),
            table: rows
                .map(|(entry, mut row)| {
                    row.member = member_of(entry);
                    row
                })
                .collect(),
            ballot: if self.stage == CupStage::Vote { self.ballot.0.clone() } else { Vec::new() },
        }
    }

    /// A round that was under way is played again.
    pub(super) fn restored(mut self) -> Option<Self> {
        if self.stage == CupStage::Round {
            self.stage = CupStage::Briefing;
        }
        let is_over = self.played.len() >= self.rounds as usize;
        (CUP_ROUNDS.contains(&self.rounds) && is_over == (self.stage == CupStage::Podium)).then_some(self)
    }

    /// Adds rounds, so that those of `people` who have yet to play can do so once `taken` rounds are over.
    fn make_room_for(&mut self, people: &[Entry], taken: usize) {
        let waiting = people.iter().filter(|&&entry| self.table.has_yet_to_play(entry)).count();
        self.rounds = self.rounds.max((taken + waiting.div_ceil(Seat::MAX)) as u32).min(*CUP_ROUNDS.end());
    }
}

fn length(stage: CupStage) -> Option<Duration> {
    match stage {
        CupStage::Vote => Some(Duration::from_secs(7)),
        CupStage::Briefing | CupStage::Standings => Some(Duration::from_secs(6)),
        CupStage::Gathering | CupStage::Round | CupStage::Podium => None,
    }
}
