//! Properties of the built-in suite as a whole.

mod limits;

use crate::case::{Case, Point, Suite, Tier};
use crate::execute::plan_for;
use crate::features::newer;
use crate::folder::Folder;
use crate::judge::PointData;
use crate::plan::{DeviceInfo, Facts, Format, ImageSupport, KernelFacts, LanguageSupport};
use crate::registry::Registry;
use regex::Regex;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::validated_builtin(&Registry::default()).unwrap());

fn output_digest(point: &Point) -> String {
    point.output_digest(&PointData::new(point).unwrap().images())
}

/// Values to try in a parameter's place: near ones, and those that other points give it.
fn other_values(value: &Value, in_use: &[Value]) -> Vec<Value> {
    let near = match value {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(n) => [-8, 8, -2, 2, 1, 2048].map(|step| json!(n.as_f64().unwrap() as i64 + step)).into(),
        Value::Array(_) => vec![json!([1, 2]), json!([2, 1])],
        _ => ["wrap", "f64", "local", "rtp", "add", "linear", "clamp"].map(Value::from).into(),
    };
    near.into_iter().chain(in_use.iter().filter(|other| *other != value).take(4).cloned()).collect()
}

fn changes_the_output(case: &Case, index: usize, name: &str, other: Value) -> bool {
    let point = case.point(index);
    let mut changed = case.point_value(index);
    changed["params"][name] = other;
    case.resolve(point.id.clone(), &changed).is_ok_and(|changed| output_digest(&changed) != output_digest(&point))
}

/// A kernel that ignored a parameter would compute what the reference does at another value of it.
#[test]
fn every_parameter_changes_some_expected_output() {
    // The parameters of `builtin` choose a row of its table, which has tests of its own.
    let cases: Vec<_> = SUITE.cases_in(Tier::Quick).filter(|case| case.id.op != "builtin").collect();
    let mut in_use = HashMap::<String, Vec<Value>>::new();
    let mut proven = HashSet::new();
    for case in cases {
        for (index, point) in case.points().enumerate() {
            for (name, value) in point.params.as_object().unwrap() {
                let key = format!("{} {name}", point.op);
                let values = in_use.entry(key.clone()).or_default();
                if !values.contains(value) {
                    values.push(value.clone());
                }
                if !proven.contains(&key)
                    && !chooses_only_a_route(&key)
                    && other_values(value, values).into_iter().any(|other| changes_the_output(case, index, name, other))
                {
                    proven.insert(key);
                }
            }
        }
    }
    let unproven: BTreeSet<&String> =
        in_use.keys().filter(|key| !proven.contains(*key) && !chooses_only_a_route(key)).collect();
    assert_eq!(unproven, BTreeSet::new());
}

/// These choose how a device gets the result, which must then be the same. `plane` only restates the inputs.
fn chooses_only_a_route(key: &str) -> bool {
    let routes = [
        "lut isolated",
        "atomics space",
        "atomic_returns space",
        "atomic_returns old_names",
        "barrier space",
        "convert lanes",
        "image_load kind",
        "image_load layers",
        "image_read normalized_coords",
        "image_store half",
        "image_store kind",
        "image_store layers",
        "build_option options",
        "build_option stage",
        "option_refusal option",
        "option_refusal after",
        "c11_atomics generic",
        "work_group other_truths",
        "dot_products packed",
        "shared_memory sharing",
        "spirv_constants minor",
    ];
    // The kernels of sub-groups check themselves, and give their input back if all is well.
    // The generators have only one version so far.
    // The checks of limits compare in the worker, and their output is a count of wrong bytes.
    ["generated version", "call_sequence version"].contains(&key)
        || key.starts_with("limits ")
        || key.starts_with("sub_group")
        || key.ends_with(" plane")
        || routes.contains(&key)
}

#[test]
fn a_plan_is_made_again_within_a_kernels_own_limit() {
    let device = DeviceInfo::roomy();
    let point = SUITE.cases.iter().find(|case| case.id.to_string() == "box_filter/several_groups").unwrap().point(0);
    let group = |facts: &Facts| {
        point.checks().next().unwrap().plan(&device, facts).unwrap().launches().next().unwrap().local.clone()
    };
    let mut facts = Facts::default();
    assert_eq!(group(&facts), Some(vec![1024, 1]));
    facts.learn("box_general", KernelFacts { max_work_group: 192, preferred_multiple: 32, local_bytes: 0 });
    assert_eq!(group(&facts), Some(vec![192, 1]));
}

/// As in scripts/simulate.
fn is_taken_whole(case: &Case) -> bool {
    let op = case.id.op.as_str();
    ["barrier", "float_math", "code_shape", "limits", "printf"].contains(&op)
        || op.ends_with("_commands")
        || case.id.name == "gpu_shape"
}

#[test]
fn the_sample_of_the_simulate_script_launches_every_kernel_and_variant() {
    let simulator = DeviceInfo {
        platform: "Oclgrind".into(),
        fp64: true,
        denormals: true,
        max_image_size: [4096; 2],
        image_formats: Format::all().map(|format| format.to_string()).collect(),
        images: ImageSupport { is_claimed: true, max_3d_size: [2048; 3], max_array_layers: 2048, ..Default::default() },
        extensions: ["cl_khr_3d_image_writes", "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]
            .map(String::from)
            .into(),
        ..DeviceInfo::roomy()
    };
    let (mut variants, mut planned, mut launched) = (BTreeSet::new(), BTreeSet::new(), HashSet::new());
    for case in SUITE.cases_in(Tier::Quick).filter(|case| case.id.op != "builtin") {
        let mut seen = HashMap::<String, usize>::new();
        for point in case.points() {
            for check in point.checks() {
                let variant = format!("{} {}", point.op, check.variant);
                variants.insert(variant.clone());
                let count = seen.entry(variant.clone()).or_default();
                if (count.is_multiple_of(11) || is_taken_whole(case))
                    && let Ok(plan) = plan_for(check, &simulator, &Facts::default())
                {
                    planned.insert(variant);
                    launched.extend(plan.launches().map(|launch| launch.kernel.clone()));
                }
                *count += 1;
            }
        }
    }
    let declaration = Regex::new(r"(?m)^(?:kernel void |CLC_READER\(|CLC_FUNCTION\()(\w+)").unwrap();
    let mut idle = Vec::new();
    for file in Folder::KERNELS.list("".as_ref(), &["cl"]).unwrap() {
        // Commands are calls and no steps. The script takes all of them.
        if file.starts_with("commands") || file.starts_with("limits") {
            continue;
        }
        // Oclgrind builds nothing newer than OpenCL C 1.2.
        if file.starts_with("blocks/newer") {
            continue;
        }
        let source = Folder::KERNELS.read_text(&file).unwrap();
        let names = declaration.captures_iter(&source).map(|found| found[1].to_string());
        idle.extend(names.filter(|name| !launched.contains(name) && !launched.contains(&format!("float_{name}"))));
    }
    // Oclgrind has no sub-groups and only 1 KiB for printf. The last two are only timed.
    assert_eq!(idle, ["printf_from_many", "sub_group_function", "salted_window", "copy_words"]);
    variants.retain(|variant| !newer::DEFINITIONS.iter().any(|it| variant.split(' ').next() == Some(it.name)));
    assert_eq!(Vec::from_iter(variants.difference(&planned)), ["sub_group plain", "sub_group_block plain"]);
}

/// After a change to a kernel's arguments or options, scripts/compile_spirv.py must run again.
#[test]
fn every_case_from_spirv_has_modules_that_take_its_arguments() {
    for address_bits in [32, 64] {
        let device = DeviceInfo {
            address_bits,
            language: LanguageSupport { spirv_versions: vec![[1, 0]], ..LanguageSupport::default() },
            max_image_size: [4096; 2],
            image_formats: Format::all().map(|format| format.to_string()).collect(),
            ..DeviceInfo::roomy()
        };
        let cases = Vec::from_iter(SUITE.cases.iter().filter(|case| case.id.name.ends_with("_from_spirv")));
        assert!(!cases.is_empty());
        for point in cases.into_iter().flat_map(|case| case.points()) {
            for check in point.checks() {
                let plan = check.plan(&device, &Facts::default()).unwrap();
                for launch in plan.launches() {
                    let module = plan.programs[launch.program].module.as_ref().unwrap();
                    let outline = module.outline();
                    let (_, rest) = outline.split_once(&format!(" {}(", launch.kernel)).unwrap();
                    let (parameters, _) = rest.split_once(')').unwrap();
                    assert_eq!(parameters.split(',').count(), launch.args.len(), "{}", launch.kernel);
                }
            }
        }
    }
}

#[test]
fn the_reference_gives_the_same_bits_on_one_thread_and_on_many() {
    let digests = |threads: usize| {
        let photographs =
            SUITE.cases_in(Tier::Quick).filter(|case| case.id.name.contains("photograph")).map(|case| case.point(0));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        Vec::from_iter(photographs.map(|point| pool.install(|| output_digest(&point))))
    };
    assert!(digests(1).len() >= 7);
    assert_eq!(digests(1), digests(7));
}
