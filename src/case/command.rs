//! A reference in any language: a program that reads a point's inputs from a folder, and writes its outputs there.

use super::spec::ReferenceSpec;
use super::{Context, Point, data, snapshot};
use crate::folder::Folder;
use crate::pixels::{Image, Shape, files};
use crate::problem::{Problem, require};
use crate::task::{Images, Inputs};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const SHOWN_STDERR_BYTES: u64 = 4000;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct ReferenceCommand {
    words: Vec<String>,
    timeout: Option<Duration>,
    shared: Arc<Mutex<Shared>>,
}

/// What the reference commands of one suite have in common.
#[derive(Default)]
pub struct Shared {
    /// For the commands that state none.
    pub timeout: Option<Duration>,
    /// Earlier answers, so that a second device does not run a command again. On disk, so that memory stays flat.
    answers: Option<File>,
    /// Where in that file the answers to each question start.
    places: HashMap<String, u64>,
}

impl ReferenceCommand {
    pub fn resolve(spec: &ReferenceSpec, context: &Context) -> Result<Self, Problem> {
        let has_program = spec.command.first().is_some_and(|program| !program.is_empty());
        require!(has_program, "command", "`command` must list a program and its arguments, as [python3, model.py]");
        if let Some(seconds) = spec.timeout {
            require!((0.001..=1e6).contains(&seconds), "timeout", "`timeout` must be 0.001 to 1000000 seconds");
        }
        Ok(ReferenceCommand {
            words: spec.command.clone(),
            timeout: spec.timeout.map(Duration::from_secs_f64),
            shared: context.files.commands.clone(),
        })
    }

    /// The right outputs for `inputs`. An error is the program's fault or the case's, and never a driver's.
    pub fn answer(&self, point: &Point, inputs: &Inputs) -> Result<Images> {
        let question = format!("{} {} {:?}", point.id, point.input_digest(inputs), point.outputs);
        if let Some(answers) = self.shared.lock().unwrap().recall(&question, point)? {
            return Ok(answers);
        }
        let mut stderr = tempfile::tempfile().context("cannot make a temporary file")?;
        let answers = self.ask(point, inputs, &stderr).map_err(|error| {
            anyhow!("the reference command `{self}` failed for {}: {error:#}\n{}", point.id, ending(&mut stderr))
        })?;
        self.shared.lock().unwrap().remember(question, &answers).context("cannot write a temporary file")?;
        Ok(answers)
    }

    fn ask(&self, point: &Point, inputs: &Inputs, stderr: &File) -> Result<Images> {
        let exchange = tempfile::Builder::new().prefix("clconform-").tempdir()?;
        let file_of = |name: &str| exchange.path().join(format!("{name}.npy"));
        for name in inputs.keys().chain(point.outputs.keys()) {
            ensure!(!name.contains(['/', '\\']), "`{name}` cannot be the name of a file");
        }
        for (name, input) in inputs {
            std::fs::write(file_of(name), files::encode_npy(&input.cropped())?)?;
        }
        std::fs::write(exchange.path().join("params.json"), point.params.to_string())?;

        let case_folder = std::path::absolute(snapshot::disk_folder(point)?.join("."))?;
        self.run(&case_folder, &std::path::absolute(exchange.path())?, stderr)?;

        let mut answers = Images::new();
        for (name, layout) in &point.outputs {
            answers.insert(name.clone(), read_answer(&file_of(name), name, layout.shape)?);
        }
        Ok(answers)
    }

    fn run(&self, case_folder: &Path, exchange: &Path, stderr: &File) -> Result<()> {
        let program = &self.words[0];
        let is_path = program.contains(std::path::is_separator);
        let mut command = if is_path { Command::new(case_folder.join(program)) } else { Command::new(program) };
        command.args(&self.words[1..]).arg(exchange).current_dir(case_folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr.try_clone()?);
        // A group of its own, so that a time-out also ends the programs that it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().with_context(|| format!("`{program}` cannot be started"))?;

        let timeout = self.timeout.or(self.shared.lock().unwrap().timeout).unwrap_or(DEFAULT_TIMEOUT);
        let deadline = Instant::now() + timeout;
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                ensure!(status.success(), "it ended with {status}");
                return Ok(());
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        kill(&mut child);
        bail!("it timed out after {} s; `timeout` beside `command` allows more", timeout.as_secs_f64())
    }
}

impl std::fmt::Display for ReferenceCommand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}

/// Ends a child that leads a process group, and all of that group.
pub fn kill(child: &mut Child) {
    // SAFETY: the call takes no pointer. The child leads the group and is not yet waited for, so the id is still its own.
    #[cfg(unix)]
    unsafe {
        libc::killpg(child.id() as libc::pid_t, libc::SIGKILL)
    };
    child.kill().ok();
    child.wait().ok();
}

fn read_answer(file: &Path, name: &str, shape: Shape) -> Result<Image> {
    ensure!(file.is_file(), "it wrote no {name}.npy into the folder that is its last argument");
    let bytes = Folder::CURRENT.read(file, data::MOST_FILE_BYTES)?;
    let image = files::decode_npy(&bytes).with_context(|| format!("its {name}.npy cannot be read"))?;
    ensure!(
        image.shape() == shape,
        "its {name}.npy has the wrong shape or type: {}, where the output is {shape} (width x height x channels)",
        image.shape()
    );
    Ok(image)
}

/// The end of what the program wrote to stderr, where a traceback has its cause.
fn ending(stderr: &mut File) -> String {
    let start = stderr.metadata().map_or(0, |metadata| metadata.len()).saturating_sub(SHOWN_STDERR_BYTES);
    let mut bytes = Vec::new();
    let read =
        stderr.seek(SeekFrom::Start(start)).and_then(|_| stderr.take(SHOWN_STDERR_BYTES).read_to_end(&mut bytes));
    match read {
        Ok(0) => "Its stderr is empty.".into(),
        Ok(_) => format!("Its stderr:\n{}", String::from_utf8_lossy(&bytes).trim_end()),
        Err(error) => format!("Its stderr cannot be read: {error}"),
    }
}

impl Shared {
    fn remember(&mut self, question: String, answers: &Images) -> std::io::Result<()> {
        let file = match &mut self.answers {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let place = file.seek(SeekFrom::End(0))?;
        for image in answers.values() {
            file.write_all(image.bytes())?;
        }
        self.places.insert(question, place);
        Ok(())
    }

    fn recall(&mut self, question: &str, point: &Point) -> std::io::Result<Option<Images>> {
        let (Some(file), Some(place)) = (&mut self.answers, self.places.get(question)) else { return Ok(None) };
        file.seek(SeekFrom::Start(*place))?;
        let mut answers = Images::new();
        for (name, layout) in &point.outputs {
            let mut image = Image::zeros(layout.shape);
            file.read_exact(image.bytes_mut())?;
            answers.insert(name.clone(), image);
        }
        Ok(Some(answers))
    }
}
