//! The operation `builtin`: one function at one type and width, on one set of arguments.

use super::answers::Answers;
use super::call::{Arithmetic, Call, Column, Truth};
use super::overload::Overload;
use super::source::{self, Branch, GROUP, Known, SLOT_BYTES};
use super::values::Set;
use super::{table, written};
use crate::pixels::{Depth, Image, Layout, Shape};
use crate::plan::{Arg, Builder, DeviceInfo, Math, Skip, args};
use crate::problem::{Problem, require};
use crate::task::{Allowance, Expected, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

/// With more calls written out in its source, a kernel takes too long to build.
const MOST_KNOWN_CALLS: usize = 256;
/// The most functions in a kernel. rusticl builds larger ones slowly, and loses the end of a long `switch`.
const MOST_BRANCHES: usize = 32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: String,
    #[serde(rename = "type")]
    depth: Depth,
    #[serde(default = "one")]
    lanes: usize,
    /// The name of a set, or a list of calls.
    values: Value,
    #[serde(default)]
    known: Known,
    /// Whether the function shares its kernel with the others of its family.
    #[serde(default)]
    shared: bool,
    /// The check answers for the shared kernel as a whole, so it fails if that does not build.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    whole_kernel: bool,
}

fn one() -> usize {
    1
}

struct Builtin {
    overload: Overload,
    known: Known,
    shared: bool,
    whole_kernel: bool,
    /// Absent if the case writes the calls out.
    set: Option<Set>,
    items: usize,
    // Drawn on first use, because every point is prepared whenever a suite is loaded.
    columns: OnceLock<Arc<[Column]>>,
    truths: OnceLock<Vec<Truth>>,
}

struct Kernel {
    name: String,
    source: Arc<str>,
    /// The value of its first argument that chooses the function.
    branch: usize,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { function, depth, lanes, values, known, shared, whole_kernel } = request.params()?;
    require!(shared || !whole_kernel, "params.whole_kernel", "`whole_kernel` needs `shared: true`");
    let overload = Overload::find(&function, depth, lanes).map_err(|problem| problem.under("params"))?;
    let mut task = Builtin {
        overload,
        known,
        shared,
        whole_kernel,
        set: None,
        items: 0,
        columns: OnceLock::new(),
        truths: OnceLock::new(),
    };
    match &values {
        Value::String(name) => {
            let set: Set = name.parse().map_err(|why| Problem::at("params.values", why))?;
            require!(set != Set::Runs || lanes <= 4, "params.lanes", "`runs` takes at most 4 lanes");
            task.set = Some(set);
            task.items = set.items(overload);
        }
        Value::Array(calls) => {
            let columns = written::read(overload, calls).map_err(|problem| problem.under("params.values"))?;
            require!(
                !shared || known == Known::None,
                "params.shared",
                "calls that are written out and known cannot be shared"
            );
            task.columns = OnceLock::from(Arc::from(columns));
            task.items = calls.len();
        }
        _ => {
            return Err(Problem::at(
                "params.values",
                "`values` is the name of a set, such as `wide`, or a list of calls",
            ));
        }
    }
    if known != Known::None {
        require!(
            !overload.function.family.uses_memory(),
            "params.known",
            "`{function}` reads its arguments from memory"
        );
        require!(
            task.items <= MOST_KNOWN_CALLS,
            "params.known",
            "at most {MOST_KNOWN_CALLS} calls can be known: try `values: few`"
        );
    }
    Ok(Box::new(task))
}

impl Builtin {
    fn name(&self) -> &'static str {
        &self.overload.function.name
    }

    fn shape(&self) -> Shape {
        let result = self.overload.result();
        Shape::new(self.items, 1, result.lanes, result.depth)
    }

    fn columns(&self) -> &Arc<[Column]> {
        self.columns.get_or_init(|| self.set.expect("written calls are read at once").draw(self.overload).into())
    }

    fn answers(&self, arithmetic: Arithmetic) -> Answers {
        let truth = |index| Call::at(self.overload, &Arithmetic::default(), self.columns(), index).truth();
        let truths = self.truths.get_or_init(|| (0..self.shape().len()).map(truth).collect());
        let mut answers = Answers::new(self.overload, arithmetic, self.columns().clone(), truths);
        answers.has_constants = self.known != Known::None;
        answers
    }

    /// `holds` names the function, or the first and the last of several.
    fn kernel_name(&self, holds: &str) -> String {
        let Overload { depth, lanes, .. } = self.overload;
        match self.known {
            Known::None => format!("builtin_x{lanes}_{depth}_{holds}"),
            known => format!("builtin_{known}_known_x{lanes}_{depth}_{holds}"),
        }
    }

    fn own_kernel(&self) -> Kernel {
        let name = self.kernel_name(self.name());
        let branch = Branch { overload: self.overload, number: 0, arguments: self.columns().to_vec() };
        Kernel { source: source::program(&name, &[branch], self.known).into(), name, branch: 0 }
    }

    fn shared_kernel(&self, kin: &[Overload], device: &DeviceInfo) -> Kernel {
        static SOURCES: Mutex<BTreeMap<String, Arc<str>>> = Mutex::new(BTreeMap::new());
        let ends = [kin[0], kin[kin.len() - 1]].map(|overload| overload.function.name.as_str());
        let name = self.kernel_name(&ends.join("_to_"));
        let constants = if self.known == Known::None { None } else { self.set };
        let branch = |&overload: &Overload| {
            let arguments = constants.map(|set| set.draw(overload)).unwrap_or_default();
            Branch { overload, number: table::position(overload.function), arguments }
        };
        let write = || source::program(&name, &Vec::from_iter(kin.iter().map(branch)), self.known).into();
        let types = [device.fp64, device.has_extension("cl_khr_fp16"), device.has_int64()];
        let key = format!("{name} {constants:?} {types:?} {}", kin.len());
        let source = SOURCES.lock().unwrap().entry(key).or_insert_with(write).clone();
        Kernel { name, source, branch: table::position(self.overload.function) }
    }

    /// The functions of the kernel that this one shares, itself among them.
    fn kin(&self, device: &DeviceInfo) -> Vec<Overload> {
        let Overload { function: own, depth, lanes } = self.overload;
        let program = own.family.program(device);
        let mut kin = Vec::new();
        for function in table::all() {
            let overload = Overload { function, depth, lanes };
            let is_offered = function.types.contains(&depth) && function.widths.contains(&lanes);
            let is_wanted = self.known != Known::Last || function.has_last_worth_knowing() || function.name == own.name;
            let is_kin = is_offered && is_wanted && function.family.program(device) == program;
            if is_kin && overload.check_types(device).is_ok() {
                kin.push(overload);
            }
        }
        let most = if device.handling().prefers_large_programs { usize::MAX } else { MOST_BRANCHES };
        let has_own = |part: &&[Overload]| part.iter().any(|overload| overload.function.name == own.name);
        kin.chunks(most).find(has_own).expect("a function is its own kin").to_vec()
    }

    /// A function is not blamed for another in its kernel: if that does not build, the function is built alone.
    fn kernel(&self, builder: &mut Builder) -> Kernel {
        let may_build_alone = !self.whole_kernel;
        if !self.shared || (may_build_alone && builder.facts.must_build_alone) {
            return self.own_kernel();
        }
        builder.plan.can_build_alone = may_build_alone;
        self.shared_kernel(&self.kin(builder.device), builder.device)
    }

    /// The kernel's `xs`, `ys` and `zs`.
    fn argument_buffers(&self, builder: &mut Builder) -> Vec<Arg> {
        if builder.facts.is_for_survey {
            return vec![Arg::Null; 3];
        }
        let mut buffers = Vec::new();
        for (name, column) in ["x", "y", "z"].into_iter().zip(self.columns().iter()) {
            let image = Image::from_bits(Shape::new(column.bits.len(), 1, 1, column.vector.depth), |i| column.bits[i]);
            buffers.push(builder.constant(name, image.bytes()));
        }
        buffers.resize(3, buffers[0].clone());
        buffers
    }
}

impl Task for Builtin {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![(self.name(), self.shape())]
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        trace.output(self.name(), self.answers(Arithmetic::default()).image(self.shape()));
    }

    fn expected_on(&self, device: &DeviceInfo, math: Math) -> Option<Expected> {
        Some(self.answers(Arithmetic::new(self.overload, device, math)).into_expected(self.shape()))
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        self.overload.check_types(builder.device)?;
        if builder.outputs[self.name()] != Layout::tight(self.shape()) {
            return Err(Skip::not_applicable(
                "`builtin` stores whole vectors, so its output can have no offset or pitch",
            ));
        }
        let Kernel { name: kernel, source, branch } = self.kernel(builder);
        let program =
            builder.user_program(&format!("{kernel}.cl"), source, source::language(builder.device, builder.math));
        let items = if self.known == Known::None { self.items } else { 1 };
        let buffers = self.argument_buffers(builder);
        let dst = Arg::Memory(builder.output(self.name()).memory);
        let mut args = args![branch, items, buffers.clone(), dst];
        if self.overload.function.family.uses_memory() {
            let spare = builder.scratch("spare", items.next_multiple_of(GROUP) * SLOT_BYTES);
            // Only rows that draw few values read the table, as constant memory is small.
            let is_read = self.overload.function.code.contains("table");
            let table = if is_read { buffers[0].clone() } else { builder.constant("table", &[0u8; 4]) };
            args.extend([table, Arg::Memory(spare)]);
        }
        let group = 1 << GROUP.min(builder.row_limit(&kernel)).max(1).ilog2();
        builder.launch(program, &kernel, &[items], &[if self.known == Known::None { group } else { 1 }], args);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { allows_flushing: true, ..Traits::default() }
    }

    /// A failure says for itself whether its bound is our own.
    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        None
    }

    /// The one lane, its vector and its work-group, in a kernel of their own and then in the shared one.
    fn narrowed(&self, index: usize) -> Vec<Value> {
        let Overload { function, depth, lanes } = self.overload;
        let [item, _, lane] = self.shape().position(index);
        let params = |lanes: usize, values: Value, shared: bool| json!({"function": function.name, "type": depth, "lanes": lanes, "values": values, "known": self.known, "shared": shared, "whole_kernel": shared && self.whole_kernel});
        let vector = written::write(self.columns(), item..item + 1, None);
        let first = item / GROUP * GROUP;
        let group = written::write(self.columns(), first..self.items.min(first + GROUP), None);

        let mut smaller = Vec::new();
        if lanes > 1 && function.is_lanewise && function.widths.contains(&1) {
            smaller.push(params(1, written::write(self.columns(), item..item + 1, Some(lane)), false));
        }
        smaller.extend([params(lanes, vector.clone(), false), params(lanes, group.clone(), false)]);
        if self.shared && self.known == Known::None {
            smaller.extend([params(lanes, vector, true), params(lanes, group, true)]);
        }
        smaller
    }
}
