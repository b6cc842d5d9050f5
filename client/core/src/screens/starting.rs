//! The main action between matches: whatever brings the next one nearer.

use arcade_protocol::evening::{CupStage, USUAL_CUP_ROUNDS};
use arcade_protocol::{ClientMessage, Contest};

use crate::context::Context;
use crate::session::Party;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Offline,
    Cup,
    /// Nobody is being waited for, and the empty seats stay so.
    AsWeAre,
    WithBots,
    WithoutOthers,
    Ready,
    NotReady,
}

impl Start {
    pub(super) fn now(party: &Party, context: &Context) -> Option<Self> {
        let is_alone = party.view.seats.iter().filter(|seat| seat.name.is_some()).count() < 2;
        let awaits_others = party.awaited().any(|member| member.id != party.me);
        Some(match (may_start(party), party.is_taking_part()) {
            _ if party.is_cup_running() => return None,
            _ if party.cup_stage() == Some(CupStage::Podium) && party.leads() => Self::Cup,
            _ if context.is_offline() => Self::Offline,
            // A host who was away sending the invite may have lost the lead to someone who came.
            _ if party.is_in_cup() && (party.leads() || context.is_hosting()) => Self::Cup,
            (true, _) if party.may_stop_waiting() => Self::WithoutOthers,
            (true, _) if party.has_empty_seat() && !awaits_others => {
                if is_alone && party.contest() == Contest::Versus { Self::WithBots } else { Self::AsWeAre }
            }
            (_, true) if party.is_ready() => Self::NotReady,
            // Someone who waits for a turn may too. That starts the clock on whoever is keeping them waiting.
            (_, true) => Self::Ready,
            (_, false) => return None,
        })
    }

    pub(super) fn requests(self, party: &Party) -> Vec<ClientMessage> {
        let request = match self {
            Self::Offline | Self::WithBots => ClientMessage::Start { bots: true },
            Self::AsWeAre | Self::WithoutOthers => ClientMessage::Start { bots: false },
            Self::Ready | Self::NotReady => ClientMessage::Ready { ready: self == Self::Ready },
            Self::Cup => begin_cup(party),
        };
        let needs_lead = self == Self::Cup && !party.leads();
        needs_lead.then_some(ClientMessage::Lead { member: party.me }).into_iter().chain([request]).collect()
    }

    pub(super) fn hint(self, party: &Party) -> &'static str {
        let has_played = party.view.result.is_some();
        match self {
            Self::Ready if party.view.cup.is_some() => "ready",
            Self::Offline if has_played => "again",
            Self::Ready if has_played && party.has_had_seat() && party.is_seated() => "again",
            Self::Offline | Self::AsWeAre => "start",
            Self::Cup if !party.is_in_cup() => "new-cup",
            Self::Cup => "begin",
            Self::WithBots => "bots",
            Self::WithoutOthers => "go",
            Self::Ready => "ready",
            Self::NotReady => "not-ready",
        }
    }
}

pub(super) fn begin_cup(party: &Party) -> ClientMessage {
    ClientMessage::Cup { rounds: party.view.cup.as_ref().map_or(USUAL_CUP_ROUNDS, |cup| cup.rounds) }
}

pub(super) fn may_start(party: &Party) -> bool {
    !party.is_cup_running() && (party.leads() || party.may_stop_waiting())
}
