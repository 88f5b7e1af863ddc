//! The options of `clconform run`, read from `CLCONFORM_*` variables.

use crate::names::unknown;
use crate::session::RunOptions;
use anyhow::{Result, anyhow, bail};
use clap::{ArgAction, Args, Command, FromArgMatches};

const PREFIX: &str = "CLCONFORM_";

/// A flag that may repeat takes a list with commas. A switch takes 1 or 0.
pub fn run_options() -> Result<RunOptions> {
    let command = RunOptions::augment_args(Command::new("CLCONFORM_*").no_binary_name(true));
    let variable_of =
        |arg: &clap::Arg| format!("{PREFIX}{}", arg.get_long().unwrap_or("paths").to_uppercase().replace('-', "_"));
    let mut words = Vec::new();
    for (name, value) in std::env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()))
    {
        if !name.starts_with(PREFIX) || value.is_empty() {
            continue;
        }
        // A misspelled `CLCONFORM_REQUIRE` must not let a missing device pass.
        let Some(arg) = command.get_arguments().find(|arg| variable_of(arg) == name) else {
            let known: Vec<String> = command.get_arguments().map(variable_of).collect();
            bail!(unknown("variable", &name, known.iter().map(String::as_str)));
        };
        let flag = |value: &str| arg.get_long().map_or(value.into(), |long| format!("--{long}={value}"));
        match (arg.get_action(), value.to_lowercase().as_str()) {
            (ArgAction::SetTrue, "1" | "true" | "yes") => words.push(flag("").trim_end_matches('=').to_string()),
            (ArgAction::SetTrue, "0" | "false" | "no") => {}
            (ArgAction::SetTrue, _) => bail!("{name} must be 1 or 0, not `{value}`"),
            (ArgAction::Append, _) => words.extend(value.split(',').map(str::trim).map(flag)),
            _ => words.push(flag(&value)),
        }
    }
    let matches =
        command.try_get_matches_from(words).map_err(|error| anyhow!("in a {PREFIX}* variable: {}", error.render()))?;
    Ok(RunOptions::from_arg_matches(&matches)?)
}
