//! The short strings that name a room, a player and a server.

use std::fmt;
use std::str::FromStr;

use data_encoding::{BASE32_NOPAD_NOCASE, HEXLOWER_PERMISSIVE};
use serde::{Deserialize, Serialize};

use crate::{Dice, printable};

/// Names a person within one room. Unlike a token, it is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// No look-alikes (0/O/D, 1/I/L, 2/Z, 5/S, 8/B), so a code survives being read off a photo. No vowels,
/// so it is never a word.
const CODE_ALPHABET: &[u8] = b"234679CFGHJKMNPQRTVWXY";

/// Six characters that name a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; 6]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a room code; a code is six letters and digits, like K7QM2X")]
pub struct BadRoomCode(String);

impl RoomCode {
    /// Whether a server could have made this code, which tells it from a word of six letters.
    pub fn is_plausible(self) -> bool {
        self.0.iter().all(|letter| CODE_ALPHABET.contains(letter))
    }

    /// The last part of a link, past the spaces, punctuation and tracking that chat programs add to it.
    pub fn in_link(part: &str) -> Option<Self> {
        let text = percent_encoding::percent_decode_str(part).decode_utf8_lossy();
        let word = text.trim_start().split(|letter: char| letter == '&' || letter.is_whitespace()).next()?;
        word.trim_matches(|letter: char| !letter.is_alphanumeric()).parse().ok()
    }

    pub fn roll(dice: &mut Dice) -> Self {
        Self(std::array::from_fn(|_| CODE_ALPHABET[dice.roll(0..CODE_ALPHABET.len() as i32) as usize]))
    }
}

impl FromStr for RoomCode {
    type Err = BadRoomCode;

    fn from_str(text: &str) -> Result<Self, BadRoomCode> {
        let code = <[u8; 6]>::try_from(text.trim().to_ascii_uppercase().as_bytes()).ok();
        let code = code.filter(|code| code.iter().all(u8::is_ascii_alphanumeric));
        code.map(Self).ok_or_else(|| BadRoomCode(printable(text)))
    }
}

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(text: String) -> Result<Self, BadRoomCode> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.0.iter().copied().map(char::from).collect()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

/// The secret that is a player's identity on one server: it holds their seat and their record.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Token(pub [u8; 16]);

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = HEXLOWER_PERMISSIVE.decode(text.as_bytes()).unwrap_or_default();
        bytes.try_into().map(Self).map_err(|_| "a token is 32 hexadecimal digits")
    }
}

impl From<Token> for String {
    fn from(token: Token) -> Self {
        HEXLOWER_PERMISSIVE.encode(&token.0)
    }
}

impl fmt::Debug for Token {
    /// Keeps the secret out of logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// The first 128 bits of the SHA-256 of a server's certificate, written as 26 letters and digits, which
/// no shell treats specially.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn from_digest(sha256: &[u8]) -> Self {
        Self(std::array::from_fn(|i| sha256.get(i).copied().unwrap_or_default()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        BASE32_NOPAD_NOCASE.decode(text.as_bytes()).ok()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_NOPAD_NOCASE.encode(&self.0).to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_have_no_look_alikes_and_read_back_in_any_case() {
        let mut dice = Dice::new(1.into());
        for _ in 0..500 {
            let code = RoomCode::roll(&mut dice);
            assert!(!code.to_string().contains(['0', 'O', '1', 'I', 'L', '5', 'S', '8', 'B']));
            assert_eq!(format!(" {code} ").to_lowercase().parse(), Ok(code));
        }
    }

    #[test]
    fn a_fingerprint_reads_back_in_any_case() {
        let fingerprint = Fingerprint::from_digest(&[0xA7; 32]);
        assert_eq!(Fingerprint::parse(&fingerprint.to_string()), Some(fingerprint));
        assert_eq!(Fingerprint::parse(&fingerprint.to_string().to_uppercase()), Some(fingerprint));
        assert_eq!(Fingerprint::parse("K7QM2X"), None);
    }
}
