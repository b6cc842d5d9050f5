//! The terminal's side of every screen: it binds keys to actions, and draws descriptions with ratatui's widgets.

mod chat_log;
mod editor;
mod frame;
mod hints;
mod input;
pub(crate) mod keymap;
mod keys;
mod knocks;
mod large_score;
mod layout;
mod menu;
mod pane;
mod settling;
mod side_panel;
#[cfg(test)]
pub(crate) mod stand;
mod table;
mod typing;

use std::time::Duration;

use arcade_protocol::{TICK, Tick, World};
use ratatui::layout::Size;
use ratatui::text::Line;

use self::chat_log::Scrollback;
pub use self::frame::SMALLEST_SIZE;
use self::input::Input;
use self::pane::Pane;
use self::settling::Settling;
use self::typing::Typist;
use crate::app::App;
use crate::context::{Context, Launch};
use crate::description::{Action, Block, Changes, Description, Kind, Outline};
use crate::events::{Effect, Event, Key};
use crate::games;
use crate::input::{Hint, Releases};
use crate::ui::widgets::Scoreline;
use crate::words::Words;

/// Half the usual frame rate is plenty for scenery.
const PREVIEW_FRAME: Duration = TICK.saturating_mul(2);
/// Left alone at the title, bots play each game in turn behind the menu.
const DEMO_AFTER: Duration = Duration::from_secs(15);
const DEMO_LENGTH: Duration = Duration::from_secs(40);

/// A driver calls `handle` for each event, then `advance`, then drains `poll_effect`, and then `draw`.
pub struct Tui {
    app: App,
    outline: Outline,
    /// One for each of the outline's layers.
    panes: Vec<Pane>,
    /// Since the last frame.
    changes: Changes,
    releases: Releases,
    typist: Typist,
    settling: Settling,
    scrollback: Scrollback,
    /// Those of the screen that the help was asked for.
    help: Vec<Hint>,
    /// `None` just after a key, and before the time is known.
    idle_since: Option<Duration>,
    next_preview: Option<Duration>,
    size: Size,
    cell_height: u16,
    hides_bars: bool,
    hint_row: Line<'static>,
    scoreline: Scoreline,
    repaints: bool,
    /// Whether the last frame had any.
    shows_pixels: bool,
}

impl Tui {
    pub fn new(launch: Launch) -> Self {
        let mut tui = Self {
            app: App::new(launch),
            outline: Outline::default(),
            panes: Vec::new(),
            changes: Changes::default(),
            releases: Releases::default(),
            typist: Typist::default(),
            settling: Settling::default(),
            scrollback: Scrollback::default(),
            help: Vec::new(),
            idle_since: None,
            next_preview: None,
            size: Size::ZERO,
            cell_height: 0,
            hides_bars: false,
            hint_row: Line::default(),
            scoreline: Scoreline::default(),
            repaints: false,
            shows_pixels: false,
        };
        tui.refresh();
        tui
    }

    /// `now` counts from any moment before the first call, and never goes back.
    pub fn handle(&mut self, now: Duration, event: Event) {
        if !self.app.wake(now) {
            return;
        }
        if matches!(event, Event::Key(..) | Event::Burst(_) | Event::Mouse(..) | Event::Paste(_)) {
            self.refresh();
        }
        self.repaints |= event.repaints();
        let context = &mut self.app.context;
        match event {
            Event::Resize(size) => {
                self.size = size;
                self.app.handle(now, Event::Hidden(self.is_too_small()));
            }
            Event::CellHeight(pixels) => self.cell_height = pixels,
            Event::Pixels(cell) => context.learn_of_pixels(cell),
            Event::FellBehind if self.shows_pixels => context.step_down(),
            Event::FellBehind => {}
            Event::Findings(findings) => {
                let before = context.abilities;
                context.learn(findings);
                self.repaints |= context.abilities != before;
            }
            Event::Key(key, stroke) => self.take_stroke(key, stroke),
            Event::Burst(text) => self.take_burst(&text),
            Event::Mouse(gesture, position) => _ = self.offer(&Input::Mouse(gesture, position)),
            Event::Paste(text) => _ = self.offer(&Input::Paste(text)),
            for_app => return self.app.handle(now, for_app),
        }
        self.app.invalidate();
    }

    /// Does whatever is due. Called after each batch of events, and at the deadline.
    pub fn advance(&mut self, now: Duration) {
        self.app.advance(now);
        self.refresh();
        self.idle_since.get_or_insert(now);
        self.changes.has_moved |= self.next_preview.take_if(|due| now >= *due).is_some();
        let has_preview = |block: &Block| matches!(block, Block::Cards(_) | Block::Preview(_));
        let is_playing = self.top().blocks.iter().any(has_preview) || self.demo().is_some();
        self.next_preview = if is_playing {
            Some(self.next_preview.unwrap_or(Duration::MAX).min(now + PREVIEW_FRAME))
        } else {
            self.demo_start()
        };
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.app.deadline().into_iter().chain(self.next_preview.filter(|_| !self.context().has_quit)).min()
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.app.poll_effect()
    }

    /// Says whether the terminal's bell is to ring, once for each time.
    pub fn take_bell(&mut self) -> bool {
        self.app.take_bell()
    }

    /// For a test, which may look at what any other driver would be given.
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    /// For a test: the keys that are bound to `action` on the screen on top.
    pub fn keys_for(&self, action: Action) -> Vec<Key> {
        keymap::keys(action, self.top(), self.context())
    }

    /// For a simulated player: the tick that is on the screen, its state, and the newest that is confirmed.
    pub fn sight(&self) -> Option<(Tick, &dyn World, &dyn World)> {
        let (shown, confirmed) = self.context().party()?.play.as_ref()?.moments()?;
        Some((shown.tick, &*shown.world, &*confirmed.world))
    }

    /// For a simulated player: whether the picture has stopped, which it does a little before any notice says so.
    pub fn is_frozen(&self) -> bool {
        let predictor = self.context().party().and_then(|party| party.play.as_ref()?.predictor());
        predictor.is_some_and(|predictor| predictor.is_frozen())
    }

    pub fn words(&self) -> &Words {
        self.app.words()
    }

    /// For a driver that stops before the user quits. The effects that follow finish any replay.
    pub fn close(&mut self) {
        self.app.close();
    }

    fn context(&self) -> &Context {
        &self.app.context
    }

    fn top(&self) -> &Description {
        &self.outline.layers[self.panes.len() - 1]
    }

    fn pane(&self) -> &Pane {
        &self.panes[self.panes.len() - 1]
    }

    fn demo_start(&self) -> Option<Duration> {
        self.idle_since.filter(|_| self.top().kind == Kind::Title).map(|since| since + DEMO_AFTER)
    }

    /// The game that is playing behind the title.
    fn demo(&self) -> Option<&'static str> {
        let played =
            self.context().now.checked_sub(self.demo_start()?)?.div_duration_f64(DEMO_LENGTH) as usize;
        Some(games::all()[played % games::all().len()].name())
    }

    /// Catches up with the app. A screen that is still there keeps its pane.
    fn refresh(&mut self) {
        let Changes { is_stale, has_moved } = self.app.take_changes();
        self.changes.has_moved |= has_moved;
        if !is_stale {
            return;
        }
        (self.outline, self.changes.is_stale) = (self.app.outline(), true);
        let base = &self.outline.layers[0];
        if !self.panes.first().is_some_and(|pane| pane.is_for(base)) {
            (self.settling, self.idle_since) = (Settling::new(base, self.context()), None);
        }
        self.scrollback.follow(base.chat());
        let mut before = std::mem::take(&mut self.panes);
        for layer in &self.outline.layers {
            let kept =
                before.iter().position(|pane| pane.is_for(layer)).map(|place| before.swap_remove(place));
            self.panes.push(kept.unwrap_or_else(|| Pane::new(layer)));
        }
    }
}
