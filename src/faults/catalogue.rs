//! A fault: a change to a plan that stands for a broken driver or a broken kernel.

use crate::folder::Folder;
use crate::names::{named_enum, unknown};
use crate::plan::{Arg, Plan, Step};
use crate::yaml::Document;
use anyhow::{Result, anyhow};
use regex::Regex;
use serde::{Deserialize, Deserializer};
use std::path::Path;

named_enum! {
    enum StepFault as "step fault" {
        SkipLaunch = "skip_launch",
        DropLastGroup = "drop_last_group",
        DropLastRowOfGroups = "drop_last_row_of_groups",
        SwapLastLaunches = "swap_last_launches",
        SkipFills = "skip_fills",
        SkipLastCopy = "skip_last_copy",
        ZeroFloatArguments = "zero_float_arguments",
        RoundOffsetsDown = "round_offsets_down",
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fault {
    pub name: String,
    /// `driver`, `kernel`, or a mutant's kind.
    pub kind: String,
    pub about: String,
    /// The id of a case that is likely to catch it, and so is tried first. This only saves time.
    pub try_first: Option<String>,
    /// Only launches of kernels whose name holds this are hit, and the programs that they come from.
    kernel: String,
    /// Of those, only launches that are given the stage of this name.
    stage: Option<String>,
    /// Regular expressions and what replaces each match. The fault applies if the first matches.
    #[serde(deserialize_with = "replacements")]
    replace: Vec<(Regex, String)>,
    /// Put before the source once the replacements are made.
    prefix: String,
    /// Added to the build options.
    options: String,
    steps: Option<StepFault>,
    /// It strikes only in a worker that has run other checks, as leftover state does.
    in_used_worker: bool,
    /// A mutant's file, its line counted from 1, and the line's new text.
    #[serde(skip)]
    line: Option<(String, usize, String)>,
}

fn replacements<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Regex, String)>, D::Error> {
    let compile =
        |(pattern, text): (String, String)| Ok((Regex::new(&pattern).map_err(serde::de::Error::custom)?, text));
    Vec::deserialize(deserializer)?.into_iter().map(compile).collect()
}

impl Fault {
    pub fn catalogue() -> Result<Vec<Fault>> {
        let mut faults = Vec::new();
        for file in Folder::DATA.list(Path::new("faults"), &["yaml"])? {
            faults.extend(Document::read(&Folder::DATA, &file)?.typed::<Vec<Fault>>()?);
        }
        Ok(faults)
    }

    pub fn named(name: &str) -> Result<Fault> {
        let all = Self::catalogue()?;
        let found = all.iter().find(|fault| fault.name == name).cloned();
        found.ok_or_else(|| anyhow!(unknown("fault", name, all.iter().map(|fault| fault.name.as_str()))))
    }

    pub fn mutant(name: String, kind: &str, file: &str, line: usize, text: String) -> Fault {
        Fault {
            name,
            kind: kind.into(),
            about: text.trim().into(),
            line: Some((file.into(), line, text)),
            ..Fault::default()
        }
    }

    pub fn inject(&self, plan: &mut Plan, worker_is_used: bool) {
        if self.in_used_worker && !worker_is_used {
            return;
        }
        let has_stage = |args: &[Arg], name: &String| {
            args.iter().any(|arg| matches!(arg, Arg::Memory(id) if plan.memory[*id].name == *name))
        };
        let is_hit = |step: &Step| match step {
            Step::Launch(launch) => {
                launch.kernel.contains(&self.kernel) && self.stage.iter().all(|name| has_stage(&launch.args, name))
            }
            _ => false,
        };
        let hit: Vec<usize> = (0..plan.steps.len()).filter(|&index| is_hit(&plan.steps[index])).collect();
        // Each gets a changed copy of its program, so that launches which are not hit keep the sound one.
        let mut copies = std::collections::HashMap::new();
        for &index in &hit {
            let Step::Launch(launch) = &mut plan.steps[index] else { continue };
            launch.program = *copies.entry(launch.program).or_insert_with(|| {
                let mut program = plan.programs[launch.program].clone();
                let Some(source) = self.changed_source(&program.source) else { return launch.program };
                (program.source, program.options) = (source.into(), format!("{} {}", program.options, self.options));
                plan.programs.push(program);
                plan.programs.len() - 1
            });
        }
        if let Some((fault, &last)) = self.steps.zip(hit.last()) {
            fault.apply(&mut plan.steps, last);
        }
    }

    fn changed_source(&self, source: &str) -> Option<String> {
        if let Some((file, line, text)) = &self.line {
            return with_line(source, file, *line, text);
        }
        let applies = self
            .replace
            .first()
            .map_or(!(self.prefix.is_empty() && self.options.is_empty()), |(first, _)| first.is_match(source));
        let replace =
            |source: String, (pattern, text): &(Regex, String)| pattern.replace_all(&source, text).into_owned();
        applies.then(|| format!("{}\n{}", self.prefix, self.replace.iter().fold(source.to_string(), replace)))
    }
}

/// Follows the `#line` directives of a joined source to replace one line of one of its files.
fn with_line(source: &str, file: &str, wanted: usize, text: &str) -> Option<String> {
    let quoted = format!("\"{file}\"");
    let mut next = None;
    let lines = source.contains(&quoted).then(|| source.lines())?.map(|line| {
        if let Some((number, name)) = line.strip_prefix("#line ").and_then(|rest| rest.split_once(' ')) {
            next = number.parse::<usize>().ok().filter(|_| name == quoted);
            return line;
        }
        let is_wanted = next == Some(wanted);
        next = next.map(|number| number + 1);
        if is_wanted { text } else { line }
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
}

impl StepFault {
    /// `last` is the last launch that the fault hits.
    fn apply(self, steps: &mut Vec<Step>, last: usize) {
        let earlier_launch = steps[..last].iter().rposition(|step| matches!(step, Step::Launch(_)));
        let last_copy = steps.iter().rposition(|step| matches!(step, Step::Copy { .. }));
        let Step::Launch(launch) = &mut steps[last] else { return };
        let values = launch.args.iter_mut().filter_map(|arg| match arg {
            Arg::Value { cl_type, bytes } => Some((cl_type.as_str(), bytes)),
            _ => None,
        });
        match self {
            StepFault::SkipLaunch => drop(steps.remove(last)),
            StepFault::DropLastGroup | StepFault::DropLastRowOfGroups => {
                let axis = if self == StepFault::DropLastGroup { 0 } else { launch.global.len() - 1 };
                let group = launch.local.as_ref().map_or(1, |local| local[axis]);
                launch.global[axis] = (launch.global[axis] - group).max(group);
            }
            StepFault::SwapLastLaunches => steps.swap(earlier_launch.unwrap_or(last), last),
            StepFault::SkipFills => steps.retain(|step| !matches!(step, Step::Fill { .. })),
            StepFault::SkipLastCopy => drop(last_copy.map(|index| steps.remove(index))),
            StepFault::ZeroFloatArguments => {
                values.filter(|(cl_type, _)| *cl_type == "float").for_each(|(_, bytes)| bytes.fill(0))
            }
            // The first value of a built-in kernel is its source's offset.
            StepFault::RoundOffsetsDown => values.take(1).for_each(|(_, bytes)| bytes[0] &= !3),
        }
    }
}
