//! Which built-in functions the suite tests. The report and the manual both take their lists from here.

use super::table;
use crate::features::language;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

/// The built-ins of OpenCL C that no built-in case calls on purpose.
pub const NOT_COVERED: &str =
    "pipes and enqueuing kernels, which few drivers have and no image application that we studied uses";

#[derive(Serialize)]
pub struct Covered {
    pub family: &'static str,
    /// The operation that tests them.
    pub op: &'static str,
    /// By their names in the specification.
    pub functions: IndexSet<&'static str>,
}

/// The element-wise functions of the table, and then those that need an operation of their own.
pub fn covered() -> Vec<Covered> {
    let mut families: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    for function in table::all() {
        families.entry(function.family.name()).or_default().insert(&function.builtin);
    }
    let own = families.into_iter().map(|(family, functions)| Covered { family, op: "builtin", functions });
    let others = language::BUILT_INS.iter().map(|&(family, op, functions)| Covered {
        family,
        op,
        functions: functions.iter().copied().collect(),
    });
    own.chain(others).collect()
}

/// The rows of the table, in order, each with its family.
pub fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    table::all().iter().map(|function| (function.family.name(), function.name.as_str()))
}

/// The row that a built-in case of the operation `builtin` tests.
pub fn row_of_case(case: &str) -> Option<&'static str> {
    table::get(case.split('-').next()?).map(|function| function.name.as_str())
}

/// A built-in function, by its name in the specification. Several rows may test one.
#[derive(Clone, Copy)]
pub struct Tested {
    pub name: &'static str,
    pub family: &'static str,
}

pub fn function_of_case(case: &str) -> Option<Tested> {
    let function = table::get(case.split('-').next()?)?;
    Some(Tested { name: &function.builtin, family: function.family.name() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The kernels of OpenCV 5.1, darktable 4.2, FFmpeg 5.1, GEGL 0.4 and libxcam call 119 built-ins. These are the 90
    /// that no image operation of the suite calls.
    const ONLY_APPLICATIONS_CALL: &str = "\
        fabs dot exp get_num_groups hypot mix native_exp native_powr pow sin write_imagef atan2 ceil cos pown select \
        acos all any atan copysign exp2 fmod get_image_height get_image_width get_sub_group_id \
        intel_sub_group_shuffle isinf isnan log log1p mul24 native_sqrt round sign sincos acosh asin asinh \
        async_work_group_copy atanh atomic_dec clz cosh cross degrees distance erf expm1 fast_length fast_normalize \
        fract get_global_offset get_image_dim get_max_sub_group_size get_sub_group_local_id \
        intel_sub_group_block_read8 intel_sub_group_block_read_us8 intel_sub_group_block_write8 \
        intel_sub_group_block_write_us8 isfinite log2 nan native_cos native_divide native_exp10 native_exp2 \
        native_log native_log10 native_log2 native_recip native_sin normalize popcount powr radians read_imageh rint \
        rootn signbit sinh step sub_group_broadcast sub_group_reduce_add sub_group_reduce_max tan tanh trunc \
        wait_group_events write_imageh";
    /// The other 29 are among these.
    const OPERATIONS_CALL: &str = "\
        abs abs_diff atomic_add atomic_cmpxchg atomic_inc atomic_max atomic_min atomic_xor barrier clamp convert_int \
        floor fma fmax fmin get_global_id get_global_size get_group_id get_local_id get_local_size mad mad24 max min \
        read_imagef read_imageui sqrt vloadn vstoren write_imageui";

    #[test]
    fn every_built_in_of_five_applications_is_covered() {
        let known: IndexSet<&str> = covered().into_iter().flat_map(|entry| entry.functions).collect();
        assert_eq!(ONLY_APPLICATIONS_CALL.split(' ').count(), 90);
        let wanted = ONLY_APPLICATIONS_CALL.split(' ').chain(OPERATIONS_CALL.split(' '));
        let missing: Vec<&str> = wanted.filter(|name| !known.contains(name)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn the_readme_says_what_the_table_covers() {
        let readme = Vec::from_iter(include_str!("../../../README.md").split_whitespace()).join(" ");
        let mut counts = IndexMap::<&str, usize>::new();
        for entry in covered() {
            *counts.entry(entry.family).or_default() += entry.functions.len();
        }
        let list = Vec::from_iter(counts.iter().map(|(family, count)| format!("{} ({count})", family.to_lowercase())));
        assert!(readme.contains(&list.join("; ")), "README.md needs this list: {}", list.join("; "));
        assert!(readme.contains(NOT_COVERED));
    }
}
