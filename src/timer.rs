//! Windows wakes a waiting thread only every 15.6 ms, unless its process asks for better. A tick is 16.7 ms.

// Tokio has no setting for this, and waits on that timer.
#[expect(unsafe_code, reason = "it takes no pointer, and may be called from any thread at any time")]
#[link(name = "winmm")]
unsafe extern "system" {
    #[link_name = "timeBeginPeriod"]
    safe fn request_period(milliseconds: u32) -> u32;
}

/// Lasts until the process ends.
pub(crate) fn sharpen() {
    request_period(1);
}
