//! Runs C-Vise on a text. Its test script only passes each candidate on to this process, whose workers are warm.

use crate::case::command::kill;
use crate::folder::Folder;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const SOURCE_FILE: &str = "kernel.cl";
/// C-Vise's own list takes many times longer, mostly on passes that leave a kernel harder to read.
const PASSES: &str = "cvise-passes.json";
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Puts the candidate into the mailbox, and waits for the answer. If we are gone, it ends C-Vise's process group.
const TEST_SCRIPT: &str = r#"#!/bin/sh
letter=$CLCONFORM_MAILBOX/$$
cp kernel.cl "$letter.partial" && mv "$letter.partial" "$letter.cl" || exit 1
until [ -e "$letter.yes" ] || [ -e "$letter.no" ]; do
    kill -0 "$CLCONFORM_PARENT" || { rm -rf "$CLCONFORM_MAILBOX"; kill -9 0; }
    sleep 0.02
done
rm -f "$letter.no"
rm "$letter.yes"
"#;
/// With these, C-Vise does nothing but lay the text out.
pub const ONLY_LAYOUT: [&str; 2] = ["--start-with-pass", "IndentPass::final"];

pub fn is_installed() -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    cfg!(unix) && std::env::split_paths(&folders).any(|folder| folder.join("cvise").is_file())
}

/// Offers `is_good` smaller texts, each made from the last that it took. Returns whether C-Vise ended in time.
pub fn reduce(
    source: &str,
    options: &[&str],
    deadline: Instant,
    mut is_good: impl FnMut(&str) -> Result<bool>,
) -> Result<bool> {
    let mailbox = tempfile::tempdir()?;
    let work = mailbox.path().join("work");
    let mut child = start(source, options, mailbox.path(), &work).context("C-Vise cannot be started")?;
    let mut serve = || {
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            answer_all(mailbox.path(), &mut is_good)?;
            std::thread::sleep(POLL_INTERVAL);
        }
        anyhow::Ok(None)
    };
    match serve() {
        Ok(Some(status)) if status.success() => Ok(true),
        Ok(Some(status)) => {
            let log = fs::read_to_string(work.join("log")).unwrap_or_default();
            bail!("C-Vise ended with {status}: {}", log.trim().lines().last().unwrap_or_default())
        }
        unfinished => {
            kill(&mut child);
            unfinished.map(|_| false)
        }
    }
}

fn start(source: &str, options: &[&str], mailbox: &Path, work: &Path) -> Result<Child> {
    fs::create_dir(work)?;
    fs::write(work.join(SOURCE_FILE), source)?;
    fs::write(work.join("test.sh"), TEST_SCRIPT)?;
    fs::write(work.join(PASSES), Folder::DATA.read_text(Path::new(PASSES))?)?;
    let log = File::create(work.join("log"))?;
    let mut command = Command::new("cvise");
    // The deadline is ours to keep, so no test is given up.
    command.args(["--n", "1", "--timeout", "100000", "--pass-group-file", PASSES, "--tidy", "--skip-key-off"]);
    command.args(options).args(["test.sh", SOURCE_FILE]).current_dir(work);
    command
        .env("TMPDIR", work)
        .env("CLCONFORM_MAILBOX", mailbox)
        .env("CLCONFORM_PARENT", std::process::id().to_string());
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    #[cfg(unix)]
    {
        fs::set_permissions(work.join("test.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    Ok(command.spawn()?)
}

fn answer_all(mailbox: &Path, is_good: &mut impl FnMut(&str) -> Result<bool>) -> Result<()> {
    for entry in mailbox.read_dir()? {
        let letter = entry?.path();
        if letter.extension().is_some_and(|extension| extension == "cl") {
            let answer = if is_good(&String::from_utf8_lossy(&fs::read(&letter)?))? { "yes" } else { "no" };
            fs::rename(&letter, letter.with_extension(answer))?;
        }
    }
    Ok(())
}
