//! Joining a server: by its invite or address, or from those that are announced nearby.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::dialog::Prompt;
use super::hints::{hints, when};
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::{Address, BadAddress, Key, Nearby, Place};
use crate::input::Input;
use crate::session::Destination;
use crate::ui::paint::{Hint, Mouse, Page};
use crate::ui::widgets::{pad, take_rows};
use crate::words::say;

/// The panel keeps its size, so that it does not jump as servers come and go.
const LIST_ROWS: usize = 5;

pub(super) fn join(typed: &str, context: &Context) -> Box<dyn Screen> {
    let prompt = Prompt::new(say!(context.words(), "ask-address"), join_typed).offering(typed);
    Box::new(Join { prompt, chosen: None })
}

struct Join {
    prompt: Prompt,
    chosen: Option<Address>,
}

impl Join {
    /// Which of `servers` Enter would join: the chosen one, or the first while nothing is typed.
    fn focus(&self, servers: &[Nearby]) -> Option<usize> {
        match &self.chosen {
            Some(chosen) => servers.iter().position(|server| server.address == *chosen),
            None => (self.prompt.editor.text().is_empty() && !servers.is_empty()).then_some(0),
        }
    }
}

impl Screen for Join {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let servers = context.nearby.clone().unwrap_or_default();
        let (focus, last) = (self.focus(&servers), servers.len().saturating_sub(1));
        let target = match (input, focus) {
            (Input::Key(Key::Down | Key::Tab), _) => Some(focus.map_or(0, |focus| last.min(focus + 1))),
            (Input::Key(Key::Up | Key::BackTab), _) => focus.and_then(|focus| focus.checked_sub(1)),
            (Input::Key(Key::Enter), Some(focus)) => {
                context.visit(Place::Remote(servers[focus].address.clone()), Destination::Lobby, 1);
                return Step::Close;
            }
            _ => {
                self.chosen = None;
                return self.prompt.handle(input, context);
            }
        };
        self.chosen = target.and_then(|target| servers.get(target)).map(|server| server.address.clone());
        Step::Stay
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some(servers) = &context.nearby else { return self.prompt.draw(area, page, context) };
        let (theme, focus) = (page.look.theme, self.focus(servers));
        let mut rest = self.prompt.draw_above(LIST_ROWS as u16 + 2, area, page);
        take_rows(&mut rest, 1);
        let heading = say!(context.words(), "nearby", count = servers.len());
        page.line(take_rows(&mut rest, 1), Line::styled(heading, theme.muted.plain()));
        let row = |(index, server): (usize, &Nearby)| {
            let is_focused = Some(index) == focus;
            let (mark, style) =
                if is_focused { ("▸", theme.accent.bold()) } else { (" ", theme.text.plain()) };
            Line::styled(format!("{mark} {}  {}", pad(server.name.as_str(), 16), server.address), style)
        };
        let hidden = focus.map_or(0, |focus| (focus + 1).saturating_sub(LIST_ROWS));
        page.lines(rest, servers.iter().enumerate().skip(hidden).map(row));
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let has_servers = context.nearby.as_ref().is_some_and(|servers| !servers.is_empty());
        hints(context, [("Enter", "join"), (when(has_servers, "↑↓"), "choose"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }

    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }

    fn is_typing(&self, _: &Context) -> bool {
        true
    }

    fn lists_nearby(&self) -> bool {
        true
    }
}

fn join_typed(typed: &str, context: &mut Context) -> Result<(), String> {
    let address: Address = typed
        .parse()
        .map_err(|why: BadAddress| say!(context.words(), why.message_id().unwrap_or("bad-address")))?;
    let destination = address.code().map_or(Destination::Lobby, Destination::Room);
    context.typed_address = typed.to_owned();
    context.visit(Place::Remote(address), destination, 1);
    Ok(())
}
