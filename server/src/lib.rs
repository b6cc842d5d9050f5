//! arcade's authoritative server.
//!
//! [`Hub`] is the whole server as plain state: it is handed messages and the time, and hands back what to
//! send. [`Server`] is the shell that gives it sockets, a clock and a database.

pub mod relay;

mod config;
mod edge;
mod error;
mod fairness;
mod hub;
mod identity;
mod outbox;
mod port;
mod room;
mod store;
mod tunnel;

pub use config::{Admission, Config, Invitation, Limits, Occasion, Page, PageFile, PageWords};
pub use edge::{Server, SideDoor};
pub use error::ServerError;
pub use fairness::Usage;
pub use hub::{Action, Caller, Hub, Loss, Visitor};
pub use identity::LinkId;
pub use outbox::{Delivery, Outgoing, Topic};
pub use port::{Pass, listen, own_fingerprint};
pub use store::{Store, StoreError, read_code, read_history, read_scores};
pub use tunnel::has_cloudflared;
