//! The core, as the page's scripts see it. They report an event and then call `advance`.

use std::time::Duration;

use arcade_client_core::description::{Action, Changes, Description, Outline};
use arcade_client_core::events::{
    Acquaintance, Address, DialError, Effect, Event, Fault, Gesture, Stroke, room_code_in,
};
use arcade_client_core::sound::Mixer;
use arcade_client_core::words::say;
use arcade_client_core::{App, Point, QrCode, shortcuts};
use arcade_protocol::RoomCode;
use serde_json::{json, to_string};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::canvas::{Photos, code_path};
use crate::files::write_replay;
use crate::host::{self, Link};
use crate::keys::Keyboard;
use crate::thumbs::Stick;
use crate::visit::Visit;

#[wasm_bindgen]
pub struct Arcade {
    app: App,
    server: Address,
    link: Link,
    /// A big screen's way in, as the server does not remember one.
    code: Option<RoomCode>,
    /// As the scripts have it.
    outline: Outline,
    /// What goes over the field that was last painted.
    overlay: String,
    has_moved: bool,
    photos: Photos,
    keyboard: Keyboard,
    /// The touch screen, and then each person's gamepad.
    sticks: [Stick; 3],
    mixer: Mixer,
}

#[wasm_bindgen]
impl Arcade {
    /// An error is for the user to read.
    #[wasm_bindgen(constructor)]
    pub fn new(visit: &Visit) -> Result<Self, String> {
        std::panic::set_hook(Box::new(|panic| host::log_error(&panic.to_string())));
        let server = Address::of_page(&visit.page()).map_err(|error| error.to_string())?;
        let room = room_code_in(&visit.code());
        let app = App::new(visit.launch(&server, room)?);
        if room.is_none() && !visit.code().is_empty() {
            visit.link().end(&say!(app.words(), "page-bad-code"));
        }
        Ok(Self {
            app,
            server,
            link: visit.link(),
            code: room.filter(|_| visit.role() == "screen"),
            outline: Outline::default(),
            overlay: String::new(),
            has_moved: false,
            photos: Photos::default(),
            keyboard: Keyboard::default(),
            sticks: Default::default(),
            mixer: Mixer::default(),
        })
    }

    /// Does whatever is due, and says how many milliseconds it is until more will be.
    pub fn advance(&mut self, has_speaker: bool) -> Option<f64> {
        self.press_again();
        self.app.advance(now());
        while let Some(effect) = self.app.poll_effect() {
            self.carry_out(effect, has_speaker);
        }
        self.app.deadline().map(|deadline| deadline.saturating_sub(now()).as_secs_f64() * 1000.0)
    }

    /// The JSON of the scripts' `Sight`, if it may have changed.
    pub fn sight(&mut self) -> Option<String> {
        self.app.glide(now());
        let Changes { is_stale, has_moved } = self.app.take_changes();
        self.has_moved |= is_stale || has_moved;
        self.outline = is_stale.then(|| self.app.outline())?;
        let (room, plays) = self.app.room().unzip();
        let about = json!({
            "message": self.app.message(),
            "language": self.app.words().language(),
            "room": room,
            "plays": plays,
            "role": self.app.role(),
            "hides_code": self.app.hides_code(),
        });
        let keys = self.field().map(|field| shortcuts::hints(&self.app, field));
        to_string(&(&self.outline, about, self.app.colors(), keys)).ok()
    }

    /// The field, in so many pixels at most, as the numbers of `canvas.js`. Nothing if it is as it was, unless it `must`.
    #[wasm_bindgen(js_name = paintField)]
    pub fn paint_field(&mut self, width: f32, height: f32, must: bool) -> Option<Vec<f32>> {
        (std::mem::take(&mut self.has_moved) || must).then_some(())?;
        let (painting, panel) = self.app.paint(None, Point { x: width, y: height }).unzip();
        let labels = painting.as_ref().map_or(&[][..], |painting| &painting.labels);
        self.overlay = to_string(&(self.app.live(), labels, panel.flatten())).ok()?;
        Some(self.photos.numbers(&painting?))
    }

    /// The JSON of the scripts' `Overlay`.
    pub fn overlay(&self) -> String {
        self.overlay.clone()
    }

    #[wasm_bindgen(js_name = paintPreview)]
    pub fn paint_preview(&mut self, game: &str, width: f32, height: f32) -> Option<Vec<f32>> {
        Some(self.photos.numbers(&self.app.paint(Some(game), Point { x: width, y: height })?.0))
    }

    #[wasm_bindgen(js_name = paintPiece)]
    pub fn paint_piece(&mut self, side: f32) -> Option<Vec<f32>> {
        Some(self.photos.numbers(&self.app.paint_piece(side)?))
    }

    /// A QR code as an SVG path, which starts by going to the far corner.
    pub fn code(&self, link: &str) -> Option<String> {
        QrCode::new(link).as_ref().map(code_path)
    }

    /// Says whether it was taken. One that is no longer on offer is not.
    pub fn act(&mut self, id: &str, text: &str) -> bool {
        let outline = self.app.outline();
        let Some(action) = outline.find(id) else { return false };
        let asks_password =
            outline.layers.last().and_then(Description::entry).is_some_and(|entry| entry.is_secret);
        if action == Action::Confirm && asks_password {
            host::keep_password(text);
        }
        !self.app.act(now(), action, text)
    }

    /// From the lobby, whether it is listed there or not.
    pub fn enter(&mut self, code: &str) {
        room_code_in(code).into_iter().for_each(|code| _ = self.app.act(now(), Action::Enter(code), ""));
    }

    /// The user is busy with the page's own menu, or is reading.
    pub fn stir(&mut self) {
        self.app.note_activity();
    }

    #[wasm_bindgen(js_name = dropMessage)]
    pub fn drop_message(&mut self) {
        self.app.drop_message();
        self.app.note_activity();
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

    #[wasm_bindgen(js_name = takeHit)]
    pub fn take_hit(&mut self) -> bool {
        self.app.take_hit()
    }

    #[wasm_bindgen(js_name = wouldBeMissed)]
    pub fn would_be_missed(&self) -> bool {
        self.app.would_be_missed()
    }

    #[wasm_bindgen(js_name = hasWork)]
    pub fn has_work(&self) -> bool {
        self.app.has_work()
    }

    /// Says whether the browser is to leave the key alone. Away from a field it is only noted, in case a match
    /// begins while it is held.
    pub fn press(&mut self, name: &str, place: &str, has_ctrl: bool, is_on_field: bool) -> bool {
        let stroke = self.keyboard.press(name, place, has_ctrl, &self.app.steering_keys(0));
        let Some((key, stroke)) = stroke.filter(|_| is_on_field) else { return false };
        let shortcut = self.field().and_then(|field| shortcuts::action(&self.app, field, key));
        self.app.steer(now(), key, stroke) || shortcut.is_some_and(|action| self.act(&action.id(), ""))
    }

    pub fn release(&mut self, place: &str) {
        self.keyboard
            .release(place)
            .into_iter()
            .for_each(|key| _ = self.app.steer(now(), key, Stroke::Release));
    }

    /// For when releases may go unheard. A key that is still down repeats, and a stick leans again.
    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self) {
        (self.keyboard, self.sticks) = Default::default();
        self.handle(Event::FocusLost);
    }

    /// Whether the tab is out of sight, or the page's own menu is over the field.
    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.handle(Event::Hidden(is_hidden));
    }

    #[wasm_bindgen(js_name = setHasKeys)]
    pub fn set_has_keys(&mut self, has_keys: bool) {
        self.handle(Event::HasKeys(has_keys));
    }

    /// `x` and `y` are shares of the field's canvas.
    pub fn point(&mut self, gesture: &str, x: f32, y: f32, is_mouse: bool) {
        let gesture = match gesture {
            "click" => Gesture::Click,
            "drag" => Gesture::Drag,
            "up" => Gesture::ScrollUp,
            "down" => Gesture::ScrollDown,
            _ => Gesture::Move,
        };
        if !is_mouse || self.app.follows_mouse() {
            self.app.touch(gesture, Point { x, y });
        }
    }

    /// Stick 0 is the touch screen's, and the gamepads follow.
    pub fn lean(&mut self, stick: usize, x: f64, y: f64, is_firing: bool) {
        let controls = self.field().and_then(Description::controls);
        let (thumb, fires) =
            controls.map(|controls| (controls.thumb, controls.fire.is_some())).unwrap_or_default();
        let (Some(leaning), keys) =
            (self.sticks.get_mut(stick), self.app.steering_keys(stick.saturating_sub(1)))
        else {
            return;
        };
        for (key, stroke) in leaning.lean(now(), (x, y), is_firing && fires, keys, thumb) {
            self.app.steer(now(), key, stroke);
        }
    }

    /// `identity` is what the server has said of itself. The scripts' storage is that server's from now on.
    pub fn connected(&mut self, identity: String) {
        let replaces_another = host::meet(&identity);
        let (token, password) = (self.link.token().and_then(|token| token.try_into().ok()), host::password());
        let server = Acquaintance {
            identity,
            token,
            password,
            code: self.code,
            replaces_another,
            ..Acquaintance::default()
        };
        self.handle(Event::Connected(server));
    }

    pub fn receive(&mut self, message: Vec<u8>) {
        self.handle(Event::Received(message.into()));
    }

    #[wasm_bindgen(js_name = allowDatagrams)]
    pub fn allow_datagrams(&mut self) {
        self.handle(Event::DatagramsOffered);
    }

    #[wasm_bindgen(js_name = receiveDatagram)]
    pub fn receive_datagram(&mut self, datagram: Vec<u8>) {
        self.handle(Event::ReceivedDatagram(datagram.into()));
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

    /// The uppermost match or replay.
    fn field(&self) -> Option<&Description> {
        self.outline.layers.iter().rfind(|layer| layer.field().is_some())
    }

    /// A match starts with nothing held, and forgets what is held under another screen. The user may not have let go.
    fn press_again(&mut self) {
        if self.app.holds_nothing() {
            for key in self.keyboard.held().chain(self.sticks.iter().flat_map(Stick::held)) {
                self.app.steer(now(), key, Stroke::Repeat);
            }
        }
    }

    fn carry_out(&mut self, effect: Effect, has_speaker: bool) {
        match effect {
            Effect::Dial(_) => self.link.dial(),
            Effect::Send(message) => self.link.send(&message),
            Effect::SendDatagram(datagram) => self.link.send_datagram(&datagram),
            Effect::HangUp => self.link.hang_up(),
            Effect::KeepToken(token) => self.link.keep_token(&String::from(token)),
            Effect::Sound { volume, music } => {
                self.mixer.set_volume(volume);
                self.mixer.set_music(music);
            }
            // Cues from before the first key would all sound at once.
            Effect::Cue(cue) if has_speaker => self.mixer.play(cue),
            Effect::Replay(write) => {
                let outcome = write_replay(write, self.app.words());
                outcome.into_iter().for_each(|outcome| self.handle(Event::Replay(outcome)));
            }
            Effect::Copy(text) if host::share(&text) => self.app.drop_message(),
            Effect::Quit(result) => self.link.end(&result.err().unwrap_or_else(|| self.say("page-left"))),
            _ => {}
        }
    }
}

fn now() -> Duration {
    Duration::try_from_secs_f64(host::milliseconds_since_loading() / 1000.0).unwrap_or_default()
}
