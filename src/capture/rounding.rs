//! Runs a launch as other devices may round it, and gives each output the tolerance that this calls for.

use super::arguments;
use super::code::{Direction, Moves, TexelError, builtin_type};
use super::draft::Draft;
use super::object::Object;
use super::tolerance::{self, TooSensitive};
use super::trial_runs::TrialRuns;
use crate::pixels::{Depth, Image};
use crate::plan::{ChannelType, DeviceInfo, Plan};
use crate::task::Images;
use std::collections::BTreeSet;

const LOOSE_OPTIONS: [&str; 2] = ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"];
/// Given zeros of both signs, these may return either.
const CHOOSERS: [&str; 5] = ["min", "max", "fmin", "fmax", "clamp"];
/// GPUs filter with weights of 8 bits. The worst error that was measured is 1.35 grey levels.
const FILTER_ERROR: f32 = 1.35 / 255.0;
/// A colour may be written 0.6 of a step off, where rounding alone is 0.5.
const WRITE_ERROR: f32 = 0.1;

/// Sets the outputs' tolerances. Returns why no tolerance can do, if that is so.
pub fn allow_for(draft: &mut Draft, runs: &mut TrialRuns, device: &DeviceInfo) -> Option<String> {
    let words = draft.words();
    if !words.iter().any(|word| is_about_floats(word)) {
        return None;
    }
    let mut results = Vec::new();
    // Only a source can be changed to round otherwise.
    let directions = [Direction::AwayFromZero, Direction::TowardsZero, Direction::Mixed];
    for direction in directions.into_iter().filter(|_| draft.program.module.is_none()) {
        let Some(result) = runs.outputs(&draft.objects, &|plan| move_in(plan, direction, draft, device)) else { break };
        results.push(result);
    }
    if results.is_empty() {
        draft.remarks.push("Its tolerances are assumed, because it does not run with other rounding.".into());
        results.push(draft.outputs().map(|output| (output.name.clone(), assumed_result(&output.after))).collect());
    }
    if has_relaxed_math(draft) {
        // A compiler may then add in any order, which no move shows.
        results.push(draft.outputs().map(|output| (output.name.clone(), scaled_floats(&output.after, 2e-6))).collect());
    }
    let may_flip_zeros = has_relaxed_math(draft) || CHOOSERS.iter().any(|function| words.contains(function));
    let mut outputs = draft.objects.iter_mut().filter(|object| object.is_output);
    outputs.find_map(|output| allow_in(output, &results, may_flip_zeros, draft.kernel).err())
}

fn allow_in(output: &mut Object, results: &[Images], may_flip_zeros: bool, kernel: &str) -> Result<(), String> {
    let name = output.name.clone();
    let mut others = Vec::from_iter(results.iter().map(|result| result[&name].clone()));
    if output.reading.is_guess && others.iter().any(|other| *other != output.after) {
        return Err(format!(
            "rounding moves `{name}`, whose type is not known. If it holds floats, capture with --read-as {kernel}.{name}=f32"
        ));
    }
    if tolerance::is_packed(&output.after, &others) {
        output.read_as_bytes("since its bytes move apart, as those of packed pixels do");
        others = others.iter().map(|other| Image::from_bytes(output.after.shape(), other.bytes())).collect();
    }
    let start = (!output.starts_as_poison).then_some(&output.before);
    output.tolerance = tolerance::measure(&output.after, start, &others).map_err(|TooSensitive(share)| {
        format!("it depends too much on rounding, which changes {:.0}% of `{name}` greatly", 100.0 * share)
    })?;
    if may_flip_zeros && output.reading.depth.is_float() {
        output.tolerance = output.tolerance.clone().with_any_zero();
    }
    Ok(())
}

fn is_about_floats(word: &str) -> bool {
    let type_name = word.strip_prefix("convert_").or(word.strip_prefix("as_")).unwrap_or(word);
    let is_type = builtin_type(type_name.split('_').next().unwrap_or_default()).is_some_and(|(it, _)| it.is_float());
    let is_number = word.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
    let marks: &[char] = if word.starts_with("0x") { &['p', 'P'] } else { &['.', 'e', 'E'] };
    is_type
        || is_number && word.contains(marks)
        || word.starts_with("M_")
        || word.contains("_half")
        || word.ends_with("_imagef")
}

fn has_relaxed_math(draft: &Draft) -> bool {
    draft.program.options.split_whitespace().any(|option| LOOSE_OPTIONS.contains(&option))
}

fn move_in(plan: &mut Plan, direction: Direction, draft: &Draft, device: &DeviceInfo) {
    let code = &draft.program.code;
    let moves = Moves {
        direction,
        has_relaxed_math: has_relaxed_math(draft),
        may_fuse: !code.forbids_fusing,
        has_doubles: device.fp64,
        read: read_error(draft, &draft.words(), &channel_types(plan, draft, false)),
        written: write_error(&channel_types(plan, draft, true)),
    };
    let program = &mut plan.programs[0];
    let mut source = code.with_moves(moves);
    match direction {
        // Some compilers fuse across statements.
        Direction::TowardsZero if moves.may_fuse => source.insert_str(0, "#pragma clang fp contract(fast)\n"),
        // A device need have neither denormals nor doubles.
        Direction::Mixed if code.has_type(Depth::F64) => program.options += " -cl-denorms-are-zero",
        Direction::Mixed => program.options += " -cl-denorms-are-zero -cl-single-precision-constant",
        _ => {}
    }
    if direction == Direction::AwayFromZero {
        // Sums are then added in the order that they are written in.
        program.options = LOOSE_OPTIONS.iter().fold(program.options.clone(), |rest, option| rest.replace(option, ""));
    }
    program.source = source.into();
}

/// Those of the image objects that the launch writes, or of those that it reads.
fn channel_types(plan: &Plan, draft: &Draft, are_outputs: bool) -> Vec<ChannelType> {
    let is_output = |name: &str| draft.outputs().any(|output| output.name == name);
    let chosen = plan.memory.iter().filter(|memory| is_output(&memory.name) == are_outputs);
    chosen.filter_map(|memory| Some(memory.texture?.format.1)).collect()
}

fn read_error(draft: &Draft, words: &BTreeSet<&str>, types: &[ChannelType]) -> TexelError {
    let filters =
        words.contains("CLK_FILTER_LINEAR") || draft.launch.arguments.iter().any(arguments::is_linear_sampler);
    match (filters, types.iter().any(|kind| steps_of(*kind).is_some())) {
        (true, true) => TexelError { ulps: 0.0, step: FILTER_ERROR },
        (true, false) => TexelError { ulps: FILTER_ERROR / f32::EPSILON, step: 0.0 },
        // OpenCL allows 1.5.
        (false, true) => TexelError { ulps: 3.0, step: 0.0 },
        (false, false) => TexelError::default(),
    }
}

fn write_error(types: &[ChannelType]) -> TexelError {
    let finest = types.iter().filter_map(|kind| steps_of(*kind)).max();
    // A half may be rounded to the nearest or towards zero, which is half of its step apart.
    let ulps = if types.contains(&ChannelType::Half) { 4096.0 } else { 0.0 };
    TexelError { ulps, step: finest.map_or(0.0, |steps| WRITE_ERROR / steps as f32) }
}

/// The steps from 0 to 1 of a normalised type.
fn steps_of(kind: ChannelType) -> Option<u32> {
    use ChannelType::*;
    match kind {
        Packed565 | Packed555 => Some(31),
        Snorm8 => Some(127),
        Unorm8 => Some(255),
        Packed101010 | Packed1010102 => Some(1023),
        Snorm16 => Some(32767),
        Unorm16 => Some(65535),
        _ => None,
    }
}

/// What rounding commonly does: floats move in their fifth digit, and some pixels by 1.
fn assumed_result(result: &Image) -> Image {
    let depth = result.shape().depth;
    if depth.is_float() {
        return scaled_floats(result, 5e-5);
    }
    let is_moved = |index: usize| depth.bytes() <= 2 && result.number(index) > 2.0 && index.is_multiple_of(17);
    Image::from_bits(result.shape(), |index| result.bits(index) - u64::from(is_moved(index)))
}

/// Floats grow by this share, and integers stay.
fn scaled_floats(result: &Image, share: f64) -> Image {
    let depth = result.shape().depth;
    if !depth.is_float() {
        return result.clone();
    }
    Image::from_bits(result.shape(), |index| depth.encode(result.number(index) * (1.0 + share)))
}

#[test]
fn floats_are_told_by_any_of_their_words() {
    let floats =
        ["float4", "convert_half2_rte", "as_float", ".5f", "1e3", "0x1p3", "M_PI", "vload_half", "read_imagef"];
    assert!(floats.into_iter().all(is_about_floats));
    assert!(!["int", "0x1e", "12", "read_imageui", "convert_uchar4_sat"].into_iter().any(is_about_floats));
}
