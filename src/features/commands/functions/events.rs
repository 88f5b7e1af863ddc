//! What events say of themselves, their earlier callbacks, and the markers and barriers of OpenCL 1.1.

use super::asking::{at_least, between};
use crate::features::commands::Ending;
use crate::features::commands::combine::BYTES;
use crate::features::commands::direct::wait_list;
use crate::features::commands::images::{plain_texture, texel_transfer};
use crate::features::commands::order::Stage;
use crate::features::commands::writer::*;
use crate::plan::calls::Operand::Null;
use crate::plan::calls::*;

/// Gives the command time to run too early, and then opens its gate if it has one.
pub fn expect_held_back(writer: &mut Writer, event: EventId, gate: Option<EventId>) {
    let Some(gate) = gate else { return };
    writer.flush();
    let side = writer.new_queue(false);
    writer.on(side, |writer| {
        let backlog = writer.start_backlog();
        writer.release_backlog(backlog);
        writer.finish_queue();
    });
    writer.expect(Rule::HeldBack(event));
    writer.open(gate);
}

fn buffer_commands(writer: &mut Writer, object: ObjectId) -> Vec<(Command, Constant)> {
    let [other, mapping] = [writer.buffer(BYTES), writer.new_id()];
    let host = writer.data(BYTES);
    let (place, region) = (corner([0; 3], 0, 0), [4, 4, 1]);
    let extent = Extent::Rect { in_buffer: place, on_host: place, region };
    let rect = |direction| Command::Transfer { direction, object, host, extent };
    let copy_rect = Command::CopyRect { from: other, to: object, from_corner: place, to_corner: place, region };
    let map = Command::MapBuffer { object, mapping, flags: vec![MapFlag::Read], offset: 0, bytes: BYTES };
    vec![
        (write_bytes(other, 0, BYTES, host), constant!(CL_COMMAND_WRITE_BUFFER)),
        (read_bytes(object, 0, BYTES, host), constant!(CL_COMMAND_READ_BUFFER)),
        (rect(Direction::ToDevice), constant!(CL_COMMAND_WRITE_BUFFER_RECT)),
        (rect(Direction::ToHost), constant!(CL_COMMAND_READ_BUFFER_RECT)),
        (copy_bytes(other, 0, object, 32, 8), constant!(CL_COMMAND_COPY_BUFFER)),
        (copy_rect, constant!(CL_COMMAND_COPY_BUFFER_RECT)),
        (fill_bytes(object, 4, 64, 8), constant!(CL_COMMAND_FILL_BUFFER)),
        (map, constant!(CL_COMMAND_MAP_BUFFER)),
        (Command::Unmap { object, mapping }, constant!(CL_COMMAND_UNMAP_MEM_OBJECT)),
        (Command::Marker, constant!(CL_COMMAND_MARKER)),
        (Command::Barrier, constant!(CL_COMMAND_BARRIER)),
    ]
}

/// They touch no output, since a device may have no images.
fn image_commands(writer: &mut Writer) -> Vec<(Command, Constant)> {
    let [image, other] = [(); 2].map(|()| writer.image(plain_texture()));
    let [buffer, mapping] = [writer.buffer(BYTES), writer.new_id()];
    let host = writer.data(BYTES);
    let (origin, region) = ([0; 3], [4, 4, 1]);
    let copy = ImageCopy { image, origin, region, buffer, offset: 0 };
    let between_images = Command::CopyImage { from: other, to: image, from_origin: origin, to_origin: origin, region };
    let map = Command::MapImage { object: image, mapping, flags: vec![MapFlag::Read], origin, region };
    vec![
        (texel_transfer(Direction::ToDevice, image, origin, region, host), constant!(CL_COMMAND_WRITE_IMAGE)),
        (texel_transfer(Direction::ToHost, image, origin, region, host), constant!(CL_COMMAND_READ_IMAGE)),
        (between_images, constant!(CL_COMMAND_COPY_IMAGE)),
        (Command::FillImage { object: image, colour: [1; 4], origin, region }, constant!(CL_COMMAND_FILL_IMAGE)),
        (Command::ImageToBuffer(copy), constant!(CL_COMMAND_COPY_IMAGE_TO_BUFFER)),
        (Command::BufferToImage(copy), constant!(CL_COMMAND_COPY_BUFFER_TO_IMAGE)),
        (map, constant!(CL_COMMAND_MAP_IMAGE)),
        (Command::Unmap { object: image, mapping }, constant!(CL_COMMAND_UNMAP_MEM_OBJECT)),
    ]
}

pub fn event_queries(writer: &mut Writer) -> Ending {
    writer.queue = writer.new_queue(false);
    let (kernel, dst) = writer.fresh_combine();
    let mut commands = buffer_commands(writer, dst);
    commands.push((Command::Launch(kernel), constant!(CL_COMMAND_NDRANGE_KERNEL)));
    if writer.device.has_images() {
        commands.extend(image_commands(writer));
    }
    for (command, kind) in commands {
        let (subject, queue) = (command.function(), Handle::Queue(writer.queue));
        let event = writer.after(&[], command);
        writer.wait(event);
        let mut asker = writer.ask_about(Handle::Event(event), subject);
        asker.uint(constant!(CL_EVENT_COMMAND_TYPE), kind);
        asker.word(constant!(CL_EVENT_COMMAND_QUEUE), queue);
        asker.word(constant!(CL_EVENT_CONTEXT), MAIN_CONTEXT);
        asker.refuses_too_little_room(constant!(CL_EVENT_CONTEXT));
    }
    if writer.device.handling().holds_commands_back {
        ask_about_a_gate(writer);
    }
    writer.show("dst", dst, 0, BYTES);
    Ok(())
}

fn ask_about_a_gate(writer: &mut Writer) {
    let status = || constant!(CL_EVENT_COMMAND_EXECUTION_STATUS);
    let gate = writer.gate();
    let held = writer.after(&[gate], Command::Marker);
    let mut asker = writer.ask_about(Handle::Event(gate), "a user event");
    asker.uint(constant!(CL_EVENT_COMMAND_TYPE), constant!(CL_COMMAND_USER));
    asker.word(constant!(CL_EVENT_COMMAND_QUEUE), Null);
    asker.word(constant!(CL_EVENT_CONTEXT), MAIN_CONTEXT);
    asker.uint(status(), constant!(CL_SUBMITTED));
    let waiting = between(4, constant!(CL_SUBMITTED), constant!(CL_QUEUED));
    writer.ask_about(Handle::Event(held), "a command that is held back").answers(status(), waiting);
    writer.open(gate);
    writer.ask_about(Handle::Event(gate), "a user event that was set").uint(status(), constant!(CL_COMPLETE));
}

pub fn time_of(writer: &mut Writer, event: EventId, name: Constant) -> Operand {
    writer.ask("clGetEventProfilingInfo", operands![Handle::Event(event)], "a command").kept(name, at_least(8, 0))
}

pub fn profiling_queries(writer: &mut Writer) -> Ending {
    let (kernel, dst) = writer.fresh_combine();
    writer.finish_queue();
    writer.queue = writer.make(Handle::Queue, "clCreateCommandQueue", operands![MAIN_CONTEXT, MAIN_DEVICE, 0]);
    let untimed = writer.after(&[], Command::Launch(kernel));
    writer.wait(untimed);
    let mut asker =
        writer.ask("clGetEventProfilingInfo", operands![Handle::Event(untimed)], "a queue without profiling");
    asker.refuses(constant!(CL_PROFILING_COMMAND_END), constant!(CL_PROFILING_INFO_NOT_AVAILABLE));

    let operands = operands![MAIN_CONTEXT, MAIN_DEVICE, constant!(CL_QUEUE_PROFILING_ENABLE)];
    writer.queue = writer.make(Handle::Queue, "clCreateCommandQueue", operands);
    let mut names = vec![
        constant!(CL_PROFILING_COMMAND_QUEUED),
        constant!(CL_PROFILING_COMMAND_SUBMIT),
        constant!(CL_PROFILING_COMMAND_START),
        constant!(CL_PROFILING_COMMAND_END),
    ];
    names.extend(writer.has_version([2, 0]).then(|| constant!(CL_PROFILING_COMMAND_COMPLETE)));
    let host = writer.output("dst", BYTES, 1);
    for command in [fill_bytes(dst, 4, 8, 8), Command::Launch(kernel), read_bytes(dst, 0, BYTES, host)] {
        let breach = format!("the profiling times of {} are out of order", command.function());
        let event = writer.after(&[], command);
        writer.wait(event);
        let times = Vec::from_iter(names.iter().map(|name| time_of(writer, event, name.clone())));
        writer.expect_rising(times, &breach);
    }
    let first = writer.after(&[], fill_bytes(dst, 4, 0, 4));
    let gate = writer.start_backlog();
    let last = writer.after(&[], fill_bytes(dst, 4, 0, 4));
    writer.release_backlog(gate);
    writer.wait(last);
    let start = time_of(writer, first, constant!(CL_PROFILING_COMMAND_START));
    let end = time_of(writer, last, constant!(CL_PROFILING_COMMAND_END));
    writer.expect_rising(vec![start.plus(1), end], "no time passed while megabytes were copied");
    Ok(())
}

/// Callbacks for the states before `CL_COMPLETE` come too, each with its own state.
pub fn early_callbacks(writer: &mut Writer) -> Ending {
    let (kernel, dst) = writer.fresh_combine();
    let gate = writer.gate();
    let event = writer.after(&[gate], Command::Launch(kernel));
    let callbacks = [constant!(CL_SUBMITTED), constant!(CL_RUNNING), constant!(CL_COMPLETE)].map(|state| {
        let (callback, routine) = writer.callback(Routine::OnEvent, state.value as i32, None);
        writer.direct("clSetEventCallback", [operands![Handle::Event(event), state], routine].concat());
        callback
    });
    writer.expect(Rule::NotCalled(callbacks[1]));
    expect_held_back(writer, event, Some(gate));
    writer.wait(event);
    callbacks.into_iter().for_each(|callback| writer.expect(Rule::Called(callback)));
    writer.show("dst", dst, 0, BYTES);
    Ok(())
}

/// Only a queue that is out of order shows what a marker or a barrier holds back.
fn stage_in_loosest_queue(writer: &mut Writer) -> Stage {
    let stage = Stage::new(writer);
    writer.queue = writer.new_queue(writer.device.out_of_order_queues);
    stage
}

pub fn old_marker(writer: &mut Writer) -> Ending {
    let stage = stage_in_loosest_queue(writer);
    let gate = writer.gate();
    writer.after(&[gate], stage.copy());
    let marker = writer.new_id();
    writer.direct("clEnqueueMarker", operands![Handle::Queue(writer.queue), Operand::Out(vec![Handle::Event(marker)])]);
    writer.as_if_enqueued(&[], Command::Marker, marker);
    stage.prove_held(writer, &[marker], gate);
    stage.show(writer, "dst");
    Ok(())
}

/// darktable and GEGL call it.
pub fn old_barrier(writer: &mut Writer) -> Ending {
    let stage = stage_in_loosest_queue(writer);
    let spare = writer.new_buffer(&[], BYTES, None);
    let gate = writer.gate();
    writer.after(&[gate], fill_bytes(spare, 1, 0, BYTES));
    writer.direct("clEnqueueBarrier", operands![Handle::Queue(writer.queue)]);
    writer.as_if(|writer| writer.enqueue(Command::Barrier));
    let copy = writer.after(&[], stage.copy());
    stage.prove_held(writer, &[copy], gate);
    stage.show(writer, "dst");
    Ok(())
}

pub fn old_wait_for_events(writer: &mut Writer) -> Ending {
    let stage = stage_in_loosest_queue(writer);
    let [open, gate] = [(); 2].map(|()| writer.gate());
    writer.open(open);
    writer
        .direct("clEnqueueWaitForEvents", [operands![Handle::Queue(writer.queue)], wait_list(&[open, gate])].concat());
    writer.as_if(|writer| _ = writer.after(&[open, gate], Command::Barrier));
    let copy = writer.after(&[], stage.copy());
    stage.prove_held(writer, &[copy], gate);
    stage.show(writer, "dst");
    Ok(())
}
