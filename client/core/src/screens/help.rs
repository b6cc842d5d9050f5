//! Every key of the screen below, and the rules of its game.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::hints::{hints, when};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::ui::paint::{Hint, Page, Theme, wrap};
use crate::ui::widgets::{Sheet, below_title, column, pad, title_bar};
use crate::words::say;

pub(crate) fn help(about: &dyn Screen, context: &Context) -> Box<dyn Screen> {
    let keys = about.hints(context).into_iter().chain(about.more_hints(context)).collect();
    Box::new(Help { keys, sheet: Sheet::default() })
}

struct Help {
    keys: Vec<Hint>,
    sheet: Sheet,
}

impl Screen for Help {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Step {
        match input {
            Input::Key(Key::Char('?') | Key::F(1) | Key::Enter) => Step::Close,
            _ if self.sheet.handle(input) => Step::Stay,
            _ => Step::Ignored,
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (theme, words) = (context.look.theme, context.words());
        let area = column(below_title(area), 100);
        let heading = |text: String| [Line::default(), Line::styled(text, theme.good.bold())];
        let (quit, redraw) = (context.quit_key().to_string(), when(!context.is_in_browser, "Ctrl+L"));
        let anywhere = hints(
            context,
            [("?/F1", "help"), ("F2", "settings"), ("M", "mute"), (redraw, "redraw"), (&quit, "quit")],
        );

        let mut lines = Vec::from(heading(say!(words, "help-here")));
        lines.extend(in_columns(&self.keys, area.width - 1, theme));
        lines.extend(heading(say!(words, "help-anywhere")));
        lines.extend(in_columns(&anywhere, area.width - 1, theme));
        if let Some(code) = &context.way_back {
            lines.push(Line::default());
            lines.extend(
                wrap(&say!(words, "ssh-way-back", code = code), area.width - 1).into_iter().map(Line::raw),
            );
        }
        if let Some(game) = context.party().map(|party| party.game.name()) {
            lines.extend(heading(words.game(game)));
            lines.extend(
                wrap(&say!(words, format!("{game}-rules")), area.width - 1).into_iter().map(Line::raw),
            );
        }
        self.sheet.arrange(lines, area);
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "help-title"), "", page);
        self.sheet.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "scroll"), ("Esc", "back")])
    }
}

fn in_columns(keys: &[Hint], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let key_width = keys.iter().map(|hint| hint.key.width() + 1).max().unwrap_or(0);
    let label_width = keys.iter().map(|hint| hint.label.width()).max().unwrap_or(0);
    let columns = ((usize::from(width) + 3) / (key_width + label_width + 3)).max(1);
    let rows = keys.len().div_ceil(columns);
    let spans = |(place, hint): (usize, &Hint)| {
        let key = format!("{}{}", if place == 0 { "" } else { "   " }, pad(&hint.key, key_width));
        [Span::styled(key, theme.accent.bold()), Span::raw(pad(&hint.label, label_width))]
    };
    (0..rows).map(|row| keys.iter().skip(row).step_by(rows).enumerate().flat_map(spans).collect()).collect()
}
