//! Programs in SPIR-V: what a module needs of a device, and the modules that scripts/compile_spirv.py has made.

mod outline;

use super::{DeviceInfo, Skip};
use crate::folder::Folder;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

// The numbers are those of Khronos's SPIR-V specification.
const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
const OP_MEMORY_MODEL: u32 = 14;
const OP_CAPABILITY: u32 = 17;
const OP_DECORATE: u32 = 71;
const SPEC_ID: u32 = 1;
const PHYSICAL_32: u32 = 1;
const PHYSICAL_64: u32 = 2;
const FLOAT_16: u32 = 9;
const FLOAT_64: u32 = 10;
const INT_64: u32 = 11;
const INT_64_ATOMICS: u32 = 12;
const IMAGE_BASIC: u32 = 13;
const IMAGE_READ_WRITE: u32 = 14;
const GENERIC_POINTER: u32 = 38;

/// A module for OpenCL, whose instructions all end within it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    words: Arc<[u32]>,
    /// The values of specialisation constants, by their ids.
    pub constants: BTreeMap<u32, Vec<u8>>,
}

struct Instruction<'a> {
    opcode: u32,
    operands: &'a [u32],
}

impl Module {
    /// Whether a file starts as SPIR-V does, in either byte order.
    pub fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
    }

    /// The error says what is wrong with the bytes.
    pub fn parse(bytes: &[u8]) -> Result<Module, &'static str> {
        const CUT: &str = "the SPIR-V module is cut short or damaged";
        if !Module::is_in(bytes) {
            return Err("it does not start as a SPIR-V module does");
        }
        let (words, rest) = bytes.as_chunks();
        if !rest.is_empty() || words.len() < HEADER_WORDS {
            return Err(CUT);
        }
        let read = if bytes.starts_with(&MAGIC.to_le_bytes()) { u32::from_le_bytes } else { u32::from_be_bytes };
        let module = Module { words: words.iter().copied().map(read).collect(), constants: BTreeMap::new() };
        let whole_words: usize = module.instructions().map(|instruction| 1 + instruction.operands.len()).sum();
        if HEADER_WORDS + whole_words != words.len() {
            return Err(CUT);
        }
        module.address_bits().ok_or("the SPIR-V module has no physical addresses, so it is not for OpenCL")?;
        Ok(module)
    }

    /// The suite's own kernel file with these `-D` options, if it has been compiled.
    pub fn of_builtin(file: &str, defines: &str, address_bits: u32) -> Option<Module> {
        let list = Folder::KERNELS.read_text(Path::new("spirv/modules.txt")).ok()?;
        let wanted = format!("{file}{defines}");
        let (name, _) = list.lines().filter_map(|line| line.split_once(' ')).find(|(_, built)| *built == wanted)?;
        let bytes = Folder::KERNELS.read(Path::new(&format!("spirv/{name}.{address_bits}.spv")), u64::MAX).ok()?;
        Some(Module::parse(&bytes).expect("a built-in module is whole"))
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn has_constant(&self, id: u32) -> bool {
        self.instructions().any(|it| it.opcode == OP_DECORATE && it.operands.ends_with(&[SPEC_ID, id]))
    }

    /// The same instructions under another version's header.
    pub fn with_version(self, [major, minor]: [u32; 2]) -> Module {
        let mut words = self.words.to_vec();
        words[1] = major << 16 | minor << 8;
        Module { words: words.into(), ..self }
    }

    /// Whether the device has all that the module declares.
    pub fn check(&self, device: &DeviceInfo) -> Result<(), Skip> {
        device.needs_spirv([self.words[1] >> 16 & 0xff, self.words[1] >> 8 & 0xff])?;
        if self.address_bits() != Some(device.address_bits) {
            let bits = device.address_bits;
            return Err(Skip::shortfall(format!("the SPIR-V module is not for the device's {bits}-bit addresses")));
        }
        for capability in self.first_operands(OP_CAPABILITY) {
            match capability {
                FLOAT_16 if !device.has_extension("cl_khr_fp16") => return Err(Skip::lacking("cl_khr_fp16")),
                FLOAT_64 if !device.fp64 => return Err(Skip::lacking("fp64")),
                INT_64 if !device.has_int64() => return Err(Skip::optional("the device has no 64-bit integers")),
                INT_64_ATOMICS if !device.has_extension("cl_khr_int64_base_atomics") => {
                    return Err(Skip::lacking("cl_khr_int64_base_atomics"));
                }
                IMAGE_BASIC if !device.has_images() => return Err(Skip::optional("the device has no images")),
                IMAGE_READ_WRITE => device.needs_c_feature("__opencl_c_read_write_images")?,
                GENERIC_POINTER => device.needs_c_feature("__opencl_c_generic_address_space")?,
                _ => {}
            }
        }
        Ok(())
    }

    fn address_bits(&self) -> Option<u32> {
        match self.first_operands(OP_MEMORY_MODEL).next()? {
            PHYSICAL_32 => Some(32),
            PHYSICAL_64 => Some(64),
            _ => None,
        }
    }

    fn first_operands(&self, opcode: u32) -> impl Iterator<Item = u32> {
        let wanted = self.instructions().filter(move |instruction| instruction.opcode == opcode);
        wanted.filter_map(|instruction| instruction.operands.first().copied())
    }

    /// Ends at the first that is not whole.
    fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut rest = &self.words[HEADER_WORDS..];
        std::iter::from_fn(move || {
            let first = *rest.first()?;
            let length = (first >> 16) as usize;
            let operands = rest.get(1..length)?;
            rest = &rest[length..];
            Some(Instruction { opcode: first & 0xffff, operands })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::LanguageSupport;

    fn words(addressing: u32) -> Vec<u32> {
        let capability = [2 << 16 | OP_CAPABILITY, FLOAT_64];
        [&[MAGIC, 0x0001_0200, 0, 1, 0][..], &capability, &[3 << 16 | OP_MEMORY_MODEL, addressing, 2]].concat()
    }

    fn parsed(words: &[u32]) -> Result<Module, &'static str> {
        Module::parse(bytemuck::cast_slice(words))
    }

    #[test]
    fn either_byte_order_is_read_and_a_damaged_module_is_refused() {
        let whole = words(PHYSICAL_64);
        assert_eq!(parsed(&Vec::from_iter(whole.iter().map(|word| word.swap_bytes()))), Ok(parsed(&whole).unwrap()));
        for damaged in [&whole[..3], &whole[..9], &[&whole[..], &[0]].concat()] {
            assert!(parsed(damaged).unwrap_err().contains("cut short"));
        }
        assert!(parsed(&words(0)).unwrap_err().contains("not for OpenCL"));
    }

    #[test]
    fn a_device_needs_the_modules_version_addresses_and_capabilities() {
        let module = parsed(&words(PHYSICAL_64)).unwrap();
        let table = [
            ([1, 2], 64, true, None),
            ([1, 0], 64, true, Some("no SPIR-V 1.2")),
            ([1, 2], 32, true, Some("32-bit addresses")),
            ([1, 2], 64, false, Some("no fp64")),
        ];
        for (version, address_bits, fp64, ending) in table {
            let language = LanguageSupport { spirv_versions: vec![version], ..LanguageSupport::default() };
            let reason = module.check(&DeviceInfo { language, address_bits, fp64, ..DeviceInfo::default() }).err();
            assert_eq!(reason.is_some(), ending.is_some());
            assert!(reason.is_none_or(|skip| skip.reason.ends_with(ending.unwrap())));
        }
    }
}
