//! What the scripts in `page/` do for the driver. None of it calls back before it has returned.

use arcade_client_core::{Drawing, Grid, Inset, Path, Surface};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./connection.js")]
extern "C" {
    pub(crate) fn dial();
    pub(crate) fn send(message: &[u8]);
    #[wasm_bindgen(js_name = hangUp)]
    pub(crate) fn hang_up();
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// True if this browser has played at this address before, but never on this server.
    pub(crate) fn meet(identity: &str) -> bool;
    pub(crate) fn token() -> Option<String>;
    #[wasm_bindgen(js_name = keepToken)]
    pub(crate) fn keep_token(token: &str);
    pub(crate) fn password() -> Option<String>;
    #[wasm_bindgen(js_name = keepPassword)]
    pub(crate) fn keep_password(password: &str);
    pub(crate) fn recall(name: &str) -> Option<String>;
    /// False if the browser would not keep it.
    pub(crate) fn remember(name: &str, text: &str) -> bool;
    pub(crate) fn download(name: &str, bytes: &[u8]);
    pub(crate) fn copy(text: &str);
    #[wasm_bindgen(js_name = formatDate)]
    pub(crate) fn format_date(seconds: f64) -> String;
}

#[wasm_bindgen(raw_module = "./game.js")]
extern "C" {
    /// The app has ended, for this reason.
    pub(crate) fn end(why: &str);
}

#[wasm_bindgen(raw_module = "./canvas.js")]
extern "C" {
    fn fill(left: u32, top: u32, right: u32, bottom: u32, color: u32);
    fn clear(left: u32, top: u32, right: u32, bottom: u32);
    fn write(
        letter: &str,
        left: u32,
        top: u32,
        right: u32,
        bottom: u32,
        color: u32,
        size: u32,
        is_bold: bool,
    );
}

#[wasm_bindgen(raw_module = "./field.js")]
extern "C" {
    fn paint(left: u32, top: u32, right: u32, bottom: u32, paths: &[f32]);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    pub(crate) fn log_error(text: &str);
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub(crate) fn milliseconds_since_1970() -> f64;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub(crate) fn milliseconds_since_loading() -> f64;
}

/// All of it goes over in one call, as the numbers that `field.js` describes.
pub(crate) fn paint_inset(inset: &Inset, grid: Grid) {
    let mut numbers = Vec::new();
    for Drawing { origin, paths, .. } in inset.drawings(grid) {
        for Path { points, color, opacity, width } in paths {
            numbers.extend([color as f32, opacity, width, points.len() as f32]);
            points.iter().for_each(|at| numbers.extend([origin.x + at.x, origin.y + at.y]));
        }
    }
    let [left, top, right, bottom] = inset.edges(grid);
    paint(left, top, right, bottom, &numbers);
}

pub(crate) struct Canvas;

impl Surface for Canvas {
    fn fill(&mut self, [left, top, right, bottom]: [u32; 4], color: u32) {
        fill(left, top, right, bottom, color);
    }

    fn clear(&mut self, [left, top, right, bottom]: [u32; 4]) {
        clear(left, top, right, bottom);
    }

    fn write(
        &mut self,
        letter: &str,
        [left, top, right, bottom]: [u32; 4],
        color: u32,
        size: u32,
        is_bold: bool,
    ) {
        write(letter, left, top, right, bottom, color, size, is_bold);
    }
}
