//! Paths that do not name the user's folders, for whatever may be passed on to others.

use regex::{Captures, Regex};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Rewrites the absolute paths in a text as a shell in one folder would take them: from `.`, `..` or `~`.
/// Paths that lie elsewhere, as those of the system do, stay as they are.
pub struct Shortener {
    /// Each folder, and what stands for it. The longest comes first.
    folders: Vec<(String, String)>,
    pattern: Regex,
}

impl Shortener {
    /// For the current folder.
    pub fn here() -> &'static Self {
        static HERE: LazyLock<Shortener> =
            LazyLock::new(|| Shortener::seen_from(&std::env::current_dir().unwrap_or_default()));
        &HERE
    }

    /// For a path that must read the same from any folder.
    pub fn of_home() -> &'static Self {
        static HOME: LazyLock<Shortener> = LazyLock::new(|| Shortener::seen_from(Path::new("")));
        &HOME
    }

    pub fn seen_from(folder: &Path) -> Self {
        Self::new(folder, &std::env::home_dir().unwrap_or_default())
    }

    fn new(folder: &Path, home: &Path) -> Self {
        let mut folders = vec![(folder, ".".to_string()), (home, "~".to_string())];
        // A folder right under the root, such as /usr or /home, is not the user's.
        let parents = folder.ancestors().enumerate().skip(1).filter(|(_, parent)| parent.iter().count() > 2);
        folders.extend(parents.map(|(steps, parent)| (parent, vec![".."; steps].join("/"))));
        folders.retain(|(path, _)| path.file_name().is_some());
        let as_text = |path: &Path| path.components().as_path().display().to_string();
        let mut folders = Vec::from_iter(folders.into_iter().map(|(path, short)| (as_text(path), short)));
        folders.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));

        let names = Vec::from_iter(folders.iter().map(|(path, _)| regex::escape(path))).join("|");
        let pattern = Regex::new(&format!(r"(^|[^\w./~-]|-I)({names})([/\\]|$)")).expect("the names are escaped");
        Shortener { folders, pattern }
    }

    pub fn shorten(&self, text: &mut String) {
        let replace = |found: &Captures| {
            let known = self.folders.iter().find(|(path, _)| *path == found[2]);
            format!("{}{}{}", &found[1], known.map_or(&found[2], |(_, short)| short), &found[3])
        };
        if text.contains(['/', '\\'])
            && let Cow::Owned(shorter) = self.pattern.replace_all(text, replace)
        {
            *text = shorter;
        }
    }

    pub fn shortened(&self, text: impl ToString) -> String {
        let mut text = text.to_string();
        self.shorten(&mut text);
        text
    }
}

/// Where a path is that was shortened in `folder`. If it is not there, it is taken from the current folder.
pub fn expanded(path: &Path, folder: Option<&Path>) -> PathBuf {
    if let (Ok(rest), Some(home)) = (path.strip_prefix("~"), std::env::home_dir()) {
        return home.join(rest);
    }
    folder.map(|folder| folder.join(path)).filter(|joined| joined.exists()).unwrap_or(path.into())
}

/// The way from a folder to a path. Both are absolute.
pub fn relative(folder: &Path, path: &Path) -> PathBuf {
    let shared = folder.iter().zip(path).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(path.iter().skip(shared)).collect()
}

#[test]
fn the_users_folders_are_left_out_and_the_systems_stay() {
    let shortener = Shortener::new(Path::new("/home/ann/my work/app"), Path::new("/home/ann/"));
    for (text, short) in [
        ("/home/ann/my work/app/cases", "./cases"),
        ("/home/ann/my work/app", "."),
        ("/home/ann/my work/apple/a.yaml", "../apple/a.yaml"),
        ("error: /home/ann/.cache/x.cl:3, with -I/home/ann/inc", "error: ~/.cache/x.cl:3, with -I~/inc"),
        ("/home/anna/a /mnt/home/ann/a /usr/lib/a.so", "/home/anna/a /mnt/home/ann/a /usr/lib/a.so"),
    ] {
        assert_eq!(shortener.shortened(text), short);
    }
    assert_eq!(Shortener::new(Path::new("/"), Path::new("/")).shortened("/etc/a /b"), "/etc/a /b");
}
