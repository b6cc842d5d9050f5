//! Who each side of an SSH tunnel is: the service's host key, and the keys that this user can show.

use std::io;
use std::path::Path;
use std::sync::Arc;

use arcade_net::whole_file::{self, Readers};
use arcade_protocol::tunnel::{Login, TunnelFault};
use arcade_protocol::{Authority, printable};
use russh::client::{Handle, Handler, KeyboardInteractiveAuthResponse as Question};
use russh::keys::agent::client::AgentClient;
use russh::keys::known_hosts::{known_host_keys_path, learn_known_hosts_path};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKey, load_secret_key};

use super::Setup;

const USUAL_KEY_FILES: [&str; 3] = ["id_ed25519", "id_ecdsa", "id_rsa"];

/// The first key is remembered. One of another kind counts as changed too, or a poser would only have to bring one.
pub(super) fn check_host_key(at: &Authority, shown: &PublicKey, file: &Path) -> Result<(), TunnelFault> {
    let unusable = |error: russh::keys::Error| TunnelFault::Local(format!("{}: {error}", shown_path(file)));
    match &known_host_keys_path(&at.host, at.port, file).map_err(unusable)?[..] {
        [] => learn_known_hosts_path(&at.host, at.port, shown, file).map_err(unusable),
        known if known.iter().any(|(_, key)| key.key_data() == shown.key_data()) => Ok(()),
        _ => Err(TunnelFault::HostKeyChanged(shown_path(file))),
    }
}

/// arcade's own key goes first, so that a name that follows from it lasts. The user's keys say who they are, and
/// are shown only to a server that they have named.
pub(super) async fn log_in<H: Handler>(
    session: &mut Handle<H>,
    Login { user, .. }: &Login,
    is_named: bool,
    setup: &Setup,
) -> Result<(), TunnelFault> {
    let own = PrivateKey::from(Ed25519Keypair::from_seed(&setup.seed));
    let is_in = is_named && session.authenticate_none(user).await.is_ok_and(|it| it.success())
        || with_key(session, user, own.clone()).await
        || is_named && (with_agent(session, user).await || with_files(session, user).await)
        || with_no_answers(session, user).await;
    if is_in {
        return Ok(());
    }
    let file = &setup.public_key_file;
    let line = own.public_key().to_openssh().map_err(io::Error::other);
    line.and_then(|line| whole_file::replace(file, format!("{line} arcade\n").as_bytes(), Readers::Owner))
        .map_err(|error| TunnelFault::Local(format!("{}: {error}", shown_path(file))))?;
    Err(TunnelFault::LoginRefused(shown_path(file)))
}

async fn with_key<H: Handler>(session: &mut Handle<H>, user: &str, key: PrivateKey) -> bool {
    let hash = hash_for(session, key.public_key()).await;
    let key = PrivateKeyWithHashAlg::new(Arc::new(key), hash);
    session.authenticate_publickey(user, key).await.is_ok_and(|it| it.success())
}

async fn with_agent<H: Handler>(session: &mut Handle<H>, user: &str) -> bool {
    #[cfg(unix)]
    let agent = AgentClient::connect_env().await;
    #[cfg(windows)]
    let agent = AgentClient::connect_named_pipe(r"\\.\pipe\openssh-ssh-agent").await;
    let Ok(mut agent) = agent else { return false };
    for identity in agent.request_identities().await.unwrap_or_default() {
        let key = identity.public_key().into_owned();
        let hash = hash_for(session, &key).await;
        if session.authenticate_publickey_with(user, key, hash, &mut agent).await.is_ok_and(|it| it.success())
        {
            return true;
        }
    }
    false
}

/// Those that have no passphrase.
async fn with_files<H: Handler>(session: &mut Handle<H>, user: &str) -> bool {
    let Some(folder) = std::env::home_dir().map(|home| home.join(".ssh")) else { return false };
    for key in USUAL_KEY_FILES.iter().filter_map(|name| load_secret_key(folder.join(name), None).ok()) {
        if with_key(session, user, key).await {
            return true;
        }
    }
    false
}

/// Some services let anyone in this way, and ask nothing.
async fn with_no_answers<H: Handler>(session: &mut Handle<H>, user: &str) -> bool {
    let mut question = session.authenticate_keyboard_interactive_start(user, None).await;
    if matches!(&question, Ok(Question::InfoRequest { prompts, .. }) if prompts.is_empty()) {
        question = session.authenticate_keyboard_interactive_respond(Vec::new()).await;
    }
    matches!(question, Ok(Question::Success))
}

async fn hash_for<H: Handler>(session: &Handle<H>, key: &PublicKey) -> Option<HashAlg> {
    if key.algorithm().is_rsa() { session.best_supported_rsa_hash().await.ok()?? } else { None }
}

fn shown_path(file: &Path) -> String {
    printable(&file.to_string_lossy())
}
