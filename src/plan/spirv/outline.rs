//! A module as an outline in OpenCL C: its kernels' parameters, and the words that a source of it would have.
//!
//! No driver gets the outline. It stands in for the source wherever clconform reads one, as to tell the type of a
//! buffer or whether a result can depend on rounding. The numbers are those of Khronos's SPIR-V specification.

use super::{Instruction, Module, OP_DECORATE};
use crate::digest::Digest;
use std::collections::{BTreeSet, HashMap, HashSet};

const OP_NAME: u32 = 5;
const OP_ENTRY_POINT: u32 = 15;
const OP_TYPE_VOID: u32 = 19;
const OP_TYPE_INT: u32 = 21;
const OP_TYPE_FLOAT: u32 = 22;
const OP_TYPE_VECTOR: u32 = 23;
const OP_TYPE_IMAGE: u32 = 25;
const OP_TYPE_SAMPLER: u32 = 26;
const OP_TYPE_POINTER: u32 = 32;
const OP_TYPE_QUEUE: u32 = 37;
const OP_TYPE_PIPE: u32 = 38;
const OP_FUNCTION: u32 = 54;
const OP_FUNCTION_PARAMETER: u32 = 55;
/// From `OpAtomicExchange` to `OpAtomicXor`, which all return what they found.
const ATOMICS: std::ops::RangeInclusive<u32> = 229..=242;

const CONSTANT_SPACE: u32 = 0;
const LOCAL_SPACE: u32 = 4;
const GLOBAL_SPACE: u32 = 5;
const BUILT_IN: u32 = 11;
/// The decoration `FuncParamAttr NoWrite`.
const NO_WRITE: [u32; 2] = [38, 6];

/// What the outline needs of a module, by the ids that it is about.
#[derive(Default)]
struct Index<'a> {
    names: HashMap<u32, String>,
    /// As OpenCL C writes them.
    types: HashMap<u32, String>,
    never_written: HashSet<u32>,
    /// For each function, the type and the id of each parameter.
    parameters: HashMap<u32, Vec<&'a [u32]>>,
    /// Of all kernels together.
    statements: BTreeSet<String>,
}

impl Module {
    /// It differs for modules that differ in any way.
    pub fn outline(&self) -> String {
        let index = Index::of(self);
        let digest = Digest::default().add(self.bytes()).add(format!("{:?}", self.constants)).hex();
        let mut text = format!("enum {{ spirv_module_{digest} }};\n");
        let body = Vec::from_iter(index.statements.iter().map(String::as_str)).join(" ");
        for instruction in self.instructions() {
            if let (OP_ENTRY_POINT, [_, function, name @ ..]) = (instruction.opcode, instruction.operands) {
                text += &format!("kernel void {}({}) {{ {body} }}\n", identifier(name), index.declarations(*function));
            }
        }
        text
    }
}

impl<'a> Index<'a> {
    fn of(module: &'a Module) -> Self {
        let mut index = Index::default();
        let mut function = 0;
        let mut atomic_results = HashSet::new();
        for Instruction { opcode, operands } in module.instructions() {
            // A literal may look like an id, which errs on the side of not judging the values.
            if operands.iter().any(|operand| atomic_results.contains(operand)) {
                index.statements.insert("found = atomic_inc(counter);".into());
            }
            match (opcode, operands) {
                (OP_NAME, [id, name @ ..]) => drop(index.names.insert(*id, identifier(name))),
                (OP_DECORATE, [id, decoration @ ..]) if decoration == NO_WRITE => drop(index.never_written.insert(*id)),
                (OP_DECORATE, [_, BUILT_IN, which]) => index.statements.extend(work_item_function(*which)),
                (OP_FUNCTION, [_, id, ..]) => function = *id,
                (OP_FUNCTION_PARAMETER, [_, _]) => index.parameters.entry(function).or_default().push(operands),
                (_, [_, result, ..]) if ATOMICS.contains(&opcode) => drop(atomic_results.insert(*result)),
                (OP_TYPE_VOID..=OP_TYPE_PIPE, [id, rest @ ..]) => index.add_type(opcode, *id, rest),
                _ => {}
            }
        }
        index
    }

    /// SPIR-V's integers have no sign. Narrow ones are taken for pixels, which have none either.
    fn add_type(&mut self, opcode: u32, id: u32, operands: &[u32]) {
        let name = match (opcode, operands) {
            (OP_TYPE_INT, [8, ..]) => "uchar".into(),
            (OP_TYPE_INT, [16, ..]) => "ushort".into(),
            (OP_TYPE_INT, [32, ..]) => "int".into(),
            (OP_TYPE_INT, [64, ..]) => "long".into(),
            (OP_TYPE_FLOAT, [16, ..]) => "half".into(),
            (OP_TYPE_FLOAT, [32, ..]) => "float".into(),
            (OP_TYPE_FLOAT, [64, ..]) => "double".into(),
            (OP_TYPE_VECTOR, [lane, count]) => format!("{}{count}", self.type_name(*lane)),
            (OP_TYPE_POINTER, [GLOBAL_SPACE, target]) => format!("global {} *", self.target_name(*target)),
            (OP_TYPE_POINTER, [CONSTANT_SPACE, target]) => format!("constant {} *", self.target_name(*target)),
            (OP_TYPE_POINTER, [LOCAL_SPACE, target]) => format!("local {} *", self.target_name(*target)),
            // Only the access of an image is read from its declaration.
            (OP_TYPE_IMAGE, [.., 1]) => "write_only image_t".into(),
            (OP_TYPE_IMAGE, [.., 2]) => "read_write image_t".into(),
            (OP_TYPE_IMAGE, _) => "read_only image_t".into(),
            (OP_TYPE_SAMPLER, _) => "sampler_t".into(),
            (OP_TYPE_QUEUE | OP_TYPE_PIPE, _) => "queue_t".into(),
            _ => return,
        };
        if opcode == OP_TYPE_FLOAT || name.starts_with("local ") {
            self.statements.insert(format!("{name} value;"));
        }
        self.types.insert(id, name);
    }

    fn type_name(&self, id: u32) -> &str {
        self.types.get(&id).map_or("unknown_t", String::as_str)
    }

    /// What a pointer to a pointer leads to is no number.
    fn target_name(&self, id: u32) -> &str {
        Some(self.type_name(id)).filter(|name| !name.ends_with('*')).unwrap_or("unknown_t")
    }

    fn declarations(&self, function: u32) -> String {
        let mut taken = HashSet::new();
        let mut declarations = Vec::new();
        for (number, parameter) in self.parameters.get(&function).into_iter().flatten().enumerate() {
            let qualifier = if self.never_written.contains(&parameter[1]) { "const " } else { "" };
            let own_name = self.names.get(&parameter[1]).filter(|name| !name.is_empty() && taken.insert(*name));
            let name = own_name.cloned().unwrap_or(format!("argument_{number}"));
            declarations.push(format!("{qualifier}{} {name}", self.type_name(parameter[0])));
        }
        declarations.join(", ")
    }
}

/// A literal string as a name of C. It is empty if it starts with a digit, as a compiler's own names do.
fn identifier(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|byte| *byte != 0);
    let name = String::from_iter(bytes.map(|byte| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' }));
    if name.starts_with(|first: char| first.is_ascii_digit()) { String::new() } else { name }
}

/// A call for each built-in variable that tells of work-groups.
fn work_item_function(built_in: u32) -> Option<String> {
    let function = match built_in {
        24 => "get_num_groups",
        25 | 32 => "get_local_size",
        26 => "get_group_id",
        27 | 29 => "get_local_id",
        36..=41 => "get_sub_group_id",
        _ => return None,
    };
    Some(format!("{function}(0);"))
}

#[test]
fn an_outline_declares_each_kernel_and_tells_what_it_computes_with() {
    let outline = |file, defines| Module::of_builtin(file, defines, 64).unwrap().outline();
    let lut = outline("lut/plain.cl", " -D CLC_ENTRY=uchar");
    assert!(lut.contains("kernel void lut_plain(global uchar * src, int src_offset, int src_pitch, "), "{lut}");
    assert!(!lut.contains("float") && !lut.contains("atomic"), "{lut}");
    let images = outline("blocks/images.cl", " -D CLC_KIND=CLC_2D -D CLC_DEPTH=0 -D CLC_HALF=0 -D CLC_WRITES=1");
    for part in
        ["(read_only image_t image, sampler_t sampler, global float4 * places", "write_only image_t", "float value;"]
    {
        assert!(images.contains(part), "{images}");
    }
}
