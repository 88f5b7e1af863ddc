//! Commands that are printed for the user to paste: for PowerShell on Windows, and for `sh` elsewhere.

use serde::Serialize;

/// Stands for the home folder within a word, where a shell would not take `~` for it.
const HOME_MARK: &str = "<home>";

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shell {
    Posix,
    PowerShell,
}

/// A command that does not name the user's folder. `line` puts the folder back.
pub fn without_home(command: &str) -> String {
    let Some(home) = std::env::home_dir().filter(|home| home.file_name().is_some()) else { return command.into() };
    let home = regex::escape(&home.components().as_path().display().to_string());
    let pattern = regex::Regex::new(&format!(r"(^|[^\w./~-]){home}([/\\])")).expect("the name is escaped");
    pattern.replace_all(command, format!("${{1}}{HOME_MARK}${{2}}")).into()
}

pub fn line(words: &[impl AsRef<str>]) -> String {
    Vec::from_iter(words.iter().map(|word| Shell::HERE.spell(word.as_ref()))).join(" ")
}

impl Shell {
    pub const HERE: Shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Posix };

    fn spell(self, word: &str) -> String {
        match self {
            Shell::Posix => for_posix(word),
            Shell::PowerShell => for_powershell(word),
        }
    }
}

fn for_posix(word: &str) -> String {
    let quoted = |text: &str| shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned();
    // Inside quotes, `~` would not stand for the home folder.
    match word.strip_prefix("~/") {
        Some(rest) => format!("~/{}", quoted(rest)),
        None => Vec::from_iter(word.split(HOME_MARK).map(quoted)).join("\"$HOME\""),
    }
}

fn for_powershell(word: &str) -> String {
    // PowerShell takes each of these for a quote, and passes no `~` on as the home folder.
    let escaped = |letter: char| letter.to_string().repeat(if "'‘’‚‛".contains(letter) { 2 } else { 1 });
    let quoted = |text: &str| format!("'{}'", String::from_iter(text.chars().map(escaped)));
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || r"_./\:=-".contains(letter);
    if word.starts_with("~/") || word.starts_with(r"~\") {
        format!("($HOME + {})", quoted(&word[1..]))
    } else if word.contains(HOME_MARK) {
        format!("({})", Vec::from_iter(word.split(HOME_MARK).map(quoted)).join(" + $HOME + "))
    } else if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        quoted(word)
    }
}

#[test]
fn each_shell_gets_a_word_back_as_it_was() {
    for (word, posix, powershell) in [
        ("cases/a.yaml", "cases/a.yaml", "cases/a.yaml"),
        ("", "''", "''"),
        ("a $b", "'a $b'", "'a $b'"),
        ("Ann's", "\"Ann's\"", "'Ann''s'"),
        ("~/my cases", "~/'my cases'", "($HOME + '/my cases')"),
        ("ssh -i <home>/key b", "'ssh -i '\"$HOME\"'/key b'", "('ssh -i ' + $HOME + '/key b')"),
    ] {
        assert_eq!([Shell::Posix.spell(word), Shell::PowerShell.spell(word)], [posix, powershell]);
    }
    assert_eq!(Shell::PowerShell.spell(r"C:\cases\a.yaml"), r"C:\cases\a.yaml");
}
