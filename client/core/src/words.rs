//! Everything that the client says, in the user's language.

mod ascii;
mod failures;

use std::collections::BTreeMap;

use arcade_protocol::evening::Award;
use arcade_protocol::{Name, Notice, Options, Reaction, TICKS_PER_SECOND, printable};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

pub(crate) use self::ascii::to_ascii;
use crate::settings::{Language, Settings};

const NAMES_LISTED: usize = 4;

macro_rules! locale {
    ($code:literal, $($file:literal),+) => {
        ($code, &[$(include_str!(concat!("../locales/", $code, "/", $file, ".ftl"))),+])
    };
    ($code:literal) => {
        locale!(
            $code, "app", "evening", "hosting", "network", "notices", "settings", "pong", "maze", "shooter", "invaders", "life",
            "party", "rumble", "cycles", "bombs", "raid"
        )
    };
}

/// English comes first, and stands in for any language that is missing.
const LOCALES: [(&str, &[&str]); 4] = [locale!("en"), locale!("es"), locale!("ca"), locale!("pt")];

/// What a browser adds, or says in other words. In the same order.
const IN_BROWSER: [(&str, &[&str]); 4] =
    [locale!("en", "browser"), locale!("es", "browser"), locale!("ca", "browser"), locale!("pt", "browser")];

/// `say!(words, "id", name = value)` gives that message with its arguments filled in.
#[macro_export]
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format($id.as_ref(), [$((stringify!($name), $value.into())),*])
    };
}
pub use say;

pub struct Words(FluentBundle<FluentResource>);

impl Words {
    pub fn new(language: &str) -> Self {
        let (code, files) = LOCALES.into_iter().find(|(code, _)| *code == language).unwrap_or(LOCALES[0]);
        let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
        // The isolation marks are for right-to-left text, and terminals show them as rubbish.
        bundle.set_use_isolating(false);
        Self(bundle).with(files)
    }

    pub fn for_browser(self) -> Self {
        let is_ours = |(code, _): &(&str, _)| self.language() == *code;
        let (_, files) = IN_BROWSER.into_iter().find(is_ours).unwrap_or(IN_BROWSER[0]);
        self.with(files)
    }

    /// The codes of the languages, English first.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        LOCALES.into_iter().map(|(code, _)| code)
    }

    /// The first of a browser's languages, such as `pt-BR;q=0.9`, that there are words in.
    pub fn first_known<'a>(mut tags: impl Iterator<Item = &'a str>) -> &'static str {
        let known = |tag: &str| {
            let language = tag.trim().split(['-', ';']).next().unwrap_or_default();
            Self::languages().find(|code| code.eq_ignore_ascii_case(language))
        };
        tags.find_map(known).unwrap_or(LOCALES[0].0)
    }

    pub fn language(&self) -> &str {
        self.0.locales.first().map_or("", |locale| locale.language.as_str())
    }

    fn with(mut self, files: &[&str]) -> Self {
        for file in files {
            let resource = FluentResource::try_new(file.to_string()).unwrap_or_else(|(readable, _)| readable);
            self.0.add_resource_overriding(resource);
        }
        self
    }

    /// Stands in until the language is known.
    pub(crate) fn none() -> Self {
        Self(FluentBundle::new_concurrent(Vec::new()))
    }

    /// In the language that the settings name, or else in the environment's.
    pub fn chosen(settings: &Settings, environment: &BTreeMap<String, String>) -> Self {
        match settings.language {
            Language::Auto => Self::new(&Self::detect(|name| environment.get(name).cloned())),
            language => Self::new(language.into()),
        }
    }

    /// The language of the first locale variable that is set, as POSIX orders them.
    fn detect(variable: impl Fn(&str) -> Option<String>) -> String {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(variable)
            .find(|value| !value.is_empty());
        locale.unwrap_or_default().split(['_', '-', '.', '@']).next().unwrap_or_default().to_lowercase()
    }

    /// A message that does not exist comes out as its id in braces.
    pub fn format<'a>(
        &self,
        id: &str,
        values: impl IntoIterator<Item = (&'a str, FluentValue<'a>)>,
    ) -> String {
        self.lookup(id, values).unwrap_or_else(|| format!("{{{id}}}"))
    }

    /// The message `id` if there is one, or else `fallback`: for names that a newer server may send.
    pub(crate) fn or(&self, id: &str, fallback: &str) -> String {
        self.lookup(id, []).unwrap_or_else(|| printable(fallback))
    }

    /// Empty for one that only a newer version has words for.
    pub fn award(&self, award: &Award) -> String {
        let game = self.game(award.game.as_deref().unwrap_or_default());
        self.lookup(&format!("award-{}", award.code), [("count", award.count.into()), ("game", game.into())])
            .unwrap_or_default()
    }

    /// The first few, and how many more there are.
    pub(crate) fn names<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> String {
        let mut names = names.into_iter().map(Name::as_str);
        let listed = Vec::from_iter(names.by_ref().take(NAMES_LISTED)).join(", ");
        match names.count() {
            0 => listed,
            count => format!("{listed} {}", say!(self, "people-more", count = count)),
        }
    }

    pub(crate) fn score(&self, name: &Name, score: i32, has_left: bool) -> String {
        if has_left {
            format!("{name} {score} ({})", say!(self, "forfeit"))
        } else {
            format!("{name} {score}")
        }
    }

    pub(crate) fn game(&self, name: &str) -> String {
        self.or(name, name)
    }

    /// The value of an option or a setting.
    pub(crate) fn value(&self, value: &str) -> String {
        self.or(&format!("value-{value}"), value)
    }

    /// What a match with these options does differently: its twist, its teams and its help, a line for each.
    pub(crate) fn extras(&self, options: &Options) -> String {
        let twist = options.get("twist").map(|twist| self.twist(twist));
        let others = ["teams", "help"].into_iter().filter(|name| options.get(name).is_some());
        Vec::from_iter(twist.into_iter().chain(others.map(|name| say!(self, format!("extra-{name}")))))
            .join("\n")
    }

    pub(crate) fn twist(&self, name: &str) -> String {
        format!("{}: {}", self.value(name), self.or(&format!("twist-{name}"), ""))
    }

    /// Such as `Points 7 · Speed normal`.
    pub(crate) fn options(&self, options: &Options) -> String {
        let describe =
            |(name, value)| format!("{} {}", self.or(&format!("option-{name}"), name), self.value(value));
        Vec::from_iter(options.iter().map(describe)).join(" · ")
    }

    pub(crate) fn reaction(&self, reaction: Reaction) -> String {
        say!(self, format!("reaction-{}", <&str>::from(reaction)))
    }

    pub fn notice(&self, notice: &Notice) -> String {
        let values = notice.values.iter().map(|(name, value)| (name.as_str(), value.as_str().into()));
        let version = |side| notice.values.get(side).and_then(|version| version.parse::<u16>().ok());
        let older = if version("client") < version("server") { "client" } else { "server" };
        let said = self.lookup(&format!("notice-{}", notice.code), values.chain([("older", older.into())]));
        match (said, notice.values.get("link")) {
            (Some(said), Some(link)) => format!("{said} {}", printable(link)),
            (Some(said), None) => said,
            (None, _) => printable(&notice.to_string()),
        }
    }

    fn lookup<'a>(
        &self,
        id: &str,
        values: impl IntoIterator<Item = (&'a str, FluentValue<'a>)>,
    ) -> Option<String> {
        let safe = |(name, value)| match value {
            FluentValue::String(text) => (name, printable(&text).into()),
            other => (name, other),
        };
        let values: FluentArgs<'_> = values.into_iter().map(safe).collect();
        Some(
            self.0
                .format_pattern(self.0.get_message(id)?.value()?, Some(&values), &mut Vec::new())
                .into_owned(),
        )
    }
}

/// Minutes and seconds.
pub(crate) fn clock_time(ticks: usize) -> String {
    let seconds = ticks / TICKS_PER_SECOND as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use arcade_protocol::{Code, games};
    use fluent_syntax::ast::{Entry, Resource};
    use strum::IntoEnumIterator;

    use super::*;

    /// Each message's id and the arguments that it uses.
    fn messages(files: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
        let mut found = BTreeMap::new();
        for entry in files.iter().flat_map(|file| fluent_syntax::parser::parse(*file).unwrap().body) {
            let Entry::Message(message) = &entry else { continue };
            let id = message.id.name.to_owned();
            let source = fluent_syntax::serializer::serialize(&Resource { body: vec![entry] });
            let uses =
                source.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split('$').skip(1));
            let arguments =
                uses.map(|rest| rest.chars().take_while(|c| c.is_alphanumeric()).collect()).collect();
            assert!(found.insert(id.clone(), arguments).is_none(), "{id} is defined twice");
        }
        found
    }

    #[test]
    fn every_language_has_every_message_with_the_same_arguments() {
        for locales in [LOCALES, IN_BROWSER] {
            let english = messages(locales[0].1);
            for (code, files) in locales {
                let translated = messages(files);
                for id in english.keys().chain(translated.keys()) {
                    assert_eq!(translated.get(id), english.get(id), "{id} in {code}");
                }
            }
        }
    }

    #[test]
    fn every_notice_game_and_option_has_words() {
        let notices =
            Code::iter().filter(|code| !matches!(code, Code::Other(_))).map(|code| format!("notice-{code}"));
        let of_games = games::ALL.iter().flat_map(|game| {
            let options = game
                .info
                .options
                .iter()
                .flat_map(|o| ["", "-about"].map(|end| format!("option-{}{end}", o.name)));
            let twists = game
                .info
                .twists()
                .iter()
                .flat_map(|twist| [format!("value-{twist}"), format!("twist-{twist}")]);
            ["", "-about", "-rules"]
                .map(|end| format!("{}{end}", game.info.name))
                .into_iter()
                .chain(options)
                .chain(twists)
        });
        let english = messages(LOCALES[0].1);
        assert_eq!(
            notices.chain(of_games).filter(|id| !english.contains_key(id)).collect::<Vec<_>>(),
            [""; 0]
        );
    }

    #[test]
    fn the_language_comes_from_the_first_variable_that_is_set() {
        let variables = [("LC_ALL", ""), ("LC_MESSAGES", "ca_ES.UTF-8@valencia"), ("LANG", "pt_BR")];
        let variable =
            |name: &str| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
        assert_eq!(Words::detect(variable), "ca");
    }

    #[test]
    fn a_notice_from_a_newer_or_hostile_server_is_still_shown_safely() {
        let words = Words::new("en");
        assert_eq!(words.notice(&Code::Other("new".into()).with("n", "\x1b[2J")), "new n=[2J");
        assert_eq!(words.notice(&Code::Joined.with("name", "a\rb")), "a b joined");
    }
}
