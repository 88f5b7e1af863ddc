use super::Exit;
use crate::folder::{Folder, write_file};
use crate::terminal::say;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const FILES: [&str; 2] = ["my_lut.yaml", "my_lut.cl"];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write them to
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn main(Options { dir }: Options) -> Result<Exit> {
    for file in FILES.map(|name| dir.join(name)) {
        ensure!(!file.exists(), "{} exists already, so nothing was written", file.display());
    }
    for name in FILES {
        write_file(&dir.join(name), Folder::DATA.read_text(&Path::new("starter").join(name))?)?;
    }
    let case = dir.join(FILES[0]).display().to_string();
    say!("Wrote {case} and {}. Next:\n  clconform run {}", FILES[1], shlex::try_quote(&case)?);
    Ok(Exit::Fine)
}
