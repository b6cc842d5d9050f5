//! The saved replays.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use arcade_protocol::{Contest, Name};
use ratatui::layout::Rect;

use super::hints::hints;
use super::replay::replay;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Effect, Key, ReplayOutcome, ReplayWrite};
use crate::input::Input;
use crate::playback::Reel;
use crate::storage::{REPLAY_BUDGET_BYTES, SavedReplay};
use crate::ui::paint::{Hint, Page, wrap};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, listing, pad, take_rows, title_bar};
use crate::words::say;

/// What the smallest window has beside the date and the game.
const PLAYER_COLUMNS: usize = 41;

pub(crate) fn replays(context: &Context) -> Box<dyn Screen> {
    let saved = context.storage.as_ref().map(|storage| storage.replays()).unwrap_or_default();
    let items = saved
        .iter()
        .enumerate()
        .map(|(index, replay)| item(index, replay, &End::default(), context))
        .collect();
    Box::new(Replays {
        saved,
        items,
        ends: HashMap::new(),
        menu: Menu::default(),
        note: Rect::ZERO,
        is_marking: false,
    })
}

struct Replays {
    saved: Vec<SavedReplay>,
    items: Vec<Item<usize>>,
    /// Each takes reading a whole file, so they are fetched as they come into sight.
    ends: HashMap<usize, End>,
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
            self.items[index] =
                item(index, replay, self.ends.get(&index).unwrap_or(&End::default()), context);
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let mut rest = column(below_title(area), 100);
        take_rows(&mut rest, 1);
        let note_rows = wrap(&self.note(context), rest.width).len() as u16;
        self.note = take_rows(&mut rest, note_rows + 1);
        let (focus, rows) =
            (self.menu.focused(&self.items).map_or(0, |item| item.action), usize::from(rest.height));
        for (index, replay) in
            self.saved.iter().enumerate().take(focus + rows).skip(focus.saturating_sub(rows))
        {
            if let Entry::Vacant(end) = self.ends.entry(index) {
                self.items[index] = item(index, replay, end.insert(end_of(replay, context)), context);
            }
        }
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

#[derive(Default)]
struct End {
    scores: Vec<i32>,
    /// As by a forfeit, so that those scores are no result.
    is_cut_short: bool,
}

fn end_of(replay: &SavedReplay, context: &Context) -> End {
    let Ok(mut reel) = Reel::open(&replay.path, context.storage.as_deref(), context.words()) else {
        return End::default();
    };
    reel.show(reel.last_frame());
    let contest = replay.header.as_ref().map(|header| (reel.game.rules.info.contest)(&header.options));
    let is_cut_short = contest != Some(Contest::FreePlay) && reel.world.verdict().is_none();
    End { scores: reel.world.tally(), is_cut_short }
}

fn item(index: usize, replay: &SavedReplay, end: &End, context: &Context) -> Item<usize> {
    let file = arcade_protocol::printable(&replay.path.file_name().unwrap_or_default().to_string_lossy());
    let what = replay.header.as_ref().map_or(file.clone(), |header| {
        let player = |(seat, name): (usize, &Option<Name>)| {
            Some(format!(
                "{}{}",
                name.as_ref()?,
                end.scores.get(seat).map(|score| format!(" {score}")).unwrap_or_default()
            ))
        };
        let players: Vec<_> = header.names.iter().enumerate().filter_map(player).collect();
        let mark = end.is_cut_short.then(|| format!(" ({})", say!(context.words(), "replays-cut-short")));
        let mark = mark.unwrap_or_default();
        format!(
            "{} {}{mark}",
            pad(&context.words().game(&header.game), 14),
            listing(&players, players.len(), PLAYER_COLUMNS.saturating_sub(mark.chars().count()))
        )
    });
    let when = (context.look.format_date)(replay.modified);
    Item::new(index, format!("{} {when}  {what}", if replay.is_kept { '✓' } else { ' ' }), file)
}
