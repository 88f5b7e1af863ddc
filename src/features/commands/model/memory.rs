//! The model's memory, and what commands do to it. Each gathers some rows of bytes, and scatters them over others.

use crate::plan::calls::*;
use crate::plan::{ChannelType, Format, Texture, TextureKind};
use std::collections::HashMap;

const PAGE: u64 = 4096;

/// The bytes of one allocation. Only pages that were written exist, since some have over 4 GiB.
#[derive(Default)]
struct Store(HashMap<u64, Vec<u8>>);

/// Objects share a store if one lies in the other.
#[derive(Clone, Copy)]
struct Object {
    store: usize,
    offset: usize,
    /// With the pitches of its texels in the store.
    image: Option<(Texture, Pitches)>,
}

/// Rows of the same length, by where they start.
#[derive(Clone)]
struct Rows {
    home: Home,
    starts: Vec<usize>,
    length: usize,
}

#[derive(Clone, Copy)]
enum Home {
    Block(HostAreaId),
    Store(usize),
}

#[derive(Default)]
pub struct Memory {
    host: Vec<Vec<u8>>,
    stores: Vec<Store>,
    objects: HashMap<ObjectId, Object>,
    mappings: HashMap<MappingId, Rows>,
}

impl Memory {
    pub fn new(host: Vec<Vec<u8>>) -> Self {
        Memory { host, ..Memory::default() }
    }

    pub fn into_host(self) -> Vec<Vec<u8>> {
        self.host
    }

    /// A host pointer that the object goes on using counts as copied: a block looks at it through maps only.
    pub fn create_buffer(&mut self, id: ObjectId, bytes: usize, host: Option<Place>) {
        self.stores.push(Store::default());
        self.objects.insert(id, Object { store: self.stores.len() - 1, offset: 0, image: None });
        if let Some(place) = host {
            self.copy(&on_host(place, bytes), &self.bytes(id, 0, bytes));
        }
    }

    pub fn create_part(&mut self, id: ObjectId, parent: ObjectId, offset: usize) {
        self.objects.insert(id, Object { offset, ..self.objects[&parent] });
    }

    pub fn create_image(&mut self, id: ObjectId, image: &NewImage) {
        let texture = image.texture;
        let whole = in_bytes(texture, texture.region());
        if image.buffer.is_none() {
            self.create_buffer(id, 0, None);
        }
        let under = self.objects[&image.buffer.unwrap_or(id)];
        let pitches = if image.buffer.is_some() { image.pitches } else { Pitches::TIGHT };
        self.objects.insert(id, Object { image: Some((texture, filled_in(pitches, whole))), ..under });
        if let Some(place) = image.host {
            let from = self.host_texels(id, place, image.pitches, texture.region());
            self.copy(&from, &self.texels(id, [0; 3], texture.region()));
        }
    }

    pub fn execute(&mut self, command: &Command) {
        match *command {
            Command::Transfer { direction, object, host, extent } => self.transfer(direction, object, host, extent),
            Command::CopyBuffer { from, to, from_offset, to_offset, bytes } => {
                self.copy(&self.bytes(from, from_offset, bytes), &self.bytes(to, to_offset, bytes))
            }
            Command::CopyRect { from, to, from_corner, to_corner, region } => {
                self.copy(&self.rect(from, from_corner, region), &self.rect(to, to_corner, region))
            }
            Command::FillBuffer { object, ref pattern, offset, bytes } => {
                self.write(object, offset, &pattern.repeat(bytes / pattern.len()))
            }
            Command::CopyImage { from, to, from_origin, to_origin, region } => {
                self.copy(&self.texels(from, from_origin, region), &self.texels(to, to_origin, region))
            }
            Command::FillImage { object, colour, origin, region } => {
                let texel = texel_of(colour, self.texture(object).format);
                self.scatter(&self.texels(object, origin, region), &texel.repeat(region.iter().product()));
            }
            Command::ImageToBuffer(copy) => {
                self.write(copy.buffer, copy.offset, &self.read_texels(copy.image, copy.origin, copy.region))
            }
            Command::BufferToImage(copy) => {
                let to = self.texels(copy.image, copy.origin, copy.region);
                self.copy(&self.bytes(copy.buffer, copy.offset, to.total()), &to);
            }
            Command::MapBuffer { object, mapping, offset, bytes, .. } => {
                self.mappings.insert(mapping, self.bytes(object, offset, bytes));
            }
            Command::MapImage { object, mapping, origin, region, .. } => {
                self.mappings.insert(mapping, self.texels(object, origin, region));
            }
            Command::Unmap { .. } | Command::Shared(_) | Command::Launch(_) | Command::Marker | Command::Barrier => {}
        }
    }

    pub fn use_mapping(&mut self, mapping: MappingId, direction: Direction, host: Place) {
        let mapped = self.mappings[&mapping].clone();
        self.copy_in(direction, &on_host(host, mapped.total()), &mapped);
    }

    pub fn copy_on_host(&mut self, HostCopy { from, to, bytes }: HostCopy) {
        self.copy(&on_host(from, bytes), &on_host(to, bytes));
    }

    pub fn write_host(&mut self, place: Place, bytes: &[u8]) {
        self.scatter(&on_host(place, bytes.len()), bytes);
    }

    pub fn read(&self, object: ObjectId, offset: usize, bytes: usize) -> Vec<u8> {
        self.gather(&self.bytes(object, offset, bytes))
    }

    pub fn write(&mut self, object: ObjectId, offset: usize, bytes: &[u8]) {
        self.scatter(&self.bytes(object, offset, bytes.len()), bytes);
    }

    pub fn read_texels(&self, image: ObjectId, origin: Triple, region: Triple) -> Vec<u8> {
        self.gather(&self.texels(image, origin, region))
    }

    /// From the first texel on.
    pub fn write_texels(&mut self, image: ObjectId, region: Triple, bytes: &[u8]) {
        self.scatter(&self.texels(image, [0; 3], region), bytes);
    }

    fn transfer(&mut self, direction: Direction, object: ObjectId, place: Place, extent: Extent) {
        let (host, device) = match extent {
            Extent::Bytes { offset, bytes } => (on_host(place, bytes), self.bytes(object, offset, bytes)),
            Extent::Rect { in_buffer, on_host, region } => {
                (boxed(Home::Block(place.block), place.offset, on_host, region), self.rect(object, in_buffer, region))
            }
            Extent::Texels { origin, region, pitches } => {
                (self.host_texels(object, place, pitches, region), self.texels(object, origin, region))
            }
        };
        self.copy_in(direction, &host, &device);
    }

    fn bytes(&self, object: ObjectId, offset: usize, length: usize) -> Rows {
        self.rect(object, Corner { origin: [offset, 0, 0], pitches: Pitches::TIGHT }, [length, 1, 1])
    }

    fn rect(&self, object: ObjectId, corner: Corner, region: Triple) -> Rows {
        let Object { store, offset, .. } = self.objects[&object];
        boxed(Home::Store(store), offset, corner, region)
    }

    pub fn texture(&self, image: ObjectId) -> Texture {
        self.objects[&image].image.expect("it is an image").0
    }

    fn texels(&self, image: ObjectId, origin: Triple, region: Triple) -> Rows {
        let (texture, pitches) = self.objects[&image].image.expect("it is an image");
        self.rect(image, Corner { origin: in_bytes(texture, origin), pitches }, in_bytes(texture, region))
    }

    fn host_texels(&self, image: ObjectId, place: Place, mut pitches: Pitches, region: Triple) -> Rows {
        let texture = self.texture(image);
        if texture.kind == TextureKind::Array1d && pitches.slice > 0 {
            pitches.row = pitches.slice;
        }
        boxed(Home::Block(place.block), place.offset, Corner { origin: [0; 3], pitches }, in_bytes(texture, region))
    }

    fn copy_in(&mut self, direction: Direction, host: &Rows, device: &Rows) {
        match direction {
            Direction::ToDevice => self.copy(host, device),
            Direction::ToHost => self.copy(device, host),
        }
    }

    fn copy(&mut self, from: &Rows, to: &Rows) {
        self.scatter(to, &self.gather(from));
    }

    fn gather(&self, rows: &Rows) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(rows.total());
        for &start in &rows.starts {
            match rows.home {
                Home::Block(block) => bytes.extend_from_slice(&self.host[block][start..][..rows.length]),
                Home::Store(store) => self.stores[store].read(start as u64, rows.length, &mut bytes),
            }
        }
        bytes
    }

    fn scatter(&mut self, rows: &Rows, bytes: &[u8]) {
        assert_eq!(bytes.len(), rows.total());
        for (&start, row) in rows.starts.iter().zip(bytes.chunks(rows.length.max(1))) {
            match rows.home {
                Home::Block(block) => self.host[block][start..][..row.len()].copy_from_slice(row),
                Home::Store(store) => self.stores[store].write(start as u64, row),
            }
        }
    }
}

impl Rows {
    fn total(&self) -> usize {
        self.starts.len() * self.length
    }
}

impl Store {
    fn read(&self, mut at: u64, length: usize, into: &mut Vec<u8>) {
        let end = at + length as u64;
        while at < end {
            let page = self.0.get(&(at / PAGE)).expect("a block reads only what it has written");
            let count = (PAGE - at % PAGE).min(end - at);
            into.extend_from_slice(&page[(at % PAGE) as usize..][..count as usize]);
            at += count;
        }
    }

    fn write(&mut self, mut at: u64, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let page = self.0.entry(at / PAGE).or_insert_with(|| vec![0; PAGE as usize]);
            let room = &mut page[(at % PAGE) as usize..];
            let count = room.len().min(bytes.len());
            room[..count].copy_from_slice(&bytes[..count]);
            bytes = &bytes[count..];
            at += count as u64;
        }
    }
}

fn on_host(place: Place, length: usize) -> Rows {
    Rows { home: Home::Block(place.block), starts: vec![place.offset], length }
}

/// The rows of a box, in memory that starts at `base`.
fn boxed(home: Home, base: usize, Corner { origin: [x, y, z], pitches }: Corner, region: Triple) -> Rows {
    let Pitches { row, slice } = filled_in(pitches, region);
    let mut starts = Vec::new();
    for layer in z..z + region[2] {
        starts.extend((y..y + region[1]).map(|line| base + layer * slice + line * row + x));
    }
    Rows { home, starts, length: region[0] }
}

/// Replaces each pitch of 0 by the least that holds the region.
fn filled_in(Pitches { row, slice }: Pitches, region: Triple) -> Pitches {
    let row = if row == 0 { region[0] } else { row };
    Pitches { row, slice: if slice == 0 { row * region[1] } else { slice } }
}

fn in_bytes(texture: Texture, [x, y, z]: Triple) -> Triple {
    [x * texture.format.texel_bytes(), y, z]
}

/// For the unsigned integer types, and for `unorm_int8`.
fn texel_of(colour: [u32; 4], Format(order, kind): Format) -> Vec<u8> {
    let mut texel = Vec::new();
    for letter in order.letters().chars() {
        let bits = colour["rgba".find(letter).expect("the order has no ignored channel")];
        let value = if kind == ChannelType::Unorm8 { libm::roundf(f32::from_bits(bits) * 255.0) as u32 } else { bits };
        texel.extend_from_slice(&value.to_le_bytes()[..kind.bytes()]);
    }
    texel
}
