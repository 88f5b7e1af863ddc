//! Commands as statements of C.

use super::calls::{Printer, address};
use super::text::{c_flags, c_list, c_sizes};
use crate::plan::TextureKind;
use crate::plan::calls::*;

impl Printer {
    pub(super) fn enqueue(&self, enqueue: &Enqueue) -> String {
        let function = enqueue.command.function();
        if self.mapped_region(&enqueue.command).is_some() {
            return self.enqueue_and(enqueue, |status| format!("require({status}, \"{function}\");"));
        }
        format!("CALL({function}, {});", self.arguments(enqueue))
    }

    /// `judge` gets the expression that is the call's status.
    pub(super) fn enqueue_and(&self, enqueue: &Enqueue, judge: impl FnOnce(&str) -> String) -> String {
        let function = enqueue.command.function();
        let args = self.arguments(enqueue);
        match self.mapped_region(&enqueue.command) {
            Some((mapping, region)) => format!(
                "{mapping} = (struct mapping){{{region}}};\n    {mapping}.address = {function}({args}, &status);\n    {}",
                judge("status")
            ),
            None => judge(&format!("{function}({args})")),
        }
    }

    fn arguments(&self, enqueue: &Enqueue) -> String {
        let mut args = vec![self.at("queue", enqueue.queue)];
        args.extend(self.own_arguments(&enqueue.command, if enqueue.is_blocking { "CL_TRUE" } else { "CL_FALSE" }));
        args.push(self.event_list(&enqueue.waits));
        args.push(enqueue.event.map_or("NULL".into(), |event| format!("&{}", self.at("event", event))));
        args.join(", ")
    }

    /// For a map, the variable that keeps it and the fields that say how large it is.
    fn mapped_region(&self, command: &Command) -> Option<(String, String)> {
        match *command {
            Command::MapBuffer { mapping, bytes, .. } => {
                Some((self.at("mapping", mapping), format!(".bytes = {bytes}, .rows = 1, .slices = 1")))
            }
            Command::MapImage { object, mapping, region: [width, rows, slices], .. } => {
                let texture = self.textures[&object];
                let bytes = width * texture.format.texel_bytes();
                // The images of a 1D array lie a slice apart.
                let [rows, slices] = if texture.kind == TextureKind::Array1d { [1, rows] } else { [rows, slices] };
                Some((self.at("mapping", mapping), format!(".bytes = {bytes}, .rows = {rows}, .slices = {slices}")))
            }
            _ => None,
        }
    }

    /// The arguments between the queue and the wait list, if there are any.
    fn own_arguments(&self, command: &Command, blocks: &str) -> Option<String> {
        let cl = |object| self.at("object", object);
        let map_flags = |flags: &[MapFlag]| c_flags("CL_MAP_", flags.iter().map(|flag| flag.name()));
        Some(match *command {
            Command::Transfer { object, host, extent, .. } => {
                format!("{}, {blocks}, {}, {}", cl(object), extent_arguments(extent), address(host))
            }
            Command::CopyBuffer { from, to, from_offset, to_offset, bytes } => {
                format!("{}, {}, {from_offset}, {to_offset}, {bytes}", cl(from), cl(to))
            }
            Command::CopyRect { from, to, from_corner, to_corner, region } => {
                format!("{}, {}, {}", cl(from), cl(to), rect_arguments(from_corner, to_corner, region))
            }
            Command::FillBuffer { object, ref pattern, offset, bytes } => {
                format!("{}, LEND(cl_uchar, {}), {}, {offset}, {bytes}", cl(object), c_list(pattern), pattern.len())
            }
            Command::CopyImage { from, to, from_origin, to_origin, region } => {
                format!("{}, {}, {}", cl(from), cl(to), triples(&[from_origin, to_origin, region]))
            }
            Command::FillImage { object, colour, origin, region } => {
                format!("{}, LEND(cl_uint, {}), {}", cl(object), c_list(colour), triples(&[origin, region]))
            }
            Command::ImageToBuffer(ImageCopy { image, origin, region, buffer, offset }) => {
                format!("{}, {}, {}, {offset}", cl(image), cl(buffer), triples(&[origin, region]))
            }
            Command::BufferToImage(ImageCopy { image, origin, region, buffer, offset }) => {
                format!("{}, {}, {offset}, {}", cl(buffer), cl(image), triples(&[origin, region]))
            }
            Command::MapBuffer { object, ref flags, offset, bytes, .. } => {
                format!("{}, {blocks}, {}, {offset}, {bytes}", cl(object), map_flags(flags))
            }
            Command::MapImage { object, mapping, ref flags, origin, region } => {
                let mapping = self.at("mapping", mapping);
                let pitches = format!("&{mapping}.row_pitch, &{mapping}.slice_pitch");
                format!("{}, {blocks}, {}, {}, {pitches}", cl(object), map_flags(flags), triples(&[origin, region]))
            }
            Command::Unmap { object, mapping } => format!("{}, {}.address", cl(object), self.at("mapping", mapping)),
            Command::Launch(kernel) => {
                let launch = &self.launches[&kernel];
                let offset = c_sizes(launch.offset.as_deref().unwrap_or_default());
                let local = c_sizes(launch.local.as_deref().unwrap_or_default());
                let rank = launch.global.len();
                format!("{}, {rank}, {offset}, {}, {local}", self.at("kernel", kernel), c_sizes(&launch.global))
            }
            Command::Shared(ref command) => super::shared::arguments(command, blocks),
            Command::Marker | Command::Barrier => return None,
        })
    }
}

fn extent_arguments(extent: Extent) -> String {
    match extent {
        Extent::Bytes { offset, bytes } => format!("{offset}, {bytes}"),
        Extent::Rect { in_buffer, on_host, region } => rect_arguments(in_buffer, on_host, region),
        Extent::Texels { origin, region, pitches } => {
            format!("{}, {}, {}", triples(&[origin, region]), pitches.row, pitches.slice)
        }
    }
}

fn rect_arguments(first: Corner, second: Corner, region: Triple) -> String {
    let pitches = [first.pitches.row, first.pitches.slice, second.pitches.row, second.pitches.slice];
    format!(
        "{}, {}",
        triples(&[first.origin, second.origin, region]),
        pitches.map(|pitch| pitch.to_string()).join(", ")
    )
}

fn triples(triples: &[Triple]) -> String {
    Vec::from_iter(triples.iter().map(|triple| c_sizes(triple))).join(", ")
}
