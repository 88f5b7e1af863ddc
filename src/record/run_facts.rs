//! Plain facts of a run that several layers speak of.

use crate::names::named_enum;
use serde::{Deserialize, Serialize};

named_enum! {
    #[derive(Default)]
    pub enum Tier as "tier" { #[default] Quick = "quick", Full = "full" }
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

named_enum! {
    pub enum DriverState as "driver state" { Usable = "usable", NoDevice = "no_device", Broken = "broken" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriverReport {
    pub origin: String,
    pub library: String,
    pub state: DriverState,
    pub reason: String,
    /// The value of `--remote` behind which the driver is.
    #[serde(default)]
    pub remote: Option<String>,
}

impl DriverReport {
    pub fn name(&self) -> String {
        match &self.remote {
            Some(remote) => format!("{} behind `{remote}`", self.origin),
            None => self.origin.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub host: String,
    /// As in `std::env::consts`.
    pub system: String,
    pub architecture: String,
    pub cores: usize,
}

impl Machine {
    pub fn here() -> Self {
        Machine {
            host: gethostname::gethostname().to_string_lossy().into(),
            system: std::env::consts::OS.into(),
            architecture: std::env::consts::ARCH.into(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} ({}, {})", self.host, self.system, self.architecture)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected I/N with I from 1 to N, such as 2/3";
        let (index, count) = text.split_once('/').ok_or(EXPECTED)?;
        let index = index.parse().map_err(|_| EXPECTED)?;
        let count = count.parse().map_err(|_| EXPECTED)?;
        if (1..=count).contains(&index) { Ok(Shard { index, count }) } else { Err(EXPECTED) }
    }
}
