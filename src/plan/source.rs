//! Kernel sources with their includes in place, so that a program is one self-contained text.

use crate::folder::{Folder, normalised};
use crate::lexer::{self, Line};
use anyhow::{Result, ensure};
use regex::{Captures, Regex};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

/// The source of a built-in kernel file, named relative to `kernels/`.
pub fn builtin(file: &str) -> Arc<str> {
    static JOINED: Mutex<BTreeMap<String, Arc<str>>> = Mutex::new(BTreeMap::new());
    let join = || {
        join(&Folder::KERNELS, Path::new(file), &[PathBuf::new()], Path::new(""))
            .expect("a built-in kernel exists")
            .into()
    };
    JOINED.lock().unwrap().entry(file.into()).or_insert_with(join).clone()
}

/// Reads `file` and replaces each `#include` that is found beside its includer or in `search`.
/// `#line` directives keep the compiler's messages pointing at the real files, named from `base`.
pub fn join(folder: &Folder, file: &Path, search: &[PathBuf], base: &Path) -> Result<String> {
    let mut joiner = Joiner { folder, search, base: normalised(base), open: Vec::new(), text: String::new() };
    joiner.append(&normalised(file))?;
    Ok(joiner.text)
}

struct Joiner<'a> {
    folder: &'a Folder,
    search: &'a [PathBuf],
    base: PathBuf,
    open: Vec<PathBuf>,
    text: String,
}

/// The file that an `#include` names, and where in `source` its name is closed.
fn included_name<'a>(source: &'a str, line: &Line) -> Option<(&'a str, usize)> {
    let opening = line.tokens.get(2).filter(|token| token.text.starts_with(['"', '<']))?;
    let (name, _) = source[opening.start + 1..line.span.end].split_once(['"', '>'])?;
    (line.directive() == Some("include")).then_some((name, opening.start + name.len() + 2))
}

impl Joiner<'_> {
    fn append(&mut self, file: &Path) -> Result<()> {
        let mut source = self.folder.read_text(file)?.replace("\r\n", "\n");
        let pragma = lexer::lines(&source).iter().find_map(|line| match line.tokens[..] {
            [hash, _, word] if line.directive() == Some("pragma") && word.text == "once" => {
                Some(hash.start..word.end())
            }
            _ => None,
        });
        let once = pragma.is_some();
        source.replace_range(pragma.unwrap_or_default(), "");
        let relative = file.strip_prefix(&self.base).unwrap_or(file);
        let name = relative.to_string_lossy().replace('\\', "/").replace(['"', '\n'], "_");
        if once {
            let guard = format!("CLC_ONCE_{:x}", crate::digest::stable_hash(&name));
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.open.push(file.into());
        self.append_with_includes(file, &name, &source)?;
        self.open.pop();
        self.text += if once { "\n#endif\n" } else { "\n" };
        ensure!(self.text.len() as u64 <= crate::limits::TEXT_FILE_BYTES, "{name} with its includes is over 4 MiB");
        Ok(())
    }

    fn append_with_includes(&mut self, file: &Path, name: &str, source: &str) -> Result<()> {
        let line_directive = |at: usize| format!("#line {} \"{name}\"\n", source[..at].matches('\n').count() + 1);
        self.text += &line_directive(0);
        let mut copied = 0;
        for line in lexer::lines(source) {
            // An include that is not found stays: it may be switched off, and if not the compiler names it.
            let included = included_name(source, &line).and_then(|(name, end)| Some((self.find(file, name)?, end)));
            let ends_branch = matches!(line.directive(), Some("else" | "elif" | "endif"));
            let follows_include = copied > 0;
            if let Some((included, end)) = included {
                self.text += &source[copied..line.span.start];
                if !self.open.contains(&included) {
                    self.append(&included)?;
                }
                copied = end;
            } else if ends_branch && follows_include && source[line.span.clone()].ends_with('\n') {
                // In a branch that is switched off, the compiler counts an included file's lines and ignores `#line`.
                self.text += &source[copied..line.span.end];
                copied = line.span.end;
            } else {
                continue;
            }
            self.text += &line_directive(copied);
        }
        self.text += &source[copied..];
        Ok(())
    }

    fn find(&self, includer: &Path, wanted: &str) -> Option<PathBuf> {
        let folders = includer.parent().into_iter().chain(self.search.iter().map(PathBuf::as_path));
        folders.map(|folder| normalised(&folder.join(wanted))).find(|path| self.folder.has(path))
    }
}

/// Points a build log at the real files and lines. Oclgrind ignores `#line`, and counts the lines of all of `source`.
pub fn with_real_lines(log: &str, source: &str) -> String {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^input\.cl:([0-9]+):").unwrap());
    let replaced = PLACE.replace_all(log, |found: &Captures| {
        found[1].parse().ok().and_then(|line| real_place(source, line)).unwrap_or(found[0].into())
    });
    replaced.into_owned()
}

/// `file:line:` of a line of `source`, by the last `#line` before it.
fn real_place(source: &str, line: usize) -> Option<String> {
    let earlier: Vec<&str> = source.lines().take(line.saturating_sub(1)).collect();
    earlier.iter().rev().enumerate().find_map(|(lines_between, text)| {
        let (number, file) = text.strip_prefix("#line ")?.split_once(' ')?;
        Some(format!("{}:{}:", file.trim_matches('"'), number.parse::<u32>().ok()? as usize + lines_between))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(main: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.h"), "one\ntwo\n").unwrap();
        std::fs::write(folder.path().join("main.cl"), main).unwrap();
        join(&Folder::Disk(folder.path().into()), "main.cl".as_ref(), &[], "".as_ref()).unwrap()
    }

    #[test]
    fn a_log_that_ignores_line_directives_is_pointed_at_the_real_lines() {
        let source = joined("#include \"a.h\"\n\nthree\n");
        for (text, place) in [("two", "a.h:2:7: error"), ("three", "main.cl:3:7: error")] {
            let line = source.lines().position(|line| line == text).unwrap() + 1;
            assert_eq!(with_real_lines(&format!("input.cl:{line}:7: error"), &source), place);
        }
    }

    #[test]
    fn lines_are_counted_anew_after_a_branch_with_an_include() {
        let source = joined("#if 0\n#include \"a.h\"\n#endif // off\nfour\n// #include \"a.h\"\n");
        assert!(source.ends_with("#endif // off\n#line 4 \"main.cl\"\nfour\n// #include \"a.h\"\n\n"), "{source}");
    }
}
