//! `junit.xml`: a suite for each device. Only a pass shows as one.

use crate::assess::{Answer, Assessment};
use crate::record::{Meaning, Record, Status};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

fn test_case(record: &Record) -> TestCase {
    let mut status = match (record.status, record.meaning) {
        (Status::Pass, _) => TestCaseStatus::success(),
        (_, Meaning::Waived | Meaning::NotJudged) => TestCaseStatus::skipped(),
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
    let mut case = TestCase::new(&record.id, status);
    case.set_classname(format!("{}.{}", record.device, record.op));
    case
}

pub fn xml(assessment: &Assessment) -> anyhow::Result<String> {
    let (mut report, run) = (Report::new("clconform"), &assessment.run);
    for device in &run.info.devices {
        let mut suite = TestSuite::new(&device.info.key);
        suite.add_properties([("device", device.info.name.as_str()), ("driver", &device.info.driver())]);
        suite.add_test_cases(run.records_of(&device.info.key).map(test_case));
        report.add_test_suite(suite);
    }
    // What fails the run without a failing record must fail in CI too.
    let changes =
        assessment.comparison.iter().flat_map(|comparison| &comparison.changes).filter(|change| change.is_regression);
    let unqualified = assessment
        .standings
        .iter()
        .filter(|standing| standing.answer == Answer::NotQualified && run.info.shard.is_none());
    let mut problems = assessment.problems.clone();
    problems.extend(run.info.finished.is_none().then(|| "the run was not finished".into()));
    problems
        .extend(changes.map(|change| format!("{} on {}: {} {}", change.kind, change.device, change.id, change.detail)));
    problems.extend(
        unqualified
            .map(|standing| format!("{} is not qualified: {}", standing.device.info.key, standing.reasons.join("; "))),
    );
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
