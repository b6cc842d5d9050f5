//! Watching a replay.

mod highlights;

use std::path::Path;
use std::time::Duration;

use arcade_protocol::TICK;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use self::highlights::Highlights;
use super::hints::{hints, when};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Gesture, Key};
use crate::games::Viewer;
use crate::input::Input;
use crate::playback::{Reel, SECOND};
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{clock_time, progress_bar, take_rows};
use crate::words::say;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const SEEK_FRAMES: usize = 5 * SECOND;

pub(crate) fn replay(path: &Path, context: &Context) -> Result<Box<dyn Screen>, String> {
    let reel = Reel::open(path, context.storage.as_deref(), context.words())?;
    Ok(Box::new(ReplayScreen::new(reel)))
}

/// The end of the match that has just been played, from the score before the last.
pub(super) fn last_point(context: &Context) -> Option<Box<dyn Screen>> {
    let mut screen = ReplayScreen::new(last_match(context)?);
    screen.seek(*screen.highlights.point_at(screen.reel.last_frame(), &screen.reel).start());
    Some(Box::new(screen))
}

pub(super) fn save_last_point(context: &mut Context) -> Step {
    if let Some(mut reel) = last_match(context).filter(|_| context.storage.is_some()) {
        let stretch = Reel::start_of_point(&reel.highlights(), reel.last_frame())..=reel.last_frame();
        context.save_gif(reel, stretch);
    }
    Step::Stay
}

fn last_match(context: &Context) -> Option<Reel> {
    Reel::new(context.party()?.play.as_ref()?.recording.recent()?)
}

struct ReplayScreen {
    reel: Reel,
    highlights: Highlights,
    /// In frames, with a fraction at slow speeds.
    position: f64,
    speed: usize,
    is_paused: bool,
    advanced_at: Option<Duration>,
    /// The progress bar.
    bar: Rect,
}

impl Screen for ReplayScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let (frame, last) = (self.reel.frame(), self.reel.last_frame());
        if self.reel.view.is_typing() {
            return self.offer_to_view(input, context);
        } else if let Some(target) = self.highlights.handle(input, frame) {
            self.is_paused &= target.is_none();
            target.into_iter().for_each(|frame| self.seek(frame));
            return Step::Stay;
        }
        match input {
            Input::Key(Key::Char(' ' | 'p') | Key::Enter) if frame == last => {
                self.seek(0);
                self.is_paused = false;
            }
            Input::Key(Key::Char(' ' | 'p') | Key::Enter) => self.is_paused ^= true,
            Input::Key(Key::Left) => self.seek(frame.saturating_sub(SEEK_FRAMES)),
            Input::Key(Key::Right) => self.seek(frame + SEEK_FRAMES),
            Input::Key(Key::Home) => self.seek(0),
            Input::Key(Key::End) => self.seek(last),
            Input::Key(Key::Up | Key::Char('+')) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Input::Key(Key::Down | Key::Char('-')) => self.speed = self.speed.saturating_sub(1),
            Input::Key(Key::Char(step @ (',' | '.'))) => {
                self.is_paused = true;
                self.show(if *step == '.' { frame + 1 } else { frame.saturating_sub(1) } as f64);
            }
            Input::Key(Key::Char('e')) if context.storage.is_some() => {
                let stretch = self.highlights.point_at(frame, &self.reel);
                self.reel.copy().into_iter().for_each(|reel| context.save_gif(reel, stretch.clone()));
            }
            Input::Mouse(Gesture::Click | Gesture::Drag, at) if self.bar.contains(*at) => {
                self.seek(last * usize::from(at.x - self.bar.x) / usize::from(self.bar.width.max(2) - 1));
            }
            _ => return self.offer_to_view(input, context),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let [picture, row] = places(area);
        self.bar = Rect { x: row.x + self.label().chars().count() as u16, ..row }.intersection(row);
        self.reel.arrange(picture, &context.look);
        self.highlights.arrange(picture);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let ([picture, row], theme, words) = (places(area), page.look.theme, context.words());
        self.reel.draw(picture, &say!(words, "replay-title"), page);
        let (columns, last) = (usize::from(self.bar.width), self.reel.last_frame().max(1));
        let [played, rest] = progress_bar(columns * self.reel.frame() / last, columns);
        let spans = [
            Span::raw(self.label()),
            Span::styled(played, theme.accent.plain()),
            Span::styled(rest, theme.muted.plain()),
        ];
        page.line(row, Line::from_iter(spans));
        for frame in self.highlights.frames() {
            let x = self.bar.x + (columns.saturating_sub(1) * frame / last) as u16;
            page.line(Rect { x, width: 1, ..self.bar }, Line::styled("◆", theme.text.bold()));
        }
        self.highlights.draw(picture, page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.reel.view.is_typing() {
            return self.reel.view.hints(&context.keyboard.bindings.names(0), context.words());
        } else if self.highlights.is_listed {
            return hints(context, [("↑↓", "choose"), ("Enter", "watch"), ("Esc", "back")]);
        }
        let has_highlights = self.highlights.frames().next().is_some();
        hints(
            context,
            [
                ("Space", if self.is_paused { "resume" } else { "pause" }),
                ("←→", "seek"),
                (when(has_highlights, "B/N"), "highlight"),
                (when(has_highlights, "L"), "list"),
                (when(context.storage.is_some(), "E"), "gif"),
                ("Esc", "back"),
                ("↑↓", "speed"),
                (", .", "step"),
            ],
        )
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.reel.view.is_typing()
    }

    fn advance(&mut self, context: &mut Context) {
        self.highlights.put_in_words(&self.reel, context.words());
        // Bounded, so that the replay has not run on after a spell under another screen.
        let elapsed =
            self.advanced_at.replace(context.now).map_or(Duration::ZERO, |at| context.now - at).min(6 * TICK);
        if self.is_paused || self.highlights.is_listed || self.reel.view.is_typing() {
            self.advanced_at = None;
            return;
        }
        self.show(self.position + SPEEDS[self.speed] * elapsed.div_duration_f64(TICK));
        self.is_paused = self.reel.frame() == self.reel.last_frame();
        let cues = self.reel.view.new_cues(&*self.reel.world, &*self.reel.world);
        cues.into_iter().filter(|_| self.speed <= NORMAL_SPEED).for_each(|cue| context.jukebox.play(cue));
    }

    fn deadline(&self) -> Option<Duration> {
        self.advanced_at.filter(|_| !self.is_paused).map(|at| at + TICK)
    }
}

impl ReplayScreen {
    fn new(mut reel: Reel) -> Self {
        let highlights = Highlights::new(reel.highlights());
        Self {
            reel,
            highlights,
            position: 0.0,
            speed: NORMAL_SPEED,
            is_paused: false,
            advanced_at: None,
            bar: Rect::ZERO,
        }
    }

    /// Lets the user pan, zoom and save where a game has that. Its commands go nowhere.
    fn offer_to_view(&mut self, input: &Input, context: &mut Context) -> Step {
        let viewer = Viewer { seat: None, storage: context.storage.as_deref(), words: context.words() };
        let Some((_, message)) = self.reel.view.handle(input, &*self.reel.world, &viewer) else {
            return Step::Ignored;
        };
        message.into_iter().for_each(|message| context.tell(message));
        Step::Stay
    }

    /// What stands before the progress bar.
    fn label(&self) -> String {
        let state = if self.is_paused { "||" } else { "▸ " };
        let (now, length) = (clock_time(self.reel.frame()), clock_time(self.reel.last_frame()));
        format!("{state} {now:>5} / {length:<5} ×{:<6}", SPEEDS[self.speed])
    }

    fn seek(&mut self, frame: usize) {
        self.reel.seek(frame);
        self.position = self.reel.frame() as f64;
    }

    fn show(&mut self, position: f64) {
        self.position = position.min(self.reel.last_frame() as f64);
        self.reel.show(self.position as usize);
    }
}

/// For the picture and the progress bar.
fn places(mut area: Rect) -> [Rect; 2] {
    let rows = area.height.saturating_sub(1);
    [take_rows(&mut area, rows), area.inner(Margin::new(1, 0))]
}
