//! Small boxes over another screen: something to read, a yes or a no, or a line to type.

use ratatui::layout::Rect;

use super::hints::{hints, when};
use super::screen::{Cover, Screen, Step};
use crate::context::Context;
use crate::events::Key;
use crate::input::Input;
use crate::ui::paint::{Hint, Mouse, Page, wrap};
use crate::ui::widgets::{Editor, take_rows};
use crate::words::say;

const WIDTH: u16 = 70;
/// Enough for a long message with an invite in it.
const MAX_ANSWER_CHARS: usize = 2000;

pub(crate) fn notice(text: String) -> Box<dyn Screen> {
    Box::new(Dialog { text, on_yes: None, on_keep: None, is_about_quitting: false })
}

pub(super) type Act = fn(&mut Context) -> Step;

pub(super) struct Dialog {
    pub(super) text: String,
    pub(super) on_yes: Option<Act>,
    /// A host's third answer, which keeps the server running.
    pub(super) on_keep: Option<Act>,
    pub(super) is_about_quitting: bool,
}

impl Dialog {
    pub(super) fn question(text: String, on_yes: Act) -> Self {
        Self { text, on_yes: Some(on_yes), on_keep: None, is_about_quitting: false }
    }
}

impl Screen for Dialog {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let Input::Key(key) = input else { return Step::Stay };
        match (self.on_yes, key) {
            // Not Enter: it is a fire key, and may be held down when the question appears.
            (Some(act), _) if context.yes_keys().contains(key) => act(context),
            (Some(_), Key::Char('n')) | (None, Key::Enter | Key::Char(' ')) | (_, Key::Esc) => Step::Close,
            (Some(act), _) if self.is_about_quitting && *key == context.quit_key() => act(context),
            (_, Key::Char('r')) => self.on_keep.map_or(Step::Ignored, |act| act(context)),
            _ => Step::Ignored,
        }
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        let mut inside = text_panel(area, &self.text, 2, page);
        inside.y += 1;
        page.hints(Rect { height: 1, ..inside }, &self.hints(context));
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.on_yes {
            Some(_) => {
                let keep = when(self.on_keep.is_some(), "R");
                hints(context, [(&context.yes_keys()[0].to_string(), "yes"), ("N", "no"), (keep, "step-out")])
            }
            None => hints(context, [("Enter", "close")]),
        }
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }

    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }

    fn is_question(&self) -> bool {
        self.on_yes.is_some()
    }

    fn asks_to_quit(&self) -> bool {
        self.is_about_quitting
    }
}

pub(super) struct Prompt {
    pub(super) question: String,
    pub(super) editor: Editor,
    /// An error is shown, and the text stays to be corrected.
    pub(super) on_answer: fn(&str, &mut Context) -> Result<(), String>,
    pub(super) on_cancel: Act,
}

impl Prompt {
    pub(super) fn new(question: String, on_answer: fn(&str, &mut Context) -> Result<(), String>) -> Self {
        Self { question, editor: Editor::new("", MAX_ANSWER_CHARS), on_answer, on_cancel: |_| Step::Close }
    }

    pub(super) fn offering(self, answer: &str) -> Self {
        Self { editor: Editor::new(answer, MAX_ANSWER_CHARS), ..self }
    }

    /// Returns `spare` rows in the panel, under the answer.
    pub(super) fn draw_above(&self, spare: u16, area: Rect, page: &mut Page<'_>) -> Rect {
        let mut inside = text_panel(area, &self.question, 2 + spare, page);
        take_rows(&mut inside, 1);
        let row = take_rows(&mut inside, 1);
        page.clear(row);
        self.editor.draw(row, page);
        inside
    }
}

impl Screen for Prompt {
    fn handle(&mut self, input: &Input, context: &mut Context) -> Step {
        let refusal = match input {
            Input::Key(Key::Esc) => return (self.on_cancel)(context),
            Input::Key(Key::F(_)) => return Step::Ignored,
            Input::Key(Key::Enter) => {
                context.drop_message();
                match (self.on_answer)(&self.editor.text(), context) {
                    Ok(()) => return Step::Close,
                    Err(why) => Some(why),
                }
            }
            _ => {
                self.editor.handle(input).err().map(|limit| say!(context.words(), "too-long", limit = limit))
            }
        };
        let Some(why) = refusal else { return Step::Stay };
        context.tell(why);
        Step::Refused
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, _: &Context) {
        self.draw_above(0, area, page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("Enter", "confirm"), ("Esc", "cancel")])
    }

    fn cover(&self) -> Cover {
        Cover::Panel
    }

    fn mouse(&self, _: &Context) -> Mouse {
        Mouse::Off
    }

    fn is_typing(&self, _: &Context) -> bool {
        true
    }
}

/// Draws a panel with `text` in it, and returns `spare` rows under the text.
fn text_panel(area: Rect, text: &str, spare: u16, page: &mut Page<'_>) -> Rect {
    let inside = page.panel(area, WIDTH, wrap(text, WIDTH).len().min(100) as u16 + spare, "");
    page.paragraph(inside, text, page.look.theme.text.plain())
}
