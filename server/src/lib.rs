//! arcade's authoritative server.
//!
//! [`Hub`] is the whole server as plain state: it is handed messages and the time, and hands back what to
//! send. [`Server`] is the shell that gives it sockets, a clock and a database.

mod abilities;
mod allowance;
mod config;
mod edge;
mod errand;
mod error;
mod hub;
mod link;
mod metrics;
mod outbox;
mod player;
mod room;
mod simulation;
mod store;

pub use config::{Config, Limits};
pub use edge::{Pass, Server, listen};
pub use error::ServerError;
pub use hub::{Action, Caller, Hub, Visitor};
pub use link::LinkId;
pub use outbox::Output;
#[doc(hidden)]
pub use simulation::run_errands;
pub use store::{StoreError, read_scores};
