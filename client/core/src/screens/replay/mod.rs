//! Watching a replay.

mod highlights;

use std::path::Path;
use std::time::Duration;

use arcade_protocol::TICK;

use self::highlights::Highlights;
use super::offers::{back, offer, offers};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Changes, Description, Kind, Live, Progress, Rank};
use crate::events::{Effect, Gesture, ReplayWrite};
use crate::games::{Deed, Footage, Viewer};
use crate::picture::Point;
use crate::playback::{Reel, SECOND};
use crate::storage::SavedReplay;
use crate::words::{clock_time, say};

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 3;
const SEEK_FRAMES: isize = 5 * SECOND as isize;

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

pub(super) fn has_last_match(context: &Context) -> bool {
    context.party().is_some_and(|party| party.view.result.is_some() && party.play.is_some())
        || before_reload(context).is_some()
}

pub(super) fn keep_last_match(context: &mut Context) -> Step {
    match before_reload(context) {
        Some(SavedReplay { path, .. }) => {
            context.effects.push_back(Effect::Replay(ReplayWrite::Mark { path, keep: true }))
        }
        None => context.play_mut().into_iter().for_each(|play| play.recording.keep()),
    }
    Step::Stay
}

fn last_match(context: &Context) -> Option<Reel> {
    match before_reload(context) {
        Some(saved) => Reel::open(&saved.path, context.storage.as_deref(), context.words()).ok(),
        None => Reel::new(context.party()?.play.as_ref()?.recording.recent()?),
    }
}

/// A page that is loaded again at a result has not seen that match, but its tab has the replay.
fn before_reload(context: &Context) -> Option<SavedReplay> {
    let party = context.party().filter(|party| party.play.is_none() && context.is_in_browser)?;
    let (result, latest) = (party.result()?, context.storage.as_ref()?.replays().into_iter().next()?);
    let header = latest.header.as_ref()?;
    let has_same_players = header.names.iter().flatten().eq(result.players.iter().map(|player| &player.name));
    (header.game == party.view.game && has_same_players).then_some(latest)
}

struct ReplayScreen {
    reel: Reel,
    highlights: Highlights,
    lists_highlights: bool,
    /// In frames, with a fraction at slow speeds.
    position: f64,
    speed: usize,
    is_paused: bool,
    advanced_at: Option<Duration>,
}

impl Screen for ReplayScreen {
    fn describe(&self, context: &Context) -> Description {
        let (words, has_highlights) = (context.words(), !self.highlights.0.is_empty());
        let own = [
            (true, Action::PlayOrPause, if self.is_paused { "resume" } else { "pause" }, Rank::Main),
            (true, Action::Seek(-1), "seek-back", Rank::Beside),
            (true, Action::Seek(1), "seek-on", Rank::Beside),
            (has_highlights, Action::Highlight(-1), "last-highlight", Rank::Menu),
            (has_highlights, Action::Highlight(1), "next-highlight", Rank::Menu),
            (has_highlights, Action::Highlights, "list", Rank::Menu),
            (context.storage.is_some(), Action::Gif, "gif", Rank::Menu),
            (true, Action::Back, "back", Rank::Menu),
            (true, Action::Speed(1), "faster", Rank::Menu),
            (true, Action::Speed(-1), "slower", Rank::Menu),
            (true, Action::Frame(-1), "frame-back", Rank::Menu),
            (true, Action::Frame(1), "frame-on", Rank::Menu),
        ];
        Description::new(
            "replay",
            format!("{} · {}", words.game(self.reel.game.name()), say!(words, "replay-title")),
        )
        .with([Block::Field(self.reel.game.name())])
        .offering(offers(context, own))
        .offering([Action::SeekEnd(-1), Action::SeekEnd(1), Action::SeekTo].map(Action::unlisted))
        .offering(self.reel.view.tools(Some(&*self.reel.world), None, words))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        let (frame, last) = (self.reel.frame(), self.reel.last_frame());
        match action {
            Action::Back if std::mem::take(&mut self.lists_highlights) => {}
            Action::Highlights => self.lists_highlights = !self.highlights.0.is_empty(),
            Action::Moment(index) => self.play_from(self.highlights.start(index)),
            Action::Highlight(by) => self.play_from(self.highlights.next(frame, by)),
            Action::PlayOrPause if frame == last => self.play_from(Some(0)),
            Action::PlayOrPause => self.is_paused ^= true,
            Action::Seek(by) => self.seek(frame.saturating_add_signed(isize::from(by) * SEEK_FRAMES)),
            Action::SeekEnd(by) => self.seek(if by < 0 { 0 } else { last }),
            Action::SeekTo => self.seek(text.parse().unwrap_or(frame)),
            Action::Speed(by) => {
                self.speed = self.speed.saturating_add_signed(by.into()).min(SPEEDS.len() - 1)
            }
            Action::Frame(by) => {
                self.is_paused = true;
                self.show(frame.saturating_add_signed(by.into()) as f64);
            }
            Action::Gif => {
                let stretch = self.highlights.point_at(frame, &self.reel);
                self.reel.copy().into_iter().for_each(|reel| context.save_gif(reel, stretch.clone()));
            }
            _ => return self.offer_to_view(Deed::Act(action, text), context),
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Field
    }

    fn question(&self, context: &Context) -> Option<Description> {
        let words = context.words();
        if !self.lists_highlights {
            return self.reel.view.question(words);
        }
        let mut items = self.highlights.items(&self.reel, words);
        let next = self.highlights.frames().filter(|&at| at < self.reel.frame()).count().min(items.len() - 1);
        items[next].is_current = true;
        items.iter_mut().for_each(|item| item.offers.push(offer(item.action, "watch", Rank::Main, context)));
        let list = Description::new("highlights", say!(words, "highlights-title")).with([Block::List(items)]);
        Some(list.offering(back("back", context)))
    }

    fn live(&self, context: &Context) -> Option<Live> {
        let (words, frame, last) = (context.words(), self.reel.frame(), self.reel.last_frame());
        let progress = Progress {
            frame,
            last,
            highlights: self.highlights.frames().collect(),
            time: format!("{} / {}", clock_time(frame), clock_time(last)),
            speed: SPEEDS[self.speed],
            is_paused: self.is_paused,
        };
        Some(Live { progress: Some(progress), ..self.reel.live(say!(words, "replay-title"), words) })
    }

    fn footage<'a>(&'a mut self, _: &'a mut Context) -> Option<Footage<'a>> {
        Some(self.reel.footage())
    }

    fn point(&mut self, gesture: Gesture, at: Point, context: &mut Context) {
        self.offer_to_view(Deed::Point(gesture, at), context);
    }

    fn advance(&mut self, context: &mut Context) -> Changes {
        // Bounded, so that the replay has not run on after a spell under another screen.
        let elapsed =
            self.advanced_at.replace(context.now).map_or(Duration::ZERO, |at| context.now - at).min(6 * TICK);
        if self.is_paused || self.question(context).is_some() {
            self.advanced_at = None;
            return Changes::default();
        }
        self.show(self.position + SPEEDS[self.speed] * elapsed.div_duration_f64(TICK));
        self.is_paused = self.reel.frame() == self.reel.last_frame();
        let cues = self.reel.view.new_cues(&*self.reel.world, &*self.reel.world);
        cues.into_iter().filter(|_| self.speed <= NORMAL_SPEED).for_each(|cue| context.jukebox.play(cue));
        Changes { is_stale: self.is_paused, has_moved: !elapsed.is_zero() }
    }

    fn deadline(&self) -> Option<Duration> {
        self.advanced_at.filter(|_| !self.is_paused).map(|at| at + TICK)
    }
}

impl ReplayScreen {
    fn new(mut reel: Reel) -> Self {
        let highlights = Highlights(reel.highlights());
        Self {
            reel,
            highlights,
            position: 0.0,
            speed: NORMAL_SPEED,
            is_paused: false,
            advanced_at: None,
            lists_highlights: false,
        }
    }

    /// Lets the user pan, zoom and save where a game has that. Its commands go nowhere.
    fn offer_to_view(&mut self, deed: Deed<'_>, context: &mut Context) -> Step {
        let viewer = Viewer { seat: None, storage: context.storage.as_deref(), words: context.words() };
        let Some((_, message)) = self.reel.view.handle(deed, &*self.reel.world, &viewer) else {
            return Step::Ignored;
        };
        message.into_iter().for_each(|message| context.tell(message));
        Step::Stay
    }

    fn play_from(&mut self, frame: Option<usize>) {
        if let Some(frame) = frame {
            (self.is_paused, self.lists_highlights) = (false, false);
            self.seek(frame);
        }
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
