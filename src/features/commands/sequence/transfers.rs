//! The steps that move bytes. What is about to be overwritten is mostly read first, or an error in it would be lost.

use super::Sequence;
use super::contexts::{BUFFERS, Buffer, IMAGES, Image};
use super::order::Manner;
use crate::features::commands::combine::BYTES;
use crate::features::commands::images::texel_transfer;
use crate::features::commands::writer::*;
use crate::plan::calls::*;

/// Bytes of a buffer, as one command names them.
struct Span {
    /// For a sub-buffer, that or its parent.
    object: ObjectId,
    offset: usize,
    bytes: usize,
}

/// A rectangle in an image.
struct Window {
    origin: Triple,
    region: Triple,
    bytes: usize,
}

/// Reading back.
impl Sequence<'_, '_> {
    pub fn note_change(&mut self, whole: ObjectId) {
        if !self.context.unread.contains(&whole) {
            self.context.unread.push(whole);
        }
    }

    /// Returns whether the object was unread. It counts as read from now on.
    fn take_change(&mut self, whole: ObjectId) -> bool {
        self.context.unread.extract_if(.., |object| *object == whole).count() > 0
    }

    pub fn read_buffer_if_changed(&mut self, buffer: Buffer) {
        if self.take_change(buffer.whole) {
            let read = read_bytes(buffer.object, 0, buffer.bytes, self.place_for(buffer.bytes));
            self.submit(read, &[buffer.whole], Manner::plain(0));
        }
    }

    pub fn read_image_if_changed(&mut self, Image { object, texture }: Image) {
        if self.take_change(object) {
            let host = self.place_for(texture.bytes());
            self.submit(
                texel_transfer(Direction::ToHost, object, [0; 3], texture.region(), host),
                &[object],
                Manner::plain(0),
            );
        }
    }

    pub fn read_everything(&mut self) {
        self.context.buffers.into_iter().flatten().for_each(|buffer| self.read_buffer_if_changed(buffer));
        self.context.images.into_iter().flatten().for_each(|image| self.read_image_if_changed(image));
    }

    /// Not always, since a read between two commands may itself put a driver's state right.
    fn about_to_overwrite(&mut self, buffer: Buffer) {
        if self.random.percent(70) {
            self.read_buffer_if_changed(buffer);
        }
        self.note_change(buffer.whole);
    }

    pub fn about_to_overwrite_image(&mut self, image: Image) {
        if self.random.percent(70) {
            self.read_image_if_changed(image);
        }
        self.note_change(image.object);
    }
}

/// Buffers.
impl Sequence<'_, '_> {
    pub fn some_buffer(&mut self) -> Buffer {
        let slot = self.random.below(BUFFERS);
        self.buffer(slot)
    }

    fn two_buffers(&mut self) -> [Buffer; 2] {
        let first = self.random.below(BUFFERS);
        let second = (first + self.random.between(1, BUFFERS - 1)) % BUFFERS;
        [self.buffer(first), self.buffer(second)]
    }

    /// The same few spans come often, as they do in an application's loop.
    fn span(&mut self, buffer: Buffer, bytes: usize, unit: usize) -> Span {
        let anywhere = self.random.below((BYTES - bytes) / unit + 1) * unit;
        let offset = self.random.pick(&[0, anywhere]);
        if self.random.percent(40) {
            return Span { object: buffer.whole, offset: buffer.offset + offset, bytes };
        }
        Span { object: buffer.object, offset, bytes }
    }

    fn some_length(&mut self) -> usize {
        let any = self.random.between(1, BYTES);
        self.random.pick(&[any, any, 4, 64, BYTES])
    }

    fn some_span(&mut self, buffer: Buffer) -> Span {
        let bytes = self.some_length();
        self.span(buffer, bytes, 1)
    }

    pub fn write_first_data(&mut self, buffer: Buffer, data: Place, queue: usize) {
        self.submit(write_bytes(buffer.object, 0, buffer.bytes, data), &[buffer.whole], Manner::plain(queue));
    }

    pub fn write(&mut self) {
        let buffer = self.some_buffer();
        let Span { object, offset, bytes } = self.some_span(buffer);
        let manner = self.some_manner_that_may_block();
        self.about_to_overwrite(buffer);
        let host = self.writer.odd_data(bytes);
        self.submit(write_bytes(object, offset, bytes, host), &[buffer.whole], manner);
        if manner.is_blocking {
            self.writer.reclaim(host, bytes);
        }
    }

    pub fn read(&mut self) {
        let buffer = self.some_buffer();
        let Span { object, offset, bytes } = self.some_span(buffer);
        let manner = self.some_manner_that_may_block();
        let to = self.place_for(bytes);
        // What a blocking read has brought is used at once.
        let host = if manner.is_blocking { self.writer.data(bytes) } else { to };
        self.submit(read_bytes(object, offset, bytes, host), &[buffer.whole], manner);
        if manner.is_blocking {
            self.writer.call(Call::Copy(HostCopy { from: host, to, bytes }));
        }
    }

    pub fn fill(&mut self) {
        let buffer = self.some_buffer();
        let unit = self.random.pick(&[1, 2, 4, 4, 16, 64]);
        let bytes = self.some_length().next_multiple_of(unit);
        let Span { object, offset, .. } = self.span(buffer, bytes, unit);
        let pattern = distinct_bytes(unit, self.random.below(4));
        let manner = self.some_manner();
        self.about_to_overwrite(buffer);
        self.submit(Command::FillBuffer { object, pattern, offset, bytes }, &[buffer.whole], manner);
    }

    pub fn copy(&mut self) {
        let [from, to] = self.two_buffers();
        let bytes = self.some_length();
        let [source, target] = [from, to].map(|buffer| self.span(buffer, bytes, 1));
        let manner = self.some_manner();
        self.about_to_overwrite(to);
        let copy = copy_bytes(source.object, source.offset, target.object, target.offset, bytes);
        self.submit(copy, &[from.whole, to.whole], manner);
    }

    /// Some drivers crash on a rectangle in a sub-buffer, which `buffer_commands` shows.
    pub fn copy_rectangle(&mut self) {
        let [from, to] = self.two_buffers();
        let region = [self.random.between(1, 9), self.random.between(1, 6), 1];
        let [from_corner, to_corner] = [from, to].map(|buffer| {
            let row = self.random.pick(&[16, 32]);
            corner([self.random.below(7), buffer.offset / row + self.random.below(3), 0], row, 0)
        });
        let manner = self.some_manner();
        self.about_to_overwrite(to);
        let copy = Command::CopyRect { from: from.whole, to: to.whole, from_corner, to_corner, region };
        self.submit(copy, &[from.whole, to.whole], manner);
    }

    /// The host waits for the map's event. `order_commands` has the maps that block.
    pub fn map(&mut self) {
        let buffer = self.some_buffer();
        let Span { object, offset, bytes } = self.some_span(buffer);
        let flags = self.random.pick(&[&[MapFlag::Read][..], &[MapFlag::Read, MapFlag::Write], &[MapFlag::Invalidate]]);
        let [manner, unmapping] = [Manner { has_event: true, ..self.some_manner() }, self.some_manner()];
        if flags != [MapFlag::Read] {
            self.about_to_overwrite(buffer);
        }
        let mapping = self.writer.new_id();
        let map = Command::MapBuffer { object, mapping, flags: flags.into(), offset, bytes };
        let mapped = self.submit(map, &[buffer.whole], manner).expect("it has an event");
        self.wait(mapped);
        if flags.contains(&MapFlag::Read) {
            let host = self.place_for(bytes);
            self.writer.read_mapping(mapping, host);
        }
        if flags != [MapFlag::Read] {
            self.writer.write_mapping(mapping, bytes);
        }
        self.submit(Command::Unmap { object, mapping }, &[buffer.whole], Manner { queue: manner.queue, ..unmapping });
    }
}

/// Images. Each has at least 4 by 4 texels.
impl Sequence<'_, '_> {
    fn some_image(&mut self) -> Image {
        let slot = self.random.below(IMAGES);
        self.image(slot)
    }

    fn some_region(&mut self) -> Triple {
        [self.random.between(1, 4), self.random.between(1, 4), 1]
    }

    fn window(&mut self, Image { texture, .. }: Image, region: Triple) -> Window {
        let origin =
            [self.random.between(0, texture.width - region[0]), self.random.between(0, texture.height - region[1]), 0];
        Window { origin, region, bytes: 4 * region[0] * region[1] }
    }

    fn some_window(&mut self, image: Image) -> Window {
        let region = self.some_region();
        self.window(image, region)
    }

    pub fn transfer_texels(&mut self) {
        let image = self.some_image();
        let Window { origin, region, bytes } = self.some_window(image);
        let manner = self.some_manner_that_may_block();
        let (direction, host) = if self.random.percent(50) {
            (Direction::ToHost, self.place_for(bytes))
        } else {
            self.about_to_overwrite_image(image);
            (Direction::ToDevice, self.writer.data(bytes))
        };
        self.submit(texel_transfer(direction, image.object, origin, region, host), &[image.object], manner);
    }

    pub fn fill_image(&mut self) {
        let image = self.some_image();
        let Window { origin, region, .. } = self.some_window(image);
        let colour = [(); 4].map(|()| self.random.below(256) as u32);
        let manner = self.some_manner();
        self.about_to_overwrite_image(image);
        self.submit(Command::FillImage { object: image.object, colour, origin, region }, &[image.object], manner);
    }

    pub fn two_images(&mut self) -> [Image; 2] {
        let first = self.random.below(IMAGES);
        let second = (first + self.random.between(1, IMAGES - 1)) % IMAGES;
        [self.image(first), self.image(second)]
    }

    pub fn copy_image(&mut self) {
        let [from, to] = self.two_images();
        let region = self.some_region();
        let [from_origin, to_origin] = [from, to].map(|image| self.window(image, region).origin);
        let manner = self.some_manner();
        self.about_to_overwrite_image(to);
        let copy = Command::CopyImage { from: from.object, to: to.object, from_origin, to_origin, region };
        self.submit(copy, &[from.object, to.object], manner);
    }

    /// Some drivers crash on such a copy with a sub-buffer, which `image_commands` shows.
    pub fn copy_between_image_and_buffer(&mut self) {
        let (image, buffer) = (self.some_image(), self.some_buffer());
        let Window { origin, region, .. } = self.some_window(image);
        let offset = buffer.offset + 4 * self.random.below(40);
        let copy = ImageCopy { image: image.object, origin, region, buffer: buffer.whole, offset };
        let manner = self.some_manner();
        let command = if self.random.percent(50) {
            self.about_to_overwrite(buffer);
            Command::ImageToBuffer(copy)
        } else {
            self.about_to_overwrite_image(image);
            Command::BufferToImage(copy)
        };
        self.submit(command, &[image.object, buffer.whole], manner);
    }
}
