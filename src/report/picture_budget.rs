//! Which of a device's failures get pictures. A badly broken driver must not fill the disk, and the failures that
//! come first must not use up the share of those that come later.

use crate::record::{CaseId, Place, Record, Wrongness};
use crate::store::Meaning;
use std::collections::{HashMap, HashSet};

/// A device's first failures all get pictures, so a small run lacks none.
const FIRST_FAILURES: usize = 48;
/// After those, an operation gets pictures for the first failure of each case, up to this many.
const MOST_CASES_PER_OPERATION: usize = 64;

/// The first failure of each look gets pictures, whatever came before.
#[derive(PartialEq, Eq, Hash)]
struct Look {
    op: String,
    symptom: Option<(Wrongness, Place)>,
}

/// Failures of each meaning have a share of their own, so that known ones leave the new ones their pictures.
#[derive(Default)]
pub struct PictureBudget(HashMap<Meaning, Share>);

#[derive(Default)]
struct Share {
    failures: usize,
    cases_by_operation: HashMap<String, HashSet<CaseId>>,
    looks: HashSet<Look>,
}

impl PictureBudget {
    /// Counts a failure, and says whether it gets pictures.
    pub fn grants(&mut self, record: &Record, meaning: Meaning) -> bool {
        self.0.entry(meaning).or_default().grants(record)
    }
}

impl Share {
    fn grants(&mut self, record: &Record) -> bool {
        self.failures += 1;
        let symptom = record.first_wrong_stage().and_then(|failure| failure.symptom.as_ref());
        let symptom = symptom.map(|symptom| (symptom.wrongness, symptom.place));
        let is_new_look = self.looks.insert(Look { op: record.op.clone(), symptom });
        let cases = self.cases_by_operation.entry(record.op.clone()).or_default();
        let is_new_case = cases.len() < MOST_CASES_PER_OPERATION && cases.insert(record.case_id().clone());
        self.failures <= FIRST_FAILURES || is_new_case || is_new_look
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Failure, FailureKind, Status, Symptom};

    fn failure(case: &str, wrongness: Wrongness) -> Record {
        let symptom = Some(Symptom { wrongness, ..Symptom::default() });
        let failures = vec![Failure { stage: Some("dst".into()), symptom, ..Failure::of_kind(FailureKind::Values) }];
        Record { failures, ..Record::new(format!("{case}/plain/strict").parse().unwrap(), "d", Status::Fail) }
    }

    #[test]
    fn known_failures_leave_the_new_ones_their_pictures() {
        let mut budget = PictureBudget::default();
        let record = failure("lut/a", Wrongness::Other);
        for meaning in [Meaning::KnownFailure, Meaning::KnownBug, Meaning::Waived, Meaning::NewFailure] {
            assert_eq!((0..100).filter(|_| budget.grants(&record, meaning)).count(), FIRST_FAILURES);
        }
    }

    #[test]
    fn a_flood_of_failures_leaves_pictures_for_other_cases_operations_and_symptoms() {
        let mut budget = PictureBudget::default();
        let mut granted = |cases: &[String], wrongness| {
            cases.iter().filter(|case| budget.grants(&failure(case, wrongness), Meaning::Failure)).count()
        };
        assert_eq!(granted(&vec!["lut/a".into(); 1000], Wrongness::Other), FIRST_FAILURES);
        let cases = Vec::from_iter((0..1000).map(|n| format!("lut/c{n}")));
        assert_eq!(granted(&cases, Wrongness::Other), MOST_CASES_PER_OPERATION - 1);
        assert_eq!(granted(&cases, Wrongness::Nan), 1);
        assert_eq!(granted(&["sobel/a".into(), "sobel/a".into(), "sobel/b".into()], Wrongness::Other), 2);
    }
}
