//! Who this client is: a numbered slot on disk, with the token that each server gave it.
//!
//! A running client holds a lock on its slot. So a second terminal is a second player, and a relaunch
//! after a crash is the same one. Where nothing can be written, tokens last as long as the process.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use arcade_client_core::storage::Storage;
use arcade_protocol::Token;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::files::Files;

const VERSION: u32 = 1;
const SLOTS: usize = 128;
const MAX_BYTES: u64 = 1 << 20;

/// Spectators have slots of their own, so that one never takes over a crashed player's seat.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Role {
    Player,
    Spectator,
}

pub(crate) struct Profile {
    files: Files,
    role: Role,
    name: String,
    /// Taken at the first connection, so that a client that only shows a replay takes none.
    slot: OnceLock<Option<Mutex<Slot>>>,
    record: Mutex<ProfileFile>,
    /// A slot that was passed over because it could not be read, until the user has been told.
    unreadable: Mutex<Option<PathBuf>>,
}

struct Slot {
    path: PathBuf,
    _lock: File,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ProfileFile {
    version: u32,
    name: String,
    /// Set from the first connection until its user quits. On a free slot, a seat may be waiting.
    visiting: bool,
    tokens: BTreeMap<String, Token>,
    /// Which server each link last led to.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    links: BTreeMap<String, String>,
}

pub(crate) struct Arrival {
    /// What to `keep` a token under.
    pub(crate) name: String,
    pub(crate) token: Option<Token>,
    /// Whether we are new here, and another server was at this address before.
    pub(crate) replaces_another: bool,
}

impl ProfileFile {
    fn arrive(&mut self, server: &str, link: Option<&str>) -> Arrival {
        self.visiting = true;
        let address = link.or(server.split_once('#').map(|(address, _)| address));
        let by_address = link.map_or_else(|| server.to_owned(), |link| format!("{link}#{server}"));
        // A token that is filed under an address alone goes to the first server that is found there.
        let unclaimed = address.and_then(|address| self.tokens.remove(address));
        self.tokens.extend(unclaimed.map(|token| (by_address.clone(), token)));
        // Someone who has a player at this very address stays that player.
        let name = if self.tokens.contains_key(&by_address) { by_address } else { server.to_owned() };
        let token = self.tokens.get(&name).copied();

        let earlier = address.and_then(|address| self.links.get(address)).cloned();
        // A stranger that has only answered is still a stranger the next time.
        let link = link.filter(|_| token.is_some() || earlier.is_none());
        self.links.extend(link.map(|link| (link.to_owned(), server.to_owned())));
        let is_here = |known: &String| known.split_once('#').is_some_and(|(at, _)| Some(at) == address);
        let knew_another = earlier.is_some_and(|it| it != server) || self.tokens.keys().any(is_here);
        Arrival { name, token, replaces_another: token.is_none() && knew_another }
    }
}

impl Profile {
    pub(crate) fn new(files: Files, role: Role, name: &str) -> Arc<Self> {
        Arc::new(Self {
            files,
            role,
            name: name.to_owned(),
            slot: OnceLock::new(),
            record: Mutex::default(),
            unreadable: Mutex::default(),
        })
    }

    /// Notes that a visit has begun. A server that has not proved who it is is called `ADDRESS#IDENTITY`.
    pub(crate) async fn arrive(self: &Arc<Self>, server: &str, link: Option<&str>) -> Arrival {
        let profile = self.clone();
        let claim = move || profile.slot.get_or_init(|| profile.claim().map(Mutex::new)).is_some();
        let _ = spawn_blocking(claim).await;
        let mut record = self.record();
        let before = record.clone();
        let arrival = record.arrive(server, link);
        if *record != before {
            self.save_in_background();
        }
        arrival
    }

    pub(crate) fn take_unreadable(&self) -> Option<PathBuf> {
        self.unreadable().take()
    }

    pub(crate) fn keep(self: &Arc<Self>, server: &str, token: Token) {
        self.record().tokens.insert(server.to_owned(), token);
        self.save_in_background();
    }

    /// `has_quit` is false if the user was cut off, and may be back for their seat.
    pub(crate) fn put_away(&self, has_quit: bool) {
        self.record().visiting &= !has_quit;
        self.save();
    }

    fn claim(&self) -> Option<Slot> {
        let files = &self.files;
        let folder = files.data_folder().join("profiles");
        fs::create_dir_all(&folder).ok()?;
        let paths = (1..=SLOTS).map(|number| folder.join(format!("{}-{number}.json", self.role)));
        let mut slots = Vec::new();
        for path in paths {
            match read(files, &path) {
                Some(record) => slots.push((record, path)),
                None => _ = self.unreadable().get_or_insert(path),
            }
        }
        slots.sort_by_key(|(record, _)| {
            match (record.version > 0 && record.name == self.name, record.visiting) {
                (true, true) => 0,
                (true, false) => 1,
                (false, false) => 2,
                (false, true) => 3,
            }
        });
        let slot = slots.into_iter().find_map(|(_, path)| Some(Slot { _lock: lock(&path)?, path }))?;
        // Its last holder may have written to it between the first look and the lock.
        let kept = read(files, &slot.path)?;
        *self.record() = ProfileFile { version: VERSION, name: self.name.clone(), visiting: false, ..kept };
        Some(slot)
    }

    fn save_in_background(self: &Arc<Self>) {
        let profile = self.clone();
        spawn_blocking(move || profile.save());
    }

    fn save(&self) {
        let Some(Some(slot)) = self.slot.get() else { return };
        // Taken before the record is read, so that the last write has the newest record.
        let slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let json = serde_json::to_vec_pretty(&*self.record()).unwrap_or_default();
        if let Err(error) = self.files.replace(&slot.path, &json) {
            tracing::warn!("cannot save {}: {error}", slot.path.display());
        }
    }

    fn unreadable(&self) -> MutexGuard<'_, Option<PathBuf>> {
        self.unreadable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self) -> MutexGuard<'_, ProfileFile> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` for a file that is damaged or from a newer arcade, which is left as it is.
fn read(files: &Files, path: &Path) -> Option<ProfileFile> {
    match files.read(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Some(ProfileFile::default()),
        read => {
            serde_json::from_slice(&read.ok()?).ok().filter(|record: &ProfileFile| record.version == VERSION)
        }
    }
}

/// The lock is a file of its own, because saving replaces the record's file.
fn lock(record: &Path) -> Option<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.create(true).append(true).read(true).open(record.with_extension("lock")).ok()?;
    file.try_lock().is_ok().then_some(file)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    struct Home(tempfile::TempDir);

    impl Home {
        fn new() -> Self {
            Self(tempfile::tempdir().unwrap())
        }

        /// Connects, and keeps the token `fresh` unless there is one already. Gives the one in use.
        async fn launch(&self, role: Role, name: &str, fresh: u8) -> (Arc<Profile>, u8) {
            let files = Files::new(self.0.path().into(), self.0.path().into());
            let profile = Profile::new(files, role, name);
            let token = profile.arrive("server", None).await.token.unwrap_or(Token([fresh; 16]));
            profile.keep("server", token);
            (profile, token.0[0])
        }
    }

    async fn end(profile: Arc<Profile>, has_quit: bool) {
        profile.put_away(has_quit);
        while Arc::strong_count(&profile) > 1 {
            tokio::task::yield_now().await;
        }
    }

    #[tokio::test]
    async fn a_crashed_player_among_ten_gets_their_own_token_back() {
        let home = Home::new();
        let mut running = Vec::new();
        for number in 0..10 {
            let (profile, token) = home.launch(Role::Player, "same", number).await;
            assert_eq!(token, number);
            running.push(profile);
        }
        end(running.remove(7), false).await;
        end(running.remove(2), true).await;
        assert_eq!(home.launch(Role::Player, "same", 99).await.1, 7);
    }

    #[tokio::test]
    async fn neither_a_spectator_nor_a_newcomer_takes_a_crashed_players_slot() {
        let home = Home::new();
        end(home.launch(Role::Player, "ana", 1).await.0, false).await;
        let spectator = home.launch(Role::Spectator, "ana", 2).await;
        let newcomer = home.launch(Role::Player, "bo", 3).await;
        assert_eq!([spectator.1, newcomer.1, home.launch(Role::Player, "ana", 4).await.1], [2, 3, 1]);
    }

    #[tokio::test]
    async fn a_token_is_offered_only_to_the_server_that_gave_it() {
        let home = Home::new();
        let (profile, _) = home.launch(Role::Player, "ana", 1).await;
        assert_eq!(profile.arrive("other", None).await.token, None);
    }

    #[tokio::test]
    async fn a_token_that_was_kept_by_address_stays_with_the_first_server_found_there() {
        let (profile, _) = Home::new().launch(Role::Player, "ana", 1).await;
        assert_eq!(profile.arrive("server#one", None).await.token, Some(Token([1; 16])));
        assert_eq!(
            profile.arrive("server#two", None).map(|it| (it.token, it.replaces_another)).await,
            (None, true)
        );
        assert_eq!(profile.arrive("server#one", None).await.token, Some(Token([1; 16])));
    }

    #[tokio::test]
    async fn a_slot_from_a_newer_arcade_is_left_alone() {
        let home = Home::new();
        let newer = home.0.path().join("profiles/player-1.json");
        fs::create_dir(newer.parent().unwrap()).unwrap();
        fs::write(&newer, r#"{"version": 2}"#).unwrap();
        end(home.launch(Role::Player, "ana", 1).await.0, true).await;
        assert_eq!(fs::read_to_string(newer).unwrap(), r#"{"version": 2}"#);
        assert_eq!(home.launch(Role::Player, "ana", 2).await.1, 1);
    }

    #[tokio::test]
    async fn where_nothing_can_be_written_a_token_lasts_for_the_run() {
        let home = Home::new();
        fs::write(home.0.path().join("profiles"), "not a folder").unwrap();
        let (profile, _) = home.launch(Role::Player, "ana", 1).await;
        assert_eq!(profile.arrive("server", None).await.token, Some(Token([1; 16])));
    }

    #[tokio::test]
    async fn a_profile_that_is_cut_off_is_told_of_once_and_left_to_be_mended() {
        let home = Home::new();
        end(home.launch(Role::Player, "ana", 1).await.0, true).await;
        let file = home.0.path().join("profiles/player-1.json");
        let whole = fs::read(&file).unwrap();
        fs::write(&file, &whole[..whole.len() - 9]).unwrap();
        let (profile, token) = home.launch(Role::Player, "ana", 2).await;
        assert_eq!(
            (token, profile.take_unreadable(), profile.take_unreadable()),
            (2, Some(file.clone()), None)
        );
        end(profile, true).await;

        fs::write(&file, [fs::read(&file).unwrap(), whole[whole.len() - 9..].to_vec()].concat()).unwrap();
        let (profile, token) = home.launch(Role::Player, "ana", 3).await;
        assert_eq!((token, profile.take_unreadable()), (1, None));
    }

    #[test]
    fn a_server_that_proves_itself_gets_one_token_by_any_link_and_one_that_only_claims_to_be_it_gets_none() {
        let mut record = ProfileFile::default();
        record
            .tokens
            .extend([("ONE".to_owned(), Token([1; 16])), ("ws://old#ONE".to_owned(), Token([2; 16]))]);
        let mut arrive = |server, link| {
            let Arrival { token, replaces_another, .. } = record.arrive(server, link);
            (token.map(|token| token.0[0]), replaces_another)
        };
        assert_eq!(["wss://a", "wss://b"].map(|link| arrive("ONE", Some(link))), [(Some(1), false); 2]);
        assert_eq!(arrive("ONE", Some("ws://old")), (Some(2), false));
        assert_eq!(arrive("wss://a#ONE", None), (None, true));
        assert_eq!([(); 2].map(|()| arrive("TWO", Some("wss://b"))), [(None, true); 2]);
        assert_eq!(arrive("TWO", Some("wss://c")), (None, false));
    }
}
