//! `sub_group`: the functions that the items of a sub-group call together.
//!
//! The driver chooses the sub-groups, so no reference can know the results. The kernel works each out again through
//! local memory, and copies its source value only if the two agree.

use super::{needs_extension, tight_input};
use crate::names::named_enum;
use crate::pixels::{Depth, Shape};
use crate::plan::{Arg, Builder, DeviceInfo, ProgramId, Skip, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

/// The kernel has room for this many items in a group.
const MOST_ITEMS: usize = 256;

named_enum! {
    enum Function as "function" {
        Ids = "ids", Barrier = "barrier", All = "all", Any = "any", Broadcast = "broadcast",
        ReduceAdd = "reduce_add", ReduceMin = "reduce_min", ReduceMax = "reduce_max",
        InclusiveAdd = "scan_inclusive_add", InclusiveMin = "scan_inclusive_min", InclusiveMax = "scan_inclusive_max",
        ExclusiveAdd = "scan_exclusive_add", ExclusiveMin = "scan_exclusive_min", ExclusiveMax = "scan_exclusive_max",
        Shuffle = "shuffle", ShuffleXor = "shuffle_xor", ShuffleUp = "shuffle_up", ShuffleDown = "shuffle_down",
        IntelShuffle = "intel_shuffle", IntelShuffleXor = "intel_shuffle_xor",
        IntelShuffleUp = "intel_shuffle_up", IntelShuffleDown = "intel_shuffle_down",
        EnqueuedCount = "enqueued_count", ScopedBarrier = "scoped_barrier",
    }
}

impl Function {
    /// The extension that it needs, beyond sub-groups as such.
    fn extension(self) -> Option<&'static str> {
        use Function::*;
        match self {
            Shuffle | ShuffleXor => Some("cl_khr_subgroup_shuffle"),
            ShuffleUp | ShuffleDown => Some("cl_khr_subgroup_shuffle_relative"),
            IntelShuffle | IntelShuffleXor | IntelShuffleUp | IntelShuffleDown => Some("cl_intel_subgroups"),
            Ids | Barrier | All | Any | Broadcast | ReduceAdd | ReduceMin | ReduceMax | InclusiveAdd | InclusiveMin
            | InclusiveMax | ExclusiveAdd | ExclusiveMin | ExclusiveMax | EnqueuedCount | ScopedBarrier => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: Function,
    #[serde(rename = "type")]
    value_type: Depth,
    group: usize,
}

struct SubGroup {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let src = request.single_channel("src", &[Depth::I32])?;
    let params: Params = request.params()?;
    let is_offered = params.value_type.is_float() || params.value_type.bytes() >= 4;
    require!(is_offered, "params.type", "`type` must be i32, u32, i64, u64, f16, f32 or f64");
    require!((1..=MOST_ITEMS).contains(&params.group), "params.group", "`group` must be 1 to {MOST_ITEMS}");
    Ok(Box::new(SubGroup { src, params }))
}

/// Builds a file in the newest OpenCL C, since Khronos's sub-groups are not part of 1.2.
pub fn program(builder: &mut Builder, file: &str, defines: &str) -> ProgramId {
    builder.newer_program(file, defines, &[]).unwrap_or_else(|_| builder.program(file, defines))
}

/// Intel's own extension has most of the same functions, but not all.
fn has_khronos_sub_groups(device: &DeviceInfo) -> bool {
    device.has_c_feature("__opencl_c_subgroups")
        || (device.has_extension("cl_khr_subgroups") && device.newer_c().is_some())
}

impl Task for SubGroup {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        trace.output("dst", inputs["src"].cropped());
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let Params { function, value_type, group } = self.params;
        if !builder.device.has_sub_groups() {
            return Err(Skip::optional("the device has no sub-groups").for_lack_of("cl_khr_subgroups"));
        }
        if matches!(function, Function::EnqueuedCount | Function::ScopedBarrier)
            && !has_khronos_sub_groups(builder.device)
        {
            return Err(Skip::lacking("cl_khr_subgroups"));
        }
        let half = (value_type == Depth::F16).then_some("cl_khr_fp16");
        for extension in function.extension().into_iter().chain(half) {
            needs_extension(builder.device, extension)?;
        }
        super::needs_bits_of(builder.device, value_type)?;
        builder.needs_fp64_for(&[value_type])?;
        // A program for each function, so that one which a driver lacks does not take the others with it.
        let options = format!(" -D CLC_TYPE=CLC_{value_type} -D CLC_CALLS_{function}").to_uppercase();
        let program = program(builder, "blocks/sub_group.cl", &options);
        let src = tight_input(builder, "src");
        let dst = Arg::Memory(builder.tap("dst", self.src).memory);
        let items = group.min(builder.row_limit("sub_group_function"));
        builder.launch(program, "sub_group_function", &[self.src.len()], &[items], args![src, dst, self.src.len()]);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
