//! `clconform fuzz`: runs generated programs and sequences of calls as an ordinary run, and turns those that fail into findings.

mod cause;
mod findings;
mod programs;
mod sequences;
mod shrinking;

pub use programs::{Programs, Seeds};

use crate::assess::{Assessment, Question};
use crate::bench::Recorder;
use crate::execute::{PointRef, Runner, in_parallel};
use crate::names::counted;
use crate::record::Record;
use crate::report;
use crate::session::Session;
use crate::store::Meaning;
use crate::terminal::{progress_bar, say};
use crate::written::Written;
use anyhow::Result;
use findings::Findings;
use indicatif::ProgressBar;
use programs::{Program, Seed};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// In the run's folder. It makes the run one of a case file like any other.
const CASE_FILE: &str = "programs.yaml";

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    /// For each failing program.
    pub shrinking: Duration,
    /// A program that shows a known bug is worth that time only if the user has named it.
    pub shrinks_known_bugs: bool,
}

pub struct Campaign<'a> {
    session: &'a Session<'a>,
    programs: Mutex<Programs<'a>>,
    limits: Limits,
    started: Instant,
    /// The seeds of those that have run, in this shard.
    tried: Mutex<Vec<Seed>>,
    findings: Findings,
    /// A device has crashed or hung on so many programs in a row that it was given up, or the host is in trouble.
    is_abandoned: AtomicBool,
    bar: ProgressBar,
}

impl<'a> Campaign<'a> {
    pub fn new(session: &'a Session<'a>, programs: Programs<'a>, limits: Limits) -> Self {
        let bar = match limits.time {
            Some(time) => progress_bar("seconds", time.as_secs() as usize),
            None => progress_bar("programs", programs.planned.len()),
        };
        Campaign {
            session,
            programs: Mutex::new(programs),
            limits,
            started: Instant::now(),
            tried: Mutex::default(),
            findings: Findings::new(session.folder.path.clone()),
            is_abandoned: AtomicBool::new(false),
            bar,
        }
    }

    pub fn run(&self) -> Result<Assessment> {
        let planned = self.programs.lock().unwrap().planned.clone();
        self.write_case_file(&planned)?;
        self.findings.write_list()?;
        let jobs = self.session.setup.options.devices.jobs();
        let work = |()| self.work().inspect_err(|_| self.is_abandoned.store(true, Ordering::Relaxed));
        in_parallel(vec![(); jobs], jobs, work)?;
        self.bar.finish_and_clear();
        if self.limits.time.is_some() {
            self.describe_what_ran()?;
        }
        self.session.finish(Question::Run, |_| true)
    }

    fn write_case_file(&self, seeds: &[Seed]) -> Result<()> {
        let file = std::path::absolute(self.session.folder.path.join(CASE_FILE))?;
        // In a list of its own, so that a later run of this file into the same folder does not clear it away.
        Written::new(&self.session.folder.path, "fuzz").write(CASE_FILE, programs::case_file(seeds))?;
        self.session.amend(&|info| info.case_paths = vec![file.clone()]);
        Ok(())
    }

    /// Where the clock has ended a campaign, it is a whole run of the programs that it got to.
    fn describe_what_ran(&self) -> Result<()> {
        let mut seeds = self.tried.lock().unwrap().clone();
        if seeds.is_empty() {
            return Ok(());
        }
        seeds.sort();
        self.write_case_file(&seeds)?;
        let digest = crate::digest::Digest::default().add(programs::case_file(&seeds)).hex();
        self.session.amend(&|info| {
            info.suite_digest.clone_from(&digest);
            info.shard = None;
            let devices = info.devices.iter_mut().filter(|device| !device.info.is_reference());
            devices.for_each(|device| device.planned = seeds.len());
        });
        Ok(())
    }

    fn is_over(&self) -> bool {
        let is_late = self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        is_late || self.session.is_interrupted() || self.is_abandoned.load(Ordering::Relaxed)
    }

    fn work(&self) -> Result<()> {
        while !self.is_over() {
            let Some(program) = self.programs.lock().unwrap().take()? else { break };
            let mut has_run = false;
            for runner in self.session.runners.selected() {
                has_run |= self.try_on(&program, runner)?;
            }
            let mut tried = self.tried.lock().unwrap();
            tried.extend(has_run.then_some(program.seed));
            match self.limits.time {
                Some(_) => self.bar.set_position(self.started.elapsed().as_secs()),
                None => self.bar.inc(1),
            }
            self.bar.set_message(format!("{} run, {}", tried.len(), counted(self.findings.list().len(), "finding")));
        }
        Ok(())
    }

    /// Returns whether it has left a record. One of another shard does not.
    fn try_on(&self, program: &Program, runner: &Runner) -> Result<bool> {
        let mut entry = None;
        let place = PointRef { case: &program.case, index: program.index };
        self.session.run_point(place, Some(runner), false, &mut |new| entry = Some(new.clone()))?;
        let Some(entry) = entry else { return Ok(false) };
        let is_wanted_bug = self.limits.shrinks_known_bugs && entry.meaning == Meaning::KnownBug;
        if entry.abandoned {
            self.is_abandoned.store(true, Ordering::Relaxed);
        } else if entry.status.is_sound() {
            runner.forget_failures();
        } else if entry.meaning.fails_the_run() || is_wanted_bug {
            self.pursue(program, runner, &entry)?;
        }
        Ok(true)
    }

    fn pursue(&self, program: &Program, runner: &Runner, record: &Record) -> Result<()> {
        self.say(format!("{} on {}: {}, {}", record.id, record.device, record.status, record.reason));
        let deadline = Instant::now() + self.limits.shrinking;
        let is_out_of_time = || Instant::now() >= deadline || self.session.is_interrupted();
        let options = &self.session.setup.options.devices;
        if program.seed.is_sequence {
            let shrunk = sequences::shrink(program, record, runner.device, options, deadline)?;
            let (finding, is_new) = self.findings.add_sequence(&shrunk)?;
            self.say_cut_down(program, &counted(shrunk.calls, "call"), &finding.folder, is_new);
            return Ok(());
        }
        let shrunk = shrinking::shrink(program, runner.device, options.timeout, &self.findings, &is_out_of_time)?;
        let registry = self.programs.lock().unwrap().registry;
        let (finding, is_new) = self.findings.add(&shrunk, record, runner.device, options, registry)?;
        let lines = counted(shrunk.solved.program.source().lines().count(), "line");
        self.say_cut_down(program, &lines, &finding.folder, is_new);
        Ok(())
    }

    fn say_cut_down(&self, program: &Program, size: &str, folder: &str, is_new: bool) {
        let kinship = if is_new { "a new finding," } else { "like" };
        self.say(format!("  {}: cut down to {size}; {kinship} {folder}", program.seed.number));
    }

    fn say(&self, line: String) {
        self.bar.suspend(|| say!("{line}"));
    }

    pub fn print_findings(&self) {
        let (findings, tried) = (self.findings.list(), self.tried.lock().unwrap());
        let sequences = tried.iter().filter(|seed| seed.is_sequence).count();
        let tried = match (tried.len() - sequences, sequences) {
            (programs, 0) => counted(programs, "program"),
            (0, _) => counted(sequences, "sequence"),
            (programs, _) => format!("{} and {}", counted(programs, "program"), counted(sequences, "sequence")),
        };
        say!("{} from {}{}", counted(findings.len(), "finding"), tried, if findings.is_empty() { "" } else { ":" });
        for finding in findings {
            let folder = self.session.folder.path.join(report::fuzz::FOLDER).join(&finding.folder);
            let bug = finding.bug.map_or("not in the catalogue".into(), |bug| format!("looks like {bug}"));
            let programs = counted(finding.programs.len(), if finding.is_sequence { "sequence" } else { "program" });
            say!("  {}: {programs}; {bug}; it has {}", folder.display(), finding.constructs.join(", "));
        }
    }
}
