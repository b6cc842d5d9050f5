//! The browser's client, carried inside the binary.

use std::sync::LazyLock;

use arcade_client::Words;
use arcade_protocol::Notice;
use arcade_server::{Page, PageFile};

macro_rules! file {
    ($folder:literal, $name:literal $(, $suffix:literal)?) => {
        ($name, include_bytes!(concat!("../../client/web/", $folder, "/", $name $(, $suffix)?)))
    };
}

static FILES: &[PageFile] = &[
    file!("built", "module.wasm", ".gz"),
    file!("built", "module.js"),
    file!("page", "main.js"),
    file!("page", "game.js"),
    file!("page", "canvas.js"),
    file!("page", "field.js"),
    file!("page", "connection.js"),
    file!("page", "controls.js"),
    file!("page", "input.js"),
    file!("page", "speaker.js"),
    file!("page", "storage.js"),
    file!("page", "touch.js"),
    file!("page", "style.css"),
    file!("page", "icon.svg"),
];

/// Read once, since refusals are worded on the thread that ticks.
static WORDS: LazyLock<Vec<Words>> =
    LazyLock::new(|| Words::languages().map(|language| Words::new(language).for_browser()).collect());

pub(super) fn page() -> Page {
    Page::new(include_str!("../../client/web/page/index.html"), FILES, explain)
}

fn explain(why: &Notice, accepted: &str) -> String {
    let first = Words::first_known(accepted.split(','));
    WORDS.iter().find(|words| words.language() == first).map(|words| words.notice(why)).unwrap_or_default()
}
