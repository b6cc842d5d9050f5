//! What the client keeps on the user's disk.

mod files;
mod profile;
mod replays;
mod storage;

pub use self::files::Files;
pub(crate) use self::profile::{Arrival, Profile, Role};
pub(crate) use self::replays::ReplayWriter;
