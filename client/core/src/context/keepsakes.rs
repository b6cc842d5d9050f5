//! What the user takes away from an evening: highlights, what they built, and a note of what they played.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use arcade_protocol::Name;
use arcade_protocol::evening::Played;

use super::Context;
use crate::events::Place;
use crate::games::Work;
use crate::journal;
use crate::playback::{Export, ExportFormat, Reel};
use crate::storage::Storage;
use crate::words::say;

/// Leaves the driver time for the keys and the network.
const BETWEEN_STEPS: Duration = Duration::from_millis(1);
const BAR_COLUMNS: usize = 30;

pub(super) struct Saving {
    export: Export,
    game: &'static str,
}

impl Context {
    /// It goes on under any screen, with its progress on the message line.
    pub(crate) fn save_gif(&mut self, reel: Reel, stretch: RangeInclusive<usize>) {
        if self.saving.is_none() {
            let game = reel.game.name();
            match Export::new(reel, stretch, ExportFormat::Gif, &self.look) {
                Ok(export) => self.saving = Some(Saving { export, game }),
                Err(error) => self.tell(say!(self.words(), "gif-not-saved", cause = error.to_string())),
            }
        }
    }

    pub(crate) fn export_deadline(&self) -> Option<Duration> {
        self.saving.as_ref().map(|_| self.now + BETWEEN_STEPS)
    }

    /// Says whether there was anything to do.
    pub(crate) fn advance_export(&mut self) -> bool {
        let Some((mut saving, storage)) = self.saving.take().zip(self.storage.clone()) else { return false };
        let saved = match saving.export.step() {
            Ok(true) => {
                let done = "━".repeat(saving.export.percent() * BAR_COLUMNS / 100);
                let bar = format!("{done:·<BAR_COLUMNS$}");
                self.tell(say!(self.words(), "gif-saving", bar = bar));
                self.saving = Some(saving);
                return true;
            }
            Ok(false) => saving
                .export
                .finish()
                .and_then(|gif| self.write_keepsake(("highlights", saving.game, "gif"), &gif, &*storage)),
            Err(error) => Err(error),
        };
        self.tell(match saved {
            Ok(path) => say!(self.words(), "gif-saved", file = path.display().to_string()),
            Err(error) => say!(self.words(), "gif-not-saved", cause = error.to_string()),
        });
        true
    }

    /// For when the app is about to end.
    pub(crate) fn finish_export(&mut self) {
        while self.advance_export() {}
    }

    /// This machine's own database has what it hosts, but lists a private room's to nobody who is not connected.
    pub(super) fn note_played(&mut self, mut played: Played) {
        let server = match self.session.as_ref().map(|session| &session.connection.place) {
            Some(Place::Remote(address)) => address.label(),
            Some(Place::Host) => {
                played.matches.retain(|filed| filed.private);
                played.cups.retain(|filed| filed.private);
                "localhost".to_owned()
            }
            _ => return,
        };
        if let Some(Err(error)) =
            self.storage.as_deref().map(|storage| journal::add(&server, played, storage))
        {
            self.tell(say!(self.words(), "journal-not-saved", cause = error.to_string()));
        }
    }

    pub(super) fn note_host(&mut self, host: &Name) {
        if let (Some(Place::Remote(address)), Some(storage)) =
            (self.session.as_ref().map(|it| &it.connection.place), &self.storage)
        {
            self.groups.note(host.as_str(), address, &**storage);
        }
    }

    pub(crate) fn has_work(&self) -> bool {
        self.party().and_then(|party| party.play.as_ref().filter(|_| party.is_live())?.work()).is_some()
    }

    /// Gives what to tell the user.
    pub(super) fn save_work(&self, game: &str, work: &Work) -> Option<String> {
        let saved = self.write_keepsake(
            ("boards", game, work.extension),
            work.text.as_bytes(),
            self.storage.as_deref()?,
        );
        Some(match saved {
            Ok(path) => say!(self.words(), "work-saved", file = path.display().to_string()),
            Err(error) => say!(self.words(), "work-not-saved", cause = error.to_string()),
        })
    }

    fn write_keepsake(
        &self,
        (folder, game, extension): (&str, &str, &str),
        bytes: &[u8],
        storage: &dyn Storage,
    ) -> io::Result<PathBuf> {
        let time = (self.look.format_date)((self.today)()).replace(' ', "_").replace(':', "-");
        let numbers = std::iter::once(String::new()).chain((2..100).map(|copy| format!("_{copy}")));
        let mut tries = numbers.map(|number| {
            let path = storage.keepsake_file(folder, &format!("{time}_{game}{number}.{extension}"));
            storage.create(&path, bytes).map(|()| path)
        });
        let is_taken = |tried: &io::Result<_>| {
            tried.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
        };
        tries.find(|tried| !is_taken(tried)).unwrap_or_else(|| Err(io::ErrorKind::AlreadyExists.into()))
    }
}
