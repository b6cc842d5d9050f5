//! Where samples go. Each platform's `Output` has the same four calls, and an error ends its use:
//!
//! - `open` connects;
//! - `catch_up` takes in what the other side has said, without waiting for more;
//! - `wait_for_room` waits, for a few seconds at most, until samples are wanted, and says how many;
//! - `write` hands over that many.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod absent;
#[cfg(any(target_os = "macos", windows))]
mod device;
#[cfg(target_os = "linux")]
mod pulse;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(super) use absent::Output;
#[cfg(any(target_os = "macos", windows))]
pub(super) use device::Output;
#[cfg(target_os = "linux")]
pub(super) use pulse::Output;
