//! The saved replays.

use ratatui::layout::Rect;

use super::hints::hints;
use super::replay::replay;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Effect, Key, ReplayOutcome, ReplayWrite};
use crate::input::Input;
use crate::storage::{REPLAY_BUDGET_BYTES, SavedReplay};
use crate::ui::paint::{Hint, Page, wrap};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, pad, shorten, take_rows, title_bar};
use crate::words::say;

pub(crate) fn replays(context: &Context) -> Box<dyn Screen> {
    let saved = context.storage.as_ref().map(|storage| storage.replays()).unwrap_or_default();
    let items = saved.iter().enumerate().map(|(index, replay)| item(index, replay, context)).collect();
    Box::new(Replays { saved, items, menu: Menu::default(), note: Rect::ZERO, is_marking: false })
}

struct Replays {
    saved: Vec<SavedReplay>,
    items: Vec<Item<usize>>,
    menu: Menu<usize>,
    note: Rect,
    /// Marking renames the file, so a second mark has to wait for the new name.
    is_marking: bool,
}

impl Screen for Replays {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        match (self.menu.handle(input, &self.items), self.menu.focused(&self.items)) {
            (Some(Choice::Picked(index)), _) => match replay(&self.saved[index].path, context) {
                Ok(screen) => return Step::Open(screen),
                Err(why) => context.tell(why),
            },
            (Some(_), _) => {}
            (None, Some(_)) if *input == Input::Key(Key::Char('k')) && self.is_marking => {}
            (None, Some(item)) if *input == Input::Key(Key::Char('k')) => {
                self.is_marking = true;
                let SavedReplay { path, is_kept, .. } = &self.saved[item.action];
                context
                    .effects
                    .push_back(Effect::Replay(ReplayWrite::Mark { path: path.clone(), keep: !is_kept }));
            }
            (None, _) => return Step::Ignored,
        }
        Step::Stay
    }

    fn hear_of_replay(&mut self, outcome: &ReplayOutcome, context: &Context) {
        self.is_marking = false;
        if let ReplayOutcome::Marked { from, to, keep } = outcome
            && let Some((index, replay)) =
                self.saved.iter_mut().enumerate().find(|(_, replay)| replay.path == *from)
        {
            (replay.path, replay.is_kept) = (to.clone(), *keep);
            self.items[index] = item(index, replay, context);
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let mut rest = column(below_title(area), 100);
        take_rows(&mut rest, 1);
        let note_rows = wrap(&self.note(context), rest.width).len() as u16;
        self.note = take_rows(&mut rest, note_rows + 1);
        self.menu.arrange(self.items.clone(), rest);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "title-replays"), "", page);
        page.paragraph(self.note, &self.note(context), page.look.theme.muted.plain());
        self.menu.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "choose"), ("Enter", "watch"), ("K", "keep"), ("Esc", "back")])
    }

    fn about(&self, _: &Context) -> String {
        self.menu.about(&self.items)
    }
}

impl Replays {
    fn note(&self, context: &Context) -> String {
        match self.items.is_empty() {
            true => say!(context.words(), "replays-none"),
            false => say!(context.words(), "replays-budget", size = REPLAY_BUDGET_BYTES >> 20),
        }
    }
}

fn item(index: usize, replay: &SavedReplay, context: &Context) -> Item<usize> {
    let file = arcade_protocol::printable(&replay.path.file_name().unwrap_or_default().to_string_lossy());
    let what = replay.header.as_ref().map_or(file.clone(), |header| {
        let names: Vec<_> = header.names.iter().flatten().map(|name| name.as_str()).collect();
        format!("{} {}", pad(&context.words().game(&header.game), 14), names.join(", "))
    });
    let when = (context.look.format_date)(replay.modified);
    let label = format!("{} {when}  {what}", if replay.is_kept { '★' } else { ' ' });
    Item::new(index, shorten(&label, 76).to_owned(), file)
}
