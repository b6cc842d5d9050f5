//! The room that we are in, and our place in it.

use arcade_protocol::evening::CupStage;
use arcade_protocol::{Contest, MatchResult, MemberId, MemberView, Name, Phase, RoomView, Seat, Teams};

use crate::games::KnownGame;
use crate::play::Play;

pub(crate) struct Party {
    pub(crate) view: RoomView,
    pub(crate) me: MemberId,
    pub(crate) game: &'static KnownGame,
    /// The match under way, or the one that has just ended.
    pub(crate) play: Option<Play>,
}

impl Party {
    pub(crate) fn is_live(&self) -> bool {
        self.view.phase.is_live()
    }

    /// Live, and not paused.
    pub(crate) fn is_running(&self) -> bool {
        matches!(self.view.phase, Phase::Countdown | Phase::Playing)
    }

    pub(crate) fn contest(&self) -> Contest {
        (self.game.rules.info.contest)(&self.view.options)
    }

    pub(crate) fn own_seats(&self) -> Vec<Seat> {
        self.view.seats_of(self.me).into_iter().filter(|seat| seat.index() < Seat::MAX).take(2).collect()
    }

    pub(crate) fn myself(&self) -> Option<&MemberView> {
        self.view.member(self.me)
    }

    /// Of the match that has just ended.
    pub(crate) fn result(&self) -> Option<&MatchResult> {
        self.view.result.as_ref().filter(|_| self.view.phase == Phase::Finished)
    }

    /// No two people on a server have the same.
    pub(crate) fn member_named(&self, name: &Name) -> Option<&MemberView> {
        self.view.members.iter().find(|member| member.name == *name)
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.myself().is_some_and(|me| me.ready)
    }

    /// In the match that has just ended.
    pub(crate) fn has_had_seat(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !play.own.is_empty())
    }

    /// Those who have to be ready before anything starts, and are not.
    pub(crate) fn awaited(&self) -> impl Iterator<Item = &MemberView> {
        let is_needed = |member: &MemberView| {
            !self.view.seats_of(member.id).is_empty()
                || (self.is_in_cup() && self.view.queue.contains(&member.id))
        };
        self.view
            .members
            .iter()
            .filter(move |member| is_needed(member) && !(member.ready && member.connected))
    }

    /// Whether we have waited long enough to start without the others.
    pub(crate) fn may_stop_waiting(&self) -> bool {
        self.is_ready() && self.view.agenda.wait == Some(0)
    }

    /// Whether leaving now would be a loss.
    pub(crate) fn is_in_rated_match(&self) -> bool {
        self.view.rated && self.is_seated()
    }

    /// From when it is planned until its podium.
    pub(crate) fn is_in_cup(&self) -> bool {
        self.view.cup.as_ref().is_some_and(|cup| cup.stage != CupStage::Podium)
    }

    pub(crate) fn cup_stage(&self) -> Option<CupStage> {
        self.view.cup.as_ref().map(|cup| cup.stage)
    }

    pub(crate) fn may_begin_cup(&self) -> bool {
        self.leads() && !self.is_live() && !self.is_cup_running() && !self.is_in_tournament()
    }

    pub(crate) fn is_cup_running(&self) -> bool {
        self.view.cup.as_ref().is_some_and(|cup| cup.is_running())
    }

    /// Whether we are in a cup's table, and have no seat in its round.
    pub(crate) fn sits_out(&self) -> bool {
        let mut table = self.view.cup.iter().filter(|cup| cup.is_running()).flat_map(|cup| &cup.table);
        !self.is_seated() && table.any(|row| row.member == Some(self.me))
    }

    /// Those who play, and whose link is down.
    pub(crate) fn away(&self) -> impl Iterator<Item = &Name> {
        let plays = |id| !self.view.seats_of(id).is_empty() || self.view.queue.contains(&id);
        self.view.members.iter().filter(move |it| !it.connected && plays(it.id)).map(|member| &member.name)
    }

    pub(crate) fn is_seated(&self) -> bool {
        self.view.seats.iter().any(|seat| seat.member == Some(self.me))
    }

    /// Seated, or waiting for a turn.
    pub(crate) fn is_taking_part(&self) -> bool {
        let name = self.myself().map(|me| &me.name);
        let mut entrants =
            self.view.tournament.iter().filter(|t| t.champion.is_none()).flat_map(|t| &t.table);
        self.is_seated()
            || self.view.queue.contains(&self.me)
            || entrants.any(|entrant| Some(&entrant.name) == name && !entrant.left)
    }

    pub(crate) fn leads(&self) -> bool {
        self.view.leader == Some(self.me)
    }

    /// Whether we may pause: players may, and so may the leader of a match of bots.
    pub(crate) fn is_in_charge(&self) -> bool {
        self.is_seated() || (self.leads() && self.is_without_rivals())
    }

    /// Whether no other keyboard has a seat.
    pub(crate) fn is_without_rivals(&self) -> bool {
        self.view.seats.iter().all(|seat| seat.member.is_none_or(|member| member == self.me))
    }

    /// Whether the score to beat is what the match is about: for a team, and for someone with no rival but bots.
    pub(crate) fn plays_for_record(&self) -> bool {
        match self.contest() {
            _ if self.view.options.get("help").is_some() => false,
            Contest::Together => true,
            Contest::Versus => {
                !self.game.rules.info.rated && self.own_seats().len() == 1 && self.is_without_rivals()
            }
            Contest::FreePlay => false,
        }
    }

    /// Whether only bots are left in the round.
    pub(crate) fn may_skip(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.is_out) && self.is_without_rivals()
    }

    /// Before a match that has them.
    pub(crate) fn may_pick_teams(&self) -> bool {
        let is_seated = !self.is_in_cup() || self.cup_stage() == Some(CupStage::Briefing);
        self.leads() && !self.is_live() && is_seated && self.view.seats.iter().any(|seat| seat.team.is_some())
    }

    /// In the match that has just ended.
    pub(crate) fn teams_of(&self, result: &MatchResult) -> Teams {
        Teams::of(&self.view.options, result.players.len())
    }

    pub(crate) fn may_end_match(&self) -> bool {
        (self.is_in_charge() && self.is_without_rivals() && !self.is_in_cup())
            || (self.leads() && self.contest() == Contest::FreePlay)
    }

    /// Between a cup's rounds, its players are not among them for having no seat.
    pub(crate) fn watchers(&self) -> u32 {
        let resting =
            if self.view.cup.is_some() && !self.is_live() { self.view.queue.len() as u32 } else { 0 };
        self.view.spectators.saturating_sub(resting)
    }

    pub(crate) fn has_empty_seat(&self) -> bool {
        self.view.seats.iter().any(|seat| seat.name.is_none())
    }

    pub(crate) fn has_bot_seat(&self) -> bool {
        self.view.seats.iter().any(|seat| seat.name.is_some() && seat.member.is_none())
    }

    pub(crate) fn is_in_tournament(&self) -> bool {
        self.view.tournament.as_ref().is_some_and(|tournament| tournament.champion.is_none())
    }
}
