//! `arcade completions` and `arcade man`, both made from the command definitions.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::Cli;

pub(crate) const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  arcade completions bash > ~/.local/share/bash-completion/completions/arcade
  arcade completions zsh > ~/.zfunc/_arcade
  arcade completions fish > ~/.config/fish/completions/arcade.fish";

pub(crate) const MAN_EXAMPLES: &str = "\
Examples:
  arcade man | man -l -
  arcade man > ~/.local/share/man/man1/arcade.1";

pub(crate) fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "arcade", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page with a section for each command, so that there is one file to install.
pub(crate) fn man_page() -> io::Result<String> {
    let mut arcade = Cli::command().disable_help_subcommand(true);
    arcade.build();
    let mut page = Vec::new();
    let top = Man::new(arcade.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    describe(&arcade, "DESCRIPTION", &mut page)?;
    for command in arcade.get_subcommands().filter(|command| !command.is_hide_set()) {
        describe(command, &format!("ARCADE {}", command.get_name().to_uppercase()), &mut page)?;
    }
    Ok(String::from_utf8_lossy(&page).into_owned())
}

fn describe(command: &clap::Command, heading: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(command.clone());
    let parts = [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section];
    let mut body = Vec::new();
    parts.iter().try_for_each(|render| render(&man, &mut body))?;
    // clap_mangen writes pages of their own, whose sections are subsections here.
    let body = String::from_utf8_lossy(&body)
        .replace(".SH SYNOPSIS", ".PP")
        .replace(".SH DESCRIPTION", ".PP")
        .replace(".SH ", ".SS ");
    Roff::new().control("SH", [heading]).to_writer(page)?;
    page.extend(body.bytes());
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("PP", []).control("nf", []).text([roman(examples)]).control("fi", []).to_writer(page)
}
