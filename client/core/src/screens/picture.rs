//! Choosing how finely pictures are drawn, with bots at play to show it.

use super::draft::{Draft, setting_item};
use super::offers::offers;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Kind, Rank};
use crate::games;
use crate::input::Thumb;
use crate::settings::{PictureChoice, Setting};
use crate::words::say;

/// The choice stays a part of the settings screen's draft.
pub(super) fn picture(context: &Context) -> Box<dyn Screen> {
    // The first with ships, whose small sprites show the most difference.
    let game = games::all().iter().position(|game| game.thumb == Thumb::Stick).unwrap_or(0);
    Box::new(PictureScreen { before: context.settings.text(Setting::Picture), game })
}

struct PictureScreen {
    before: String,
    game: usize,
}

impl Screen for PictureScreen {
    fn describe(&self, context: &Context) -> Description {
        let (words, choice) = (context.words(), context.settings.text(Setting::Picture));
        let (game, way) = (games::all()[self.game].name(), context.fineness().name());
        let id = match context.settings.picture {
            PictureChoice::Auto => "picture-chosen",
            _ if way != choice => "picture-instead",
            PictureChoice::Octants | PictureChoice::Sextants => "picture-boxes",
            _ => "picture-chosen",
        };
        let title = format!("{}  ◂ {} ▸", say!(words, "setting-picture"), words.value(&choice));
        let steps = [
            (true, Action::Fineness(-1), "change", Rank::Beside),
            (true, Action::Fineness(1), "change", Rank::Beside),
            (true, Action::OtherGame(-1), "other-game", Rank::Beside),
            (true, Action::OtherGame(1), "other-game", Rank::Beside),
            (true, Action::Close, "confirm", Rank::Main),
            (true, Action::Back, "cancel", Rank::Menu),
        ];
        Description {
            status: words.game(game),
            footnote: say!(words, id, way = words.value(way)),
            ..Description::new("picture", title).with([Block::Preview(game)]).offering(offers(context, steps))
        }
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let count = games::all().len();
        match action {
            Action::Fineness(by) => {
                let next = setting_item(Setting::Picture, context).stepped(by.into());
                next.into_iter().for_each(|next| _ = Draft::set(context, Setting::Picture, &next));
            }
            Action::OtherGame(by) => self.game = (self.game + count).saturating_add_signed(by.into()) % count,
            Action::Close => return Step::Close,
            Action::Back => {
                Draft::set(context, Setting::Picture, &self.before);
                return Step::Close;
            }
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }

    fn holds_work(&self) -> bool {
        true
    }
}
