//! Compiles the C reproducer and runs it on the driver that failed, as a vendor would.

use super::registry::{Registration, Vendors};
use super::remote::{Answer, Order};
use super::{Device, WorkerError};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::ErrorKind;
use std::process::{Command, Output, Stdio};

pub const C_FILE: &str = "repro.c";

/// How a vendor compiles and starts the program on the device's system.
pub fn command_line(device: &Device) -> String {
    let system = device.machine().system;
    let start = if system == "windows" { r"; .\repro" } else { " && ./repro" };
    format!("{}{start}", compiler_words(&system).join(" "))
}

fn compiler_words(system: &str) -> &'static [&'static str] {
    match system {
        "macos" => &["cc", C_FILE, "-framework", "OpenCL", "-o", "repro"],
        "windows" => &["gcc", C_FILE, "-lOpenCL", "-o", "repro"],
        _ => &["cc", C_FILE, "-lOpenCL", "-o", "repro"],
    }
}

/// Whether the program shows a fault on `device`. An error says why that is not known.
pub fn shows_fault(source: &str, device: &Device) -> Result<bool> {
    let Some(link) = &device.link else { return shows_fault_here(source, device.driver.as_ref()) };
    let order = Order::TryProgram { source: source.into(), driver: device.driver.clone() };
    match link.ask(order).map_err(WorkerError::of_host)? {
        Answer::TriedProgram(tried) => tried.map_err(|why| anyhow!("on {}, {why}", link.machine.host)),
        _ => bail!(link.out_of_turn().of_host()),
    }
}

pub(super) fn shows_fault_here(source: &str, driver: Option<&Registration>) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("repro");
    std::fs::write(folder.path().join(C_FILE), source)?;
    let words = compiler_words(std::env::consts::OS);
    let mut compiler = Command::new(words[0]);
    compiler.args(&words[1..]).current_dir(folder.path());
    let compiled = match compiler.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("there is no `{}` here", words[0]),
        other => other.with_context(|| format!("`{}` cannot be started", words[0]))?,
    };
    ensure!(compiled.status.success(), "it does not compile here: {}", cause(&compiled));

    let mut command = Command::new(&program);
    let vendors = Vendors::of(driver.as_slice())?;
    vendors.show_to(&mut command);
    // The program ends a hang by itself.
    let ran = command.stdin(Stdio::null()).output().context("it cannot be started")?;
    match ran.status.code() {
        Some(0) => Ok(false),
        // With no code a signal has ended it, and with a negative one an exception of Windows.
        Some(1 | ..0) | None => Ok(true),
        Some(_) => bail!("it compiles, but cannot run here: {}", cause(&ran)),
    }
}

/// The line of a failed program's output that best says why.
fn cause(output: &Output) -> String {
    let text = String::from_utf8_lossy(&[&*output.stdout, &*output.stderr].concat()).into_owned();
    let named = text.lines().find(|line| line.contains("error") || line.contains("cannot"));
    named.or(text.lines().last()).unwrap_or("it says nothing").trim().into()
}
