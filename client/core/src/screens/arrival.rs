//! On the way in to a server.

use arcade_protocol::Code;

use super::dialog::Prompt;
use super::leaving::{go_back, leave_server};
use super::offers::offers;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Description, Kind, Rank, Tone};
use crate::events::Place;
use crate::words::say;

pub(super) struct Connecting;

impl Screen for Connecting {
    fn describe(&self, context: &Context) -> Description {
        let (words, session) = (context.words(), context.session.as_ref());
        let state = match session.map(|session| (session.is_knocking, &session.connection.place)) {
            Some((true, _)) => Tone::Plain.says(words.notice(&Code::Knocked.into())),
            Some((_, Place::Remote(address))) => {
                let id = if address.key.is_some() { "connecting-by-relay" } else { "connecting" };
                Tone::Muted.says(say!(words, id, address = address.label()))
            }
            _ => Tone::Muted.says(say!(words, "starting")),
        };
        Description::new("connecting", String::new())
            .with([state])
            .offering(offers(context, [(!context.is_in_browser, Action::Back, "cancel", Rank::Menu)]))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        if action == Action::Back { go_back(context) } else { Step::Ignored }
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }
}

pub(super) fn password(context: &Context) -> Box<dyn Screen> {
    let connection = context.session.as_ref().map(|session| &session.connection);
    let was_wrong = connection.and_then(|connection| connection.needs_password()) == Some(true);
    let is_plain = connection.is_some_and(|connection| connection.is_plain(context.is_in_browser));
    let question = say!(context.words(), if was_wrong { "ask-password-again" } else { "ask-password" });
    let prompt = Prompt::new(question, |password, context| {
        context
            .session
            .iter_mut()
            .for_each(|session| session.connection.give_password(context.now, password.to_owned()));
        Ok(())
    });
    let warning = if is_plain { say!(context.words(), "not-encrypted") } else { String::new() };
    Box::new(Prompt { warning, is_secret: true, on_cancel: leave_server, ..prompt })
}
