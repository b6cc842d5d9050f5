//! Running text, and how it is meant.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Plain,
    Strong,
    Muted,
    /// Above headings.
    Subject,
    Heading,
    /// What happens next, or what the reader is to do.
    Call,
    /// Worth a look, but no fault.
    Notice,
    Good,
    Trouble,
}

impl Tone {
    pub(crate) fn passage(self, text: String) -> Passage {
        Passage { text, tone: self }
    }
}
