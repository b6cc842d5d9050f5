//! Letting a guest in. A key says who they are and is never required; a password is, if there is one.

use std::borrow::Cow;

use arcade_client_core::words::{Words, say};
use arcade_protocol::{Code, Notice};
use russh::server::Auth;
use russh::{MethodKind, MethodSet};

/// `none` is left out, because `ssh` tries it first and would then never offer its key. A guest with no
/// key gets in by an interactive login that has no questions.
pub(super) const METHODS: [MethodKind; 3] =
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];

/// What stands between a guest and the game: the server's latest answer about them.
pub(super) struct Login(Result<(), Notice>);

impl Login {
    /// Until the server has said otherwise, it is taken to have a password.
    pub(super) fn new(refusal: Option<Notice>) -> Self {
        Self(Err(refusal.unwrap_or(Code::PasswordNeeded.into())))
    }

    pub(super) fn learn(&mut self, answer: Result<(), Notice>) {
        self.0 = answer;
    }

    pub(super) fn wants_password(&self) -> bool {
        let code = self.0.as_ref().err().map(|why| &why.code);
        matches!(code, Some(Code::PasswordNeeded | Code::WrongPassword | Code::TooManyGuesses))
    }

    /// Why there is no way in, if there is none.
    pub(super) fn banner(&self) -> Option<String> {
        let why = self.0.as_ref().err().filter(|_| !self.wants_password())?;
        Some(words().notice(why) + "\r\n")
    }

    pub(super) fn after_key(&self) -> Auth {
        if self.wants_password() { carry_on_with(&METHODS[1..], true) } else { self.verdict() }
    }

    pub(super) fn prompt(&self) -> Auth {
        let (Err(why), true) = (&self.0, self.wants_password()) else { return self.verdict() };
        let words = words();
        let instructions = if why.code == Code::PasswordNeeded { String::new() } else { words.notice(why) };
        let prompts = vec![(Cow::Owned(say!(words, "ssh-password") + " "), false)];
        Auth::Partial { name: "".into(), instructions: instructions.into(), prompts: prompts.into() }
    }

    pub(super) fn verdict(&self) -> Auth {
        match self.0 {
            Ok(()) => Auth::Accept,
            Err(_) if self.wants_password() => carry_on_with(&METHODS[1..], false),
            Err(_) => self.first_answer(),
        }
    }

    /// Someone who cannot get in is offered only a method that asks them nothing.
    pub(super) fn first_answer(&self) -> Auth {
        carry_on_with(if self.0.is_ok() || self.wants_password() { &METHODS } else { &METHODS[..1] }, false)
    }
}

fn carry_on_with(methods: &[MethodKind], partial_success: bool) -> Auth {
    Auth::Reject { proceed_with_methods: Some(MethodSet::from(methods)), partial_success }
}

/// SSH tells of a guest's language only after they are in.
fn words() -> Words {
    Words::new("en")
}
