//! What the scripts in `page/` do for the driver. None of it calls back before it has returned.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// One player's way to the server. A big screen has another for each gamepad.
    #[wasm_bindgen(typescript_type = "import('./description.js').Link")]
    pub type Link;
    #[wasm_bindgen(method)]
    pub(crate) fn dial(this: &Link);
    #[wasm_bindgen(method)]
    pub(crate) fn send(this: &Link, message: &[u8]);
    #[wasm_bindgen(method, js_name = sendDatagram)]
    pub(crate) fn send_datagram(this: &Link, datagram: &[u8]);
    #[wasm_bindgen(method, js_name = hangUp)]
    pub(crate) fn hang_up(this: &Link);
    #[wasm_bindgen(method)]
    pub(crate) fn token(this: &Link) -> Option<String>;
    #[wasm_bindgen(method, js_name = keepToken)]
    pub(crate) fn keep_token(this: &Link, token: &str);
    /// The app has ended, for this reason.
    #[wasm_bindgen(method)]
    pub(crate) fn end(this: &Link, why: &str);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub(crate) fn recall(name: &str) -> Option<String>;
}

#[wasm_bindgen(raw_module = "./player.js")]
extern "C" {
    /// True if this browser has played at this address before, but never on this server.
    pub(crate) fn meet(identity: &str) -> bool;
    pub(crate) fn password() -> Option<String>;
    #[wasm_bindgen(js_name = keepPassword)]
    pub(crate) fn keep_password(password: &str);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// False if the browser would not keep it.
    #[wasm_bindgen(js_name = keepFile)]
    pub(crate) fn keep_file(name: &str, text: &str) -> bool;
    pub(crate) fn download(name: &str, bytes: &[u8]);
    /// Of a file that has been picked, in bytes.
    #[wasm_bindgen(js_name = sizeOf)]
    pub(crate) fn size_of(name: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = textOf)]
    pub(crate) fn text_of(name: &str) -> Option<String>;
    /// In pixels. 0 for a file that is no picture.
    #[wasm_bindgen(js_name = widthOf)]
    pub(crate) fn width_of(name: &str) -> Option<u32>;
    #[wasm_bindgen(js_name = pixelsOf)]
    pub(crate) fn pixels_of(name: &str) -> Vec<u8>;
    /// True if it went to a share sheet, and not to the clipboard.
    pub(crate) fn share(text: &str) -> bool;
    #[wasm_bindgen(js_name = formatDate)]
    pub(crate) fn format_date(seconds: f64) -> String;
}

#[wasm_bindgen(raw_module = "./replays.js")]
extern "C" {
    #[wasm_bindgen(js_name = startReplay)]
    pub(crate) fn start_replay(name: &str);
    /// False if it would pass the budget by itself, and has been dropped.
    #[wasm_bindgen(js_name = extendReplay)]
    pub(crate) fn extend_replay(bytes: &[u8], budget: f64) -> bool;
    #[wasm_bindgen(js_name = discardReplay)]
    pub(crate) fn discard_replay();
    /// Newest first.
    #[wasm_bindgen(js_name = replayNames)]
    pub(crate) fn replay_names() -> Vec<String>;
    /// In seconds since 1970.
    #[wasm_bindgen(js_name = replayTime)]
    pub(crate) fn replay_time(name: &str) -> f64;
    /// With `is_start`, only enough for its header.
    #[wasm_bindgen(js_name = replayBytes)]
    pub(crate) fn replay_bytes(name: &str, is_start: bool) -> Option<Vec<u8>>;
}

#[wasm_bindgen(raw_module = "./canvas.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepPhoto)]
    pub(crate) fn keep_photo(place: usize, width: u32, rgba: &[u8]);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub(crate) fn log_error(text: &str);
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_since_1970() -> f64;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub(crate) fn milliseconds_since_loading() -> f64;
}

pub(crate) fn seconds_since_1970() -> i64 {
    (milliseconds_since_1970() / 1000.0) as i64
}
