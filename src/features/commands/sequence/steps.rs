//! Chooses what a step does.

use super::Sequence;
use super::contexts::{BUFFERS, IMAGES, QUEUES};
use crate::features::commands::Ending;
use crate::features::commands::writer::read_bytes;
use crate::pixels::Random;
use crate::plan::calls::*;

#[derive(Clone, Copy)]
enum Step {
    Combine,
    Write,
    Read,
    Fill,
    Copy,
    CopyRectangle,
    Map,
    ReleaseBuffer,
    ReleaseKernel,
    ReleaseQueue,
    ReleaseEvents,
    Synchronise,
    ShutGate,
    AskAndRetain,
    Paint,
    TransferTexels,
    FillImage,
    CopyImage,
    CopyBetweenImageAndBuffer,
    ReleaseImage,
    ReleaseContext,
    FailEvent,
}

impl Sequence<'_, '_> {
    /// Each seed likes some steps far more than others, and leaves out a few.
    fn choose_step(&mut self) -> Step {
        let for_images = usize::from(self.themes.images);
        let for_others = usize::from(self.context.number > 0);
        let steps = [
            (Step::Combine, 12),
            (Step::Write, 4),
            (Step::Read, 4),
            (Step::Fill, 3),
            (Step::Copy, 3),
            (Step::CopyRectangle, 1),
            (Step::Map, 3),
            (Step::ReleaseBuffer, 4),
            (Step::ReleaseKernel, 1),
            (Step::ReleaseQueue, 1),
            (Step::ReleaseEvents, 3),
            (Step::Synchronise, 2),
            (Step::ShutGate, 2),
            (Step::AskAndRetain, 1),
            (Step::Paint, 6 * for_images),
            (Step::TransferTexels, 2 * for_images),
            (Step::FillImage, for_images),
            (Step::CopyImage, for_images),
            (Step::CopyBetweenImageAndBuffer, 2 * for_images),
            (Step::ReleaseImage, 2 * for_images),
            (Step::ReleaseContext, for_others * usize::from(self.themes.new_contexts)),
            (Step::FailEvent, for_others * usize::from(self.themes.failures)),
        ];
        let taste = Random::new(self.seed);
        let weight = |&(step, usual): &(Step, usize)| match step {
            // Few sequences have a further context, so each of those tries everything there.
            _ if self.context.number > 0 => usual,
            Step::Combine => usual * taste.liking(0, 0).max(1),
            _ => usual * taste.liking(0, step as usize),
        };
        steps[self.random.weighted(&steps.each_ref().map(weight)).expect("launches have a weight")].0
    }

    pub fn take_step(&mut self) -> Ending {
        let context = if self.themes.contexts { self.random.pick(&[0, 1, 1]) } else { 0 };
        self.enter(context);
        let [buffer, image, queue] = [BUFFERS, IMAGES, QUEUES].map(|slots| self.random.below(slots));
        match self.choose_step() {
            Step::Combine => self.combine()?,
            Step::Write => self.write(),
            Step::Read => self.read(),
            Step::Fill => self.fill(),
            Step::Copy => self.copy(),
            Step::CopyRectangle => self.copy_rectangle(),
            Step::Map => self.map(),
            // The next object is made at once, so that it is likely to get the old one's handle or memory.
            Step::ReleaseBuffer => {
                self.release_buffer(buffer);
                self.buffer(buffer);
            }
            Step::ReleaseImage => {
                self.release_image(image);
                self.image(image);
            }
            Step::ReleaseKernel => self.release_combiner(),
            Step::ReleaseQueue => self.release_queue(queue),
            Step::ReleaseEvents => self.release_events(),
            Step::Synchronise => self.synchronise(queue),
            Step::ShutGate => self.shut_gate(queue),
            Step::AskAndRetain => self.ask_and_retain(),
            Step::Paint => self.paint()?,
            Step::TransferTexels => self.transfer_texels(),
            Step::FillImage => self.fill_image(),
            Step::CopyImage => self.copy_image(),
            Step::CopyBetweenImageAndBuffer => self.copy_between_image_and_buffer(),
            Step::ReleaseContext => {
                self.read_everything();
                self.wait_for_everything();
                self.close_context(false);
            }
            Step::FailEvent => self.fail_event(),
        }
        Ok(())
    }

    fn synchronise(&mut self, slot: usize) {
        self.writer.queue = self.queue(slot).id;
        match self.random.below(4) {
            0 => self.writer.flush(),
            1 => self.writer.enqueue(Command::Barrier),
            2 => {
                self.open_gate();
                self.writer.finish_queue();
            }
            _ => self.wait_for_everything(),
        }
    }

    fn ask_and_retain(&mut self) {
        let buffer = self.some_buffer();
        let handle = Handle::Object(buffer.object);
        let mut asker = self.writer.ask_about(handle, "a buffer");
        asker.word(constant!(CL_MEM_SIZE), buffer.bytes);
        asker.word(constant!(CL_MEM_OFFSET), buffer.offset);
        asker.word(constant!(CL_MEM_CONTEXT), self.context.handle);
        self.open_gate();
        self.writer.retain(handle);
        self.writer.release_once(handle);
    }

    /// A read waits for a user event that fails, and so must not run. Its context is then given up.
    fn fail_event(&mut self) {
        let buffer = self.some_buffer();
        self.read_everything();
        self.wait_for_everything();
        self.writer.queue = self.queue(0).id;
        let host = self.place_for(buffer.bytes);
        self.writer.fill_from_source(host, buffer.bytes);
        let gate = self.writer.gate();
        let read = self.writer.after(&[gate], read_bytes(buffer.object, 0, buffer.bytes, host));
        self.writer.fail(gate, &[read]);
        self.context.events.extend([read, gate]);
        self.close_context(true);
    }
}
