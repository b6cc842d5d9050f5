//! The saved replays.

use arcade_protocol::{Contest, Name};

use super::offers::{back, offers};
use super::replay::replay;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Item, Rank, Tone};
use crate::events::{Effect, ReplayOutcome, ReplayWrite};
use crate::playback::Reel;
use crate::storage::{REPLAY_BUDGET_BYTES, SavedReplay};
use crate::words::say;

/// Each result takes reading a whole file, so only so many are fetched on either side of the reader.
const READ_AROUND: usize = 50;

pub(crate) fn replays(context: &Context) -> Box<dyn Screen> {
    let saved = context.storage.as_ref().map(|storage| storage.replays()).unwrap_or_default();
    let mut screen =
        Replays { saved: saved.into_iter().map(|replay| (replay, None)).collect(), is_marking: false };
    screen.look_at(Action::Replay(0), context);
    Box::new(screen)
}

struct Replays {
    saved: Vec<(SavedReplay, Option<End>)>,
    /// Marking renames the file, so a second mark has to wait for the new name.
    is_marking: bool,
}

impl Screen for Replays {
    fn describe(&self, context: &Context) -> Description {
        let note = match self.saved.is_empty() {
            true => say!(context.words(), "replays-none"),
            false => say!(context.words(), "replays-budget", size = REPLAY_BUDGET_BYTES >> 20),
        };
        let items = self.saved.iter().enumerate().map(|(index, (replay, end))| {
            item(index, replay, end.as_ref().unwrap_or(&End::default()), context)
        });
        Description::new("replays", say!(context.words(), "title-replays"))
            .with([Tone::Muted.says(note), Block::List(items.collect())])
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Replay(index) if let Some((saved, _)) = self.saved.get(index) => {
                Step::or_refuse(replay(&saved.path, context).map(Step::Open), context)
            }
            Action::Mark(index)
                if let Some((SavedReplay { path, is_kept, .. }, _)) = self.saved.get(index) =>
            {
                if !std::mem::replace(&mut self.is_marking, true) {
                    context
                        .effects
                        .push_back(Effect::Replay(ReplayWrite::Mark { path: path.clone(), keep: !is_kept }));
                }
                Step::Stay
            }
            _ => Step::Ignored,
        }
    }

    fn look_at(&mut self, action: Action, context: &Context) {
        let Action::Replay(index) = action else { return };
        for (replay, end) in
            self.saved.iter_mut().take(index + READ_AROUND).skip(index.saturating_sub(READ_AROUND))
        {
            end.get_or_insert_with(|| end_of(replay, context));
        }
    }

    fn hear_of_replay(&mut self, outcome: &ReplayOutcome) {
        self.is_marking = false;
        if let ReplayOutcome::Marked { from, to, keep } = outcome
            && let Some((replay, _)) = self.saved.iter_mut().find(|(replay, _)| replay.path == *from)
        {
            (replay.path, replay.is_kept) = (to.clone(), *keep);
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

fn item(index: usize, replay: &SavedReplay, end: &End, context: &Context) -> Item {
    let (words, header) = (context.words(), replay.header.as_ref());
    let file = arcade_protocol::printable(&replay.path.file_name().unwrap_or_default().to_string_lossy());
    let player = |(seat, name): (usize, &Option<Name>)| {
        let score = end.scores.get(seat).map(|score| format!(" {score}"));
        Some(format!("{}{}", name.as_ref()?, score.unwrap_or_default()))
    };
    let ways = [
        (true, Action::Replay(index), "watch", Rank::Main),
        (true, Action::Mark(index), "keep", Rank::Beside),
    ];
    Item {
        tag: format!(
            "{} {}",
            if replay.is_kept { '✓' } else { ' ' },
            (context.look.format_date)(replay.modified)
        ),
        shown: end.is_cut_short.then(|| format!("({})", say!(words, "replays-cut-short"))),
        names: header
            .into_iter()
            .flat_map(|header| header.names.iter().enumerate().filter_map(player))
            .collect(),
        about: if context.is_in_browser { String::new() } else { file.clone() },
        offers: offers(context, ways),
        ..Item::new(Action::Replay(index), header.map_or(file, |header| words.game(&header.game)))
    }
}
