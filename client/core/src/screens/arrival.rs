//! On the way in to a server.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::dialog::Prompt;
use super::hints::hints;
use super::leaving::{go_back, leave_server};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Key, Place};
use crate::input::Input;
use crate::ui::paint::{Hint, Page};
use crate::words::say;

pub(super) struct Connecting;

impl Screen for Connecting {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        if *input == Input::Key(Key::Esc) { go_back(context) } else { Step::Ignored }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let text = match context.session.as_ref().map(|session| &session.connection.place) {
            Some(Place::Remote(address)) => {
                let id = if address.key.is_some() { "connecting-by-relay" } else { "connecting" };
                say!(context.words(), id, address = address.label())
            }
            _ => say!(context.words(), "starting"),
        };
        page.line(
            area.centered_vertically(Constraint::Length(1)),
            Line::styled(text, page.look.theme.muted.plain()).centered(),
        );
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("Esc", "cancel")])
    }
}

pub(super) fn password(context: &Context) -> Box<dyn Screen> {
    let was_wrong =
        context.session.as_ref().and_then(|session| session.connection.needs_password()) == Some(true);
    let question = say!(context.words(), if was_wrong { "ask-password-again" } else { "ask-password" });
    let prompt = Prompt::new(question, |password, context| {
        context
            .session
            .iter_mut()
            .for_each(|session| session.connection.give_password(context.now, password.to_owned()));
        Ok(())
    });
    Box::new(Prompt { editor: prompt.editor.secret(), on_cancel: leave_server, ..prompt })
}
