//! Small boxes over another screen: something to read, a yes or a no, or a line to type.

use super::offers::{back, offer, offers};
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Entry, Kind, Rank, Tone};

/// Enough for a long message with an invite in it.
const MAX_ANSWER_CHARS: usize = 2000;

pub(crate) fn notice(text: String) -> Box<dyn Screen> {
    Box::new(Dialog { text, on_yes: None, on_keep: None, is_about_quitting: false })
}

pub(super) type Act = fn(&mut Context) -> Step;
type Answer = Box<dyn Fn(&mut Context) -> Step + Send>;

pub(super) struct Dialog {
    pub(super) text: String,
    pub(super) on_yes: Option<Answer>,
    /// A host's third answer, which keeps the server running.
    pub(super) on_keep: Option<Act>,
    pub(super) is_about_quitting: bool,
}

impl Dialog {
    pub(super) fn question(text: String, on_yes: impl Fn(&mut Context) -> Step + Send + 'static) -> Self {
        Self { text, on_yes: Some(Box::new(on_yes)), on_keep: None, is_about_quitting: false }
    }
}

impl Screen for Dialog {
    fn describe(&self, context: &Context) -> Description {
        let asks = self.on_yes.is_some();
        let answers = [
            (asks, Action::Yes, "yes", Rank::Beside),
            (asks, Action::No, "no", Rank::Main),
            (self.on_keep.is_some(), Action::StepOut, "step-out", Rank::Beside),
            (!asks, Action::Close, "close", Rank::Main),
            (true, Action::Back, "", Rank::Unlisted),
        ];
        Description::new("question", String::new())
            .with([Tone::Plain.says(self.text.clone())])
            .offering(offers(context, answers))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let answer = match action {
            Action::No | Action::Close => return Step::Close,
            Action::Yes => self.on_yes.as_ref(),
            Action::Quit | Action::Interrupt if self.is_about_quitting => self.on_yes.as_ref(),
            Action::StepOut => return self.on_keep.map_or(Step::Ignored, |act| act(context)),
            _ => None,
        };
        answer.map_or(Step::Ignored, |act| act(context))
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}

pub(super) struct Prompt {
    pub(super) warning: String,
    pub(super) question: String,
    pub(super) suggestion: String,
    pub(super) is_secret: bool,
    /// An error is shown, and the text stays to be corrected.
    pub(super) on_answer: fn(&str, &mut Context) -> Result<(), String>,
    pub(super) on_cancel: Act,
}

impl Prompt {
    pub(super) fn new(question: String, on_answer: fn(&str, &mut Context) -> Result<(), String>) -> Self {
        let (warning, suggestion) = Default::default();
        Self { warning, question, suggestion, is_secret: false, on_answer, on_cancel: |_| Step::Close }
    }
}

impl Screen for Prompt {
    fn describe(&self, context: &Context) -> Description {
        let (label, text) = (self.question.clone(), self.suggestion.clone());
        let entry = Entry { label, text, is_secret: self.is_secret, max_chars: MAX_ANSWER_CHARS };
        Description::new("prompt", String::new())
            .with([Tone::Plain.says(self.warning.clone()), Block::Entry(entry)])
            .offering([offer(Action::Confirm, "confirm", Rank::Main, context)])
            .offering(back("cancel", context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        match action {
            Action::Back => (self.on_cancel)(context),
            Action::Confirm => {
                context.drop_message();
                Step::or_refuse((self.on_answer)(text, context).map(|()| Step::Close), context)
            }
            _ => Step::Ignored,
        }
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }
}
