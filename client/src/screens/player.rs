//! Watching a replay. It draws stored states, and never steps the rules.

use std::path::Path;
use std::time::Duration;

use arcade_protocol::replay::{MAX_FILE_BYTES, Replay, ReplayError};
use arcade_protocol::{Rules, SeatView, TICK, TICKS_PER_SECOND, World, games};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::field::draw_scoreline;
use super::{Screen, Step, hints, take_rows};
use crate::app::Core;
use crate::keys::{Gesture, Input, Key};
use crate::paint::{Hint, Page};
use crate::session::Party;
use crate::views::{self, Cast, Entry, Stage};
use crate::widgets::clock_time;
use crate::words::say;

const SECOND: usize = TICKS_PER_SECOND as usize;
const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const SEEK_FRAMES: usize = 5 * SECOND;
const LAST_POINT_FRAMES: std::ops::RangeInclusive<usize> = 5 * SECOND..=20 * SECOND;

pub(crate) fn replay(path: &Path, core: &Core) -> Result<Box<dyn Screen>, String> {
    let (words, file) = (core.words(), path.display().to_string());
    let read = core.files.as_ref().map_or(Ok(Vec::new()), |files| files.read(path, MAX_FILE_BYTES as u64));
    let bytes =
        read.map_err(|error| say!(words, "replay-unreadable", file = &file, cause = error.to_string()))?;
    let replay = Replay::read(&bytes).map_err(|error| match error {
        ReplayError::NotAReplay => say!(words, "replay-foreign", file = &file),
        ReplayError::Newer(version) => say!(words, "replay-newer", file = &file, version = version),
        ReplayError::Empty => say!(words, "replay-empty", file = &file),
    })?;
    let game = replay.header().game.clone();
    let player = Player::new(replay).ok_or_else(|| say!(words, "needs-update", game = game))?;
    if player.world.is_none() { Err(say!(words, "replay-empty", file = file)) } else { Ok(Box::new(player)) }
}

/// The end of the match that has just been played, from the score before the last.
pub(super) fn last_point(party: &Party) -> Option<Box<dyn Screen>> {
    let mut player = Player::new(party.play.as_ref()?.recording.recent()?)?;
    let last = player.last_frame();
    let earliest = last.saturating_sub(*LAST_POINT_FRAMES.end());
    let tallies: Vec<_> =
        (earliest..=last).map(|frame| player.world_at(frame).map(|world| world.tally())).collect();
    let before_last = tallies.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]).nth_back(1);
    let start = before_last.map_or(earliest, |(offset, _)| earliest + offset + SECOND);
    player.seek(start.min(last.saturating_sub(*LAST_POINT_FRAMES.start())));
    Some(Box::new(player))
}

struct Player {
    replay: Replay,
    rules: &'static Rules,
    entry: &'static Entry,
    stage: Box<dyn Stage>,
    seats: Vec<SeatView>,
    /// In frames, with a fraction at slow speeds.
    position: f64,
    /// The state at `position`, or the last one that could be read before it.
    world: Option<Box<dyn World>>,
    speed: usize,
    is_paused: bool,
    advanced_at: Option<Duration>,
    /// Where the progress bar was last drawn.
    bar: Rect,
}

impl Screen for Player {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step {
        let frame = self.position as usize;
        match input {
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
            // Lets the user pan and zoom where a game has that. Its commands go nowhere.
            _ => {
                let context =
                    views::DeskContext { seat: None, files: core.files.as_ref(), words: core.words() };
                let taken = self.world.as_deref().and_then(|world| self.stage.handle(input, world, &context));
                let Some((_, message)) = taken else { return Step::Ignored };
                message.into_iter().for_each(|message| core.tell(message));
            }
        }
        Step::Stay
    }

    fn draw(&mut self, mut area: Rect, page: &mut Page<'_>, core: &mut Core) {
        let (Some(world), theme, frame) = (self.world.as_deref(), page.look.theme, self.position as usize)
        else {
            return;
        };
        let asides = [&say!(core.words(), "replay-title"), &self.stage.status(world, core.words())];
        draw_scoreline(
            &self.seats,
            &[],
            &world.tally(),
            asides.map(String::as_str),
            take_rows(&mut area, 1),
            page,
        );
        let field = Rect { height: area.height - 1, ..area };
        self.stage.draw(
            world,
            world,
            &Cast { seats: &self.seats, own: &[], frame: frame as u32 },
            field,
            page,
        );

        let row = Rect { y: field.bottom(), height: 1, ..area }.inner(Margin::new(1, 0));
        let state = if self.is_paused { "||" } else { "▸ " };
        let label = format!(
            "{state} {:>5} / {:<5} ×{:<6}",
            clock_time(frame),
            clock_time(self.last_frame()),
            SPEEDS[self.speed]
        );
        self.bar = Rect { x: row.x + label.chars().count() as u16, ..row }.intersection(row);
        let played = usize::from(self.bar.width) * frame / self.last_frame().max(1);
        let rest = "·".repeat(usize::from(self.bar.width) - played);
        page.line(
            row,
            Line::from_iter([
                Span::raw(label),
                Span::styled("━".repeat(played), theme.accent.plain()),
                Span::styled(rest, theme.muted.plain()),
            ]),
        );
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        hints(
            core,
            [
                ("Space", if self.is_paused { "resume" } else { "pause" }),
                ("←→", "seek"),
                ("↑↓", "speed"),
                (", .", "step"),
                ("Esc", "back"),
            ],
        )
    }

    fn is_typing(&self, _: &Core) -> bool {
        self.stage.is_typing()
    }

    fn advance(&mut self, core: &mut Core) {
        // Bounded, so that the replay has not run on after a spell under another screen.
        let elapsed =
            self.advanced_at.replace(core.now).map_or(Duration::ZERO, |at| core.now - at).min(6 * TICK);
        if self.is_paused {
            self.advanced_at = None;
            return;
        }
        self.show(self.position + SPEEDS[self.speed] * elapsed.div_duration_f64(TICK));
        self.is_paused = self.position as usize == self.last_frame();
        let cues = self.world.as_deref().map(|world| self.stage.new_cues(world, world)).unwrap_or_default();
        cues.into_iter().filter(|_| self.speed <= NORMAL_SPEED).for_each(|cue| core.jukebox.play(cue));
    }

    fn deadline(&self) -> Option<Duration> {
        self.advanced_at.filter(|_| !self.is_paused).map(|at| at + TICK)
    }
}

impl Player {
    /// `None` if this version cannot show the replay's game.
    fn new(replay: Replay) -> Option<Self> {
        let header = replay.header();
        let rules = games::find(&header.game).filter(|rules| rules.info.layout == header.layout)?;
        let entry = views::find(rules.info.name)?;
        let seats = header
            .names
            .iter()
            .map(|name| SeatView { name: name.clone(), member: None, bot: false })
            .collect();
        let mut player = Self {
            replay,
            rules,
            entry,
            stage: (entry.stage)(),
            seats,
            position: 0.0,
            world: None,
            speed: NORMAL_SPEED,
            is_paused: false,
            advanced_at: None,
            bar: Rect::ZERO,
        };
        player.show(0.0);
        Some(player)
    }

    fn last_frame(&self) -> usize {
        self.replay.frames() - 1
    }

    /// A fresh view has no trail, and no sounds, left over from another moment.
    fn seek(&mut self, frame: usize) {
        self.stage = (self.entry.stage)();
        self.show(frame as f64);
    }

    fn show(&mut self, position: f64) {
        self.position = position.min(self.last_frame() as f64);
        self.world = self.world_at(self.position as usize).or(self.world.take());
    }

    fn world_at(&mut self, frame: usize) -> Option<Box<dyn World>> {
        let frame = self.replay.frame(frame)?;
        let mut world = self.rules.decode(&frame.state).ok()?;
        if let Some(bulk) = &frame.bulk {
            world.attach_bulk(&*self.rules.decode_bulk(bulk).ok()?);
        }
        Some(world)
    }
}
