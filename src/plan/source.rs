//! Kernel sources with their includes in place, so that a program is one self-contained text.

use crate::folder::{Folder, normalised};
use anyhow::{Result, ensure};
use regex::Regex;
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

impl Joiner<'_> {
    fn append(&mut self, file: &Path) -> Result<()> {
        // Comments and strings are matched too, so that an include inside one is passed over.
        static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?m)/\*(?s:.*?)\*/|//.*|"(?:[^"\\\n]|\\.)*"|^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"#)
                .unwrap()
        });
        static ONCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^[ \t]*#[ \t]*pragma[ \t]+once").unwrap());
        let original = self.folder.read_text(file)?.replace("\r\n", "\n");
        let source = ONCE.replace(&original, "");
        let once = source.len() != original.len();
        let name = file
            .strip_prefix(&self.base)
            .unwrap_or(file)
            .to_string_lossy()
            .replace('\\', "/")
            .replace(['"', '\n'], "_");
        if once {
            let guard = format!("CLC_ONCE_{:x}", crate::digest::stable_hash(&name));
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.open.push(file.into());
        self.text += &format!("#line 1 \"{name}\"\n");
        let mut copied = 0;
        for found in INCLUDE.captures_iter(&source) {
            // One that is not found stays: it may be switched off, and if not the compiler names it.
            let Some(included) = found.get(1).and_then(|wanted| self.find(file, wanted.as_str())) else { continue };
            let directive = found.get_match();
            self.text += &source[copied..directive.start()];
            if !self.open.contains(&included) {
                self.append(&included)?;
            }
            let line = source[..directive.start()].matches('\n').count() + 1;
            self.text += &format!("#line {line} \"{name}\"\n");
            copied = directive.end();
        }
        self.text += &source[copied..];
        self.text += if once { "\n#endif\n" } else { "\n" };
        self.open.pop();
        ensure!(self.text.len() as u64 <= crate::limits::TEXT_FILE_BYTES, "{name} with its includes is over 4 MiB");
        Ok(())
    }

    fn find(&self, includer: &Path, wanted: &str) -> Option<PathBuf> {
        let folders = includer.parent().into_iter().chain(self.search.iter().map(PathBuf::as_path));
        folders.map(|folder| normalised(&folder.join(wanted))).find(|path| self.folder.has(path))
    }
}
