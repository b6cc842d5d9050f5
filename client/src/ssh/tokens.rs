//! Who the server is, and who a guest is: the host key, and the token that a public key stands for.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use arcade_client_core::storage::Storage;
use arcade_protocol::{Name, Token};
use ring::hmac;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use crate::disk::Files;

const HOST_KEY_FILE: &str = "ssh_host_key";
const MAX_KEY_BYTES: u64 = 1 << 20;

pub(super) fn host_key(files: &Files) -> io::Result<PrivateKey> {
    let path = files.data_folder().join(HOST_KEY_FILE);
    let load = || {
        if !path.exists() {
            match files.create(&path, new_host_key()?.as_bytes()) {
                // Another server made it just now.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => created?,
            }
        }
        let key = PrivateKey::from_openssh(files.read(&path, MAX_KEY_BYTES)?).ok();
        let unusable =
            "it is not an OpenSSH private key without a passphrase; restore it, or delete it for a new one";
        key.filter(|key| !key.is_encrypted()).ok_or_else(|| io::Error::other(unusable))
    };
    load().map_err(|error| io::Error::other(format!("cannot use {}: {error}", path.display())))
}

fn new_host_key() -> io::Result<String> {
    let seed: [u8; 32] = arcade_net::random()?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    Ok(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.to_string())
}

/// Tokens are derived and not stored, and nobody can work one out without the host key.
pub(super) struct GuestTokens {
    secret: hmac::Key,
    in_use: Mutex<HashMap<[u8; 16], Weak<Name>>>,
}

/// The token counts as in use for as long as this is kept.
pub(super) struct TokenLease {
    pub(super) token: Token,
    _user: Arc<Name>,
}

impl GuestTokens {
    pub(super) fn new(host_key: &PrivateKey) -> io::Result<Self> {
        let private = host_key.to_bytes().map_err(io::Error::other)?;
        let secret = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, b"arcade guest tokens"), &private);
        Ok(Self { secret: hmac::Key::new(hmac::HMAC_SHA256, secret.as_ref()), in_use: Mutex::default() })
    }

    /// As with profile slots, a second terminal with the same key is a second player. If it also has the
    /// same name it is the first one come back, whose old connection is dead but not yet known to be.
    pub(super) fn claim(&self, key: &PublicKey, name: &Name) -> TokenLease {
        let key = key.fingerprint(HashAlg::Sha256);
        let token_of = |slot: u32| -> [u8; 16] {
            let tag = hmac::sign(&self.secret, &[key.as_bytes(), &slot.to_be_bytes()].concat());
            std::array::from_fn(|index| tag.as_ref()[index])
        };
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|_, user| user.strong_count() > 0);
        let mut slot = 0;
        let user = loop {
            match in_use.get(&token_of(slot)).and_then(Weak::upgrade) {
                Some(user) if *user != *name => slot += 1,
                user => break user.unwrap_or_else(|| Arc::new(name.clone())),
            }
        };
        in_use.insert(token_of(slot), Arc::downgrade(&user));
        TokenLease { token: Token(token_of(slot)), _user: user }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(seed: u8) -> PrivateKey {
        Ed25519Keypair::from_seed(&[seed; 32]).into()
    }

    #[test]
    fn a_key_is_the_same_player_after_a_restart_but_not_on_another_server() {
        let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let token = |home: &tempfile::TempDir, guest| {
            let host_key = host_key(&Files::new(home.path().into(), home.path().into())).unwrap();
            GuestTokens::new(&host_key).unwrap().claim(key(guest).public_key(), &"ana".parse().unwrap()).token
        };
        assert_eq!(token(&home, 1), token(&home, 1));
        assert_ne!(token(&home, 1), token(&home, 2));
        assert_ne!(token(&home, 1), token(&other, 1));
    }

    #[test]
    fn one_key_under_two_names_at_once_is_two_players() {
        let tokens = GuestTokens::new(&key(0)).unwrap();
        let claim = |name: &str| tokens.claim(key(1).public_key(), &name.parse().unwrap());
        let (ana, bo) = (claim("ana"), claim("bo"));
        assert_ne!(ana.token, bo.token);
        assert_eq!(claim("bo").token, bo.token);
        let first = ana.token;
        drop((ana, bo));
        assert_eq!(claim("renamed").token, first);
    }
}
