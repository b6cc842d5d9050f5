//! The browser's client, carried inside the binary.

use arcade_client::Words;
use arcade_protocol::{Code, Notice};
use arcade_server::{Invitation, Occasion, Page, PageFile, PageWords};

macro_rules! file {
    ($folder:literal, $name:literal $(, $suffix:literal)?) => {
        ($name, include_bytes!(concat!("../../client/web/", $folder, "/", $name $(, $suffix)?)))
    };
}

static FILES: &[PageFile] = &[
    file!("built", "module.wasm", ".gz"),
    file!("built", "module.js"),
    file!("built", "preact.js"),
    file!("page", "blocks.css"),
    file!("page", "blocks.js"),
    file!("page", "canvas.js"),
    file!("page", "card.png"),
    file!("page", "channel.js"),
    file!("page", "connection.js"),
    file!("page", "ending.js"),
    file!("page", "field.css"),
    file!("page", "field.js"),
    file!("page", "files.js"),
    file!("page", "focus.js"),
    file!("page", "game.js"),
    file!("page", "gamepad.js"),
    file!("page", "history.js"),
    file!("page", "icon.svg"),
    file!("page", "items.js"),
    file!("page", "joining.js"),
    file!("page", "keyboard.js"),
    file!("page", "main.js"),
    file!("page", "pad.js"),
    file!("page", "parts.js"),
    file!("page", "pinch.js"),
    file!("page", "player.js"),
    file!("page", "replays.js"),
    file!("page", "screen.js"),
    file!("page", "screens.css"),
    file!("page", "seats.js"),
    file!("page", "sofa.css"),
    file!("page", "speaker.js"),
    file!("page", "steadiness.js"),
    file!("page", "storage.js"),
    file!("page", "style.css"),
    file!("page", "tables.js"),
    file!("page", "thumbs.js"),
];

/// Read once, since refusals are worded on the thread that ticks. English comes first.
struct Languages(Vec<Words>);

pub(super) fn page() -> Page {
    Page::new(
        include_str!("../../client/web/page/index.html"),
        include_str!("../../client/web/page/refusal.html"),
        FILES,
        Languages(Words::languages().map(|language| Words::new(language).for_browser()).collect()),
    )
}

impl Languages {
    fn words(&self, language: &str) -> &Words {
        self.0.iter().find(|words| words.language() == language).unwrap_or(&self.0[0])
    }
}

impl PageWords for Languages {
    fn languages(&self) -> Vec<&'static str> {
        Words::languages().collect()
    }

    fn choose(&self, accepted: &str) -> &'static str {
        Words::first_known(accepted.split(','))
    }

    fn message(&self, language: &str, id: &str) -> String {
        self.words(language).format(id, [])
    }

    fn refusal(&self, language: &str, why: &Notice) -> (String, String) {
        let heading = match why.code {
            Code::ServerFull | Code::AddressFull => "refusal-full",
            Code::Banned => "refusal-banned",
            _ => "refusal-other",
        };
        (self.message(language, heading), self.words(language).notice(why))
    }

    fn invitation(&self, language: &str, Invitation { from, to }: &Invitation) -> String {
        let (id, game) = match to {
            Occasion::Game(game) => ("invitation-game", self.message(language, game)),
            Occasion::Cup => ("invitation-cup", String::new()),
            Occasion::Lobby => ("invitation-lobby", String::new()),
        };
        self.words(language).format(id, [("name", from.as_str().into()), ("game", game.into())])
    }
}
