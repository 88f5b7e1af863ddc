//! Compiles the C reproducer and runs it on the driver that failed, as a vendor would.

use super::export::C_FILE;
use crate::driver::Device;
use anyhow::{Context, Result, bail, ensure};
use std::io::ErrorKind;
use std::process::{Command, Output, Stdio};

/// Whether the program shows a fault on `device`. An error says why that is not known.
pub fn shows_fault(source: &str, device: &Device) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("repro");
    std::fs::write(folder.path().join(C_FILE), source)?;
    let mut compiler = Command::new("cc");
    compiler.args([C_FILE, "-lOpenCL", "-o", "repro"]).current_dir(folder.path());
    let compiled = match compiler.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("there is no `cc` here"),
        other => other.context("`cc` cannot be started")?,
    };
    ensure!(compiled.status.success(), "it does not compile here: {}", cause(&compiled));

    let mut command = Command::new(&program);
    let _vendors = device.isolate(&mut command)?;
    // The program ends a hang by itself.
    let ran = command.stdin(Stdio::null()).output().context("it cannot be started")?;
    match ran.status.code() {
        Some(0) => Ok(false),
        // With no code a signal has ended it.
        Some(1) | None => Ok(true),
        Some(_) => bail!("it compiles, but cannot run here: {}", cause(&ran)),
    }
}

/// The line of a failed program's output that best says why.
fn cause(output: &Output) -> String {
    let text = String::from_utf8_lossy(&[&*output.stdout, &*output.stderr].concat()).into_owned();
    let named = text.lines().find(|line| line.contains("error") || line.contains("cannot"));
    named.or(text.lines().last()).unwrap_or("it says nothing").trim().into()
}
