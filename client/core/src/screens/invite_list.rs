//! Every way in, each labelled with who can use it and how.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::hints::hints;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Invite, Key, Means};
use crate::input::Input;
use crate::ui::paint::{Hint, Mouse, Page, wrap};
use crate::ui::widgets::{column, title_bar};
use crate::words::say;

pub(super) fn invite_list() -> Box<dyn Screen> {
    Box::new(InviteList { chosen: 0 })
}

struct InviteList {
    chosen: usize,
}

impl Screen for InviteList {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let invites = context.invites();
        let count = invites.len().max(1);
        match input {
            Input::Key(Key::Down | Key::Char('s')) => self.chosen = (self.chosen + 1) % count,
            Input::Key(Key::Up | Key::Char('w')) => self.chosen = (self.chosen + count - 1) % count,
            Input::Key(Key::Enter | Key::Char('l')) => {
                invites.into_iter().nth(self.chosen).into_iter().for_each(|invite| context.copy(invite))
            }
            Input::Key(Key::Char('u')) => return Step::Close,
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn arrange(&mut self, _: Rect, context: &mut Context) {
        self.chosen = self.chosen.min(context.invites().len().saturating_sub(1));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let body = column(title_bar(area, &say!(context.words(), "room-invites"), "", page), 100);
        let troubles = context.report().map(|report| context.words().troubles(report)).unwrap_or_default();
        let troubles = troubles.iter().flat_map(|trouble| wrap(trouble, body.width));
        let mut lines =
            Vec::from_iter(troubles.map(|line| Line::styled(line, page.look.theme.danger.plain())));
        let mut chosen_end = 0;
        for (place, invite) in context.invites().iter().enumerate() {
            lines.push(Line::default());
            lines.extend(entry(invite, place == self.chosen, body.width, context));
            chosen_end = if place == self.chosen { lines.len() } else { chosen_end };
        }
        // The last row says that there is more.
        page.lines(body, lines.into_iter().skip((chosen_end + 1).saturating_sub(body.height.into())));
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "copy"), ("Esc", "back")])
    }

    /// Left to the terminal, so that a line can be selected.
    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }
}

fn entry(invite: &Invite, is_chosen: bool, width: u16, context: &Context) -> Vec<Line<'static>> {
    let (theme, words) = (context.look.theme, context.words());
    let (audience, means): (&str, &str) = (invite.audience.into(), invite.means.into());
    let label =
        format!("{}, {}", say!(words, format!("audience-{audience}")), say!(words, format!("means-{means}")));
    let (label, style) = match is_chosen {
        true => (Line::styled(format!("▸ {label}"), theme.accent.bold()), theme.good.bold()),
        false => (Line::styled(format!("  {label}"), theme.muted.plain()), theme.text.plain()),
    };
    let text = wrap(&invite.text, width).into_iter().map(|line| Line::styled(line, style));
    let door =
        context.report().and_then(|report| report.ssh_door.as_ref()).filter(|_| invite.means == Means::Ssh);
    let key = door.map(|door| say!(words, "invite-host-key", fingerprint = &door.fingerprint));
    [label].into_iter().chain(text).chain(key.map(|key| Line::styled(key, theme.muted.plain()))).collect()
}
