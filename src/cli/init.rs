use super::Exit;
use crate::folder::{Folder, write_file};
use crate::terminal::say;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write them to
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// What the kernel's outputs are held to
    #[arg(long, value_name = "WAY", default_value = "op", ignore_case = true)]
    judge: Judge,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Judge {
    /// A built-in operation that does the same
    Op,
    /// What the kernel gave on a driver that you trust
    Snapshot,
    /// What a program in any language gives
    Reference,
}

impl Judge {
    /// The case file comes first.
    fn files(self) -> &'static [&'static str] {
        match self {
            Judge::Op => &["my_lut.yaml", "my_lut.cl"],
            Judge::Snapshot => &["my_gamma.yaml", "my_gamma.cl"],
            Judge::Reference => &["my_sharpen.yaml", "my_sharpen.cl", "my_sharpen.py"],
        }
    }
}

pub fn main(Options { dir, judge }: Options) -> Result<Exit> {
    let files = judge.files();
    for file in files.iter().map(|name| dir.join(name)) {
        ensure!(!file.exists(), "{} exists already, so nothing was written", file.display());
    }
    for name in files {
        write_file(&dir.join(name), Folder::DATA.read_text(&Path::new("starter").join(name))?)?;
    }
    let case = dir.join(files[0]).display().to_string();
    say!("Wrote {case} and {}. Next:", files[1..].join(" and "));
    let case = crate::shell::line(&[case]);
    if judge == Judge::Snapshot {
        say!("  clconform snapshot {case}    # with --device, if there are several");
    }
    say!("  clconform run {case}");

    say!("\nThere are three ways to judge a kernel, each with a starter:");
    for way in Judge::value_variants().iter().filter_map(Judge::to_possible_value) {
        say!("  clconform init --judge {:<10} {}", way.get_name(), way.get_help().cloned().unwrap_or_default());
    }
    Ok(Exit::Fine)
}
