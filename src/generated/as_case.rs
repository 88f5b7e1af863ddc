//! A program as a case with a `kernel` and known answers, which needs no generator to run.

use super::evaluate::Solved;
use super::print::KERNEL;
use super::task::{sampler, texture};
use super::tree::{Argument, Parameter, Program, Type};
use crate::pixels::{Depth, Image};
use crate::plan::DeviceInfo;
use serde_json::{Value, json};

impl Solved {
    /// Its build options are those for `device`, and for a simulator that gives a second opinion.
    pub fn as_case(&self, name: &str, device: &DeviceInfo) -> Value {
        let (program, launch) = (&self.program, &self.program.launch);
        let mut case =
            json!({"name": name, "math": [program.math], "needs": program.needed_extensions(), "inputs": {}});
        let mut answers = self.outputs.iter();
        for parameter in &program.parameters {
            let name = program.name_of(parameter);
            match &parameter.argument {
                Argument::Input(bytes) => case["inputs"][name] = program.inline(parameter, bytes),
                Argument::Output(bytes) => {
                    let start = format!("{name}_before");
                    case["inputs"][&start] = program.inline(parameter, bytes);
                    case["outputs"][name]["starts_as"] = start.into();
                    case["expect"][name] =
                        program.inline(parameter, answers.next().expect("each output has an answer"));
                    if program.shape_of(parameter).depth.is_float() {
                        // So that a zero may have either sign.
                        case["expect"][name]["tolerance"] = json!({"abs": 0});
                    }
                }
                _ => {}
            }
        }
        let sides = |sides: [usize; 3]| json!(sides[..launch.dimensions]);
        let args = Vec::from_iter(program.parameters.iter().map(|parameter| program.case_argument(parameter)));
        let mut call = json!({"name": KERNEL, "global": sides(launch.global()), "args": args});
        if let Some(local) = launch.local {
            call["local"] = sides(local);
        }
        if launch.offset != [0; 3] {
            call["offset"] = sides(launch.offset);
        }
        case["kernel"] =
            json!({"source": program.source(), "options": program.options_on(device, true), "launches": [call]});
        case
    }
}

impl Program {
    fn needed_extensions(&self) -> Vec<&'static str> {
        let needs = self.needs();
        let all = [(needs.half, "cl_khr_fp16"), (needs.double, "cl_khr_fp64"), (needs.work_group_functions, "CL2.0")];
        all.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, name)| name).collect()
    }

    /// As an image with inline values.
    fn inline(&self, parameter: &Parameter, bytes: &[u8]) -> Value {
        let mut shape = self.shape_of(parameter);
        if let Type::Image(image) = self.variables[parameter.variable].ty {
            shape = shape.with_size(image.size[0], image.size[1] * image.size[2]);
        }
        let image = Image::from_bytes(shape, bytes);
        let number = |index: usize| match shape.depth {
            depth if depth.is_float() => float(image.number(index)),
            Depth::U64 => json!(image.bits(index)),
            _ => json!(image.integer(index) as i64),
        };
        let numbers = Vec::from_iter((0..shape.len()).map(number));
        let rows =
            Vec::from_iter(numbers.chunks(shape.row_len()).map(|row| Vec::from_iter(row.chunks(shape.channels))));
        json!({"depth": shape.depth, "values": rows})
    }

    fn case_argument(&self, parameter: &Parameter) -> Value {
        let name = self.name_of(parameter);
        match (&parameter.argument, &self.variables[parameter.variable].ty) {
            (Argument::Sampler(sampling), _) => json!({"sampler": sampler(*sampling)}),
            (Argument::Local, _) => json!({"local": self.memory_of(parameter).map(|memory| memory.ty.bytes())}),
            (Argument::Value(bytes), Type::Number(ty)) if !ty.is_vector() && !ty.is_float() && bytes.len() < 8 => {
                let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte));
                json!({ty.name(): ty.scalar.depth().integer(bits) as i64})
            }
            (Argument::Value(bytes), _) => {
                json!({"bytes": String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")))})
            }
            (_, Type::Image(image)) => {
                let texture = texture(*image);
                let mut argument = json!({"image": name, "order": texture.format.0, "type": texture.format.1});
                if image.is_3d() {
                    argument["kind"] = json!(texture.kind);
                    argument["layers"] = texture.layers.into();
                }
                argument
            }
            _ => name.into(),
        }
    }
}

/// JSON has no Inf and NaN, so they are given as text, which a case file reads as numbers.
fn float(number: f64) -> Value {
    if number.is_finite() { number.into() } else { number.to_string().into() }
}
