//! A module may use only those before it. docs/reference/architecture.md says what each is for.

use regex::Regex;
use std::path::Path;

const LAYERS: &str = "huge_pages mingw_maths limits names terminal problem paths shell folder written yaml pixels digest lexer plan record bugs task ops features generated \
    registry case driver judge \
    execute store assess bench faults sweep shrink capture report session fuzz cli harness";

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.split_whitespace().position(|name| name == module)
}

/// The top-level modules that a file of `module` uses although they come after it.
fn forbidden_imports(module: &str, source: &str) -> Vec<String> {
    let own = layer_of(module).unwrap_or_else(|| panic!("`{module}` needs a place in LAYERS"));
    // `crate::{` would hide the names that follow, so it is refused too.
    let import = Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    let names = import.captures_iter(source).map(|found| found[1].to_string());
    names.filter(|name| layer_of(name).is_none_or(|used| used > own)).collect()
}

#[test]
fn no_module_uses_one_that_comes_after_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut offences = Vec::new();
    for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Some(first) = file.strip_prefix(&root).unwrap().iter().next() else { continue };
        let module = first.to_str().unwrap().trim_end_matches(".rs");
        if file.extension().is_some_and(|extension| extension == "rs")
            && !["lib", "main", "api_tests", "layers_test", "plan_tests", "suite_tests"].contains(&module)
        {
            let names = forbidden_imports(module, &std::fs::read_to_string(&file).unwrap());
            offences.extend(names.iter().map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert_eq!(offences, Vec::<String>::new());
}

#[test]
fn an_import_against_the_layers_is_noticed() {
    assert_eq!(forbidden_imports("store", "use crate::record::Record; fn f() { crate::report::write() }"), ["report"]);
    assert_eq!(forbidden_imports("plan", "use crate::{ops, pixels};"), ["{"]);
}
