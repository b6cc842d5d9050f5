//! Who the server is, and who a guest is: the host key, and the token that a public key or a code stands for.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use arcade_client_core::storage::Storage;
use arcade_net::whole_file;
use arcade_protocol::{Name, Token};
use data_encoding::BASE32_NOPAD;
use ring::hmac;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use crate::disk::Files;

const HOST_KEY_FILE: &str = "ssh_host_key";
const MAX_KEY_BYTES: u64 = 1 << 20;
/// What a code for a guest with no key starts with.
pub(super) const WAY_BACK: &str = "me-";

pub(super) fn host_key(files: &Files) -> io::Result<PrivateKey> {
    let path = files.data_folder().join(HOST_KEY_FILE);
    let load = || {
        whole_file::create_if_missing(&path, new_host_key)?;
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
    _user: Option<Arc<Name>>,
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
        let token_of = |slot: u32| self.sign(&[key.as_bytes(), &slot.to_be_bytes()]);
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
        TokenLease { token: Token(token_of(slot)), _user: Some(user) }
    }

    /// Stands in for a key. Its end vouches for the rest, so that a slip of the finger is not taken for someone new.
    pub(super) fn new_way_back(&self) -> io::Result<String> {
        Ok(self.way_back(&arcade_net::random::<8>()?))
    }

    pub(super) fn redeem(&self, code: &str) -> Option<TokenLease> {
        let bytes = BASE32_NOPAD.decode(code.strip_prefix(WAY_BACK)?.to_uppercase().as_bytes()).ok()?;
        let random = bytes.first_chunk().filter(|random| self.way_back(random) == code)?;
        Some(TokenLease { token: Token(self.sign(&[b"token", random])), _user: None })
    }

    fn way_back(&self, random: &[u8; 8]) -> String {
        let check = self.sign(&[b"check", random]);
        WAY_BACK.to_owned() + &BASE32_NOPAD.encode(&[random, &check[..2]].concat()).to_lowercase()
    }

    fn sign(&self, parts: &[&[u8]]) -> [u8; 16] {
        let tag = hmac::sign(&self.secret, &parts.concat());
        std::array::from_fn(|index| tag.as_ref()[index])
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
    fn a_way_back_is_one_player_on_one_server_and_a_mistyped_one_is_nobody() {
        let tokens = || GuestTokens::new(&key(0)).unwrap();
        let [ana, bo] = [1, 2].map(|byte| tokens().way_back(&[byte; 8]));
        let token = |code: &str| tokens().redeem(code).map(|lease| lease.token);
        assert!(token(&ana).is_some() && token(&ana) == token(&ana) && token(&ana) != token(&bo));
        assert!(GuestTokens::new(&key(1)).unwrap().redeem(&ana).is_none());
        for wrong in [ana.replacen('a', "b", 1), ana[..18].to_owned(), ana.clone() + "a", WAY_BACK.to_owned()]
        {
            assert_eq!(token(&wrong), None, "{wrong}");
        }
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
