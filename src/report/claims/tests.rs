use super::*;
use crate::case::{Suite, Tier};
use crate::record::Record;
use crate::registry::Registry;

fn entry(id: &str, status: Status, reached: Option<u64>) -> Entry {
    let mut record = Record::new(format!("{id}/plain/default").parse().unwrap(), "d", status);
    record.reached.extend(reached.map(|bytes| (Limit::LocalMemory.to_string(), bytes)));
    record.into()
}

#[test]
fn a_limit_is_tested_as_far_as_a_passing_check_went() {
    use {Coverage::*, Status::*};
    let device = DeviceInfo { key: "d".into(), local_bytes: 32768, ..DeviceInfo::default() };
    type Checks = &'static [(Status, u64)];
    let table: [(Checks, Coverage, Option<&str>); _] = [
        (&[], Untested, None),
        (&[(Skip, 32768)], Untested, None),
        (&[(Pass, 1024), (Pass, 32768)], Whole, None),
        (&[(Pass, 1024), (Crash, 32768)], Partial, Some("1 KiB")),
        (&[(Pass, 32752)], Partial, Some("all but 16 bytes")),
        (&[(Fail, 32768)], Partial, None),
    ];
    for (checks, coverage, part) in table {
        let records = Vec::from_iter(checks.iter().map(|&(status, bytes)| entry("limits/a", status, Some(bytes))));
        let cell = Column::new(&device, &records).limit_cell(Limit::LocalMemory, None, &mut Lists(Vec::new()));
        assert_eq!((cell.coverage, cell.part.as_deref()), (coverage, part), "{checks:?}");
    }
}

#[test]
fn a_claim_is_tested_only_by_a_judged_check_of_the_device_that_makes_it() {
    let claiming = |names: &[&str]| {
        let extensions = names.iter().map(ToString::to_string).collect();
        DeviceInfo { key: "d".into(), extensions, ..DeviceInfo::default() }
    };
    let [first, second] = [claiming(&["cl_acme_new", "cl_khr_depth_images", "cl_khr_subgroups"]), claiming(&[])];
    let records = [entry("image_load/depth", Status::Fail, None), entry("sub_group/floats", Status::Skip, None)];
    let columns = [Column::new(&first, &records), Column::new(&second, &records)];
    let rows = capabilities(&columns, |device| device.extensions.clone(), &mut Lists(Vec::new()));
    let of_column = |column: usize| Vec::from_iter(rows.iter().map(|row| row.cells[column].coverage));
    assert_eq!(of_column(0), [Coverage::Untested, Coverage::Whole, Coverage::Untested]);
    assert_eq!(of_column(1), [Coverage::NotClaimed; 3]);
    assert!(rows[1].cells[0].fails_the_run);
}

#[test]
fn every_pattern_names_a_check() {
    let suite = Suite::load(&[], &Registry::default()).unwrap();
    let mut unused = Vec::from_iter(TABLE.claims.values().flat_map(|claim| &claim.checks).chain(&TABLE.texel_checks));
    // The probe is no case.
    unused.retain(|pattern| !pattern.matches("process/release_and_exit/plain/default"));
    for point in suite.cases_in(Tier::Full).flat_map(|case| case.points()) {
        for id in point.checks().map(|check| check.id().to_string()) {
            unused.retain(|pattern| !pattern.matches(&id));
        }
    }
    assert_eq!(Vec::from_iter(unused.iter().map(ToString::to_string)), Vec::<String>::new());
}
