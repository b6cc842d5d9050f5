//! arcade's authoritative server.
//!
//! [`Hub`] is the whole server as plain state: it is handed messages and the time, and hands back what to
//! send. [`Server`] is the shell that gives it sockets, a clock and a database.

mod abilities;
mod allowance;
mod budget;
mod config;
mod edge;
mod errand;
mod error;
mod hub;
mod ids;
mod metrics;
mod names;
mod newest;
mod outbox;
mod page;
mod player;
mod port;
pub mod relay;
mod room;
mod sanction;
mod secret_file;
mod simulation;
mod store;

pub use budget::Usage;
pub use config::{Admission, Config, Limits};
pub use edge::RelayDoor;
pub use edge::Server;
pub use error::ServerError;
pub use hub::{Action, Caller, Hub, Visitor};
pub use ids::LinkId;
pub use outbox::Output;
pub use page::{Page, PageFile};
pub use port::{Pass, listen, own_fingerprint};
pub use simulation::{run_errands, take_up};
pub use store::read_history;
pub use store::{StoreError, read_code, read_scores};
