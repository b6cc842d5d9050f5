//! Choosing a game from a list, with a preview of it, and its options.

mod form;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

pub(super) use self::form::Purpose;
use self::form::{Form, Row};
use super::demo::Preview;
use super::hints::{hints, when};
use super::hosting::hosting;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::{Gesture, Key};
use crate::games::{self, KnownGame};
use crate::input::Input;
use crate::ui::paint::{Hint, Page};
use crate::ui::widgets::{Choice, Item, Menu, below_title, column, pad, take_rows, title_bar};
use crate::words::say;

const LIST_COLUMNS: u16 = 28;
const OPTION_COLUMNS: u16 = 37;

pub(super) fn setup(purpose: Purpose, context: &Context) -> Box<dyn Screen> {
    let (form, mut games) = (Form::new(purpose, context), Menu::default());
    games.focus(form.game.name());
    Box::new(Setup {
        form,
        games,
        options: Menu::default(),
        is_in_options: false,
        preview: Preview::default(),
    })
}

struct Setup {
    form: Form,
    games: Menu<&'static str>,
    options: Menu<Row>,
    is_in_options: bool,
    preview: Preview,
}

struct Places {
    list_heading: Rect,
    list: Rect,
    preview: Rect,
    about: Rect,
    options: Rect,
    rules: Rect,
}

impl Screen for Setup {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let is_at_top = self.row(context) == self.form.items(context).first().map(|item| item.action);
        match input {
            _ if self.options.is_editing() => {}
            Input::Mouse(Gesture::Click | Gesture::ScrollUp | Gesture::ScrollDown, at) => {
                self.is_in_options = self.options.is_at(*at);
            }
            Input::Key(key)
                if matches!(
                    (key, self.is_in_options),
                    (Key::Tab | Key::BackTab, _) | (Key::Right, false) | (Key::Esc, true)
                ) || (*key == Key::Up && self.is_in_options && is_at_top) =>
            {
                self.is_in_options ^= true;
                return Step::Stay;
            }
            _ => {}
        }
        let done = if self.is_in_options {
            self.set_options(input, context)
        } else {
            self.pick_game(input, context)
        };
        done.unwrap_or_else(|why| {
            context.tell(why);
            Step::Stay
        })
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let places = places(area);
        self.games.arrange(game_items(context), places.list);
        self.options.arrange(self.form.items(context), places.options);
        self.preview.arrange(places.preview, &context.look);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let (places, theme, words, game) =
            (places(area), page.look.theme, context.words(), self.form.game.name());
        title_bar(area, &say!(words, format!("setup-{}", <&str>::from(self.form.purpose))), "", page);
        page.line(
            places.list_heading,
            Line::styled(format!("  {}", say!(words, "setup-game")), theme.good.bold()),
        );
        page.line(
            places.list_heading,
            Line::styled(say!(words, "people-title"), theme.good.bold()).right_aligned(),
        );
        self.games.draw_as(!self.is_in_options, page);
        self.preview.draw(places.preview, page);
        let about = format!("  {}: {}", words.game(game), say!(words, format!("{game}-about")));
        page.line(places.about, Line::styled(about, theme.good.bold()));
        self.options.draw_as(self.is_in_options, page);
        page.paragraph(
            places.rules,
            &say!(words, format!("{game}-rules")).replace('\n', " "),
            theme.muted.plain(),
        );
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.options.is_editing() {
            return hints(context, [("Enter", "confirm"), ("Esc", "cancel")]);
        }
        let enter = match self.row(context) {
            Some(Row::Option(name)) if self.form.is_typed(name) => "type",
            Some(Row::Hosting) => "open",
            _ => "start",
        };
        let (to_options, change) = (when(!self.is_in_options, "→"), when(self.is_in_options, "←→"));
        hints(
            context,
            [
                ("Enter", enter),
                ("↑↓", "choose"),
                (to_options, "options"),
                (change, "change"),
                ("Esc", "back"),
            ],
        )
    }

    fn about(&self, context: &Context) -> String {
        if self.is_in_options { self.options.about(&self.form.items(context)) } else { String::new() }
    }

    fn is_typing(&self, _: &Context) -> bool {
        self.options.is_editing()
    }

    fn advance(&mut self, context: &mut Context) {
        self.preview.advance(Some(self.form.game), context.now);
    }

    fn deadline(&self) -> Option<Duration> {
        self.preview.deadline()
    }
}

impl Setup {
    fn row(&self, context: &Context) -> Option<Row> {
        self.options.focused(&self.form.items(context)).map(|item| item.action).filter(|_| self.is_in_options)
    }

    /// A click on another game only shows it.
    fn pick_game(&mut self, input: &Input, context: &mut Context) -> Result<Step, String> {
        let items = game_items(context);
        let Some(choice) = self.games.handle(input, &items) else { return Ok(Step::Ignored) };
        match self.games.focused(&items).and_then(|item| games::find(item.action)) {
            Some(game) if game.name() != self.form.game.name() => {
                self.form.turn_to(game, context);
                self.options = Menu::default();
            }
            _ if matches!(choice, Choice::Picked(_)) => {
                return self.form.start(context).map(|()| Step::Close);
            }
            _ => {}
        }
        Ok(Step::Stay)
    }

    fn set_options(&mut self, input: &Input, context: &mut Context) -> Result<Step, String> {
        match self.options.handle(input, &self.form.items(context)) {
            None => return Ok(Step::Ignored),
            Some(Choice::Picked(Row::Option(name))) if self.form.is_typed(name) => {
                self.options.edit(self.form.options(context).get(name).unwrap_or_default());
            }
            Some(Choice::Picked(Row::Hosting)) => return Ok(Step::Open(hosting())),
            Some(Choice::Picked(_)) => return self.form.start(context).map(|()| Step::Close),
            Some(Choice::Typed(Row::Option(name), text)) => {
                self.form.type_in(name, &text, context)?;
                self.options.stop_editing();
                self.is_in_options = false;
            }
            Some(Choice::Stepped(row, by)) => self.form.step(row, by, context),
            Some(_) => {}
        }
        Ok(Step::Stay)
    }
}

fn game_items(context: &Context) -> Vec<Item<&'static str>> {
    let item = |game: &KnownGame| {
        let players = match game.rules.info.seats.clone().into_inner() {
            (fewest, most) if fewest == most => most.to_string(),
            (fewest, most) => format!("{fewest}-{most}"),
        };
        Item::new(game.name(), pad(&context.words().game(game.name()), 17), String::new()).showing(players)
    };
    games::all().iter().map(item).collect()
}

fn places(area: Rect) -> Places {
    let mut rest = column(below_title(area), 150).centered_vertically(Constraint::Max(42));
    let beside = |left| Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).spacing(1);
    let top_rows = rest.height.saturating_sub(8.max(rest.height / 4 + 1)).max(games::all().len() as u16 + 2);
    let [mut list, preview] = beside(LIST_COLUMNS).areas(take_rows(&mut rest, top_rows));
    take_rows(&mut list, 1);
    let (list_heading, about) = (take_rows(&mut list, 1), take_rows(&mut rest, 1));
    let [options, rules] = beside(OPTION_COLUMNS).areas(rest);
    Places { list_heading, list, preview, about, options, rules }
}
