//! Finds the launch of a rerun that corresponds to a case, and judges what the application got from it.

use super::draft::Draft;
use super::object::{FILLER, START};
use super::program::{Program, source_digest};
use super::recording::Launch;
use super::rerun::Rerun;
use crate::case::{Point, data};
use crate::execute::{Attempt, PointRef};
use crate::judge::{Execution, PointData, contents, judge};
use crate::pixels::{Image, Layout};
use crate::plan::{DeviceInfo, Facts, Job, Outcome, Role};
use crate::record::{DriverError, Status};
use crate::task::Inputs;
use crate::yaml::Document;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

pub enum Comparison {
    /// What the application got, or the reason why it cannot be trusted.
    Ended(Box<Attempt>, Box<PointData>),
    /// No launch can be compared with the case, as when the application has other data now. It is to be replayed.
    Replay,
}

pub struct Comparer<'a> {
    rerun: &'a Rerun<'a>,
    device: &'a DeviceInfo,
    /// By the id of the kernel.
    programs: HashMap<u64, Program>,
    /// By the digest of an output that a case has, the name of its kernel and the digest that it had now.
    passed_outputs: HashMap<String, (String, String)>,
    /// How the application's programs differ from the captured ones.
    pub other_programs: BTreeSet<String>,
}

/// A launch of a case's kernel, with its arguments or at least with its inputs.
#[derive(Clone, Copy)]
pub struct Counterpart {
    /// An index into the recording's launches.
    number: usize,
    has_same_inputs: bool,
    /// The same arguments and sizes. Another call may rightly give another result.
    is_same_call: bool,
}

impl<'a> Comparer<'a> {
    pub fn new(rerun: &'a Rerun, device: &'a DeviceInfo) -> Self {
        let kernels = rerun.recording.kernels.values().filter(|kernel| !kernel.units.is_empty());
        let programs =
            kernels.filter_map(|it| Some((it.id, Program::load(&rerun.spool, &it.units, &device.extensions).ok()?)));
        Comparer {
            rerun,
            device,
            programs: programs.collect(),
            passed_outputs: HashMap::new(),
            other_programs: BTreeSet::new(),
        }
    }

    /// The points with their counterparts, in the order in which the application launched those.
    pub fn in_order<'p>(&self, points: Vec<PointRef<'p>>) -> Result<Vec<(PointRef<'p>, Option<Counterpart>)>> {
        let mut pairs = Vec::new();
        for place in points {
            let is_captured = self.rerun.captured.case_in(&place.case.file).is_some() && place.case.len() == 1;
            pairs.push((place, if is_captured { self.counterpart(place)? } else { None }));
        }
        pairs.sort_by_key(|(_, counterpart)| counterpart.map_or(usize::MAX, |it| it.number));
        Ok(pairs)
    }

    /// The first of those that are most like the case.
    fn counterpart(&self, place: PointRef) -> Result<Option<Counterpart>> {
        let point = place.point();
        let stated = &place.case.point_value(0)["kernel"]["launches"][0];
        let inputs = point.load_inputs()?;
        let mut found = Vec::new();
        for (number, launch) in self.rerun.recording.launches.iter().enumerate() {
            let Some(draft) = self.draft(launch, &point) else { continue };
            let arguments = Document::parse(String::new(), format!("[{}]", draft.arguments.join(", ")))?.value;
            let fits = |(name, layout): (&String, &Layout)| {
                memory_of(&draft, name).is_some_and(|[before, _]| before.bytes().len() == layout.shape.bytes())
            };
            let has_same_arguments = arguments == stated["args"];
            let has_same_inputs = other_inputs(&inputs, &draft).next().is_none();
            if !(has_same_arguments || has_same_inputs) || !point.outputs.iter().all(fits) {
                continue;
            }
            let has_sizes = |key: &str, sizes: &[usize]| stated[key].as_array().into_iter().flatten().eq(sizes.iter());
            let is_same_call =
                has_same_arguments && has_sizes("global", &launch.global) && has_sizes("local", &launch.local);
            found.push(Counterpart { number, has_same_inputs, is_same_call });
            if has_same_inputs && is_same_call {
                break;
            }
        }
        Ok(found.into_iter().min_by_key(|it| (!it.is_same_call, !it.has_same_inputs)))
    }

    /// `None` for a launch of another kernel, or one that cannot be read.
    fn draft(&self, launch: &'a Launch, point: &Point) -> Option<Draft<'_>> {
        let name = &self.rerun.recording.kernels.get(&launch.kernel)?.name;
        point.kernel.as_ref()?.function_names().find(|own| own == name)?;
        Draft::new(name, launch, self.programs.get(&launch.kernel)?, &self.rerun.spool.open(launch).ok()?, &[]).ok()
    }

    /// Points must come in the order of [`Self::in_order`].
    pub fn compare(&mut self, point: &Point, counterpart: Option<Counterpart>) -> Result<Comparison> {
        if point.skip.is_some() {
            return Ok(Comparison::Replay);
        }
        let other_program = self.other_program(point);
        self.other_programs.extend(other_program.clone());
        let point_data = Box::new(PointData::new(point)?);
        if let Some(attempt) = counterpart.and_then(|counterpart| self.judged(point, &point_data, counterpart)) {
            return Ok(Comparison::Ended(Box::new(attempt), point_data));
        }
        // A replay would build what the application no longer builds.
        let Some(difference) = other_program else { return Ok(Comparison::Replay) };
        let reason = format!("{difference}, and no launch of it gives the captured result");
        let attempt = Attempt { error: Some(DriverError::Other), ..Attempt::ended(Status::Error, reason) };
        Ok(Comparison::Ended(Box::new(attempt), point_data))
    }

    /// `None` if the result differs, and may rightly do so.
    fn judged(&mut self, point: &Point, point_data: &PointData, counterpart: Counterpart) -> Option<Attempt> {
        let draft = self.draft(&self.rerun.recording.launches[counterpart.number], point)?;
        let mut attempt = judge_memory(point, point_data, &draft, self.device)?;
        if attempt.status.is_failure() && !counterpart.has_same_inputs {
            let mut inputs = other_inputs(&point_data.inputs, &draft);
            attempt.reason =
                format!("{}; {}", inputs.find_map(|name| self.damage_to(name, point_data, &draft))?, attempt.reason);
        }
        if attempt.status.is_failure() {
            return counterpart.is_same_call.then_some(attempt);
        }
        let mut passed = Vec::new();
        for name in point.outputs.keys().filter(|_| counterpart.has_same_inputs && attempt.status == Status::Pass) {
            let now = data::digest(memory_of(&draft, name)?[1].bytes());
            let captured = point_data.expected(name);
            passed.extend(
                (!captured.is_constant()).then(|| (data::digest(captured.bytes()), (draft.kernel.into(), now))),
            );
        }
        self.passed_outputs.extend(passed);
        Some(attempt)
    }

    /// An input that was an earlier launch's output must be that again, whatever the application's data is.
    fn damage_to(&self, input: &str, point_data: &PointData, draft: &Draft) -> Option<String> {
        let (kernel, written) = self.passed_outputs.get(&data::digest(point_data.inputs[input].parent.bytes()))?;
        let is_damaged = data::digest(memory_of(draft, input)?[0].bytes()) != *written;
        is_damaged.then(|| {
            format!("its input `{input}` is no longer what `{kernel}` wrote, so a copy or transfer went wrong")
        })
    }

    /// How the programs that the application now builds for a kernel differ, if none is the case's.
    fn other_program(&self, point: &Point) -> Option<String> {
        let kernel = point.kernel.as_ref()?;
        let name = kernel.function_names().next()?;
        let digest = source_digest(&kernel.source);
        let words =
            |options: &str| BTreeSet::from_iter(options.replace("-D ", "-D").split_whitespace().map(String::from));
        let captured = words(&kernel.options);
        let differences = |program: &Program| {
            let now = words(&program.options);
            let mut found = Vec::from_iter(now.difference(&captured).map(|option| format!("with {option}")));
            found.extend(captured.difference(&now).map(|option| format!("without {option}")));
            found.extend((source_digest(&program.source) != digest).then(|| "from another source".into()));
            found
        };
        let of_kernel = self.rerun.recording.kernels.values().filter(|own| own.name == name);
        let nearest = of_kernel.filter_map(|own| self.programs.get(&own.id)).map(differences).min_by_key(Vec::len)?;
        (!nearest.is_empty()).then(|| format!("the application now builds `{name}` {}", nearest.join(", ")))
    }
}

/// What a case's input or output held in the launch, before it and after it.
fn memory_of<'d>(draft: &'d Draft, name: &str) -> Option<[&'d Image; 2]> {
    let name = name.strip_suffix(START).unwrap_or(name);
    draft.objects.iter().find(|object| object.name == name).map(|object| [&object.before, &object.after])
}

/// The inputs that the launch got otherwise. Zeros at an end of a captured one may stand for anything that was not read.
fn other_inputs<'i>(inputs: &'i Inputs, draft: &'i Draft) -> impl Iterator<Item = &'i String> {
    let is_same = |name: &str, captured: &[u8]| {
        let start = captured.iter().position(|byte| *byte != 0).unwrap_or(0);
        let end = captured.iter().rposition(|byte| *byte != 0).map_or(captured.len(), |last| last + 1);
        memory_of(draft, name).is_some_and(|[now, _]| now.bytes().get(start..end) == Some(&captured[start..end]))
    };
    let others =
        inputs.iter().filter(move |(name, input)| !name.ends_with(FILLER) && !is_same(name, input.parent.bytes()));
    others.map(|(name, _)| name)
}

/// Judges the launch's outputs as if a run of the case had left them. `None` if the device would skip the case.
fn judge_memory(point: &Point, point_data: &PointData, draft: &Draft, device: &DeviceInfo) -> Option<Attempt> {
    let check = point.checks().next()?;
    let plan = check.plan(device, &Facts::default()).ok()?;
    let job = Job { contents: contents::before(&plan, point_data, 0), plan, timing: None };
    let mut outcome = Outcome { contents: job.contents.clone(), ..Outcome::default() };
    for (memory, bytes) in job.plan.memory.iter().zip(&mut outcome.contents) {
        if let Role::Stage { layout, .. } = memory.role {
            let result = without_leftovers(&memory.name, point_data, memory_of(draft, &memory.name)?);
            layout.write(&result, &mut bytes[memory.guard..][..memory.bytes]);
        }
    }
    let judgement = judge(Execution { check, point_data, device, job: &job, outcome: &outcome, finding: None });
    let attempt = Attempt::ended(judgement.status(), judgement.reason());
    Some(Attempt { judgement: Some(judgement), ..attempt })
}

/// A value that the launch changed neither then nor now may be anything.
fn without_leftovers(output: &str, point_data: &PointData, [before, after]: [&Image; 2]) -> Image {
    let expected = point_data.expected(output);
    let mut result = Image::from_bytes(expected.shape(), after.bytes());
    let Some(start) = point_data.starts.get(output).filter(|_| result != *expected) else { return result };
    let size = expected.shape().depth.bytes();
    for (index, value) in result.bytes_mut().chunks_mut(size).enumerate() {
        if start.bits(index) == expected.bits(index) && *value == before.bytes()[index * size..][..size] {
            value.copy_from_slice(expected.value_bytes(index));
        }
    }
    result
}
