//! Choosing how finely pictures are drawn, with bots at play to show it.

use std::time::Duration;

use ratatui::layout::Rect;

use super::demo::Preview;
use super::draft::Draft;
use super::hints::hints;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::games;
use crate::input::Input;
use crate::settings::{Kind, PictureChoice, Setting};
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{cycle, take_rows, title_bar};
use crate::words::say;

/// The choice stays a part of the settings screen's draft.
pub(super) fn picture(context: &Context) -> Box<dyn Screen> {
    let (before, game) = (context.settings.text(Setting::Picture), games::all().len() - 1);
    Box::new(PictureScreen { before, game, preview: Preview::default() })
}

struct PictureScreen {
    before: String,
    game: usize,
    preview: Preview,
}

impl Screen for PictureScreen {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let count = games::all().len();
        match (input, context.settings.kind(Setting::Picture)) {
            (Input::Key(key @ (Key::Left | Key::Right)), Kind::Choice(choices)) => {
                let next = cycle(
                    choices,
                    &context.settings.text(Setting::Picture),
                    if *key == Key::Left { -1 } else { 1 },
                );
                Draft::set(context, Setting::Picture, next);
            }
            (Input::Key(Key::Up), _) => self.game = (self.game + count - 1) % count,
            (Input::Key(Key::Down), _) => self.game = (self.game + 1) % count,
            (Input::Key(Key::Enter), _) => return Step::Close,
            (Input::Key(Key::Esc), _) => {
                Draft::set(context, Setting::Picture, &self.before);
                return Step::Close;
            }
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        self.preview.arrange_bare(field(area), &context.look);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (words, choice) = (context.words(), context.settings.text(Setting::Picture));
        let title = format!("{}  ◂ {} ▸", say!(words, "setting-picture"), words.value(&choice));
        title_bar(area, &title, &words.game(games::all()[self.game].name()), page);
        self.preview.draw_bare(field(area), page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("←→", "change"), ("↑↓", "other-game"), ("Enter", "confirm"), ("Esc", "cancel")])
    }

    fn about(&self, context: &Context) -> String {
        let (words, way) = (context.words(), context.fineness().name());
        let id = match context.settings.picture {
            PictureChoice::Auto => "picture-chosen",
            _ if way != context.settings.text(Setting::Picture) => "picture-instead",
            PictureChoice::Octants | PictureChoice::Sextants => "picture-boxes",
            _ => "picture-chosen",
        };
        say!(words, id, way = words.value(way))
    }

    fn advance(&mut self, context: &mut Context) {
        self.preview.advance(games::all().get(self.game), context.now);
    }

    fn deadline(&self) -> Option<Duration> {
        self.preview.deadline()
    }

    fn holds_work(&self) -> bool {
        true
    }
}

/// Between the title and the line about the choice, it is as large as in a match.
fn field(mut area: Rect) -> Rect {
    take_rows(&mut area, 1);
    Rect { height: area.height - 1, ..area }
}
