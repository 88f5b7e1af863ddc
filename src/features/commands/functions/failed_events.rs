//! User events that fail. OpenCL lets a driver give up the whole context then, so each is in a context of its own.

use super::asking::at_least;
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::combine::{BYTES, KEY, uint};
use crate::features::commands::direct::{direct, wait_list};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::Skip;
use crate::plan::calls::*;

impl Writer<'_> {
    /// Fails the gate. The commands of these events wait for it, and so must end with an error.
    pub fn fail(&mut self, gate: EventId, waiting: &[EventId]) {
        self.flush();
        self.call(Call::FailUserEvent(gate));
        let status = || constant!(CL_EVENT_COMMAND_EXECUTION_STATUS);
        self.ask_about(Handle::Event(gate), "a user event that failed").uint(status(), FAILED as u32 as usize);
        for &event in waiting {
            let wait = direct("clWaitForEvents", wait_list(&[event]));
            self.expect_error(
                constant!(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                "a command that was ended",
                wait,
            );
            let given = self.ask_about(Handle::Event(event), "a command that was ended").kept(status(), at_least(4, 0));
            // As an unsigned number, a negative status has its highest bit set.
            self.expect_rising(
                operands![1 << 31, given],
                "a command that a failed event has ended has no negative status",
            );
        }
    }

    /// For what belongs to a context in which an event has failed.
    pub fn try_to_release(&mut self, handles: impl IntoIterator<Item = Handle>) {
        for handle in handles {
            self.call(Call::MayBeRefused { calls: vec![Call::Release(handle)], otherwise: Vec::new() });
        }
    }
}

/// Makes a new context and a queue in it the present ones. Returns them in the order of their release.
fn enter_new_context(writer: &mut Writer) -> [Handle; 2] {
    let context = writer.new_context();
    writer.use_context(context);
    writer.queue = writer.new_queue(false);
    [Handle::Queue(writer.queue), context]
}

fn return_to_main_context(writer: &mut Writer) {
    writer.use_context(MAIN_CONTEXT);
    writer.queue = MAIN_QUEUE;
}

/// A read that waits for the event never runs, and another context is not harmed.
pub fn failed_event(writer: &mut Writer) -> Ending {
    let own = enter_new_context(writer);
    let buffer = writer.buffer(BYTES);
    let host = writer.filled_output("never_read", BYTES, 2);
    let gate = writer.gate();
    let first = writer.after(&[gate], read_bytes(buffer, 0, BYTES, host));
    let second = writer.after(&[first, gate], read_bytes(buffer, 0, BYTES, host.plus(BYTES)));
    writer.fail(gate, &[first, second]);
    writer.try_to_release([first, second, gate].map(Handle::Event));
    writer.try_to_release([Handle::Object(buffer)].into_iter().chain(own));
    return_to_main_context(writer);
    show_a_round_trip(writer)
}

/// The callback of a command that is ended comes, and gets the error.
pub fn callback(writer: &mut Writer) -> Ending {
    let own = enter_new_context(writer);
    let buffer = writer.buffer(BYTES);
    let gate = writer.gate();
    let event = writer.after(&[gate], fill_bytes(buffer, 1, 0, BYTES));
    let (callback, routine) = writer.callback(Routine::OnEvent, FAILED, None);
    writer.direct("clSetEventCallback", [operands![Handle::Event(event), constant!(CL_COMPLETE)], routine].concat());
    writer.fail(gate, &[event]);
    writer.expect(Rule::Called(callback));
    writer.try_to_release([event, gate].map(Handle::Event));
    writer.try_to_release([Handle::Object(buffer)].into_iter().chain(own));
    return_to_main_context(writer);
    show_a_round_trip(writer)
}

/// A kernel and its buffers, which start with the same data in any context.
struct Work {
    program: Handle,
    kernel: KernelId,
    dst: ObjectId,
    table: ObjectId,
    data: Place,
}

impl Work {
    fn new(writer: &mut Writer, data: Place) -> Result<Work, Skip> {
        let program = writer.own_program(Kernel::Combine.file(), "")?;
        let [dst, table] =
            [0, 64].map(|at| writer.new_buffer(&[MemoryFlag::CopyHostPointer], BYTES, Some(data.plus(at))));
        let launch = writer.combine_launch(dst, dst, table);
        Ok(Work { program, kernel: writer.kernel_from(program, Kernel::Combine, launch), dst, table, data })
    }

    /// Each kind of command changes the result.
    fn run(&self, writer: &mut Writer, result: Place) {
        writer.blocking(write_bytes(self.table, 4, 20, self.data));
        writer.enqueue(fill_bytes(self.dst, 4, 16, 16));
        writer.enqueue(copy_bytes(self.table, 0, self.dst, 100, 40));
        for key in 1..=3 {
            writer.set_argument(self.kernel, KEY, uint(key));
            writer.enqueue(Command::Launch(self.kernel));
        }
        // Only an event tells of a command that was accepted and then ended.
        let read = writer.after(&[], read_bytes(self.dst, 0, BYTES, result));
        writer.wait(read);
        writer.finish_queue();
    }
}

/// The suite's own demand: in the same queue and in another, later commands either give an error or work.
pub fn afterwards(writer: &mut Writer) -> Ending {
    let data = writer.data(2 * BYTES);
    let right = writer.data(2 * BYTES);
    let sound = Work::new(writer, data)?;
    sound.run(writer, right);
    sound.run(writer, right.plus(BYTES));
    writer.release(sound.program);

    let own = enter_new_context(writer);
    let other_queue = writer.new_queue(false);
    let work = Work::new(writer, data)?;
    let gate = writer.gate();
    let launched = writer.after(&[gate], Command::Launch(work.kernel));
    let written = writer.after(&[gate], write_bytes(work.dst, 200, 40, data));
    writer.fail(gate, &[launched, written]);

    // Commands may still be at work after an error, so they do not read into the output itself.
    let results = writer.data(2 * BYTES);
    let to = writer.output("dst", BYTES, 2);
    let calls = writer.apart(|writer| {
        work.run(writer, results);
        writer.on(other_queue, |writer| work.run(writer, results.plus(BYTES)));
        writer.call(Call::Copy(HostCopy { from: results, to, bytes: 2 * BYTES }));
    });
    let otherwise = vec![Call::Copy(HostCopy { from: right, to, bytes: 2 * BYTES })];
    writer.call(Call::MayBeRefused { calls, otherwise });
    writer.try_to_release([launched, written, gate].map(Handle::Event));
    writer.try_to_release([Handle::Kernel(work.kernel), work.program, Handle::Queue(other_queue)]);
    writer.try_to_release([work.dst, work.table].map(Handle::Object).into_iter().chain(own));
    Ok(())
}
