//! Properties of the parser, and of the built-in suite as a whole.

use super::*;
use crate::execute::plan_for;
use crate::folder::Folder;
use crate::judge::Subject;
use crate::ops::Registry;
use crate::plan::{ChannelOrder, ChannelType, DeviceInfo, Facts, Format, KernelFacts};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::load(&[], &Registry::default()).unwrap());

fn load(text: &str) -> anyhow::Result<Suite> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("my_lut.cl"), "")?;
    std::fs::write(folder.path().join("c.yaml"), text)?;
    Suite::load(&[folder.path().into()], &Registry::default())
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    value.as_object().into_iter().flatten().for_each(|(key, inner)| pointers(inner, format!("{at}/{key}"), all));
    value.as_array().into_iter().flatten().enumerate().for_each(|(i, inner)| pointers(inner, format!("{at}/{i}"), all));
    all.push(at);
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_value_in_a_case_causes_a_panic(case: prop::sample::Index, place: prop::sample::Index, odd: prop::sample::Index) {
        let odd_values = [json!(0), json!(-1), json!(8), json!(u64::MAX), json!(1u64 << 31), json!(1e300), json!(""), json!(null), json!([]), json!({})];
        let case = case.get(&SUITE.cases);
        let (mut value, mut places) = (case.point_value(0), Vec::<String>::new());
        pointers(&value, String::new(), &mut places);
        *value.pointer_mut(&places[place.index(places.len())]).unwrap() = odd.get(&odd_values).clone();
        if let Err(problem) = case.resolve(Default::default(), &value) {
            prop_assert!(!problem.message.is_empty());
        }
    }

    #[test]
    fn no_damage_to_a_file_causes_a_panic(at: prop::sample::Index, cut in 0..12usize, put in r#"[\[\]{}:,&*!|>'"%#<0-9a-z .\n-]{0,4}"#) {
        let mut text = Folder::DATA.read_text("starter/my_lut.yaml".as_ref()).unwrap();
        let at = at.index(text.len() - cut);
        text.replace_range(at..at + cut, &put);
        if let Err(error) = load(&text) {
            prop_assert!(error.to_string().contains("c.yaml"), "{error}");
        }
    }
}

#[test]
fn pairs_cover_every_pair_that_is_not_excluded() {
    let axes =
        "{src.seed: [1, 2, 3], src.channels: [1, 2, 3], border: [wrap, reflect, constant], normalize: [true, false]}";
    let case = "name: a, op: box_filter, params: {ksize: [3, 3]}, inputs: {src: {pattern: noise, size: [4, 4]}}";
    let covered = |combine: &str| {
        let suite = load(&format!(
            "cases: [{{{case}, matrix: {axes}, combine: {combine}, exclude: [{{border: wrap, src.seed: 2}}]}}]"
        ))
        .unwrap();
        let ids = Vec::from_iter(suite.cases[0].points().map(|point| point.id.to_string()));
        let pairs =
            ids.iter().flat_map(|id| id.split('/').flat_map(move |a| id.split('/').map(move |b| format!("{a} {b}"))));
        (BTreeSet::from_iter(pairs), ids.len())
    };
    let ((all, many), (pairs, few)) = (covered("all"), covered("pairs"));
    assert_eq!(pairs, all);
    assert!(many == 48 && few < 18, "{many} {few}");
}

/// A kernel that ignored a parameter would compute what the reference does at another value of it.
#[test]
fn every_parameter_changes_some_expected_output() {
    let mut unproven = BTreeSet::new();
    let mut proven = HashSet::from(["lut isolated".to_string()]);
    let outputs = |point: &Point| point.output_digest(&Subject::new(point).unwrap().images());
    for (case, index) in SUITE.cases_in(Tier::Quick).flat_map(|case| (0..case.len()).map(move |index| (case, index))) {
        let point = case.point(index);
        // `plane` only restates what the inputs are.
        for (name, value) in point.params.as_object().unwrap().iter().filter(|(name, _)| *name != "plane") {
            let key = format!("{} {name}", point.op);
            let others = match value {
                _ if proven.contains(&key) => continue,
                Value::Bool(flag) => vec![json!(!flag)],
                Value::Number(n) => [-8, 8, -2, 2, 1]
                    .map(|step| json!(n.as_f64().unwrap() as i64 + step))
                    .into_iter()
                    .chain([json!(2048)])
                    .collect(),
                Value::Array(_) => vec![json!([1, 2]), json!([2, 1])],
                _ => ["wrap", "f64", "local", "rtp", "add", "linear", "clamp"].map(Value::from).into(),
            };
            let differs = |other: Value| {
                let mut changed = case.point_value(index);
                changed["params"][name] = other;
                case.resolve(point.id.clone(), &changed).is_ok_and(|changed| outputs(&changed) != outputs(&point))
            };
            if others.into_iter().any(differs) {
                unproven.remove(&key);
                proven.insert(key);
            } else {
                unproven.insert(key);
            }
        }
    }
    // These choose how a device gets the result, which must then be the same.
    assert_eq!(
        Vec::from_iter(unproven),
        ["atomics space", "barrier space", "convert lanes", "image_read normalized_coords"]
    );
}

fn roomy_device() -> DeviceInfo {
    DeviceInfo {
        max_work_group: 1024,
        max_work_items: vec![1024; 3],
        compute_units: 1,
        local_bytes: 1 << 16,
        global_bytes: 1 << 30,
        max_allocation: 1 << 30,
        little_endian: true,
        ..DeviceInfo::default()
    }
}

#[test]
fn a_plan_is_made_again_within_a_kernels_own_limit() {
    let device = roomy_device();
    let point = SUITE.cases.iter().find(|case| case.id.to_string() == "box_filter/several_groups").unwrap().point(0);
    let group = |facts: &Facts| {
        point.checks().next().unwrap().plan(&device, facts).unwrap().launches().next().unwrap().local.clone()
    };
    let mut facts = Facts::default();
    assert_eq!(group(&facts), Some(vec![1024, 1]));
    facts.learn("box_general", KernelFacts { max_work_group: 192, preferred_multiple: 32, local_bytes: 0 });
    assert_eq!(group(&facts), Some(vec![192, 1]));
}

#[test]
fn the_sample_of_the_simulate_script_launches_every_kernel_and_variant() {
    use {ChannelOrder::*, ChannelType::*};
    let kinds = [Unorm8, Unorm16, Snorm8, Snorm16, Uint8, Uint16, Uint32, Int8, Int16, Int32, Half, Float];
    let formats = [R, Rg, Rgba, Bgra].into_iter().flat_map(|order| kinds.map(|kind| Format(order, kind)));
    let simulator = DeviceInfo {
        platform: "Oclgrind".into(),
        fp64: true,
        max_image_size: [4096; 2],
        image_formats: formats.map(|format| format.to_string()).collect(),
        ..roomy_device()
    };
    let (mut variants, mut planned, mut launched) = (BTreeSet::new(), BTreeSet::new(), HashSet::new());
    for case in SUITE.cases_in(Tier::Quick) {
        let mut seen = HashMap::<String, usize>::new();
        for point in case.points() {
            for check in point.checks() {
                let variant = format!("{} {}", point.op, check.variant);
                variants.insert(variant.clone());
                let count = seen.entry(variant.clone()).or_default();
                if (count.is_multiple_of(11) || ["barrier", "float_math"].contains(&point.op))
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
        let source = Folder::KERNELS.read_text(&file).unwrap();
        let names = declaration.captures_iter(&source).map(|found| found[1].to_string());
        idle.extend(names.filter(|name| !launched.contains(name) && !launched.contains(&format!("float_{name}"))));
    }
    // That one only measures the bandwidth.
    assert_eq!(idle, ["copy_words"]);
    assert_eq!(Vec::from_iter(variants.difference(&planned)), Vec::<&String>::new());
}

#[test]
fn the_reference_gives_the_same_bits_on_one_thread_and_on_many() {
    let digests = |threads: usize| {
        let photographs =
            SUITE.cases_in(Tier::Quick).filter(|case| case.id.name.contains("photograph")).map(|case| case.point(0));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        Vec::from_iter(
            photographs.map(|point| pool.install(|| point.output_digest(&Subject::new(&point).unwrap().images()))),
        )
    };
    assert!(digests(1).len() >= 7);
    assert_eq!(digests(1), digests(7));
}
