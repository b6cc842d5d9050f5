//! On the way in to a server.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::dialog::Prompt;
use super::leaving::{go_back, leave_server};
use super::{Screen, Step, hints};
use crate::app::{Core, Place};
use crate::keys::{Input, Key};
use crate::paint::{Hint, Page};
use crate::words::say;

pub(super) struct Connecting;

impl Screen for Connecting {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        if *input == Input::Key(Key::Esc) { go_back(core) } else { Step::Ignored }
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let text = match core.session.as_ref().map(|session| &session.link.place) {
            Some(Place::Remote(address)) => say!(core.words(), "connecting", address = address.authority()),
            _ => say!(core.words(), "starting"),
        };
        page.line(
            area.centered_vertically(Constraint::Length(1)),
            Line::styled(text, page.look.theme.muted.plain()).centered(),
        );
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("Esc", "cancel")])
    }
}

pub(super) fn password(core: &Core) -> Box<dyn Screen> {
    let was_wrong = core.session.as_ref().and_then(|session| session.link.needs_password()) == Some(true);
    let question = say!(core.words(), if was_wrong { "ask-password-again" } else { "ask-password" });
    let prompt = Prompt::new(question, |password, core| {
        core.session.iter_mut().for_each(|session| session.link.give_password(core.now, password.to_owned()));
        Ok(())
    });
    Box::new(Prompt { editor: prompt.editor.secret(), on_cancel: leave_server, ..prompt })
}
