//! On the way in to a server.

use arcade_protocol::Code;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::dialog::Prompt;
use super::hints::hints;
use super::leaving::{go_back, leave_server};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Key, Place};
use crate::input::Input;
use crate::settings::Setting;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{banner, centred};
use crate::words::say;

/// The first thing that someone sees who has followed a link.
pub(super) struct Welcome(Prompt);

impl Welcome {
    pub(super) fn new(context: &Context) -> Self {
        Self(Prompt::new(say!(context.words(), "ask-name"), |name, context| {
            context
                .settings
                .set(Setting::Name, name)
                .map_err(|_| say!(context.words(), "notice-bad-name"))?;
            context.save_settings(&[Setting::Name]);
            context.needs_name = false;
            Ok(())
        }))
    }
}

impl Screen for Welcome {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        self.0.handle(input, context)
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        banner(Rect { y: area.height / 2 - 9, height: 5, ..area }, "arcade", None, page);
        self.0.draw(area, page, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("Enter", "join")])
    }

    fn is_typing(&self, _: &Context) -> bool {
        true
    }
}

pub(super) struct Connecting;

impl Screen for Connecting {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        if *input == Input::Key(Key::Esc) { go_back(context) } else { Step::Ignored }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        if context.session.as_ref().is_some_and(|session| session.is_knocking) {
            let lines =
                centred(&context.words().notice(&Code::Knocked.into()), 60, page.look.theme.text.plain());
            page.lines(area.centered_vertically(Constraint::Length(lines.len() as u16)), lines);
            return;
        }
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
    let is_plain =
        context.session.as_ref().is_some_and(|session| session.connection.is_plain(context.is_in_browser));
    let warning = if is_plain { say!(context.words(), "not-encrypted") + "\n\n" } else { String::new() };
    let prompt = Prompt::new(warning + &question, |password, context| {
        context
            .session
            .iter_mut()
            .for_each(|session| session.connection.give_password(context.now, password.to_owned()));
        Ok(())
    });
    Box::new(Prompt { editor: prompt.editor.secret(), on_cancel: leave_server, ..prompt })
}
