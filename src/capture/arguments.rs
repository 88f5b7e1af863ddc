//! Arguments that are not memory, as a case file writes them.

use super::code::{Element, Parameter, ParameterKind};
use super::recording::Given;
use crate::pixels::{Depth, with_depth};
use crate::plan::{Addressing, Filter};
use anyhow::{Result, bail};
use opencl3::memory::*;

/// What is known of a parameter whose declaration was not understood.
pub fn undeclared(index: usize, given: &Given) -> Parameter {
    let kind = match given {
        Given::Size(_) => ParameterKind::Local,
        Given::Sampler(_) => ParameterKind::Sampler,
        Given::Bytes(_) => ParameterKind::Value,
        Given::Memory(_) | Given::Pointer {} => ParameterKind::Buffer,
    };
    Parameter {
        name: format!("argument_{index}"),
        kind,
        element: Element::Unknown,
        is_writable: true,
        is_readable: true,
        is_constant: false,
    }
}

pub fn text(given: &Given, parameter: &Parameter) -> Result<String> {
    let name = &parameter.name;
    Ok(match (given, parameter.kind) {
        (_, ParameterKind::Other) => bail!("`{name}` is a pipe or a queue"),
        (Given::Pointer {}, _) => {
            bail!("`{name}` points to memory that clSVMAlloc did not make, so its size is not known")
        }
        (Given::Size(_), ParameterKind::Buffer) => "null".into(),
        (Given::Size(bytes), _) => format!("{{local: {bytes}}}"),
        (Given::Sampler(settings), _) => sampler(*settings),
        (Given::Bytes(bytes), ParameterKind::Value) => value(bytes, parameter.element),
        (Given::Bytes(bytes), ParameterKind::Buffer) if bytes.iter().all(|byte| *byte == 0) => "null".into(),
        _ => bail!("`{name}` is an object that an extension made, or that the application has released"),
    })
}

pub fn is_linear_sampler(given: &Given) -> bool {
    matches!(given, Given::Sampler([_, _, CL_FILTER_LINEAR]))
}

fn sampler([normalized, addressing, filter]: [u32; 3]) -> String {
    let addressing = match addressing {
        CL_ADDRESS_CLAMP_TO_EDGE => Addressing::ClampToEdge,
        CL_ADDRESS_CLAMP => Addressing::Clamp,
        CL_ADDRESS_REPEAT => Addressing::Repeat,
        CL_ADDRESS_MIRRORED_REPEAT => Addressing::MirroredRepeat,
        _ => Addressing::None,
    };
    let filter = if filter == CL_FILTER_LINEAR { Filter::Linear } else { Filter::Nearest };
    format!("{{sampler: {{normalized: {}, addressing: {addressing}, filter: {filter}}}}}", normalized != 0)
}

/// As numbers if those give back the very bits, and else as bytes.
fn value(bytes: &[u8], element: Element) -> String {
    if let Element::Builtin(depth, lanes) = element
        && bytes.len() == depth.bytes() * lanes.next_power_of_two()
        && let Some(numbers) =
            bytes.chunks(depth.bytes()).take(lanes).map(|lane| number(lane, depth)).collect::<Option<Vec<_>>>()
    {
        return match lanes {
            1 => format!("{{{}: {}}}", depth.cl_type(), numbers[0]),
            _ => format!("{{{}{lanes}: [{}]}}", depth.cl_type(), numbers.join(", ")),
        };
    }
    as_bytes(bytes)
}

pub fn as_bytes(bytes: &[u8]) -> String {
    format!("{{bytes: \"{}\"}}", String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))))
}

fn number(bytes: &[u8], depth: Depth) -> Option<String> {
    let text = with_depth!(depth, T => format!("{:?}", bytemuck::pod_read_unaligned::<T>(bytes)));
    // A case file's numbers are read as f64.
    let read: f64 = text.parse().ok()?;
    let keeps_bits = match depth {
        Depth::F16 => half::f16::from_f64(read).to_le_bytes() == bytes,
        Depth::F32 => (read as f32).to_le_bytes() == bytes,
        _ => true,
    };
    (keeps_bits && read.is_finite()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_written_as_numbers_only_if_they_keep_its_bits() {
        let floats = |values: &[f32], lanes| value(bytemuck::cast_slice(values), Element::Builtin(Depth::F32, lanes));
        assert_eq!(floats(&[0.1, -2.0, 1e-20, 9.0], 3), "{float3: [0.1, -2.0, 1e-20]}");
        assert_eq!(floats(&[f32::NAN], 1), "{bytes: \"0000c07f\"}");
        assert_eq!(value(&[0xff; 8], Element::Builtin(Depth::U64, 1)), "{ulong: 18446744073709551615}");
        assert_eq!(value(&[1, 0], Element::Builtin(Depth::I32, 1)), "{bytes: \"0100\"}");
    }
}
