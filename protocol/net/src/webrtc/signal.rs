//! What a page and the server tell each other about a channel, as JSON in the WebSocket's text frames.

use data_encoding::HEXUPPER_PERMISSIVE;
use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 1024;
/// RFC 8839 allows 256, but the ICE crate panics if both sides' names together pass 128. Browsers need 32.
const MAX_WORD_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToPage {
    /// The page may make one offer. Any channel that it had is over.
    Invitation {
        stun: Option<String>,
    },
    Answer(Credentials),
    Candidate {
        host: String,
        port: u16,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromPage {
    Offer(Credentials),
    /// As SDP writes it.
    Candidate(String),
}

/// All that differs from one session description to the next. The page writes the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    pub ufrag: String,
    pub password: String,
    /// The certificate's SHA-256, as pairs of hexadecimal digits with colons between.
    pub fingerprint: String,
}

/// Names the cause.
#[derive(Debug, PartialEq, Eq)]
pub struct BadSignal(pub &'static str);

impl BadSignal {
    pub const UNINVITED: Self = Self("an offer that was not invited");
}

impl ToPage {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl FromPage {
    pub fn parse(text: &str) -> Result<Self, BadSignal> {
        if text.len() > MAX_BYTES {
            return Err(BadSignal("an offer or a candidate has at most 1024 bytes"));
        }
        match serde_json::from_str(text).map_err(|_| BadSignal("neither an offer nor a candidate"))? {
            Self::Offer(offer) if !offer.is_sound() => Err(BadSignal("the offer's credentials")),
            signal => Ok(signal),
        }
    }
}

impl Credentials {
    fn is_sound(&self) -> bool {
        let is_word = |word: &str| {
            (1..=MAX_WORD_BYTES).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_graphic())
        };
        let digest = HEXUPPER_PERMISSIVE.decode(self.fingerprint.replace(':', "").as_bytes());
        is_word(&self.ufrag) && is_word(&self.password) && digest.is_ok_and(|digest| digest.len() == 32)
    }
}
