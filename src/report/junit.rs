//! `junit.xml`: a suite for each device. Only a pass shows as one.

use crate::assess::Assessment;
use crate::record::Status;
use crate::store::{Entry, Meaning};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

fn test_case(record: &Entry) -> TestCase {
    let mut status = match (record.status, record.meaning) {
        (Status::Pass, _) => TestCaseStatus::success(),
        (Status::Measured | Status::Skip, _) | (_, Meaning::Waived) => TestCaseStatus::skipped(),
        (Status::Fail | Status::Flaky, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let waiver = record
        .waiver
        .as_ref()
        .filter(|_| record.meaning == Meaning::Waived)
        .map(|waiver| format!(" (waived: {})", waiver.reason));
    if record.status != Status::Pass {
        status
            .set_type(record.status.name())
            .set_message(record.reason.clone() + &waiver.unwrap_or_default())
            .set_description(&record.log);
    }
    let mut case = TestCase::new(record.id.to_string(), status);
    case.set_classname(format!("{}.{}", record.device, record.op));
    case
}

pub fn xml(assessment: &Assessment) -> anyhow::Result<String> {
    let (mut report, run) = (Report::new("clconform"), &assessment.run);
    let records = run.records_by_device();
    for device in &run.info.devices {
        let mut suite = TestSuite::new(&device.info.key);
        suite.add_properties([("device", device.info.name.as_str()), ("driver", &device.info.driver())]);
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
