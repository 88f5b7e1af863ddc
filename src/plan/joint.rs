//! Several programs as one source, for a driver that takes long over any program, however small.
//!
//! Each member keeps its own text. Macros before it give its `-D` options their effect and its names a suffix, and
//! all macros are undefined after it.

use super::Program;
use indexmap::IndexSet;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Programs whose options differ only in `-D NAME=VALUE`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// Tells it from the others of a run.
    pub number: usize,
    pub members: Vec<Program>,
}

/// The suite's own kernel files declare each function, type and constant at the start of a line.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let function = r"(?:kernel|CLC_\w+) [\w ]+ ?\b(\w+)\(";
    Regex::new(&format!(r"(?m)^(?:{function}|typedef .* (\w+);|constant \w+ (\w+))")).unwrap()
});
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^#define (\w+)").unwrap());
static DEFINING_OPTION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" ?-D (\w+)(?:=(\S+))?").unwrap());

impl Joint {
    /// What the names in the member of this index end in.
    pub fn suffix(member: usize) -> String {
        format!("_member{member}")
    }

    /// The options that a program must have in common with the other members.
    pub fn shared_options(program: &Program) -> String {
        DEFINING_OPTION.replace_all(&program.options, "").trim().into()
    }

    pub fn program(&self) -> Program {
        let mut source = String::new();
        for (index, member) in self.members.iter().enumerate() {
            source += &enclosed(member, &Self::suffix(index));
        }
        Program {
            file: format!("{} and {} more programs in one", self.members[0].file, self.members.len() - 1),
            source: source.into(),
            options: Self::shared_options(&self.members[0]),
            ..Program::default()
        }
    }
}

fn enclosed(member: &Program, suffix: &str) -> String {
    let mut text = String::new();
    let mut macros = names_in(&member.source, &DEFINITION);
    for option in DEFINING_OPTION.captures_iter(&member.options) {
        let name = option.get(1).expect("the name is not optional").as_str();
        let value = option.get(2).map_or("1", |value| value.as_str());
        text += &format!("#define {name} {value}\n");
        macros.insert(name);
    }
    for name in names_in(&member.source, &DECLARATION) {
        text += &format!("#define {name} {name}{suffix}\n");
        macros.insert(name);
    }
    text += &member.source;
    text += "\n";
    for name in macros {
        text += &format!("#undef {name}\n");
    }
    text
}

/// All that the groups of `pattern` capture.
fn names_in<'a>(source: &'a str, pattern: &Regex) -> IndexSet<&'a str> {
    let mut names = IndexSet::new();
    for found in pattern.captures_iter(source) {
        names.extend(found.iter().skip(1).flatten().map(|name| name.as_str()));
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(source: &str, options: &str) -> Program {
        Program { file: "a.cl".into(), source: source.into(), options: options.into(), ..Program::default() }
    }

    #[test]
    fn a_member_sees_its_own_options_and_leaves_no_macro_behind() {
        let source = "#define TWICE (2 * N)\nkernel void k() {}";
        let members = vec![program(source, "-w -D N=3 -D CPU -Werror"), program(source, "-w -D N=4 -Werror")];
        let joined = Joint { number: 0, members }.program();
        assert_eq!(joined.options, "-w -Werror");
        let first = format!(
            "#define N 3\n#define CPU 1\n#define k k_member0\n{source}\n#undef TWICE\n#undef N\n#undef CPU\n#undef k\n"
        );
        let second = format!("#define N 4\n#define k k_member1\n{source}\n#undef TWICE\n#undef N\n#undef k\n");
        assert_eq!(*joined.source, first + &second);
    }

    #[test]
    fn functions_types_and_constants_are_renamed_but_not_what_they_hold() {
        for (line, names) in [
            ("kernel void box_plain(CLC_BOX, int channels) {", &["box_plain"][..]),
            ("CLC_INLINE CLC_SUM term(CLC_SRC pixel) {", &["term"]),
            ("typedef union { Run whole; uint words[2]; } Pixels;", &["Pixels"]),
            ("constant float clc_taps[5] = {0.134f};", &["clc_taps"]),
            ("    int x = get_global_id(0);", &[]),
            ("#define CLC_INLINE static inline __attribute__((always_inline))", &[]),
        ] {
            assert_eq!(Vec::from_iter(names_in(line, &DECLARATION)), names, "{line}");
        }
    }
}
