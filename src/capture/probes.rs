//! Makes one device round as another may.

use crate::plan::Plan;

const NO_FUSING: &str = "#pragma OPENCL FP_CONTRACT OFF\n";
/// A texel of a normalised format may be read 1.5 ulp off. This moves about half of them by 1, and leaves 0 and 1.
const NUDGE: &str = "#define clc_nudged(v) as_float4(as_int4(v) + 1 & ~1)\n";

/// Multiply and add are not fused, and texels are read a little off.
pub fn round_otherwise(plan: &mut Plan) {
    let nudges = reads_normalised_texels(plan);
    for program in &mut plan.programs {
        let source = if nudges { with_nudged_texels(&program.source) } else { program.source.to_string() };
        program.source = format!("{NO_FUSING}{NUDGE}{source}").into();
    }
}

fn reads_normalised_texels(plan: &Plan) -> bool {
    let mut textures = plan.memory.iter().filter_map(|memory| memory.texture);
    textures.any(|texture| texture.format.1.name().contains("norm"))
}

/// Wraps each call of `read_imagef`, but not one inside another.
fn with_nudged_texels(source: &str) -> String {
    let mut changed = String::new();
    let mut rest = source;
    while let Some(start) = rest.find("read_imagef(") {
        let Some(length) = call_length(&rest[start..]) else { break };
        let call = &rest[start..start + length];
        let ends_a_name = rest[..start].ends_with(|last: char| last.is_alphanumeric() || last == '_');
        changed += &rest[..start];
        changed += &if ends_a_name { call.into() } else { format!("clc_nudged({call})") };
        rest = &rest[start + length..];
    }
    changed + rest
}

/// Up to the bracket that closes the first one.
fn call_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

#[test]
fn only_whole_calls_are_nudged() {
    let source = "read_imagef(a, (int2)(f(x), y)).x + my_read_imagef(b)";
    assert_eq!(with_nudged_texels(source), "clc_nudged(read_imagef(a, (int2)(f(x), y))).x + my_read_imagef(b)");
}
