use super::merge::merge;
use super::samples::{entry, profile, run_of};
use super::{Run, RunInfo};
use crate::case::Tier;
use crate::execute::Shard;
use crate::record::{CheckId, Record, Status};

/// Shard `index` of 2, which has the check of that number.
fn shard(index: u64) -> Run {
    let mut run = run_of(&[Status::Pass; 2]);
    run.records.remove(2 - index as usize);
    run.info.shard = Some(Shard { index, count: 2 });
    run
}

fn keys(run: &Run) -> Vec<&str> {
    run.info.devices.iter().map(|device| device.info.key.as_str()).collect()
}

/// Merges in both orders, which must give the same.
fn merged(first: Run, second: Run) -> Run {
    let [forwards, backwards] =
        [vec![first.clone(), second.clone()], vec![second, first]].map(|runs| merge(runs, None).unwrap());
    assert_eq!(serde_json::to_value(&forwards).unwrap(), serde_json::to_value(&backwards).unwrap());
    forwards
}

#[test]
fn shards_join_as_one_device_even_if_both_failed_the_probe() {
    let [mut first, mut second] = [shard(1), shard(2)];
    second.info.devices[0].machine = "there".into();
    for run in [&mut first, &mut second] {
        run.records.push(Record::new(CheckId::of_probe(), "d", Status::Crash).into());
    }
    let whole = merged(first, second);
    assert_eq!((keys(&whole), whole.records.len(), whole.info.shard), (vec!["d", "reference"], 3, None));
    assert_eq!(whole.info.devices[0].machine, "here (linux); there");
}

#[test]
fn a_repeated_check_or_another_driver_gets_a_device_of_its_own() {
    let mut later = shard(1);
    later.info.started = "2026-01-01T09:30:00.000-01:00".into();
    assert_eq!(keys(&merged(shard(1), later)), ["d", "reference", "d@here"]);
    let mut updated = shard(2);
    updated.info.devices[0].info.driver_version = "1.3".into();
    assert_eq!(keys(&merged(shard(1), updated)), ["d", "reference", "d@here"]);
}

#[test]
fn a_merge_claims_no_more_than_its_weakest_part() {
    let [mut strong, mut weak] = [shard(1), shard(2)];
    strong.info = RunInfo { tier: Tier::Full, repeat: 2, profile: profile(""), ..strong.info };
    weak.info = RunInfo { finished: None, filters: vec!["x".into()], injected_fault: Some("f".into()), ..weak.info };
    weak.info.problems.push("broken".into());
    let info = merged(strong, weak).info;
    assert_eq!((info.tier, info.repeat, info.finished, info.profile), (Tier::Quick, 1, None, profile("")));
    assert_eq!((info.filters.len(), info.problems.len(), info.injected_fault.is_some()), (1, 1, true));
}

#[test]
fn each_machine_keeps_the_options_that_it_ran_with() {
    let mut other = shard(1);
    other.info.started = "2026-01-02T10:00:00.000+00:00".into();
    other.info.repeat = 3;
    other.info.options.no_builtin_waivers = true;
    let info = merged(shard(1), other).info;
    let recipes = ["d", "d@here"].map(|key| info.recipe_of(info.device(key).unwrap()));
    assert_eq!(recipes.map(|recipe| (recipe.repeat, recipe.options.no_builtin_waivers)), [(1, false), (3, true)]);
}

#[test]
fn a_failure_of_the_reference_on_any_machine_shows() {
    for statuses in [[Status::Pass, Status::Fail], [Status::Fail, Status::Pass]] {
        let mut runs = [shard(1), shard(2)];
        for (run, status) in runs.iter_mut().zip(statuses) {
            run.records.push(entry("reference", "lut/c0/golden", status));
        }
        let whole = merge(runs.into(), None).unwrap();
        assert_eq!(whole.records_of("reference").map(|record| record.status).collect::<Vec<_>>(), [Status::Fail]);
    }
}

#[test]
fn parts_with_different_profiles_need_one_to_be_chosen() {
    let mut runs = vec![shard(1), shard(2)];
    runs[0].info.profile = profile("repeats: 1");
    runs[1].info.profile = profile("repeats: 2");
    assert!(merge(runs.clone(), None).err().unwrap().to_string().contains("--profile"));
    assert_eq!(merge(runs, profile("repeats: 3")).unwrap().info.profile, profile("repeats: 3"));
}
