//! Every variant has a plan, on modest devices too.

use crate::ops::testing::{geometries, prepare, whole_inputs};
use crate::pixels::{Depth, Image, Layout, Shape};
use crate::plan::{Builder, DeviceInfo, DeviceKind, Facts, Math, Plan, Skip, SkipCause};
use crate::registry::Registry;
use crate::task::Inputs;
use serde_json::{Value, json};

fn inputs(shapes: &[(&str, [usize; 2], Depth)]) -> Inputs {
    let mut inputs = Inputs::new();
    for &(name, [width, height], depth) in shapes {
        inputs.extend(whole_inputs(&[(name, &Image::zeros(Shape::new(width, height, 1, depth)))]));
    }
    inputs
}

fn source(depth: Depth) -> Inputs {
    inputs(&[("src", [64, 16], depth)])
}

/// The least that the embedded profile offers, with small work-groups.
fn modest_device(max_work_group: usize) -> DeviceInfo {
    DeviceInfo {
        kind: DeviceKind::Gpu,
        embedded: true,
        max_work_group,
        max_work_items: vec![max_work_group; 3],
        local_bytes: 1024,
        compute_units: 1,
        global_bytes: 1 << 30,
        max_allocation: 1 << 28,
        little_endian: true,
        ..DeviceInfo::default()
    }
}

fn plan(op: &str, params: &Value, inputs: &Inputs, variant: &str, device: &DeviceInfo) -> Result<Plan, Skip> {
    let task = prepare(op, params, inputs).unwrap();
    let outputs = task.outputs().into_iter().map(|(name, shape)| (name.into(), Layout::tight(shape))).collect();
    let (inputs, facts) = (&geometries(inputs), &Facts::default());
    let mut builder = Builder { device, math: Math::Strict, inputs, outputs: &outputs, facts, plan: Plan::default() };
    task.plan(variant, &mut builder)?;
    builder.finish()
}

#[test]
fn every_variant_on_buffers_fits_small_work_groups_and_little_local_memory() {
    let pictures = inputs(&[("y0", [1024, 8], Depth::U8), ("y1", [1024, 8], Depth::U8)]);
    let table = [
        ("lut", json!({}), inputs(&[("src", [64, 16], Depth::U8), ("table", [256, 1], Depth::F64)])),
        ("box_filter", json!({"ksize": [5, 5]}), source(Depth::U8)),
        ("sqr_box_filter", json!({"ksize": [3, 3], "out_depth": "f32"}), source(Depth::F32)),
        ("sobel", json!({"aperture": 7}), source(Depth::U8)),
        ("corner_harris", json!({}), source(Depth::U8)),
        ("clahe", json!({}), source(Depth::U8)),
        ("clahe", json!({}), source(Depth::U16)),
        ("pyramid_blend", json!({"out_width": 1024, "seam": true}), pictures),
    ];
    for (op, params, inputs) in &table {
        let definition = Registry::default().find(op).unwrap();
        let variants = definition.variants.iter().chain(definition.forced_variants);
        let on_buffers = variants.filter(|variant| *op != "pyramid_blend" || variant.starts_with("fast"));
        for variant in on_buffers.map(|variant| variant.replace('N', "8")) {
            for limit in [8, 32, 100] {
                let plan = plan(op, params, inputs, &variant, &modest_device(limit));
                let plan = plan.unwrap_or_else(|skip| panic!("{op}/{variant} in groups of {limit}: {}", skip.reason));
                assert!(plan.programs.iter().all(|program| !program.options.contains("long")), "{op}/{variant}");
            }
        }
    }
}

#[test]
fn what_a_modest_device_cannot_do_is_an_optional_skip() {
    let table = [
        ("box_filter", json!({"ksize": [3, 3]}), Depth::I32, "plain", "64-bit integers"),
        ("box_filter", json!({"ksize": [33, 1]}), Depth::U8, "general", "33 wide"),
        ("corner_harris", json!({"block_size": 33}), Depth::U8, "tiled", "33 wide"),
    ];
    for (op, params, depth, variant, reason) in table {
        let skip = plan(op, &params, &source(depth), variant, &modest_device(32)).unwrap_err();
        assert!(skip.cause == SkipCause::OptionalFeature && skip.reason.contains(reason), "{skip:?}");
    }
}

#[test]
fn a_depth_that_an_operation_lacks_is_refused_by_name() {
    for depth in [Depth::U32, Depth::I64, Depth::U64, Depth::F16] {
        let table = [
            ("box_filter", json!({"ksize": [3, 3]}), depth),
            ("sqr_box_filter", json!({"ksize": [3, 3], "out_depth": depth}), Depth::U8),
            ("sobel", json!({}), depth),
            ("corner_min_eigen", json!({}), depth),
            ("clahe", json!({}), depth),
            ("mask_gauss", json!({}), depth),
        ];
        for (op, params, source_depth) in table {
            let problem = prepare(op, &params, &source(source_depth)).err().unwrap();
            assert!(problem.message.contains(depth.name()), "{op}: {}", problem.message);
        }
    }
}
