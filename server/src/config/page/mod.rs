//! The web page that a server hands out. What is in it is the client's business.

mod gzip;
mod template;

use arcade_protocol::{Name, Notice};
use bytes::Bytes;
use ring::digest::{Context, SHA256, digest};

use self::gzip::Gapped;
use self::template::{escape, fill};

/// Among the files: what a chat shows beside a link.
const PICTURE: &str = "card.png";

pub struct Page {
    /// Changes with any of the files. It is in their URLs, so a browser can keep them for good.
    pub(crate) build: String,
    /// Of the style inside a refusal, as a content security policy names it.
    pub(crate) refusal_style: String,
    /// By language. Each has gaps for the picture's URL.
    indexes: Vec<(&'static str, Gapped)>,
    refusal: String,
    files: Vec<File>,
    words: Box<dyn PageWords>,
}

/// A name and its bytes. Those of a `.wasm` file are gzipped.
pub type PageFile = (&'static str, &'static [u8]);

/// The server has no words of its own. These are plain text, and each `language` is one of `languages`.
pub trait PageWords: Send + Sync {
    fn languages(&self) -> Vec<&'static str>;

    /// For a browser with this `Accept-Language`.
    fn choose(&self, accepted: &str) -> &'static str;

    fn message(&self, language: &str, id: &str) -> String;

    /// A heading, and the reason.
    fn refusal(&self, language: &str, why: &Notice) -> (String, String);

    fn invitation(&self, language: &str, invitation: &Invitation) -> String;
}

/// Who is behind a code, and what it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub from: Name,
    pub to: Occasion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Game(&'static str),
    Cup,
    /// The host is in no room that their code opens.
    Lobby,
}

/// What a refused visitor can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// The cause passes by itself.
    Wait,
    TryAgain,
    None,
}

pub(crate) struct Content {
    pub(crate) kind: &'static str,
    pub(crate) bytes: Bytes,
    pub(crate) is_gzipped: bool,
}

/// It has one form at least.
struct File {
    name: &'static str,
    kind: &'static str,
    plain: Option<Bytes>,
    gzipped: Option<Bytes>,
}

impl Page {
    pub(crate) const HTML: &str = "text/html; charset=utf-8";

    /// Both templates may have `{language}` and `{say:ID}`. `index` also has `{files}` for the folder of the files,
    /// and `{picture}` for the whole URL of `card.png`. `refusal` has one `<style>`, `{heading}` and `{reason}`, and
    /// the attributes `{if-it-passes}` and `{if-trying-helps}`, which otherwise hide their element.
    pub fn new(index: &str, refusal: &str, files: &[PageFile], words: impl PageWords + 'static) -> Self {
        let mut hash = Context::new(&SHA256);
        hash.update(index.as_bytes());
        files.iter().for_each(|(_, bytes)| hash.update(bytes));
        let build = data_encoding::HEXLOWER.encode(&hash.finish().as_ref()[..8]);
        let index_in = |language| {
            let value = |name: &str| match name {
                "files" => Some(folder(&build)),
                _ => worded(name, language, &words),
            };
            (language, Gapped::new(index.split("{picture}").map(|part| fill(part, value))))
        };
        let indexes = words.languages().into_iter().map(index_in).collect();

        // A browser does the same before it checks the style's hash.
        let refusal = refusal.replace("\r\n", "\n");
        let style = refusal.split_once("<style>").and_then(|(_, rest)| rest.split_once("</style>"));
        let style = digest(&SHA256, style.unwrap_or_default().0.as_bytes());
        Self {
            refusal_style: format!("'sha256-{}'", data_encoding::BASE64.encode(style.as_ref())),
            files: files.iter().filter_map(File::new).collect(),
            words: Box::new(words),
            build,
            indexes,
            refusal,
        }
    }

    pub(crate) fn language(&self, accepted: &str) -> &'static str {
        self.words.choose(accepted)
    }

    /// `link` is where the page is, and ends in a slash.
    pub(crate) fn index(&self, language: &str, link: &str, takes_gzip: bool) -> Option<Content> {
        let (_, index) = self.indexes.iter().find(|(known, _)| *known == language)?;
        let picture = escape(&format!("{link}{}/{PICTURE}", folder(&self.build)));
        let bytes = if takes_gzip { index.gzipped(&picture) } else { index.plain(&picture).into() };
        Some(Content { kind: Self::HTML, bytes: bytes.into(), is_gzipped: takes_gzip })
    }

    pub(crate) fn file(&self, name: &str, takes_gzip: bool) -> Option<Content> {
        let File { kind, plain, gzipped, .. } = self.files.iter().find(|file| file.name == name)?;
        let gzipped = gzipped.as_ref().filter(|_| takes_gzip || plain.is_none());
        Some(Content { kind, bytes: gzipped.or(plain.as_ref())?.clone(), is_gzipped: gzipped.is_some() })
    }

    pub(crate) fn refusal(&self, language: &str, why: &Notice, remedy: Remedy) -> String {
        let (heading, reason) = self.words.refusal(language, why);
        let shown_if = |is_shown| Some(if is_shown { "" } else { "hidden" }.to_owned());
        fill(&self.refusal, |name| match name {
            "heading" => Some(heading.clone()),
            "reason" => Some(reason.clone()),
            "if-it-passes" => shown_if(remedy == Remedy::Wait),
            "if-trying-helps" => shown_if(remedy != Remedy::None),
            _ => worded(name, language, &*self.words),
        })
    }

    pub(crate) fn invitation(&self, language: &str, invitation: &Invitation) -> String {
        self.words.invitation(language, invitation)
    }
}

impl File {
    fn new(&(name, bytes): &PageFile) -> Option<Self> {
        let given = || Some(Bytes::from_static(bytes));
        let text = |kind| (kind, given(), Some(gzip::whole(bytes).into()));
        let (kind, plain, gzipped) = match name.rsplit_once('.')?.1 {
            "wasm" => ("application/wasm", None, given()),
            "png" => ("image/png", given(), None),
            "js" => text("text/javascript; charset=utf-8"),
            "css" => text("text/css; charset=utf-8"),
            "svg" => text("image/svg+xml"),
            _ => return None,
        };
        Some(Self { name, kind, plain, gzipped })
    }
}

fn folder(build: &str) -> String {
    format!("_page/{build}")
}

fn worded(name: &str, language: &str, words: &dyn PageWords) -> Option<String> {
    match name {
        "language" => Some(language.to_owned()),
        _ => Some(words.message(language, name.strip_prefix("say:")?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Echo;

    impl PageWords for Echo {
        fn languages(&self) -> Vec<&'static str> {
            vec!["en", "ca"]
        }

        fn choose(&self, _: &str) -> &'static str {
            "en"
        }

        fn message(&self, language: &str, id: &str) -> String {
            format!("l'{id} {language} {{picture}}")
        }

        fn refusal(&self, _: &str, why: &Notice) -> (String, String) {
            ("no".to_owned(), why.to_string())
        }

        fn invitation(&self, _: &str, _: &Invitation) -> String {
            String::new()
        }
    }

    #[test]
    fn the_index_is_filled_for_each_language_and_each_link() {
        let page = Page::new("{language}|{say:hi}|{files}/a.js|{picture}|{other}", "", &[], Echo);
        let folder = format!("_page/{}", page.build);
        for language in Echo.languages() {
            assert_eq!(
                page.index(language, "https://a.example/\"/", false).unwrap().bytes,
                format!(
                    "{language}|l&#39;hi {language} {{picture}}|{folder}/a.js|https://a.example/&quot;/{folder}/card.png|{{other}}"
                )
            );
        }
    }
}
