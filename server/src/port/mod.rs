//! What any public port needs, a server's or a relay's: listening, TLS, HTTP, its secret, and limits on connections.

pub(crate) mod http;

mod gate;
mod listener;
mod secret_file;
mod tls;

pub use self::gate::Pass;
pub(crate) use self::gate::{Gate, REFUSAL_TIME};
pub use self::listener::listen;
pub(crate) use self::listener::{Listener, bind_udp, starts_tls};
pub(crate) use self::secret_file::SecretFile;
pub(crate) use self::tls::Certificate;
pub use self::tls::own_fingerprint;
