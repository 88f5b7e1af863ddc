//! An operation's variants: strategies that must all give the same result.

/// Declares an enum of variants with their names in case files, so that a name cannot be listed without a plan.
/// Those after `when named` run only in a case that asks for them. A final `N` in a name stands for a number.
macro_rules! variants {
    ($vis:vis enum $name:ident {
        $($usual:ident = $usual_text:literal),+ ;
        when named: $($forced:ident = $forced_text:literal),+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        $vis enum $name { $($usual,)+ $($forced,)+ }

        impl $name {
            pub const USUAL: &[&str] = &[$($usual_text),+];
            pub const FORCED: &[&str] = &[$($forced_text),+];

            /// # Panics
            /// If there is no such variant. A case that names one is refused when it is read.
            pub fn named(text: &str) -> Self {
                let all = [$(($usual_text, Self::$usual),)+ $(($forced_text, Self::$forced),)+];
                let found = all.into_iter().find(|(known, _)| $crate::task::variants::fits(known, text));
                found.unwrap_or_else(|| panic!("there is no variant `{text}`")).1
            }
        }
    };
}
pub(crate) use variants;

/// Whether `given` names the variant that is listed as `known`.
pub fn fits(known: &str, given: &str) -> bool {
    match known.strip_suffix('N') {
        Some(stem) => number_after(stem, given).is_some(),
        None => known == given,
    }
}

/// The 32 of `wave32`. It is never 0.
pub fn number_after(stem: &str, given: &str) -> Option<usize> {
    let number: std::num::NonZeroU16 = given.strip_prefix(stem)?.parse().ok()?;
    Some(number.get().into())
}
