//! How a visit begins: from the link, the name, the system's preferences and what the browser has kept.

use std::sync::Arc;

use arcade_client_core::Launch;
use arcade_client_core::events::{Address, Goal, Place, Role};
use arcade_client_core::settings::{Setting, Settings};
use arcade_client_core::words::{Words, say};
use arcade_protocol::RoomCode;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::Files;
use crate::host::{self, Link};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('./description.js').Visit")]
    pub type Visit;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn page(this: &Visit) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn code(this: &Visit) -> String;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Visit) -> String;
    #[wasm_bindgen(method, getter, js_name = keepsName)]
    fn keeps_name(this: &Visit) -> bool;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn role(this: &Visit) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn link(this: &Visit) -> Link;
    #[wasm_bindgen(method, getter, js_name = hidesCode)]
    fn hides_code(this: &Visit) -> bool;
    #[wasm_bindgen(method, getter)]
    fn languages(this: &Visit) -> String;
    #[wasm_bindgen(method, getter, js_name = prefersLight)]
    fn prefers_light(this: &Visit) -> bool;
    #[wasm_bindgen(method, getter, js_name = prefersStillness)]
    fn prefers_stillness(this: &Visit) -> bool;
}

impl Visit {
    /// An error says what is wrong with the name.
    pub(crate) fn launch(&self, server: &Address, room: Option<RoomCode>) -> Result<Launch, String> {
        let language = Words::first_known(self.languages().split(','));
        let files = Files(Words::new(language).for_browser());
        let mut preferred = Settings::default();
        preferred.shake = !self.prefers_stillness();
        _ = self.prefers_light().then(|| preferred.set(Setting::Theme, "light"));
        let (mut settings, problems) = Settings::load_over(preferred, &files);
        if !self.name().trim().is_empty() {
            settings.set(Setting::Name, &self.name()).map_err(|_| say!(files.0, "notice-bad-name"))?;
            // A browser that keeps nothing asks again next time.
            _ = self.keeps_name().then(|| settings.save(&files, &[Setting::Name]));
        }
        let role = match self.role().as_str() {
            "screen" => Role::Screen,
            "pad" | "gamepad" => Role::Pad,
            _ => Role::Whole,
        };
        let people = if role == Role::Pad { 1 } else { settings.players.0 };
        let place = Place::Remote(server.clone().in_room(room));
        let locale = format!("{language}.UTF-8");
        let environment =
            [("LANG", locale), ("COLORTERM", "truecolor".into()), ("USER", say!(files.0, "page-guest"))];
        Ok(Launch {
            goal: match self.role().as_str() {
                "screen" => Goal::Watch { place },
                "spectator" => Goal::Stands { place, people },
                _ => Goal::Visit { place, people },
            },
            settings,
            problems,
            // What a browser keeps is its owner's.
            storage: (self.role() != "gamepad").then(|| Arc::new(files) as _),
            environment: environment.map(|(variable, value)| (variable.to_owned(), value)).into(),
            is_in_browser: true,
            role,
            hides_code: self.hides_code(),
            ..Launch::new(|seconds| host::format_date(seconds as f64), host::seconds_since_1970)
        })
    }
}
