//! The same few calls, thousands of times. Each turn changes what the next one starts from, so that none can go wrong
//! unseen. The counts lie just above powers of two, where a driver's pools and counters run over.

use super::combine::*;
use super::images::{plain_texture, texel_transfer};
use super::model::Kernel;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Texture};

pub const BLOCKS: Blocks = &[
    ("launches", launches),
    ("changing_arguments", changing_arguments),
    ("transfers", transfers),
    ("maps", maps),
    ("events", events),
    ("user_events", user_events),
    ("new_buffers", new_buffers),
    ("new_sub_buffers", new_sub_buffers),
    ("new_images", new_images),
    ("new_kernels", new_kernels),
    ("new_queues", new_queues),
    ("new_contexts", |writer| new_contexts(writer, 2)),
    ("many_contexts", |writer| new_contexts(writer, 19)),
    ("new_programs", new_programs),
    ("living_objects", living_objects),
];

const TURNS: usize = (1 << 12) + 9;

/// `combine` on a buffer, with few items so that a launch costs little.
struct Work {
    launch: Launch,
    kernel: KernelId,
    dst: ObjectId,
}

/// What one group of `combine` changes.
const CHANGED: usize = 4 * GROUPS[0];

impl Work {
    fn new(writer: &mut Writer) -> Work {
        let (launch, dst) = writer.fresh_combine_launch();
        let launch = Launch { global: vec![GROUPS[0]], ..launch };
        Work { kernel: writer.kernel(Kernel::Combine, launch.clone()), launch, dst }
    }

    fn launch(&self, writer: &mut Writer) {
        writer.enqueue(Command::Launch(self.kernel));
    }

    fn show(&self, writer: &mut Writer) -> Ending {
        writer.show("dst", self.dst, 0, BYTES);
        Ok(())
    }
}

/// Past 2^16 launches of one kernel object, whose arguments are set only once.
fn launches(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    writer.repeat(61, |writer| {
        writer.repeat(1087, |writer| work.launch(writer));
        writer.finish_queue();
    });
    work.show(writer)
}

/// One argument changes before each launch, and each goes back and forth.
fn changing_arguments(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let [other_src, other_table] = [(); 2].map(|()| Arg::Memory(writer.buffer(BYTES)));
    let others = [
        (KEY, uint(7 + (1 << 31))),
        (SRC, other_src),
        (WEIGHTS, Arg::value("uint4", &[1u32, 2, 3, 5])),
        (TABLE, other_table),
        (FIRST_TILE, tile(32)),
        (SKIPPED, uint(32)),
    ];
    writer.repeat(TURNS / 4, |writer| {
        let back = others.iter().rev().map(|(index, _)| (*index, work.launch.args[*index].clone()));
        for (index, arg) in others.iter().cloned().chain(back) {
            writer.set_argument(work.kernel, index, arg);
            work.launch(writer);
        }
    });
    work.show(writer)
}

/// The host memory and the sizes are the same in each turn, and only the data differ.
fn transfers(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let [first, second] = [(); 2].map(|()| writer.buffer(BYTES));
    let host = writer.data(BYTES);
    let place = corner([0; 3], 0, 0);
    let extent = Extent::Rect { in_buffer: place, on_host: place, region: [8, 4, 1] };
    writer.repeat(TURNS, |writer| {
        work.launch(writer);
        writer.enqueue(copy_bytes(work.dst, 0, first, 0, CHANGED));
        writer.enqueue(fill_bytes(first, 1, 5, 1));
        writer.enqueue(read_bytes(first, 0, CHANGED, host));
        writer.enqueue(Command::Transfer { direction: Direction::ToDevice, object: second, host, extent });
        writer.blocking(read_bytes(second, 1, CHANGED, host));
        writer.blocking(write_bytes(work.dst, 0, CHANGED - 1, host));
        writer.reclaim(host, CHANGED);
    });
    work.show(writer)
}

fn maps(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let host = writer.data(CHANGED);
    writer.repeat(TURNS, |writer| {
        work.launch(writer);
        // The data move by one byte.
        for (offset, flag, direction) in
            [(1, MapFlag::Read, Direction::ToHost), (0, MapFlag::Write, Direction::ToDevice)]
        {
            let mapping = writer.new_id();
            let map = Command::MapBuffer { object: work.dst, mapping, flags: vec![flag], offset, bytes: CHANGED - 1 };
            let mapped = writer.after(&[], map);
            writer.wait(mapped);
            writer.release(Handle::Event(mapped));
            writer.call(Call::UseMapping { mapping, direction, host });
            writer.unmap(work.dst, mapping);
        }
    });
    work.show(writer)
}

/// Two queues take turns. Each event is released at once, so that the driver soon hands out its handle again.
fn events(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let other = writer.new_queue(false);
    writer.repeat(TURNS, |writer| {
        let launched = writer.after(&[], Command::Launch(work.kernel));
        writer.flush();
        let copied = writer.on(other, |writer| writer.after(&[launched], copy_bytes(work.dst, 0, work.dst, 8, 3)));
        writer.call(Call::Flush(other));
        writer.wait(copied);
        writer.release(Handle::Event(launched));
        writer.release(Handle::Event(copied));
    });
    work.show(writer)
}

/// A handle that comes back must not keep the state of the event that had it before.
fn user_events(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    writer.repeat(TURNS / 4, |writer| {
        let gate = writer.gate();
        let launched = writer.after(&[gate], Command::Launch(work.kernel));
        writer.flush();
        writer.expect(Rule::HeldBack(gate));
        writer.expect(Rule::HeldBack(launched));
        writer.open(gate);
        writer.wait(launched);
        writer.release(Handle::Event(gate));
        writer.release(Handle::Event(launched));
    });
    work.show(writer)
}

/// A buffer is likely to get the handle and the memory of the one before it, with another size and other data.
fn new_buffers(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let state = writer.filled_output("dst", 2 * BYTES, 1);
    writer.repeat(TURNS / 2, |writer| {
        for bytes in [BYTES, 2 * BYTES] {
            let buffer = writer.new_buffer(&[MemoryFlag::CopyHostPointer], bytes, Some(state));
            writer.ask_about(Handle::Object(buffer), "a buffer after many").word(constant!(CL_MEM_SIZE), bytes);
            writer.set_argument(work.kernel, DST, Arg::Memory(buffer));
            work.launch(writer);
            writer.blocking(read_bytes(buffer, 0, bytes, state));
            writer.release(Handle::Object(buffer));
        }
    });
    Ok(())
}

fn new_sub_buffers(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let far = writer.device.base_alignment.max(BYTES);
    let parent = writer.new_buffer(&[], far + BYTES, None);
    [0, far].into_iter().for_each(|offset| writer.write(parent, offset, BYTES));
    writer.repeat(TURNS / 2, |writer| {
        for offset in [0, far] {
            let part = writer.sub_buffer(parent, offset, BYTES);
            writer.set_argument(work.kernel, DST, Arg::Memory(part));
            work.launch(writer);
            writer.finish_queue();
            writer.release(Handle::Object(part));
        }
    });
    writer.show("first", parent, 0, BYTES);
    writer.show("second", parent, far, BYTES);
    Ok(())
}

/// Images of two shapes take turns, each with a new sampler. Their texels go round through the host.
fn new_images(writer: &mut Writer) -> Ending {
    let shapes = [[4, 2], [2, 4]].map(|[width, height]| Texture { width, height, ..plain_texture() });
    let [dst, src] = [(); 2].map(|()| writer.image(shapes[0]));
    let launch = writer.paint_launch(dst, src, shapes[0]);
    let kernel = writer.kernel(Kernel::Paint, launch);
    let (work, host) = (Work::new(writer), writer.data(CHANGED));
    let Arg::Memory(painted) = work.launch.args[SRC] else { unreachable!("`src` is a buffer") };
    writer.repeat(TURNS / 8 + 1, |writer| {
        for (texture, has_border) in shapes.into_iter().zip([false, true]) {
            writer.blocking(read_bytes(work.dst, 0, CHANGED, host));
            let src = writer.new_image(NewImage::of(texture));
            writer.blocking(texel_transfer(Direction::ToDevice, src, [0; 3], texture.region(), host));
            let object = writer.new_sampler(sampler(has_border));
            writer.set_argument(kernel, SRC, Arg::Memory(src));
            writer.set_sampler(kernel, SAMPLER, object, sampler(has_border));
            writer.enqueue(Command::Launch(kernel));
            let copy = ImageCopy { image: dst, origin: [0; 3], region: shapes[0].region(), buffer: painted, offset: 0 };
            writer.enqueue(Command::ImageToBuffer(copy));
            work.launch(writer);
            writer.finish_queue();
            writer.release(object);
            writer.release(Handle::Object(src));
        }
    });
    work.show(writer)
}

/// Objects of two different kernels take turns.
fn new_kernels(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    let mix = writer.mix_launch(work.dst, work.dst, CHANGED, 7);
    writer.launch(Kernel::Mix, mix.clone());
    writer.repeat(TURNS / 8 + 1, |writer| {
        for (model, launch) in [(Kernel::Combine, work.launch.clone()), (Kernel::Mix, mix.clone())] {
            let kernel = writer.kernel(model, launch);
            writer.enqueue(Command::Launch(kernel));
            writer.finish_queue();
            writer.release(Handle::Kernel(kernel));
        }
    });
    work.show(writer)
}

/// Releasing a queue flushes it.
fn new_queues(writer: &mut Writer) -> Ending {
    let work = Work::new(writer);
    writer.finish_queue();
    writer.repeat(261, |writer| {
        let queue = writer.new_queue(false);
        let launched = writer.on(queue, |writer| writer.after(&[], Command::Launch(work.kernel)));
        writer.release(Handle::Queue(queue));
        writer.wait(launched);
        writer.release(Handle::Event(launched));
    });
    work.show(writer)
}

/// A context is slow to make on a GPU, so there are few.
fn new_contexts(writer: &mut Writer, times: usize) -> Ending {
    let state = writer.filled_output("dst", BYTES, 1);
    writer.repeat(times, |writer| {
        let context = writer.new_context();
        writer.use_context(context);
        writer.queue = writer.new_queue(false);
        let [from, to] = [(); 2].map(|()| writer.new_buffer(&[], BYTES, None));
        writer.blocking(write_bytes(from, 0, BYTES, state));
        writer.enqueue(copy_bytes(from, 0, to, 1, BYTES - 1));
        writer.enqueue(copy_bytes(from, BYTES - 1, to, 0, 1));
        writer.blocking(read_bytes(to, 0, BYTES, state));
        for handle in [Handle::Object(from), Handle::Object(to), Handle::Queue(writer.queue), context] {
            writer.release(handle);
        }
        writer.use_context(MAIN_CONTEXT);
    });
    Ok(())
}

/// Two programs with a kernel of the same name take turns, and then one object is built again with other options.
fn new_programs(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let run = |writer: &mut Writer, program, value| {
        let launch = writer.launch_of(Kernel::Add(value), &[BYTES], vec![Arg::Memory(buffer); 2]);
        let kernel = writer.kernel_from(program, Kernel::Add(value), launch);
        writer.enqueue(Command::Launch(kernel));
        writer.mix(buffer, buffer, BYTES);
        writer.finish_queue();
        writer.release(Handle::Kernel(kernel));
    };
    let file = Kernel::Add(0).file();
    for value in [1, 2, 1, 2] {
        let program = writer.own_program(file, &format!("-D VALUE={value}"))?;
        run(writer, program, value);
        writer.release(program);
    }
    let program = writer.own_program(file, "-D VALUE=2")?;
    // A kernel object that was launched may live on for a while, and would forbid the build.
    let unused = writer.make(Handle::Kernel, "clCreateKernel", operands![program, Kernel::Add(2).name()]);
    writer.release(Handle::Kernel(unused));
    writer.build(program, "-D VALUE=1");
    run(writer, program, 1);
    writer.release(program);
    writer.show("dst", buffer, 0, BYTES);
    Ok(())
}

/// Many buffers and kernel objects at once, each of which must keep what it was given.
fn living_objects(writer: &mut Writer) -> Ending {
    const BUFFERS: usize = (1 << 10) + 9;
    let work = Work::new(writer);
    let data = writer.data(4 * BUFFERS + BYTES);
    let queues = [(); 17].map(|()| writer.new_queue(false));
    let kernels = Vec::from_iter((0..BUFFERS).map(|index| {
        let src = writer.new_buffer(&[MemoryFlag::CopyHostPointer], BYTES, Some(data.plus(4 * index)));
        let mut launch = work.launch.clone();
        launch.args[SRC] = Arg::Memory(src);
        writer.kernel(Kernel::Combine, launch)
    }));
    for (some, queue) in kernels.chunks(BUFFERS.div_ceil(queues.len())).zip(queues) {
        writer.finish_queue();
        writer.queue = queue;
        some.iter().for_each(|&kernel| writer.enqueue(Command::Launch(kernel)));
    }
    work.show(writer)
}
