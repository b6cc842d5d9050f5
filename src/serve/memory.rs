//! Handing freed memory back to the system. Left to itself, glibc keeps what a crowd once needed.

use std::time::Duration;

use arcade_server::Server;

const EVERY: Duration = Duration::from_secs(10);
/// A place, and so a room, is held for 30 s after its connection goes.
const TIMES: u32 = 4;

// After `arcade bench --unruly` a server is 55 MiB larger without this, and 8 MiB with it.
#[expect(unsafe_code, reason = "it takes no pointer, and may be called from any thread at any time")]
unsafe extern "C" {
    safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
}

/// Does not wake while nobody leaves.
pub(super) async fn give_back_after_visits(server: Server) {
    while server.departure().await {
        for _ in 0..TIMES {
            tokio::time::sleep(EVERY).await;
            let _ = tokio::task::spawn_blocking(|| malloc_trim(0)).await;
        }
    }
}
