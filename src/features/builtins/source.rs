//! Writes the OpenCL C for rows of the table.
//!
//! Building is the cost, and some drivers compile again for each kernel. So many functions share one kernel, whose
//! first argument chooses among them.
//!
//! A row's code sees its arguments `x`, `y` and `z`, the work item's number `i`, and the buffers `xs` and `dst`.
//! In it, `{T}` stands for the check's scalar type, `{n}` for the suffix of its width, and `{lanes}` for that width.
//! Rows that work on memory also have `table`, which is `xs` in constant memory, and one slot for each work item
//! in each address space: `global_slot`, `local_slot` and `private_slot`.

use super::call::Column;
use super::function::Family;
use super::overload::{Overload, Vector};
use crate::bugs;
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{DeviceInfo, Math};

/// Work items in a group.
pub const GROUP: usize = 32;
/// Room for three of the widest vectors.
pub const SLOT_BYTES: usize = 3 * 128;

named_enum! {
    /// Which arguments the compiler sees as constants.
    #[derive(Default)]
    pub enum Known as "kind of known arguments" { #[default] None = "none", Last = "last", All = "all" }
}

impl Family {
    /// Families with the same name here share their programs.
    pub fn program(self, device: &DeviceInfo) -> &'static str {
        if device.handling().prefers_large_programs && self <= Family::Shuffle {
            return "most";
        }
        match self {
            Family::Trigonometric => "angles",
            Family::Exponential => "powers",
            Family::Hyperbolic => "curves",
            Family::Approximate => "approximate",
            Family::Exact | Family::Common | Family::Geometric => "simple",
            Family::Relational | Family::Integer | Family::Shuffle => "simple",
            Family::Conversion => "conversions",
            Family::Storage => "storage",
            Family::Pointer => "pointers",
        }
    }

    pub fn uses_memory(self) -> bool {
        matches!(self, Family::Storage | Family::Pointer)
    }
}

/// The option that chooses the version of OpenCL C. Default math is the driver's default in this too.
pub fn language(device: &DeviceInfo, math: Math) -> &'static str {
    let plain = if device.compiles([1, 2]) { "-cl-std=CL1.2" } else { "" };
    match math {
        Math::Default => "",
        Math::Strict => plain,
        Math::Relaxed => relaxed_language(device).unwrap_or(plain),
    }
}

/// The bounds for relaxed math bind from OpenCL C 2.0 on.
pub fn relaxed_language(device: &DeviceInfo) -> Option<&'static str> {
    // One case shows this bug. It must not hide the results under relaxed math.
    let refuses_3_0 = bugs::named("oclgrind-builds-no-opencl-c-3").is_some_and(|bug| bug.is_expected_on(device));
    if device.compiles([3, 0]) && !refuses_3_0 {
        Some("-cl-std=CL3.0")
    } else {
        device.compiles([2, 0]).then_some("-cl-std=CL2.0")
    }
}

/// One function of a kernel.
pub struct Branch {
    pub overload: Overload,
    /// The value of the kernel's first argument that chooses it.
    pub number: usize,
    /// Needed only if some are known.
    pub arguments: Vec<Column>,
}

pub fn program(kernel: &str, branches: &[Branch], known: Known) -> String {
    let mut text = String::new();
    if branches.iter().any(|branch| branch.overload.uses(Depth::F64)) {
        text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
    }
    if branches.iter().any(|branch| branch.overload.needs_fp16()) {
        text += "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
    }
    text += &format!("kernel void {kernel}(int function, int items, global const uchar *xs, global const uchar *ys,\n");
    text += "        global const uchar *zs, global uchar *dst";
    if branches.iter().any(|branch| branch.overload.function.family.uses_memory()) {
        text += &memory_slots();
    } else {
        text += ") {\n";
    }
    text += "    int i = get_global_id(0);\n    if (i >= items) return;\n    switch (function) {\n";
    for branch in branches {
        text += &format!("    case {}:\n", branch.number);
        if known == Known::None {
            text += &block(branch.overload, &[]);
        } else {
            text += &with_constants(branch, known);
        }
        text += "        break;\n";
    }
    text + "    }\n}\n"
}

fn memory_slots() -> String {
    let words = SLOT_BYTES / 64;
    let aligned = "__attribute__((aligned(128)))";
    format!(
        ", constant uchar *table, global uint16 *spare) {{
    local uint16 local_slots[{GROUP} * {words}] {aligned};
    uint16 private_slot[{words}] {aligned};
    local uint16 *local_slot = local_slots + get_local_id(0) * {words};
    global uint16 *global_slot = spare + get_global_id(0) * {words};
"
    )
}

/// One work item makes all calls in turn. Behind branches, a compiler would merge them and lose the constants.
fn with_constants(branch: &Branch, known: Known) -> String {
    let columns = &branch.arguments;
    let first_known = if known == Known::All { 0 } else { columns.len() - 1 };
    let items = columns[0].bits.len() / columns[0].vector.lanes;
    let constants_of = |item: usize| -> Vec<Option<String>> {
        let constant = |(argument, column)| (argument >= first_known).then(|| literal(branch.overload, column, item));
        columns.iter().enumerate().map(constant).collect()
    };
    let constants: Vec<_> = (0..items).map(constants_of).collect();
    let mut text = String::new();
    let mut start = 0;
    for run in constants.chunk_by(|a, b| a == b) {
        text += &format!("        for (i = {start}; i < {}; i++)\n", start + run.len());
        text += &block(branch.overload, &run[0]);
        start += run.len();
    }
    text
}

/// Loads the arguments that are not among `constants`, makes the call and stores its result.
fn block(overload: Overload, constants: &[Option<String>]) -> String {
    let mut statements = Vec::new();
    for (argument, (name, vector)) in ["x", "y", "z"].into_iter().zip(overload.arguments()).enumerate() {
        let constant = constants.get(argument).cloned().flatten();
        let value = constant.unwrap_or_else(|| load(overload, vector, name));
        statements.push(format!("{} {name} = {value}", type_name(overload, vector)));
    }
    let code = overload.function.code.replace("{T}", overload.depth.cl_type());
    let code = code.replace("{n}", &suffix(overload.lanes)).replace("{lanes}", &overload.lanes.to_string());
    // Code that ends in a statement has stored its result itself.
    let (before, result) = code.rsplit_once(';').unwrap_or(("", &code));
    if !before.is_empty() {
        statements.push(before.into());
    }
    if !result.is_empty() {
        statements.push(store(overload, result.trim()));
    }
    format!("        {{\n            {};\n        }}\n", statements.join(";\n            "))
}

fn load(overload: Overload, vector: Vector, name: &str) -> String {
    if vector.lanes == 3 {
        format!("vload3(i, (global const {} *){name}s)", scalar_name(overload, vector.depth))
    } else {
        format!("((global const {} *){name}s)[i]", type_name(overload, vector))
    }
}

fn store(overload: Overload, value: &str) -> String {
    let vector = overload.result();
    if vector.lanes == 3 {
        format!("vstore3({value}, i, (global {} *)dst)", scalar_name(overload, vector.depth))
    } else {
        format!("((global {} *)dst)[i] = {value}", type_name(overload, vector))
    }
}

fn literal(overload: Overload, column: &Column, item: usize) -> String {
    let depth = column.vector.depth;
    let lane = |bits: &u64| format!("as_{}(({}){bits:#x})", scalar_name(overload, depth), depth.cl_bits_type());
    let lanes: Vec<String> = column.item(item).iter().map(lane).collect();
    format!("({})({})", type_name(overload, column.vector), lanes.join(", "))
}

fn scalar_name(overload: Overload, depth: Depth) -> &'static str {
    if depth == Depth::F16 && overload.only_stores_halves() { "ushort" } else { depth.cl_type() }
}

fn type_name(overload: Overload, vector: Vector) -> String {
    format!("{}{}", scalar_name(overload, vector.depth), suffix(vector.lanes))
}

fn suffix(lanes: usize) -> String {
    if lanes == 1 { String::new() } else { lanes.to_string() }
}
