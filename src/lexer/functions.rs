//! Finds the functions of an OpenCL C text, to drop those that no launch reaches.
//!
//! It does not preprocess, so it keeps whatever it cannot be sure of. A name that a macro pastes together is hidden
//! from it, so a caller that needs the result to build must try that.

use crate::lexer;
use std::collections::HashMap;
use std::ops::Range;

/// Which unused functions go.
#[derive(Clone, Copy, PartialEq)]
pub enum Unused {
    Kernels,
    KernelsAndHelpers,
}

struct Function<'a> {
    name: &'a str,
    is_kernel: bool,
    /// With the comment right above it.
    span: Range<usize>,
}

/// Drops the functions that are not `needed` and that nothing else names.
pub fn without_unused(source: &str, needed: &[&str], which: Unused) -> String {
    let mut source = source.to_string();
    // Dropping a function can leave those that it called unused.
    loop {
        let spans = unused_spans(&source, needed, which);
        if spans.is_empty() {
            return source;
        }
        for span in spans.into_iter().rev() {
            source.replace_range(span, "");
        }
    }
}

fn unused_spans(source: &str, needed: &[&str], which: Unused) -> Vec<Range<usize>> {
    let mut mentions = HashMap::<&str, usize>::new();
    for token in lexer::tokens(source) {
        *mentions.entry(token.text).or_default() += 1;
    }
    let mut functions = functions(source);
    let mut definitions = HashMap::<&str, usize>::new();
    for function in &functions {
        *definitions.entry(function.name).or_default() += 1;
    }
    functions.retain(|function| function.is_kernel || which == Unused::KernelsAndHelpers);
    functions
        .retain(|function| !needed.contains(&function.name) && mentions[function.name] == definitions[function.name]);
    functions.into_iter().map(|function| function.span).collect()
}

/// What has been read of one declaration at the top level.
#[derive(Default)]
struct Declaration<'a> {
    start: Option<usize>,
    /// The words before each `(` at the top level, but for attributes. A plain function has one.
    called: Vec<&'a str>,
    is_kernel: bool,
    /// `#if` less `#endif` within it.
    open_conditions: i32,
    /// It has an initialiser, or a directive that matters to the text around it.
    must_stay: bool,
}

fn functions(source: &str) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    let mut declaration = Declaration::default();
    let mut depth = 0;
    let mut previous = "";
    let mut gap_start = 0;
    for line in lexer::lines(source) {
        if let Some(directive) = line.directive() {
            match declaration.start {
                Some(_) => declaration.take_directive(directive),
                None => gap_start = line.span.start + source[line.span].trim_end_matches('\n').len(),
            }
            continue;
        }
        for token in line.tokens {
            let text = token.text;
            let start = *declaration.start.get_or_insert_with(|| start_with_comment(source, gap_start..token.start));
            match text {
                "kernel" | "__kernel" if depth == 0 => declaration.is_kernel = true,
                "=" if depth == 0 => declaration.must_stay = true,
                "(" if depth == 0 && previous != "__attribute__" => declaration.called.push(previous),
                _ => {}
            }
            depth += i32::from(text == "(" || text == "{") - i32::from(text == ")" || text == "}");
            if depth == 0 && (text == ";" || text == "}") {
                let ended = std::mem::take(&mut declaration);
                if let (Some(name), "}") = (ended.function_name(), text) {
                    functions.push(Function { name, is_kernel: ended.is_kernel, span: start..token.end() });
                }
                gap_start = token.end();
            }
            previous = text;
        }
    }
    functions
}

/// Where a declaration starts that follows this `gap` of comments and space: at the gap's last blank line.
fn start_with_comment(source: &str, gap: Range<usize>) -> usize {
    let text = &source[gap.clone()];
    match text.rfind("\n\n") {
        Some(blank) if text[..blank].rfind("/*") <= text[..blank].rfind("*/") => gap.start + blank,
        _ => gap.end,
    }
}

impl<'a> Declaration<'a> {
    fn take_directive(&mut self, directive: &str) {
        if directive.starts_with("if") {
            self.open_conditions += 1;
        } else if directive.starts_with("endif") {
            self.must_stay |= self.open_conditions == 0;
            self.open_conditions -= 1;
        } else if directive.starts_with("el") {
            self.must_stay |= self.open_conditions == 0;
        } else if directive.starts_with("define") || directive.starts_with("undef") {
            self.must_stay = true;
        }
    }

    /// Its name, if it is a function that can go as a whole.
    fn function_name(&self) -> Option<&'a str> {
        let &[name] = self.called.as_slice() else { return None };
        // A name in capitals is most likely a macro that makes the real one.
        let is_plain = name.contains(|c: char| c.is_ascii_lowercase()) && lexer::is_name(name);
        (is_plain && !self.must_stay && self.open_conditions == 0).then_some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "/* Licence.

Keep it. */

// Of `other` only.
int only_other(int x) { return x; }
int shared(int x) { return '}'; }
constant int table[2] = {1, 2};

/* Calls wanted(). */
__attribute__((reqd_work_group_size(1, 1, 1))) __kernel void other(global int *p) {
#ifdef A
    *p = only_other(shared(1));
#endif
}
kernel void wanted(global int *p) { *p = shared(table[0]); }
";

    #[test]
    fn only_what_a_launch_reaches_stays() {
        let small = without_unused(SOURCE, &["wanted"], Unused::KernelsAndHelpers);
        let kept = "/* Licence.\n\nKeep it. */\nint shared(int x) { return '}'; }\nconstant int table[2] = {1, 2};\n";
        assert_eq!(small, format!("{kept}kernel void wanted(global int *p) {{ *p = shared(table[0]); }}\n"));
        assert!(without_unused(SOURCE, &["wanted"], Unused::Kernels).contains("int only_other"));
    }

    #[test]
    fn what_the_preprocessor_makes_uncertain_stays() {
        let sources = [
            "#ifdef A\nkernel void k(int a)\n#else\nkernel void k(float a)\n#endif\n{}",
            "kernel void k() {\n#define USED_BELOW 1\n}",
            "kernel void NAME(k)() {}",
            "void helper() {}\n#define CALL helper()",
        ];
        for source in sources {
            assert_eq!(without_unused(source, &[], Unused::KernelsAndHelpers), source);
        }
    }
}
