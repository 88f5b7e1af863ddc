//! `junit.xml`: a suite for each device. Only a pass shows as one.

use crate::assess::{Assessment, DeviceVerdict, explanations};
use crate::record::Status;
use crate::store::Entry;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

fn test_case(record: &Entry) -> TestCase {
    let mut status = match record.status {
        Status::Pass => TestCaseStatus::success(),
        _ if !record.meaning.fails_the_run() => TestCaseStatus::skipped(),
        Status::Fail | Status::Flaky => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let notes: String = explanations(record).iter().map(|note| format!(" ({note})")).collect();
    if record.status != Status::Pass {
        status.set_type(record.status.name()).set_message(record.reason.clone() + &notes).set_description(&record.log);
    }
    let mut case = TestCase::new(record.id.to_string(), status);
    case.set_classname(format!("{}.{}", record.device, record.op));
    case
}

pub fn xml(assessment: &Assessment) -> anyhow::Result<String> {
    let (mut report, run) = (Report::new("clconform"), &assessment.run);
    let records = run.records_by_device();
    for DeviceVerdict { device, sentence, .. } in &assessment.verdicts {
        let mut suite = TestSuite::new(&device.info.key);
        suite.add_properties([("device", device.info.name.as_str()), ("driver", &device.info.driver())]);
        if !device.info.is_reference() {
            suite.add_property(("verdict", sentence.as_str())).set_system_out(sentence);
        }
        suite.add_test_cases(records[device.info.key.as_str()].iter().map(|record| test_case(record)));
        report.add_test_suite(suite);
    }
    // What fails the run without a failing record must fail in CI too.
    let problems = assessment.further_failures();
    if !problems.is_empty() {
        let mut suite = TestSuite::new("run");
        suite.add_test_cases(
            problems
                .into_iter()
                .map(|problem| TestCase::new(problem, TestCaseStatus::non_success(NonSuccessKind::Failure))),
        );
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
