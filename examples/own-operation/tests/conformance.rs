//! Runs this project's cases on every OpenCL device, with an operation of its own as their judge.

use clconform::{Depth, Harness, Image, Operation, Shape};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Threshold {
    level: u8,
}

impl Operation for Threshold {
    const NAME: &'static str = "threshold";
    const INPUTS: &'static [&'static str] = &["src"];

    fn outputs(&self, inputs: &[Shape]) -> Result<Vec<(&'static str, Shape)>, String> {
        if inputs[0].depth == Depth::U8 { Ok(vec![("dst", inputs[0])]) } else { Err("`src` must be u8".into()) }
    }

    fn reference(&self, inputs: &[Image]) -> Vec<Image> {
        let src = &inputs[0];
        vec![Image::from_fn(src.shape(), |x, y, c| if src.at::<u8>(x, y, c) > self.level { 255u8 } else { 0 })]
    }
}

fn main() -> std::process::ExitCode {
    Harness::new().operation::<Threshold>().cases("cases").test()
}
