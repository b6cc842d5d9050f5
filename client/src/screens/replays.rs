//! The saved replays.

use std::time::UNIX_EPOCH;

use ratatui::layout::Rect;

use super::{Screen, Step, column, hints, replay, take_rows};
use crate::app::Core;
use crate::keys::{Input, Key};
use crate::paint::{Hint, Page};
use crate::shelf::{BUDGET_BYTES, Shelved};
use crate::widgets::{Choice, Item, Menu, date, pad, shorten, title_bar};
use crate::words::say;

pub(crate) fn replays(core: &Core) -> Box<dyn Screen> {
    let shelved = core.files.as_ref().map(|files| files.replays()).unwrap_or_default();
    let items = shelved.iter().enumerate().map(|(index, replay)| item(index, replay, core)).collect();
    Box::new(Replays { shelved, items, menu: Menu::default() })
}

struct Replays {
    shelved: Vec<Shelved>,
    items: Vec<Item<usize>>,
    menu: Menu<usize>,
}

impl Screen for Replays {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let done = match (self.menu.handle(input, &self.items), self.menu.focused(&self.items)) {
            (Some(Choice::Picked(index)), _) => replay(&self.shelved[index].path, core).map(Step::Open),
            (Some(_), _) => Ok(Step::Stay),
            (None, Some(item)) if *input == Input::Key(Key::Char('k')) => self.toggle_kept(item.action, core),
            (None, _) => Ok(Step::Ignored),
        };
        done.unwrap_or_else(|why| {
            core.tell(why);
            Step::Stay
        })
    }

    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (words, muted) = (core.words(), page.look.theme.muted.plain());
        let mut rest = column(title_bar(area, &say!(words, "title-replays"), "", page), 100);
        take_rows(&mut rest, 1);
        let note = if self.items.is_empty() {
            say!(words, "replays-none")
        } else {
            say!(words, "replays-budget", size = BUDGET_BYTES >> 20)
        };
        rest = page.paragraph(rest, &note, muted);
        take_rows(&mut rest, 1);
        self.menu.draw(&self.items, rest, page);
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(core, [("↑↓", "choose"), ("Enter", "watch"), ("K", "keep"), ("Esc", "back")])
    }

    fn about(&self, _: &Core) -> String {
        self.menu.about(&self.items)
    }
}

impl Replays {
    fn toggle_kept(&mut self, index: usize, core: &Core) -> Result<Step, String> {
        let (replay, Some(files)) = (&mut self.shelved[index], &core.files) else { return Ok(Step::Stay) };
        let renamed = files.keep_replay(&replay.path, !replay.is_kept);
        replay.path =
            renamed.map_err(|error| say!(core.words(), "replay-not-saved", cause = error.to_string()))?;
        replay.is_kept ^= true;
        self.items[index] = item(index, replay, core);
        Ok(Step::Stay)
    }
}

fn item(index: usize, replay: &Shelved, core: &Core) -> Item<usize> {
    let file = arcade_protocol::printable(&replay.path.file_name().unwrap_or_default().to_string_lossy());
    let what = core.files.as_ref().and_then(|files| files.replay_header(&replay.path)).map_or(
        file.clone(),
        |header| {
            let names: Vec<_> = header.names.iter().flatten().map(|name| name.as_str()).collect();
            format!("{} {}", pad(&core.words().game(&header.game), 14), names.join(", "))
        },
    );
    let when = date(replay.modified.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64));
    let label = format!("{} {when}  {what}", if replay.is_kept { '★' } else { ' ' });
    Item::new(index, shorten(&label, 76).to_owned(), file)
}
