//! Why a check does not run on a device.

use crate::names::named_enum;

named_enum! {
    pub enum SkipCause as "cause of a skip" {
        /// The check needs something that OpenCL makes optional, and the device does not claim it.
        OptionalFeature = "optional_feature",
        /// The device falls short in another way. A profile does not accept that.
        Shortfall = "shortfall",
        /// The case itself says that the check is not for this device.
        NotApplicable = "not_applicable",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skip {
    pub cause: SkipCause,
    pub reason: String,
}

impl Skip {
    pub fn optional(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::OptionalFeature, reason: reason.into() }
    }

    pub fn shortfall(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::Shortfall, reason: reason.into() }
    }

    pub fn not_applicable(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::NotApplicable, reason: reason.into() }
    }
}
