//! Makes Oclgrind the judge of a user's kernel.
//!
//! An operation, a reference or stored answers say nothing about a kernel whose source has been cut. What is left to
//! show is that the device differs from Oclgrind, on a program whose result is defined.

use super::candidate::{Candidate, remove_keys};
use super::simulator::QUICK_WORK_ITEMS;
use super::{Shrinker, Tried, Variation};
use crate::lexer;
use crate::pixels::{Image, Input};
use crate::record::Status;
use crate::task::Images;
use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

/// Mistakes that a cut easily makes, and that Oclgrind would not see while it runs. The last is a sampler that lacks a
/// mode. Oclgrind ignores `-Werror` among the options.
const STRICT_WARNINGS: &str = r#"#pragma clang diagnostic error "-Wreturn-type"
#pragma clang diagnostic error "-Wuninitialized"
#pragma clang diagnostic error "-Wimplicit"
#pragma clang diagnostic error "-Wint-conversion"
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic error "-Wunsequenced"
#pragma clang diagnostic error "-Wdivision-by-zero"
#pragma clang diagnostic error "-Warray-bounds"
#pragma clang diagnostic error "-Wspir-compat"
"#;
/// The share of an output's largest value by which two sound devices may differ, where the case states no tolerance.
const ROUNDING: f64 = 1e-4;

impl Shrinker<'_> {
    /// Oclgrind's outputs. If it finds undefined behaviour there are none, so no other device runs such a candidate.
    pub(super) fn simulated_answers(&mut self, tried: &Tried) -> Result<Images> {
        let simulator = self.simulator().context("Oclgrind is not installed")?;
        let attempt = self.run_again(tried, Variation { prefix: STRICT_WARNINGS, ..Variation::on(simulator) })?;
        let outputs = attempt.outputs().filter(|_| attempt.status.is_sound());
        outputs.cloned().with_context(|| format!("on Oclgrind it ends in {}: {}", attempt.status, attempt.reason))
    }

    /// Whether Oclgrind's answers stay when nothing is fused, and memory that nothing wrote holds other bytes.
    /// That holds a kernel to account where Oclgrind's own search for uninitialised values is off.
    pub(super) fn has_steady_answers(&mut self, tried: &Tried) -> Result<bool> {
        let simulator = self.simulator().context("Oclgrind is not installed")?;
        let variation = Variation {
            target: simulator,
            next_poison: 1,
            extra_options: " -ftrivial-auto-var-init=pattern",
            prefix: "#pragma OPENCL FP_CONTRACT OFF\n",
        };
        Ok(self.run_again(tried, variation)?.status == Status::Pass)
    }
}

/// The same kernel and inputs, to be judged by Oclgrind. `tried` has a user's kernel.
pub fn candidate_of(tried: &Tried) -> Option<Candidate> {
    let kernel = tried.point.kernel.as_ref()?;
    let source = tried.candidate.source(&kernel.source, &Vec::from_iter(kernel.function_names()));
    let mut candidate = Candidate { is_simulated: true, fixed_answers: None, pruning: None, ..tried.candidate.clone() };
    let uses_floats =
        lexer::tokens(&source).any(|token| ["float", "double", "half"].iter().any(|name| token.text.starts_with(name)));

    let mut outputs = Map::new();
    for name in kernel.written_outputs() {
        let shape = tried.point.outputs[name].shape;
        let mut output = tried.candidate.case["outputs"][name].as_object().cloned().unwrap_or_default();
        output.retain(|key, _| key == "offset" || key == "pitch");
        // An output that starts with values need not be written whole, so stores and work items can be cut too.
        let start = tried.point.starts_as.get(name).cloned().unwrap_or(format!("{name}_before"));
        let before = candidate.inputs.entry(start.clone()).or_insert_with(|| Input::whole(&Image::zeros(shape)));
        if before.cropped().shape() != shape {
            output.insert("size".into(), json!([shape.width, shape.height]));
            output.insert("channels".into(), json!(shape.channels));
            output.insert("depth".into(), json!(shape.depth));
        }
        output.insert("starts_as".into(), start.into());
        output.extend(tolerance(tried, name, uses_floats).map(|tolerance| ("tolerance".into(), tolerance)));
        outputs.insert(name.clone(), output.into());
    }
    let mut params = tried.point.params.as_object().cloned().unwrap_or_default();
    params.retain(|name, _| kernel.uses(name));

    let case = &mut candidate.case;
    remove_keys(case, &["op", "expect", "reference", "tolerance", "params"]);
    case["agree_with"] = "oclgrind".into();
    case["outputs"] = outputs.into();
    if !params.is_empty() {
        case["params"] = params.into();
    }
    let lines = source.split_inclusive('\n').filter(|line| !line.starts_with("#line "));
    case["kernel"]["source"] = lines.collect::<String>().into();
    if tried.work_items() > QUICK_WORK_ITEMS {
        keep_first_rows(case, tried);
    }
    Some(candidate)
}

/// The stated one, or else one that keeps a cut from ending at a mere difference in rounding.
fn tolerance(tried: &Tried, name: &str, uses_floats: bool) -> Option<Value> {
    let case = &tried.candidate.case;
    if tried.point.tolerances.get(name).is_some_and(|stated| !stated.is_exact()) {
        let places = [&case["outputs"][name], &case["expect"][name], case];
        return places.into_iter().find_map(|place| place.get("tolerance")).cloned();
    }
    let expected = tried.point_data.expected(name);
    if !expected.shape().depth.is_float() {
        return uses_floats.then(|| json!({"abs": 1}));
    }
    let sizes = (0..expected.shape().len()).map(|index| expected.number(index).abs());
    let largest = sizes.filter(|size| size.is_finite()).fold(0.0, f64::max);
    Some(json!({"abs": largest * ROUNDING, "rel": ROUNDING}))
}

/// Halves each launch, from its last axis on, until it is quick to simulate.
fn keep_first_rows(case: &mut Value, tried: &Tried) {
    for (index, launch) in tried.plan().into_iter().flat_map(|plan| plan.launches()).enumerate() {
        let mut global = launch.global.clone();
        for axis in (0..global.len()).rev() {
            let group = launch.local.as_ref().map_or(1, |local| local[axis]);
            while global.iter().copied().fold(1, usize::saturating_mul) > QUICK_WORK_ITEMS && global[axis] > group {
                global[axis] = (global[axis] / 2).next_multiple_of(group).min(global[axis] - 1).max(group);
            }
        }
        if let Some(stated) = case["kernel"]["launches"].get_mut(index) {
            stated["global"] = json!(global);
        }
    }
}
