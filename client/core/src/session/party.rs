//! The room that we are in, and our place in it.

use arcade_protocol::{Contest, Decoder, MemberId, MemberView, Phase, RoomView, Seat};

use crate::games::{Catalog, KnownGame};
use crate::play::Play;

pub(crate) struct Party {
    pub(crate) view: RoomView,
    pub(crate) me: MemberId,
    pub(crate) game: &'static KnownGame,
    /// For the layout that the server writes.
    pub(super) decoder: Decoder,
    /// The match under way, or the one that has just ended.
    pub(crate) play: Option<Play>,
}

impl Party {
    /// `None` if this version cannot show the room's game.
    pub(super) fn new(view: RoomView, me: MemberId, games: Catalog) -> Option<Self> {
        let (game, decoder) = games.find_layout(&view.game, view.layout)?;
        Some(Self { view, me, game, decoder, play: None })
    }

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
            Contest::Together => true,
            Contest::Versus => {
                !self.game.rules.info.rated && self.own_seats().len() == 1 && self.is_without_rivals()
            }
            Contest::FreePlay => false,
        }
    }

    pub(crate) fn may_end_match(&self) -> bool {
        (self.is_in_charge() && self.is_without_rivals())
            || (self.leads() && self.contest() == Contest::FreePlay)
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
