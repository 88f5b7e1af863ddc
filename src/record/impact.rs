//! How much harm a failure can do.

use crate::names::named_enum;

named_enum! {
    /// The gravest first.
    pub enum Impact as "impact" {
        /// Wrong, unwritten or stray values from ordinary inputs, and whatever fits no other impact.
        WrongResults = "wrong_results",
        /// A crash, a hang, or a valid build or call that is refused.
        CannotRun = "cannot_run",
        /// Wrong only at extreme arguments, or a little past a bound.
        RareInputs = "rare_inputs",
        /// The specification prescribes it, Khronos's own suite does not enforce it, and no picture would show it.
        Formality = "formality",
    }
}

impl Impact {
    /// Its name for a reader.
    pub fn words(self) -> String {
        self.name().replace('_', " ")
    }
}
