use super::Exit;
use crate::ops::Registry;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Options {}

pub fn main(_: Options, _: &Registry) -> Result<Exit> {
    anyhow::bail!("this command is not built yet")
}
