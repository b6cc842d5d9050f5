//! The core, as the page's scripts see it. They report an event and then call `advance`.

use std::sync::Arc;
use std::time::Duration;

use arcade_client_core::events::{
    Acquaintance, Address, DialError, Effect, Event, Fault, Gesture, Goal, Key, Place, Stroke, room_code_in,
};
use arcade_client_core::settings::Settings;
use arcade_client_core::sound::Mixer;
use arcade_client_core::words::{Words, say};
use arcade_client_core::{App, Button, Controls, Field, Frame, Grid, Launch, Raster};
use arcade_protocol::Name;
use ratatui::layout::Position;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::{Files, LastReplay};
use crate::host::{self, Canvas};
use crate::keys::{Focus, Held, Keyboard};
use crate::thumbs::{Stick, gamepad_key};

/// In CSS pixels.
const COMFORTABLE_CELL: f64 = 11.0;
/// At 16:9 the fewest that leave room for the QR code beside a result.
const BIG_SCREEN_ROWS: f64 = 30.0;

#[wasm_bindgen]
pub struct Arcade {
    app: App,
    server: Address,
    /// For a screen that is read from across a room.
    has_large_letters: bool,
    frame: Frame,
    raster: Raster,
    controls: Controls,
    keyboard: Keyboard,
    /// The touch screen, and then each person's gamepad.
    sticks: [Stick; 3],
    mixer: Mixer,
    replay: LastReplay,
}

#[wasm_bindgen]
impl Arcade {
    /// `page` is the link without its `code`. `languages` are the browser's, with commas between.
    #[wasm_bindgen(constructor)]
    pub fn new(
        page: &str,
        code: &str,
        name: Option<String>,
        watches: bool,
        languages: &str,
    ) -> Result<Self, String> {
        std::panic::set_hook(Box::new(|panic| host::log_error(&panic.to_string())));
        let language = Words::first_known(languages.split(','));
        let files = Files(Words::new(language).for_browser());
        let (mut settings, problems) = Settings::load(&files);
        settings.name = name.filter(|name| !name.trim().is_empty()).map(Name::from).or(settings.name);
        let locale = format!("{language}.UTF-8");
        let environment = [("LANG", locale.as_str()), ("COLORTERM", "truecolor"), ("USER", "guest")];
        let server = Address::of_page(page).map_err(|error| error.to_string())?;
        let room = room_code_in(code);
        let place = Place::Remote(server.clone().in_room(room));
        let app = App::new(Launch {
            goal: if watches {
                Goal::Watch { place }
            } else {
                Goal::Visit { place, people: settings.players.0 }
            },
            asks_name: !watches && settings.name.is_none(),
            settings,
            problems,
            storage: Some(Arc::new(files)),
            environment: environment.map(|(variable, value)| (variable.to_owned(), value.to_owned())).into(),
            is_in_browser: true,
            ..Launch::new(
                |seconds| host::format_date(seconds as f64),
                || (host::milliseconds_since_1970() / 1000.0) as i64,
            )
        });
        if room.is_none() && !code.is_empty() {
            host::end(&say!(app.words(), "page-bad-code"));
        }
        Ok(Self {
            app,
            server,
            has_large_letters: watches,
            frame: Frame::default(),
            raster: Raster::default(),
            controls: Controls::default(),
            keyboard: Keyboard::default(),
            sticks: Default::default(),
            mixer: Mixer::default(),
            replay: LastReplay::default(),
        })
    }

    /// Does whatever is due, and says how many milliseconds it is until more will be.
    pub fn advance(&mut self, has_speaker: bool) -> Option<f64> {
        self.app.advance(now());
        while let Some(effect) = self.app.poll_effect() {
            self.carry_out(effect, has_speaker);
        }
        self.app.deadline().map(|deadline| deadline.saturating_sub(now()).as_secs_f64() * 1000.0)
    }

    /// If anything was drawn, gives what belongs around it, as the JSON of the scripts' `Surroundings`.
    pub fn draw(&mut self) -> Option<String> {
        self.app.glide(now());
        self.app.draw(&mut self.frame).then(|| {
            self.frame.insets.iter().for_each(|inset| host::paint_inset(inset, self.raster.grid()));
            self.raster.show(&mut self.frame.cells, &mut Canvas);
            self.controls = self.app.controls();
            let Controls { buttons, thumb, bindings, fire, room, .. } = &self.controls;
            let (ink, paper) = self.raster.colors_at(Position::new(0, 1));
            json!({
                "buttons": buttons.iter().map(|button| &button.label).collect::<Vec<_>>(),
                "thumb": thumb,
                "steers": bindings.is_some(),
                "fire": fire,
                "room": room,
                "field": self.frame.field.as_ref().map(|field| self.describe(field)),
                "ink": ink,
                "paper": paper,
                "language": self.app.words().language(),
            })
            .to_string()
        })
    }

    pub fn text(&self) -> String {
        self.raster.text()
    }

    pub fn say(&self, id: &str) -> String {
        say!(self.app.words(), id)
    }

    /// Empty while there is nothing to hear.
    pub fn sound(&mut self, samples: usize) -> Vec<f32> {
        if self.mixer.is_sounding() { self.mixer.render(samples) } else { Vec::new() }
    }

    #[wasm_bindgen(js_name = takeBell)]
    pub fn take_bell(&mut self) -> bool {
        self.app.take_bell()
    }

    #[wasm_bindgen(js_name = wouldBeMissed)]
    pub fn would_be_missed(&self) -> bool {
        self.app.would_be_missed()
    }

    #[wasm_bindgen(js_name = hasWork)]
    pub fn has_work(&self) -> bool {
        self.app.has_work()
    }

    /// In pixels of the device, of which `density` make one of CSS.
    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        let comfortable = if self.has_large_letters {
            f64::from(height) / (2.0 * BIG_SCREEN_ROWS)
        } else {
            COMFORTABLE_CELL * density
        };
        self.raster = Raster::new(Grid::new(width, height, comfortable));
        self.handle(Event::Resize(self.raster.grid().cells));
    }

    /// Says whether the browser is to leave the key alone.
    pub fn press(&mut self, name: &str, place: &str, ctrl: bool, shift: bool) -> bool {
        let focus = match &self.frame.field {
            Some(field) if field.is_selected || field.text.is_empty() => Focus::Example,
            Some(_) => Focus::Text,
            None => Focus::Canvas,
        };
        let stroke = self.keyboard.press(name, place, Held { ctrl, shift }, focus);
        stroke.map(|(key, stroke)| self.handle(Event::Key(key, stroke))).is_some()
    }

    pub fn release(&mut self, place: &str) {
        self.keyboard
            .release(place)
            .into_iter()
            .for_each(|key| self.handle(Event::Key(key, Stroke::Release)));
    }

    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.keyboard = Keyboard::default();
        self.handle(Event::FocusLost);
    }

    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.handle(Event::Hidden(is_hidden));
    }

    pub fn retype(&mut self, text: String) {
        if self.frame.field.as_ref().is_some_and(|field| field.is_secret) {
            host::keep_password(&text);
        }
        self.handle(Event::Retyped(text));
    }

    /// `x` and `y` are shares of the canvas. A click on the hint for a key presses that key.
    pub fn point(&mut self, gesture: &str, x: f64, y: f64) {
        let gesture = match gesture {
            "click" => Gesture::Click,
            "drag" => Gesture::Drag,
            "up" => Gesture::ScrollUp,
            "down" => Gesture::ScrollDown,
            _ => Gesture::Move,
        };
        let at = self.raster.grid().cell_at(x, y);
        let is_hit =
            |Button { key, label, .. }: &&Button| self.raster.has_across(&format!("{key} {label}"), at);
        match self.controls.buttons.iter().filter(|_| gesture == Gesture::Click).find(is_hit) {
            Some(hint) => self.tap(Some(hint.key)),
            None => self.handle(Event::Mouse(gesture, at)),
        }
    }

    /// One of the `buttons` that `draw` last gave.
    #[wasm_bindgen(js_name = tapButton)]
    pub fn tap_button(&mut self, place: usize) {
        self.tap(self.controls.buttons.get(place).map(|button| button.key));
    }

    #[wasm_bindgen(js_name = tapGamepad)]
    pub fn tap_gamepad(&mut self, button: usize) {
        self.tap(gamepad_key(button, &self.controls));
    }

    /// Stick 0 is the touch screen's, and the gamepads follow.
    pub fn lean(&mut self, stick: usize, x: f64, y: f64, is_firing: bool) {
        let Some(leaning) = self.sticks.get_mut(stick) else { return };
        let (keys, fires) = (self.controls.keys(stick.saturating_sub(1)), self.controls.fire.is_some());
        for (key, stroke) in leaning.lean(now(), (x, y), is_firing && fires, keys, self.controls.thumb) {
            self.handle(Event::Key(key, stroke));
        }
    }

    /// `identity` is what the server has said of itself. The scripts' storage is that server's from now on.
    pub fn connected(&mut self, identity: String) {
        let replaces_another = host::meet(&identity);
        let (token, password) = (host::token().and_then(|token| token.try_into().ok()), host::password());
        let server = Acquaintance { identity, token, password, replaces_another, ..Acquaintance::default() };
        self.handle(Event::Connected(server));
    }

    pub fn receive(&mut self, message: Vec<u8>) {
        self.handle(Event::Received(message.into()));
    }

    pub fn disconnected(&mut self) {
        self.handle(Event::Disconnected);
    }

    /// With the answer to the page's asking why. The status is 0 if there was none.
    #[wasm_bindgen(js_name = dialFailed)]
    pub fn dial_failed(&mut self, status: u16, body: &str) {
        let fault = match status {
            0 => Fault::Dropped,
            200 => Fault::Silent,
            _ => Fault::of_status(status),
        };
        let failure = DialError::Failed(self.server.clone(), fault);
        self.handle(Event::DialFailed(serde_json::from_str(body).map_or(failure, DialError::TurnedAway)));
    }
}

impl Arcade {
    fn handle(&mut self, event: Event) {
        self.app.handle(now(), event);
    }

    fn tap(&mut self, key: Option<Key>) {
        for stroke in [Stroke::Press, Stroke::Release] {
            key.into_iter().for_each(|key| self.handle(Event::Key(key, stroke)));
        }
    }

    fn carry_out(&mut self, effect: Effect, has_speaker: bool) {
        match effect {
            Effect::Dial(_) => host::dial(),
            Effect::Send(message) => host::send(&message),
            Effect::HangUp => host::hang_up(),
            Effect::KeepToken(token) => host::keep_token(&String::from(token)),
            Effect::Sound { volume, music } => {
                self.mixer.set_volume(volume);
                self.mixer.set_music(music);
            }
            // Cues from before the first key would all sound at once.
            Effect::Cue(cue) if has_speaker => self.mixer.play(cue),
            Effect::Replay(write) => {
                let outcome = self.replay.carry_out(write, self.app.words());
                outcome.into_iter().for_each(|outcome| self.handle(Event::Replay(outcome)));
            }
            Effect::Copy(text) => host::copy(&text),
            Effect::Quit(result) => {
                // It may have been the reason, and would be again.
                host::keep_password("");
                host::end(&result.err().unwrap_or_else(|| self.say("page-left")));
            }
            _ => {}
        }
    }

    fn describe(&self, Field { area, text, is_secret, is_selected, .. }: &Field) -> serde_json::Value {
        let place = self.raster.grid().edges(area.as_position(), area.width);
        json!({ "text": text, "secret": is_secret, "selected": is_selected, "place": place })
    }
}

fn now() -> Duration {
    Duration::try_from_secs_f64(host::milliseconds_since_loading() / 1000.0).unwrap_or_default()
}
