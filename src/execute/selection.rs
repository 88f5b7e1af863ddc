//! Which of a suite's checks a run is asked for.

use crate::case::{Suite, Tier};
use crate::digest::stable_hash;
use crate::record::{CheckId, PointId, Shard};

#[derive(Clone, Default)]
pub struct Selection {
    pub tier: Tier,
    pub filters: Vec<String>,
    pub shard: Option<Shard>,
}

impl Selection {
    /// Whether the filters let a check through, in whichever shard it is.
    pub fn has_check(&self, id: &CheckId) -> bool {
        self.filters.is_empty() || self.has_any_of(&[id.to_string()])
    }

    /// The ids of a suite's device checks that the tier and the filters let through.
    pub fn check_ids(&self, suite: &Suite) -> Vec<String> {
        let mut ids = Vec::new();
        for point in suite.cases_in(self.tier).flat_map(|case| case.points()) {
            ids.extend(point.checks().map(|check| check.id()).filter(|id| self.has_check(id)).map(String::from));
        }
        ids
    }

    /// Fails if a filter lets nothing through, since one that is misspelt would leave its checks out in silence.
    /// `selects` says whether a selection has anything to do.
    pub fn ensure_each_filter(&self, selects: impl Fn(&Selection) -> bool) -> anyhow::Result<()> {
        for filter in &self.filters {
            let alone = Selection { filters: vec![filter.clone()], shard: None, tier: self.tier };
            anyhow::ensure!(
                selects(&alone),
                "--filter {filter} matches no check in the {} tier: `clconform list` shows the ids",
                self.tier
            );
        }
        Ok(())
    }

    /// Whether any of `ids`, each given as text, passes the filters.
    pub fn has_any_of(&self, ids: &[String]) -> bool {
        ids.iter().any(|id| self.filters.is_empty() || self.filters.iter().any(|text| id.contains(text)))
    }

    /// Shards go by point, so that only one of them computes a point's reference.
    pub fn is_in_shard(&self, point: &PointId) -> bool {
        self.shard.is_none_or(|shard| stable_hash(&point.untimed().to_string()) % shard.count + 1 == shard.index)
    }
}
