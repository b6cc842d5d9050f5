//! Messages to bytes and back, in both subprotocols. The only module that knows the binary encoding.

use std::fmt;

use bincode::config::standard;
use serde::de::{DeserializeOwned, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The largest message from a client, other than a command.
pub const MAX_CLIENT_BYTES: usize = 4 << 10;
/// The largest command, which has room for a whole board.
pub const MAX_COMMAND_BYTES: usize = 64 << 10;
pub const MAX_SERVER_BYTES: usize = 256 << 10;
/// What one decode may claim. Without a limit, nine bytes can ask for any amount of memory.
const DECODE_BUDGET: usize = 8 * MAX_SERVER_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Binary,
    Json,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Binary, Self::Json];

    /// The number in the subprotocol's name. Binary peers must be of one version, so it goes up with any change
    /// to a message, and to any game's `rules` or `layout`.
    pub const fn version(self) -> u16 {
        match self {
            Self::Binary => 5,
            Self::Json => 1,
        }
    }

    pub const fn subprotocol(self) -> &'static str {
        match self {
            Self::Binary => "arcade.v5",
            Self::Json => "arcade.v1.json",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CodecError {
    #[error("a message of {size} bytes is over the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("{0}")]
    Malformed(String),
    #[error("the game's state is out of bounds")]
    Unsound,
}

/// What travels in one direction.
pub trait Message: Serialize + DeserializeOwned + strum::VariantNames {
    const MAX_BYTES: usize;

    fn max_bytes(&self) -> usize {
        Self::MAX_BYTES
    }
}

pub fn encode(format: Format, message: &impl Message) -> Vec<u8> {
    match format {
        Format::Binary => to_binary(message),
        Format::Json => serde_json::to_vec(message).unwrap_or_default(),
    }
}

/// `Ok(None)` is a kind of JSON message that this version does not know, which is to be skipped.
pub fn decode<M: Message>(format: Format, bytes: &[u8]) -> Result<Option<M>, CodecError> {
    let within = |limit| match bytes.len() {
        size if size > limit => Err(CodecError::TooLarge { size, limit }),
        _ => Ok(()),
    };
    within(M::MAX_BYTES)?;
    let decoded: Result<M, _> = match format {
        Format::Binary => from_binary(bytes),
        Format::Json => serde_json::from_slice(bytes).map_err(malformed),
    };
    match decoded {
        Ok(message) => within(message.max_bytes()).map(|()| Some(message)),
        Err(_) if format == Format::Json && is_unknown_kind(bytes, M::VARIANTS) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The version in a JSON greeting that may not otherwise be readable.
pub fn version_of_hello(json: &[u8]) -> Option<u16> {
    serde_json::from_slice::<serde_json::Value>(json).ok()?["hello"]["version"].as_u64()?.try_into().ok()
}

fn is_unknown_kind(json: &[u8], known: &[&str]) -> bool {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Tagged {
        Bare(String),
        WithFields(std::collections::BTreeMap<String, IgnoredAny>),
    }
    let is_unknown = |kind: &String| !known.contains(&kind.as_str());
    match serde_json::from_slice(json) {
        Ok(Tagged::Bare(kind)) => is_unknown(&kind),
        Ok(Tagged::WithFields(map)) => map.len() == 1 && map.keys().all(is_unknown),
        Err(_) => false,
    }
}

/// A game's own data inside a message: opaque bytes in bincode, as replays keep them, and a nested object in JSON,
/// so that a bot can read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    Binary(Vec<u8>),
    Json(serde_json::Value),
}

pub fn pack(format: Format, value: &impl Serialize) -> Payload {
    match format {
        Format::Binary => Payload::Binary(to_binary(value)),
        Format::Json => Payload::Json(serde_json::to_value(value).unwrap_or_default()),
    }
}

impl Payload {
    pub fn open<T: DeserializeOwned>(&self) -> Result<T, CodecError> {
        match self {
            Self::Binary(bytes) => from_binary(bytes),
            // A browser is sent none, and would download a reader for every layout of every game.
            Self::Json(_) if cfg!(target_family = "wasm") => Err(malformed("JSON")),
            Self::Json(value) => T::deserialize(value).map_err(malformed),
        }
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Binary(bytes) => serializer.serialize_bytes(bytes),
            Self::Json(value) => value.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            serde_json::Value::deserialize(deserializer).map(Self::Json)
        } else {
            deserializer.deserialize_bytes(CopyBytes).map(Self::Binary)
        }
    }
}

/// Copies bytes that are really in the message, so a claimed length allocates nothing.
struct CopyBytes;

impl Visitor<'_> for CopyBytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}

/// Encoding to memory fails only for shapes that no message has, such as a list of unknown length.
fn to_binary(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(96);
    let written = bincode::serde::encode_into_std_write(value, &mut bytes, standard());
    debug_assert!(written.is_ok(), "{written:?}");
    bytes
}

pub(crate) fn from_binary<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    let decoded = bincode::serde::borrow_decode_from_slice(bytes, standard().with_limit::<DECODE_BUDGET>());
    decoded.map(|(value, _)| value).map_err(malformed)
}

fn malformed(error: impl fmt::Display) -> CodecError {
    CodecError::Malformed(crate::printable(&error.to_string()).chars().take(200).collect())
}
