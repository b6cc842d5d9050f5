use super::*;
use crate::events::Key;
use crate::storage::{Memory, Storage};

const CLEAN: &str =
    "# mine\nname = \"José\" # me\nsound = false\nlanguage = \"es\"\n\n[keys.player1]\nup = \"z\"\n";

fn with_file(bytes: &[u8]) -> Memory {
    let storage = Memory::default();
    storage.put(storage.settings_file(), bytes);
    storage
}

fn load(bytes: &[u8]) -> (Settings, Vec<String>) {
    let (settings, problems) = Settings::load(&with_file(bytes));
    (settings, problems.iter().map(Problem::to_string).collect())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn big_endian(mut utf16: Vec<u8>) -> Vec<u8> {
    utf16.chunks_mut(2).for_each(<[u8]>::reverse);
    utf16
}

/// The file after setting one key in it.
fn saved(bytes: &[u8], key: &str, value: &str) -> (Result<(), Problem>, Vec<u8>) {
    let storage = with_file(bytes);
    let mut settings = Settings::load(&storage).0;
    let setting = Setting::find(key).unwrap();
    settings.set(setting, value).unwrap();
    (settings.save(&storage, &[setting]), storage.get(storage.settings_file()).unwrap())
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let (clean, problems) = load(CLEAN.as_bytes());
    assert_eq!(
        (clean.text(Setting::Name).as_str(), clean.sound, clean.bindings.0[0][0], problems.len()),
        ("José", false, Key::Char('z'), 0)
    );
    for variant in [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        utf16(CLEAN),
        big_endian(utf16(CLEAN)),
        CLEAN.replace(" = ", "\u{a0}=\u{a0}").into_bytes(),
        CLEAN.replace("\"José\"", "“José”").into_bytes(),
        CLEAN.chars().map(|c| c as u8).collect(),
        CLEAN.to_uppercase().replace("JOSÉ", "José").into_bytes(),
        CLEAN.replace("\"es\"", "es_ES").replace("false", "Off").trim_end().into(),
    ] {
        assert_eq!(load(&variant), (clean.clone(), vec![]), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn what_cannot_be_read_is_named_by_line_and_the_rest_still_applies() {
    let (settings, problems) =
        load(b"name = \"ana\nvolume = 200\nmusik = false\nsound = false\n[keys.player2\nup = \"i\"\n");
    assert!(problems[0].starts_with("line 1: ") && problems[3].starts_with("line 5: "), "{problems:?}");
    assert_eq!(
        problems[1..3],
        [
            "line 2: volume cannot be '200'; allowed: 0-100",
            "line 3: there is no setting 'musik'; the nearest is 'music'"
        ]
    );
    assert_eq!(settings.changed_from(&Settings::default()), [Setting::Sound]);
}

#[test]
fn saving_keeps_comments_order_unknown_keys_and_encoding() {
    let before = format!("Future = 1\n{}", CLEAN.replace("name", "Name"));
    let after = before.replace("José", "bo");
    assert_eq!(saved(before.as_bytes(), "name", "bo"), (Ok(()), after.clone().into_bytes()));
    assert_eq!(saved(&utf16(&before), "name", "bo"), (Ok(()), utf16(&after)));
    assert_eq!(saved(&big_endian(utf16(&before)), "name", "bo"), (Ok(()), big_endian(utf16(&after))));
    let [before, after] = [before, after].map(|text| format!("\u{feff}{text}").into_bytes());
    assert_eq!(saved(&before, "name", "bo"), (Ok(()), after));
}

#[test]
fn bare_words_are_quoted_but_not_in_a_comment_or_a_long_string() {
    let kept = "# theme = amber\nnote = \'\'\'\nlevel = hard\n\'\'\'\n";
    let before = format!("{kept}language\u{a0}= es # mine\nsound = FALSE\nname = ana\n");
    let after = format!("{kept}language = \"es\" # mine\nsound = false\nname = \"bo\"\n");
    assert_eq!(saved(before.as_bytes(), "name", "bo"), (Ok(()), after.into_bytes()));
}

#[test]
fn a_file_with_an_error_is_never_overwritten_except_to_correct_it() {
    for broken in ["sound = = 1\n", "volume = 200\n", "version = 2\n"] {
        let (result, file) = saved(broken.as_bytes(), "name", "bo");
        assert_eq!((result.is_err(), file), (true, broken.into()));
    }
    assert_eq!(saved(b"volume = 200\n", "volume", "50"), (Ok(()), b"volume = 50\n".into()));
}

#[test]
fn a_new_file_states_its_version() {
    let (_, file) = saved(b"", "keys.player1.left", "Q");
    assert_eq!(
        String::from_utf8(file).unwrap().replace("\n\n", "\n").trim(),
        "version = 1\n[keys.player1]\nleft = \"q\""
    );
}

#[test]
fn names_in_notepads_ansi_read_as_they_were_typed() {
    for name in ["José", "Núria", "João", "Begoña", "François", "Jürgen", "Åsa", "Lluís", "Ñ"] {
        let file: Vec<_> = format!("name = \"{name}\"\r\n").chars().map(|letter| letter as u8).collect();
        assert_eq!(load(&file).0.text(Setting::Name), name);
    }
}

#[test]
fn every_setting_reads_its_own_text_and_is_found_by_its_key() {
    let mut settings = Settings::default();
    for setting in Setting::all() {
        assert_eq!(Setting::find(&setting.key().to_uppercase()), Ok(setting));
        settings.set(setting, &settings.text(setting)).unwrap();
        if let Setting::Key(_, control) = setting {
            assert!(setting.key().ends_with(CONTROLS[control].0));
        }
    }
    assert_eq!(settings, Settings::default());
}

#[test]
fn a_mistyped_relay_is_refused_without_repeating_its_secret() {
    let error = Settings::default().set(Setting::Relay, "relay://mysecret@example.org").unwrap_err();
    assert_eq!(error.to_string(), "relay cannot be '...'; allowed: relay://SECRET@HOST:PORT/FINGERPRINT");
}

#[test]
fn other_defaults_hold_only_where_the_file_says_nothing() {
    let defaults = Settings { theme: ThemeName::Light, shake: false, ..Settings::default() };
    let over = |file: &[u8]| Settings::load_over(defaults.clone(), &with_file(file)).0;
    assert_eq!(over(b"theme = \"neon\""), Settings { shake: false, ..Settings::default() });
    assert_eq!(over(&vec![b' '; 2 << 20]), defaults);
}
