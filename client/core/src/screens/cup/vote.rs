//! The vote on the next game, with a preview of the one that has the focus.

use std::time::Duration;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::{Candidate, CupView};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::countdown;
use crate::context::Context;
use crate::events::Key;
use crate::games;
use crate::input::Input;
use crate::screens::demo::Preview;
use crate::ui::paint::Page;
use crate::ui::widgets::{Item, Menu, take_rows};

const LIST_COLUMNS: u16 = 27;

#[derive(Default)]
pub(super) struct Vote {
    /// Of places on the ballot.
    menu: Menu<usize>,
    preview: Preview,
}

impl Vote {
    /// `None` if the input is not for it. With only a few seconds to vote in, moving to a game is voting for it.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        cup: &CupView,
        context: &Context,
    ) -> Option<Option<ClientMessage>> {
        let is_for_chat = matches!(input, Input::Key(Key::PageUp | Key::PageDown));
        (!is_for_chat).then(|| self.menu.handle(input, &items(cup, context))).flatten()?;
        Some(self.focused(cup, context).map(|candidate| ClientMessage::Vote { game: candidate.game.clone() }))
    }

    /// Says when it next has something to show.
    pub(super) fn advance(&mut self, cup: &CupView, context: &Context) -> Option<Duration> {
        let game = self.focused(cup, context).and_then(|candidate| games::find(&candidate.game));
        self.preview.advance(game, context.now);
        self.preview.deadline()
    }

    pub(super) fn arrange(&mut self, area: Rect, cup: &CupView, context: &Context) {
        let [_, list, _, preview] = places(area);
        self.menu.arrange(items(cup, context), list);
        self.preview.arrange(preview, &context.look);
    }

    pub(super) fn draw(&self, area: Rect, cup: &CupView, page: &mut Page<'_>, context: &Context) {
        let ([heading, _, notes, preview], theme, words) = (places(area), page.look.theme, context.words());
        page.line(heading, Line::styled(countdown("cup-vote", cup, words), theme.accent.bold()).centered());
        self.menu.draw(page);
        self.preview.draw(preview, page);
        let Some((party, candidate)) = context.party().zip(self.focused(cup, context)) else { return };
        let mut rest =
            page.paragraph(notes, &words.or(&format!("{}-about", candidate.game), ""), theme.text.plain());
        take_rows(&mut rest, 1);
        for Candidate { game, voters } in cup.ballot.iter().filter(|candidate| !candidate.voters.is_empty()) {
            let names = words.names(voters.iter().filter_map(|&id| Some(&party.view.member(id)?.name)));
            rest = page.paragraph(rest, &format!("{}: {names}", words.game(game)), theme.muted.plain());
        }
    }

    fn focused<'a>(&self, cup: &'a CupView, context: &Context) -> Option<&'a Candidate> {
        cup.ballot.get(self.menu.focused(&items(cup, context))?.action)
    }
}

fn items(cup: &CupView, context: &Context) -> Vec<Item<usize>> {
    let item = |(index, Candidate { game, voters }): (usize, &Candidate)| {
        let votes =
            if voters.len() > 6 { format!("● {}", voters.len()) } else { "●".repeat(voters.len()) };
        Item::new(index, context.words().game(game), String::new()).showing(votes)
    };
    cup.ballot.iter().enumerate().map(item).collect()
}

/// For the heading, the list, what goes under it, and the preview.
fn places(mut area: Rect) -> [Rect; 4] {
    take_rows(&mut area, 1);
    let heading = take_rows(&mut area, 2);
    let [mut left, preview] =
        Layout::horizontal([Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)]).spacing(1).areas(area);
    take_rows(&mut left, 1);
    [
        heading,
        take_rows(&mut left, 4),
        left,
        Rect { height: preview.height.min(preview.width * 3 / 10 + 1), ..preview },
    ]
}
