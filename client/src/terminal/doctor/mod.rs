//! `arcade doctor`: what this terminal and this machine give, and what would improve play.

mod examination;

use std::io;
use std::path::Path;

use arcade_client_core::events::{Findings, Glyphs, KeyProtocol};
use arcade_client_core::settings::{Colors, PictureChoice, Setting, Settings};
use arcade_client_core::{Abilities, Blocks, Depth, Fineness, Launch, Obstacle, SMALLEST_SIZE};
use arcade_protocol::printable;

use self::examination::{Examination, Hold, examine};
use super::window::window;
use crate::audio::try_output;
use crate::console::Window;
use crate::disk::Files;

/// Those that decide anything. The first are shown with their values, and the rest only by name.
const VARIABLES: [&str; 7] = ["TERM", "TERM_PROGRAM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];
const MARKERS: [&str; 7] = ["TMUX", "STY", "ZELLIJ", "NVIM", "SSH_TTY", "WT_SESSION", "XTERM_VERSION"];
/// A longer wait for a key's first repeat feels like a stumble.
const QUICK_REPEAT_MS: u128 = 300;

#[derive(Default)]
struct Report {
    facts: String,
    advice: Vec<String>,
}

/// Talks to the terminal for a few seconds, if there is one, and gives the report.
pub async fn diagnose(launch: &Launch, files: &Files) -> io::Result<String> {
    let examination = examine(launch).await?;
    let findings =
        examination.as_ref().and_then(|examination| examination.findings.clone()).unwrap_or_default();
    let abilities = Abilities::judge(&launch.environment, &findings);

    let mut report = Report::default();
    let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    report.state("Version", &format!("arcade {} on {system}", env!("CARGO_PKG_VERSION")));
    report.terminal(examination.as_ref(), launch);
    report.keys(examination.as_ref(), abilities.is_multiplexed);
    report.colours(abilities.depth, launch);
    report.text(abilities.glyphs, &findings);
    let trial = examination.as_ref().map(|examination| examination.pixel_trial).unwrap_or_default();
    report.picture(Fineness::choose(&launch.settings, &abilities, trial), &launch.settings);
    report.size(examination.is_some());
    report.sound();
    report.files(launch, files);
    let advice: String = report.advice.iter().map(|advice| format!("- {advice}\n")).collect();
    let heading = if advice.is_empty() { "Nothing here would improve play." } else { "To improve play:" };
    Ok(format!("{}\n{heading}\n{advice}", report.facts))
}

impl Report {
    fn terminal(&mut self, examination: Option<&Examination>, launch: &Launch) {
        let terminal = match examination {
            None => "none: the rest is judged by the environment".to_owned(),
            Some(Examination { findings: Some(findings), round_trip: Some(time), .. }) => {
                format!(
                    "{}, answers in {} ms",
                    findings.name.as_deref().unwrap_or("nameless"),
                    time.as_millis()
                )
            }
            Some(_) => "gives no answers: the rest is judged by the environment".to_owned(),
        };
        self.state("Terminal", &terminal);
        let values =
            VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", launch.environment.get(*name)?)));
        let markers = MARKERS.iter().filter(|name| launch.environment.contains_key(**name));
        self.state(
            "Variables",
            &values.chain(markers.map(|name| name.to_string())).collect::<Vec<_>>().join(" "),
        );
    }

    fn keys(&mut self, examination: Option<&Examination>, is_multiplexed: bool) {
        let protocol = examination.and_then(|examination| examination.findings.as_ref()?.keys);
        let claim = if protocol == Some(KeyProtocol::Kitty) {
            "the terminal claims them"
        } else {
            "none are claimed"
        };
        let Some(hold) = examination.and_then(|examination| examination.hold.as_ref()) else {
            self.state("Key releases", &format!("not tried; {claim}"));
            return self
                .advise("Run this in the terminal that you play in, and hold a key down when it asks.");
        };
        let verdict = match (hold.releases.are_real(), hold.release, protocol) {
            (true, _, Some(KeyProtocol::Kitty)) => "yes, by the kitty keyboard protocol".to_owned(),
            (true, _, Some(KeyProtocol::Win32)) => "yes, by win32-input-mode".to_owned(),
            (true, ..) => "yes".to_owned(),
            (false, Some(_), _) => "no: each comes with its press".to_owned(),
            (false, None, _) => format!("no: none came, and {claim}"),
        };
        self.state("Key releases", &verdict);
        self.state("Key tried", &describe(hold));
        if hold.releases.are_real() {
            return;
        }
        self.advise(if is_multiplexed || protocol == Some(KeyProtocol::Kitty) {
            "Key releases do not get through tmux, screen, Zellij or Neovim. Play outside them."
        } else {
            "For exact control, play in a terminal with key releases, such as kitty, foot or Ghostty."
        });
        self.advise("To keep moving from one press instead: arcade config set steer true");
        if hold.repeats.first().is_some_and(|first| first.as_millis() > QUICK_REPEAT_MS) {
            self.advise(
                "A held key stalls until it repeats. Shorten that delay (on X11: xset r rate 200 40).",
            );
        }
    }

    fn colours(&mut self, depth: Depth, launch: &Launch) {
        let count = match depth {
            Depth::True => "16 million",
            Depth::Indexed => "256",
            Depth::Sixteen => "16",
            _ => "none",
        };
        self.state("Colours", count);
        if matches!(depth, Depth::None | Depth::Sixteen) && launch.settings.colors == Colors::Auto {
            self.advise("If this terminal has more colours than that: arcade config set colors 256");
        }
    }

    fn text(&mut self, glyphs: Glyphs, findings: &Findings) {
        let source = if findings.glyphs.is_some() { "measured" } else { "assumed" };
        let (encoding, width) = match glyphs {
            Glyphs::Ascii => ("not UTF-8, so pictures are ASCII", "one column for every character"),
            Glyphs::WideSymbols => ("UTF-8", "blocks take two columns, so pictures are ASCII"),
            Glyphs::SimpleEmoji => ("UTF-8", "blocks take one column; joined emoji are simplified"),
            _ => ("UTF-8", "blocks take one column and emoji two"),
        };
        // tmux measures as UTF-8 whatever it can show.
        let is_by_locale = glyphs == Glyphs::Ascii && findings.glyphs != Some(glyphs);
        self.state(
            "Encoding",
            &format!("{encoding} ({})", if is_by_locale { "by the locale" } else { source }),
        );
        self.state("Width", width);
        match glyphs {
            Glyphs::Ascii => {
                self.advise("For sharper pictures, start the terminal in UTF-8, as with LANG=C.UTF-8.")
            }
            Glyphs::WideSymbols => {
                self.advise("For sharper pictures, have ambiguous-width characters drawn narrow.")
            }
            _ => {}
        }
    }

    fn picture(&mut self, fineness: Fineness, settings: &Settings) {
        let is_set =
            settings.ascii || !matches!(settings.picture, PictureChoice::Auto | PictureChoice::Pixels);
        let why = match (fineness.pixels, fineness.blocks) {
            (Ok(cell), _) => {
                format!("the terminal answers for the kitty graphics protocol, with cells of {cell}")
            }
            (_, Blocks::Ascii) if settings.ascii || settings.picture == PictureChoice::Ascii => {
                "by the settings".into()
            }
            (_, Blocks::Ascii) => "the terminal cannot show blocks".into(),
            _ if is_set => "by the settings".into(),
            (_, Blocks::Halves) => "the terminal is not known to draw finer blocks".into(),
            _ => "this version of the terminal draws them by itself".into(),
        };
        self.state("Picture", &format!("{}: {why}", fineness.name()));
        let obstacle = match fineness.pixels {
            Ok(_) | Err(Obstacle::Setting | Obstacle::NoBlocks | Obstacle::FellBehind) => return,
            Err(Obstacle::Multiplexed) => "not inside tmux, screen, Zellij or Neovim",
            Err(Obstacle::Nameless) => "not asked for, as the terminal gave no name",
            Err(Obstacle::Remote) => "not over SSH, unless picture is set to pixels",
            Err(Obstacle::NotKnown) => "not known to work in this terminal; picture = pixels tries them",
            Err(Obstacle::FewColours) => "they need 16 million colours",
            Err(Obstacle::NoAnswer) => "the terminal did not answer for them",
        };
        self.state("Real pixels", obstacle);
        if fineness.blocks == Blocks::Halves {
            self.advise("For finer pictures, play in kitty, Konsole, Ghostty or foot, or try Picture in the settings.");
        }
    }

    fn size(&mut self, has_terminal: bool) {
        let Window { size, cell_height } = window();
        let fact = match (has_terminal, cell_height) {
            (false, _) => "unknown".to_owned(),
            (true, 0) => size.to_string(),
            (true, pixels) => format!("{size}, in cells {pixels} pixels high"),
        };
        self.state("Size", &fact);
        if has_terminal && (size.width < SMALLEST_SIZE.width || size.height < SMALLEST_SIZE.height) {
            self.advise("Make the window 80x24 or larger.");
        }
    }

    fn sound(&mut self) {
        match try_output() {
            Ok(()) => self.state("Sound", "yes"),
            Err(cause) => {
                self.state("Sound", &format!("only the bell: {cause}"));
                self.advise(
                    "For sound, play on your own machine; on Linux, with PulseAudio or PipeWire running.",
                );
            }
        }
    }

    fn files(&mut self, launch: &Launch, files: &Files) {
        for (label, path) in [("Settings file", &*files.config_file()), ("Data folder", files.data_folder())]
        {
            let fault =
                try_writing_by(path).err().map(|cause| format!(" (cannot be written: {})", cause.kind()));
            self.state(label, &format!("{}{}", path.display(), fault.as_deref().unwrap_or_default()));
            if fault.is_some() {
                self.advise("To keep settings, scores and replays, set ARCADE_HOME to a folder of your own.");
            }
        }
        if let Some(log) = Some(files.log_file()).filter(|log| log.exists()) {
            self.state("Warnings logged", &log.display().to_string());
        }
        let changed = launch.settings.changed_from(&Settings::default()).into_iter();
        // The report is for strangers to read.
        let shown =
            |setting: Setting| if setting.is_secret() { "...".into() } else { launch.settings.text(setting) };
        let changed: Vec<_> =
            changed.map(|setting| format!("{}={}", setting.key(), shown(setting))).collect();
        self.state(
            "Settings",
            &if changed.is_empty() { "the defaults".to_owned() } else { changed.join(" ") },
        );
        launch.problems.iter().for_each(|problem| self.advise(&format!("Mend the settings file: {problem}")));
    }

    fn state(&mut self, label: &str, fact: &str) {
        self.facts += &format!("{label:15}{}\n", printable(fact));
    }

    fn advise(&mut self, advice: &str) {
        let advice = printable(advice);
        if !self.advice.contains(&advice) {
            self.advice.push(advice);
        }
    }
}

fn describe(hold: &Hold) -> String {
    let repeats = match hold.repeats[..] {
        [first, .., last] => {
            let gap = (last - first) / (hold.repeats.len() as u32 - 1);
            format!("repeats after {} ms, every {} ms", first.as_millis(), gap.as_millis())
        }
        _ => "no repeats".to_owned(),
    };
    let release = hold.release.filter(|_| hold.releases.are_real());
    let release = release.map(|at| format!("; let go after {} ms", at.as_millis())).unwrap_or_default();
    format!("{}: {repeats}{release}", hold.key)
}

/// In the nearest folder that exists, so that nothing is created.
fn try_writing_by(path: &Path) -> io::Result<()> {
    let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map(drop)
}
