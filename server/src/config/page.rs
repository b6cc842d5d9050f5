//! The web page that a server hands out. What is in it is the client's business.

use arcade_protocol::Notice;
use ring::digest::{Context, SHA256};

pub struct Page {
    pub(crate) index: String,
    pub(crate) files: &'static [PageFile],
    /// Changes with any of the files. It is in their URLs, so a browser can keep them for good.
    pub(crate) build: String,
    pub(crate) explain: Explain,
}

/// A name and its bytes. Those of a `.wasm` file are gzipped.
pub type PageFile = (&'static str, &'static [u8]);

/// Puts a refusal in words, for a browser with this `Accept-Language`.
type Explain = fn(&Notice, &str) -> String;

impl Page {
    /// `index` has `{files}` where the folder of the files goes.
    pub fn new(index: &str, files: &'static [PageFile], explain: Explain) -> Self {
        let mut hash = Context::new(&SHA256);
        hash.update(index.as_bytes());
        files.iter().for_each(|(_, bytes)| hash.update(bytes));
        let build = data_encoding::HEXLOWER.encode(&hash.finish().as_ref()[..8]);
        Self { index: index.replace("{files}", &format!("_page/{build}")), files, build, explain }
    }
}
