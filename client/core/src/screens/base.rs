//! Which screen goes with where we are.

use arcade_protocol::evening::CupStage;

use super::screen::Screen;
use super::{arrival, big_screen, cup, live_match, lobby, room, scores, title};
use crate::context::Context;
use crate::session::Whereabouts;

/// The screen at the bottom, which the session decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Base {
    Title,
    Connecting,
    Password,
    Scores,
    Lobby,
    Waiting,
    Room,
    Cup,
    Match,
}

impl Base {
    pub(crate) fn of(context: &Context) -> Self {
        let Some(session) = &context.session else { return Self::Title };
        match &session.at {
            _ if session.connection.needs_password().is_some() => Self::Password,
            Whereabouts::Doorstep if session.is_for_scores() => Self::Scores,
            Whereabouts::Doorstep => Self::Connecting,
            Whereabouts::Lobby(_) if context.is_screen() => Self::Waiting,
            Whereabouts::Lobby(_) => Self::Lobby,
            Whereabouts::Room(party) if party.is_live() => Self::Match,
            Whereabouts::Room(party)
                if party.cup_stage().is_some_and(|stage| stage != CupStage::Gathering) =>
            {
                Self::Cup
            }
            Whereabouts::Room(_) => Self::Room,
        }
    }

    pub(crate) fn screen(self, context: &Context) -> Box<dyn Screen> {
        match self {
            Self::Title => Box::new(title::Title),
            Self::Connecting => Box::new(arrival::Connecting),
            Self::Password => arrival::password(context),
            Self::Scores => Box::new(scores::ScoresScreen::new(context)),
            Self::Lobby => Box::new(lobby::Lobby),
            Self::Waiting => Box::new(big_screen::Waiting),
            Self::Room => Box::new(room::RoomScreen),
            Self::Cup => Box::new(cup::CupScreen::new(context)),
            Self::Match => Box::new(live_match::MatchScreen::default()),
        }
    }
}
