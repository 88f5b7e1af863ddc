//! Building blocks for the commands of the API. docs/reference/building-blocks.md says what each demands, and on what ground.
//!
//! A block writes a list of calls. A device makes them, and a model of the specification gives the right result.

mod buffers;
mod builds;
mod combine;
mod direct;
mod functions;
mod images;
mod launches;
mod long_use;
mod model;
mod order;
pub mod sequence;
mod sizes;
mod sub_buffers;
mod writer;

use crate::names::unknown;
use crate::pixels::{Image, Layout, Shape};
use crate::plan::calls::{ApiSupport, Call, count_made};
use crate::plan::{Builder, DeviceInfo, ImageSupport, Memory, ProgramRoute, Role, Skip};
use crate::problem::{Problem, require};
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::LazyLock;
use writer::{HostArea, Writer, Written};

pub const DEFINITIONS: [Definition; 9] = [
    Definition::new("buffer_commands", &["src"], |request| prepare(request, buffers::BLOCKS)),
    Definition::new("image_commands", &["src"], images::prepare),
    Definition::new("launch_commands", &["src"], |request| prepare(request, launches::BLOCKS)),
    Definition::new("order_commands", &["src"], |request| prepare(request, order::BLOCKS)),
    Definition::new("function_commands", &["src"], |request| prepare(request, functions::BLOCKS)),
    Definition::new("long_use", &["src"], |request| prepare(request, long_use::BLOCKS)),
    Definition::new(sequence::NAME, &["src"], sequence::prepare),
    Definition::new("build_commands", &["src"], |request| prepare(request, builds::BLOCKS)),
    Definition::new("size_commands", &["src"], |request| prepare(request, sizes::BLOCKS)),
];

/// `src` is repeated to fill memory. Less than this would hide a wrong offset too often.
const LEAST_SOURCE_BYTES: usize = 251;

/// A block ends early if the device lacks what it tests.
type Ending = Result<(), Skip>;
type Blocks = &'static [(&'static str, fn(&mut Writer) -> Ending)];
type Block = Box<dyn Fn(&mut Writer) -> Ending + Send + Sync>;

/// What the reference runs on. A block may suit its calls to a device, but not its outputs.
static MODEL_DEVICE: LazyLock<DeviceInfo> = LazyLock::new(|| DeviceInfo {
    opencl_version: "OpenCL 3.0".into(),
    compute_units: 2,
    max_work_group: 256,
    api: ApiSupport {
        svm_buffers: true,
        spir_v: true,
        pipes: true,
        device_queues: true,
        native_kernels: true,
        sub_groups: true,
        host_timer: true,
        equal_partitions: true,
        built_in_kernels: Vec::new(),
    },
    base_alignment: 128,
    max_allocation: 1 << 40,
    global_bytes: 1 << 42,
    address_bits: 64,
    max_argument_bytes: 1024,
    max_image_size: [8192, 8192],
    images: ImageSupport {
        is_claimed: true,
        max_3d_size: [2048; 3],
        max_buffer_width: 65536,
        pitch_alignment: 32,
        ..ImageSupport::default()
    },
    c_versions: vec![[1, 1], [1, 2], [2, 0], [3, 0], [3, 1]],
    ..DeviceInfo::default()
});

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: String,
}

fn prepare(request: &mut Request, blocks: Blocks) -> Prepared {
    let Params { block } = request.params()?;
    task(request, Box::new(find(blocks, &block)?))
}

fn find<T: Copy>(blocks: &[(&str, T)], name: &str) -> Result<T, Problem> {
    let found = blocks.iter().find(|(own, _)| *own == name).map(|(_, block)| *block);
    found.ok_or_else(|| Problem::at("params.block", unknown("block", name, blocks.iter().map(|(own, _)| *own))))
}

fn task(request: &Request, block: Block) -> Prepared {
    Ok(Box::new(Commands::new(request, block)?))
}

impl Commands {
    fn new(request: &Request, block: Block) -> Result<Commands, Problem> {
        let src = request.shape("src");
        require!(
            src.bytes() >= LEAST_SOURCE_BYTES,
            "inputs.src",
            "`src` must hold at least {LEAST_SOURCE_BYTES} bytes"
        );
        let mut writer = Writer::new(&MODEL_DEVICE, src.bytes());
        block(&mut writer).map_err(|skip| Problem::at("params", skip.reason))?;
        Ok(Commands { src, block, for_model: writer.finish(), shorter: None })
    }
}

struct Commands {
    src: Shape,
    block: Block,
    for_model: Written,
    /// See [`Task::shorter`].
    shorter: Option<Box<dyn Fn() -> Vec<Value> + Send + Sync>>,
}

impl Task for Commands {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        let output = |block: &HostArea| match *block {
            HostArea::Output { name, layout } => Some((name, layout.shape)),
            _ => None,
        };
        self.for_model.blocks.iter().filter_map(output).collect()
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src: Image = inputs["src"].cropped();
        let memory = model::run(&self.for_model, src.bytes());
        for (block, bytes) in self.for_model.blocks.iter().zip(memory) {
            if let HostArea::Output { name, layout } = *block {
                trace.output(name, layout.read(&bytes));
            }
        }
    }

    fn shorter(&self) -> Option<Vec<Value>> {
        self.shorter.as_ref().map(|list| list())
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let mut writer = Writer::new(builder.device, self.src.bytes());
        (self.block)(&mut writer)?;
        let Written { calls, programs, blocks, .. } = writer.finish();
        if count_made(&calls, &|_| true) > builder.device.handling().most_values && calls.iter().any(is_repeat) {
            return Err(Skip::shortfall("a simulator is too slow for so many calls"));
        }
        builder.plan.calls = calls;
        builder.plan.memory = blocks.iter().map(|block| self.memory(block)).collect();
        for mut program in programs {
            program.options += builder.device.handling().build_options;
            if program.route == ProgramRoute::Source && program.headers.is_empty() {
                program.route = builder.plan.host.program;
            }
            builder.plan.programs.push(program);
        }
        Ok(())
    }
}

impl Commands {
    /// It has no bands of its own, because the executor gives all host memory some.
    fn memory(&self, block: &HostArea) -> Memory {
        let (name, role) = match *block {
            HostArea::Source { .. } => ("src", Role::Input { layout: Layout::tight(self.src), cropped: true }),
            HostArea::Scratch { .. } => ("host data", Role::Scratch),
            HostArea::Output { name, layout } => (name, Role::Stage { layout, written: None }),
        };
        Memory { name: name.into(), role, bytes: block.bytes(), guard: 0, texture: None }
    }
}

fn is_repeat(call: &Call) -> bool {
    matches!(call, Call::Repeat { .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn outputs_on(device: &DeviceInfo, block: impl Fn(&mut Writer) -> Ending) -> Vec<Vec<u8>> {
        let source = Vec::from_iter((0..509).map(|index| crate::pixels::pattern::random(1, index) as u8));
        let mut writer = Writer::new(device, source.len());
        block(&mut writer).unwrap();
        let written = writer.finish();
        let memory = written.blocks.iter().zip(model::run(&written, &source));
        memory.filter(|(block, _)| matches!(block, HostArea::Output { .. })).map(|(_, bytes)| bytes).collect()
    }

    pub fn other_device() -> DeviceInfo {
        DeviceInfo {
            base_alignment: 4096,
            out_of_order_queues: true,
            max_image_size: [2048, 32768],
            images: ImageSupport { pitch_alignment: 256, ..MODEL_DEVICE.images.clone() },
            ..MODEL_DEVICE.clone()
        }
    }

    #[test]
    fn no_block_has_outputs_that_depend_on_the_device() {
        let other = other_device();
        for (name, block) in
            [functions::BLOCKS, buffers::BLOCKS, launches::BLOCKS, order::BLOCKS, builds::BLOCKS, sizes::BLOCKS]
                .concat()
        {
            assert!(outputs_on(&MODEL_DEVICE, block) == outputs_on(&other, block), "{name}");
        }
        let poor = DeviceInfo {
            platform: "Oclgrind".into(),
            opencl_version: "OpenCL 1.2".into(),
            images: ImageSupport::default(),
            ..other.clone()
        };
        for (name, block) in functions::BLOCKS.iter().filter(|(_, block)| block(&mut Writer::new(&poor, 509)).is_ok()) {
            assert!(outputs_on(&MODEL_DEVICE, block) == outputs_on(&poor, block), "{name}");
        }
        for (name, block) in images::BLOCKS {
            let block = |writer: &mut Writer| block(writer, images::plain_texture());
            assert!(outputs_on(&MODEL_DEVICE, block) == outputs_on(&other, block), "{name}");
        }
    }
}
