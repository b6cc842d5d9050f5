//! Watching a replay. It draws stored states, and never steps the rules.

use std::path::Path;
use std::time::Duration;

use arcade_protocol::replay::{MAX_FILE_BYTES, Replay, ReplayError};
use arcade_protocol::{Code, Decoder, SeatView, TICK, TICKS_PER_SECOND, World};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::hints::hints;
use super::scoreline::draw_scoreline;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Gesture, Key};
use crate::games::{AnyView, Cast, Catalog, KnownGame, Viewer};
use crate::input::Input;
use crate::session::Party;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{clock_time, take_rows};
use crate::words::say;

const SECOND: usize = TICKS_PER_SECOND as usize;
const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const SEEK_FRAMES: usize = 5 * SECOND;
const LAST_POINT_FRAMES: std::ops::RangeInclusive<usize> = 5 * SECOND..=20 * SECOND;

pub(crate) fn replay(path: &Path, context: &Context) -> Result<Box<dyn Screen>, String> {
    let (words, file) = (context.words(), path.display().to_string());
    let read = context
        .storage
        .as_deref()
        .map_or(Ok(Vec::new()), |storage| storage.read(path, MAX_FILE_BYTES as u64));
    let bytes =
        read.map_err(|error| say!(words, "replay-unreadable", file = &file, cause = error.to_string()))?;
    let replay = Replay::read(&bytes).map_err(|error| match error {
        ReplayError::NotAReplay => say!(words, "replay-foreign", file = &file),
        ReplayError::Newer(version) => say!(words, "replay-newer", file = &file, version = version),
        ReplayError::Empty => say!(words, "replay-empty", file = &file),
    })?;
    let game = replay.header().game.clone();
    let screen = ReplayScreen::new(replay, context.games)
        .ok_or_else(|| words.notice(&Code::NeedsUpdate.with("game", game)))?;
    if screen.world.is_none() { Err(say!(words, "replay-empty", file = file)) } else { Ok(Box::new(screen)) }
}

/// The end of the match that has just been played, from the score before the last.
pub(super) fn last_point(party: &Party, context: &Context) -> Option<Box<dyn Screen>> {
    let mut screen = ReplayScreen::new(party.play.as_ref()?.recording.recent()?, context.games)?;
    let last = screen.last_frame();
    let earliest = last.saturating_sub(*LAST_POINT_FRAMES.end());
    let tallies: Vec<_> =
        (earliest..=last).map(|frame| screen.world_at(frame).map(|world| world.tally())).collect();
    let before_last = tallies.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]).nth_back(1);
    let start = before_last.map_or(earliest, |(offset, _)| earliest + offset + SECOND);
    screen.seek(start.min(last.saturating_sub(*LAST_POINT_FRAMES.start())));
    Some(Box::new(screen))
}

struct ReplayScreen {
    replay: Replay,
    decoder: Decoder,
    game: &'static KnownGame,
    view: Box<dyn AnyView>,
    seats: Vec<SeatView>,
    /// In frames, with a fraction at slow speeds.
    position: f64,
    /// The state at `position`, or the last one that could be read before it.
    world: Option<Box<dyn World>>,
    speed: usize,
    is_paused: bool,
    advanced_at: Option<Duration>,
    /// The progress bar.
    bar: Rect,
}

impl Screen for ReplayScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let frame = self.position as usize;
        match input {
            _ if self.view.is_typing() => return self.offer_to_view(input, context),
            Input::Key(Key::Char(' ' | 'p') | Key::Enter) if frame == self.last_frame() => {
                self.seek(0);
                self.is_paused = false;
            }
            Input::Key(Key::Char(' ' | 'p') | Key::Enter) => self.is_paused ^= true,
            Input::Key(Key::Left) => self.seek(frame.saturating_sub(SEEK_FRAMES)),
            Input::Key(Key::Right) => self.seek(frame + SEEK_FRAMES),
            Input::Key(Key::Home) => self.seek(0),
            Input::Key(Key::End) => self.seek(usize::MAX),
            Input::Key(Key::Up | Key::Char('+')) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Input::Key(Key::Down | Key::Char('-')) => self.speed = self.speed.saturating_sub(1),
            Input::Key(Key::Char(step @ (',' | '.'))) => {
                self.is_paused = true;
                self.show(if *step == '.' { frame + 1 } else { frame.saturating_sub(1) } as f64);
            }
            Input::Mouse(Gesture::Click | Gesture::Drag, at) if self.bar.contains(*at) => {
                self.seek(
                    self.last_frame() * usize::from(at.x - self.bar.x)
                        / usize::from(self.bar.width.max(2) - 1),
                );
            }
            _ => return self.offer_to_view(input, context),
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let [_, field, row] = places(area);
        self.bar = Rect { x: row.x + self.label().chars().count() as u16, ..row }.intersection(row);
        if let Some(world) = self.world.as_deref() {
            let cast = Cast { seats: &self.seats, own: &[], frame: self.position as u32 };
            self.view.arrange(world, world, &cast, field, &context.look);
        }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let Some(world) = self.world.as_deref() else { return };
        let ([top, field, row], theme, frame) = (places(area), page.look.theme, self.position as usize);
        let asides = [&say!(context.words(), "replay-title"), &self.view.status(world, context.words())];
        draw_scoreline(&self.seats, &[], &world.tally(), &asides.map(String::as_str), top, page);
        self.view.draw(
            world,
            world,
            &Cast { seats: &self.seats, own: &[], frame: frame as u32 },
            field,
            page,
        );

        let played = usize::from(self.bar.width) * frame / self.last_frame().max(1);
        let rest = "·".repeat(usize::from(self.bar.width) - played);
        page.line(
            row,
            Line::from_iter([
                Span::raw(self.label()),
                Span::styled("━".repeat(played), theme.accent.plain()),
                Span::styled(rest, theme.muted.plain()),
            ]),
        );
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.view.is_typing() {
            return self.view.hints(&context.keyboard.bindings.names(0), context.words());
        }
        hints(
            context,
            [
                ("Space", if self.is_paused { "resume" } else { "pause" }),
                ("←→", "seek"),
                ("↑↓", "speed"),
                (", .", "step"),
                ("Esc", "back"),
            ],
        )
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.view.is_typing()
    }

    fn advance(&mut self, context: &mut Context) {
        // Bounded, so that the replay has not run on after a spell under another screen.
        let elapsed =
            self.advanced_at.replace(context.now).map_or(Duration::ZERO, |at| context.now - at).min(6 * TICK);
        if self.is_paused || self.view.is_typing() {
            self.advanced_at = None;
            return;
        }
        self.show(self.position + SPEEDS[self.speed] * elapsed.div_duration_f64(TICK));
        self.is_paused = self.position as usize == self.last_frame();
        let cues = self.world.as_deref().map(|world| self.view.new_cues(world, world)).unwrap_or_default();
        cues.into_iter().filter(|_| self.speed <= NORMAL_SPEED).for_each(|cue| context.jukebox.play(cue));
    }

    fn deadline(&self) -> Option<Duration> {
        self.advanced_at.filter(|_| !self.is_paused).map(|at| at + TICK)
    }
}

impl ReplayScreen {
    /// `None` if this version cannot show the replay's game.
    fn new(replay: Replay, games: Catalog) -> Option<Self> {
        let header = replay.header();
        let (game, decoder) = games.find_layout(&header.game, header.layout)?;
        let seats = header
            .names
            .iter()
            .map(|name| SeatView { name: name.clone(), member: None, bot: false })
            .collect();
        let mut screen = Self {
            replay,
            decoder,
            game,
            view: (game.new_view)(),
            seats,
            position: 0.0,
            world: None,
            speed: NORMAL_SPEED,
            is_paused: false,
            advanced_at: None,
            bar: Rect::ZERO,
        };
        screen.show(0.0);
        Some(screen)
    }

    /// Lets the user pan, zoom and save where a game has that. Its commands go nowhere.
    fn offer_to_view(&mut self, input: &Input, context: &mut Context) -> Step {
        let viewer = Viewer { seat: None, storage: context.storage.as_deref(), words: context.words() };
        let taken = self.world.as_deref().and_then(|world| self.view.handle(input, world, &viewer));
        let Some((_, message)) = taken else { return Step::Ignored };
        message.into_iter().for_each(|message| context.tell(message));
        Step::Stay
    }

    /// What stands before the progress bar.
    fn label(&self) -> String {
        let state = if self.is_paused { "||" } else { "▸ " };
        let (now, length) = (clock_time(self.position as usize), clock_time(self.last_frame()));
        format!("{state} {now:>5} / {length:<5} ×{:<6}", SPEEDS[self.speed])
    }

    fn last_frame(&self) -> usize {
        self.replay.frames() - 1
    }

    /// A fresh view has no trail, and no sounds, left over from another moment.
    fn seek(&mut self, frame: usize) {
        self.view = (self.game.new_view)();
        self.show(frame as f64);
    }

    fn show(&mut self, position: f64) {
        self.position = position.min(self.last_frame() as f64);
        self.world = self.world_at(self.position as usize).or(self.world.take());
    }

    fn world_at(&mut self, frame: usize) -> Option<Box<dyn World>> {
        let frame = self.replay.frame(frame)?;
        let mut world = self.decoder.state(&frame.state).ok()?;
        if let Some(bulk) = &frame.bulk {
            world.attach_bulk(&*self.decoder.bulk(bulk).ok()?);
        }
        Some(world)
    }
}

/// For the scores, the field and the progress bar.
fn places(mut area: Rect) -> [Rect; 3] {
    let top = take_rows(&mut area, 1);
    let field_rows = area.height.saturating_sub(1);
    [top, take_rows(&mut area, field_rows), area.inner(Margin::new(1, 0))]
}
