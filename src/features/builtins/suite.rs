//! Writes `cases/builtins.yaml` from the table. A test keeps that file up to date.

use super::function::{Draw, Family, Function};
use super::overload::Overload;
use super::table;
use crate::pixels::Depth::{self, *};
use indexmap::IndexSet;
use std::path::Path;

const HEAD: &str = "\
# Written from the table in src/features/builtins/table. Do not edit it: see docs/reference/extending.md.
format: 1
about: OpenCL C's built-in functions, one case for each. docs/reference/building-blocks.md has the bounds.
";

/// The widths that the quick tier builds for a type. Each costs a program for each family, so the types share them out.
fn quick_widths(family: Family, depth: Depth) -> &'static [usize] {
    match (family, depth) {
        (Family::Pointer, F32) => &[1, 4],
        (Family::Pointer, _) => &[],
        (Family::Conversion, F32) => &[1, 4],
        (Family::Conversion, F64 | F16 | I32 | U64) => &[1],
        (Family::Conversion, U8 | I16) => &[4],
        (Family::Conversion, _) => &[],
        (Family::Storage, F32) => &[1, 2, 3, 4, 8, 16],
        (Family::Storage, U8) => &[3, 16],
        (Family::Storage, _) => &[],
        (_, F32) => &[1, 2, 3, 4, 8, 16],
        (_, F64) => &[1, 2],
        (_, F16) => &[1, 4],
        (_, I32) => &[1, 2, 4],
        (_, U32) => &[1, 3, 8],
        (_, U8) => &[1, 4, 16],
        (_, I8) => &[1, 3],
        (_, U16 | I16) => &[1, 8],
        (_, U64 | I64) => &[1, 2],
    }
}

fn is_quick(overload: Overload) -> bool {
    quick_widths(overload.function.family, overload.depth).contains(&overload.lanes)
}

fn computes_with_floats(function: &Function) -> bool {
    function.family <= Family::Geometric && function.types.contains(&F32)
}

/// One case, unless it has no overload.
struct Case {
    suffix: &'static str,
    /// More keys of the case, and of its parameters.
    keys: &'static str,
    params: &'static str,
    holds: fn(Overload) -> bool,
}

const CASES: [Case; 8] = [
    Case { suffix: "", keys: "math: [default]", params: "values: wide, shared: true", holds: is_quick },
    Case {
        suffix: "-relaxed",
        keys: "math: [relaxed]",
        params: "values: everyday, shared: true",
        holds: |it| {
            computes_with_floats(it.function) && it.function.relaxed_bound.is_some() && it.depth == F32 && it.lanes == 1
        },
    },
    Case {
        suffix: "-folded",
        keys: "math: [strict]",
        params: "values: few, known: all, shared: true",
        holds: |it| {
            it.function.family <= Family::Integer && is_foldable(it) && matches!(it.depth, F32 | I32) && it.lanes == 1
        },
    },
    Case {
        suffix: "-last-known",
        keys: "math: [strict]",
        params: "values: runs, known: last, shared: true",
        holds: |it| it.function.has_last_worth_knowing() && matches!(it.depth, F32 | I32) && it.lanes == 1,
    },
    Case {
        suffix: "-full",
        keys: "tier: full, math: [default]",
        params: "values: wide, shared: true",
        holds: |it| !is_quick(it),
    },
    Case {
        suffix: "-dense",
        keys: "tier: full, math: [default]",
        params: "values: dense",
        // In a kernel of its own, a compiler can vectorise a function across work items.
        holds: |it| it.function.family <= Family::Hyperbolic && it.depth != F16 && it.lanes == 1,
    },
    Case {
        suffix: "-relaxed-full",
        keys: "tier: full, math: [relaxed]",
        params: "values: everyday, shared: true",
        holds: |it| {
            let is_in_quick = it.function.relaxed_bound.is_some() && it.lanes == 1;
            computes_with_floats(it.function)
                && it.function.builtin != "nan"
                && it.depth == F32
                && matches!(it.lanes, 1 | 4)
                && !is_in_quick
        },
    },
    Case {
        suffix: "-folded-full",
        keys: "tier: full, math: [strict]",
        params: "values: few, known: all, shared: true",
        holds: |it| match (it.depth, it.lanes) {
            (F32 | I32, 1) => it.function.family == Family::Conversion,
            (F64 | U8 | U64, 1) | (F32, 4) => it.function.family <= Family::Integer && is_foldable(it),
            _ => false,
        },
    },
];

fn is_foldable(overload: Overload) -> bool {
    overload.function.draw == Draw::Numbers
}

fn text() -> String {
    // Many functions have the same types and widths, so those are written once.
    let mut shapes = IndexSet::new();
    let mut cases = String::new();
    for function in table::all() {
        for case in &CASES {
            let Some(matrix) = case.matrix(function) else { continue };
            let Case { suffix, keys, params, .. } = case;
            let blind = if function.builtin == "nan" { ", constant_output: true" } else { "" };
            let (shape, _) = shapes.insert_full(format!("op: builtin, {keys}{blind}, {matrix}"));
            let name = &function.name;
            cases += &format!("  - {{<<: *s{shape}, name: {name}{suffix}, params: {{function: {name}, {params}}}}}\n");
        }
    }
    let anchors = shapes.iter().enumerate().map(|(number, shape)| format!("  - &s{number} {{{shape}}}\n"));
    format!("{HEAD}anchors:\n{}cases:\n{cases}", anchors.collect::<String>())
}

impl Case {
    fn matrix(&self, function: &'static Function) -> Option<String> {
        let holds = |depth: Depth, lanes: usize| (self.holds)(Overload { function, depth, lanes });
        let mut types = function.types.to_vec();
        types.retain(|depth| function.widths.iter().any(|lanes| holds(*depth, *lanes)));
        let mut widths = function.widths.to_vec();
        widths.retain(|lanes| types.iter().any(|depth| holds(*depth, *lanes)));

        let mut left_out = Vec::new();
        for &depth in &types {
            for lanes in widths.iter().filter(|lanes| !holds(depth, **lanes)) {
                left_out.push(format!("{{type: {depth}, lanes: {lanes}}}"));
            }
        }
        let names: Vec<&str> = types.iter().map(|depth| depth.name()).collect();
        let matrix =
            format!("matrix: {{type: [{}], lanes: {widths:?}}}, exclude: [{}]", names.join(", "), left_out.join(", "));
        (!types.is_empty()).then_some(matrix)
    }
}

#[test]
fn the_case_file_follows_from_the_table() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/builtins.yaml");
    if std::env::var_os("WRITE_BUILTIN_CASES").is_some() {
        std::fs::write(&file, text()).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == text(), "run this test with WRITE_BUILTIN_CASES=1");
}

#[test]
fn the_quick_tier_has_every_function_as_a_scalar_and_as_a_vector() {
    for function in table::all() {
        let is_tried =
            |lanes: &usize| function.types.iter().any(|&depth| is_quick(Overload { function, depth, lanes: *lanes }));
        assert!(!function.widths.contains(&1) || is_tried(&1), "{}", function.name);
        assert!(function.widths.iter().filter(|lanes| **lanes > 1).any(is_tried), "{}", function.name);
    }
}
