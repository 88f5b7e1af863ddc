//! Why a check does not run on a device.

use crate::names::named_enum;

named_enum! {
    pub enum SkipCause as "cause of a skip" {
        /// The check needs something that OpenCL makes optional, and the device does not claim it.
        OptionalFeature = "optional_feature",
        /// The device falls short in another way. A profile does not accept that.
        Shortfall = "shortfall",
        /// The case itself says that the check is not for this device, or the machine has no memory to spare for it.
        NotApplicable = "not_applicable",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skip {
    pub cause: SkipCause,
    pub reason: String,
    /// The capability that the device lacks, under the name that a waiver gives it.
    pub lacks: Option<String>,
}

impl Skip {
    pub fn optional(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::OptionalFeature, reason: reason.into(), lacks: None }
    }

    /// For an optional capability whose name says it all, such as an extension.
    pub fn lacking(capability: &str) -> Self {
        Skip::optional(format!("the device has no {capability}")).for_lack_of(capability)
    }

    pub fn for_lack_of(self, capability: impl ToString) -> Self {
        Skip { lacks: Some(capability.to_string()), ..self }
    }

    pub fn shortfall(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::Shortfall, reason: reason.into(), lacks: None }
    }

    pub fn not_applicable(reason: impl Into<String>) -> Self {
        Skip { cause: SkipCause::NotApplicable, reason: reason.into(), lacks: None }
    }
}
