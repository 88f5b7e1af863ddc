//! `shared_memory`: what sets shared virtual memory apart from buffers. A pointer means the same to the host and to a
//! kernel, and they take turns at the same bytes, or with atomics use them at once.

use crate::features::language::table::{Table, Tables, noise};
use crate::names::named_enum;
use crate::pixels::{Depth, Layout};
use crate::plan::calls::*;
use crate::plan::{Arg, Builder, Launch, Memory, ProgramId, Role, Skip, args};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

/// Each of two allocations has this many nodes. A node is a pointer in 8 bytes, a value, and padding.
const NODES: usize = 32;
const NODE_BYTES: usize = 16;
const POOL_BYTES: usize = NODES * NODE_BYTES;
const VALUE_AT: usize = 8;
/// The nodes that a work-item adds up, from its own on.
const STEPS: usize = 5;
/// Between the launches, the host gives these nodes of the first allocation other values.
const CHANGED: std::ops::Range<usize> = 9..21;
const ADDING_ITEMS: usize = 4096;
const ADDITIONS: usize = 64;

named_enum! {
    enum Block as "block" { Pointers = "pointers", Atomics = "atomics" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: Block,
    sharing: Sharing,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { block, sharing } = request.params()?;
    if block == Block::Pointers {
        let tables = vec![sums("first_sums", false), sums("second_sums", true)];
        return Tables::task(tables, move |builder, tables| Writer::new(builder, sharing)?.follow_pointers(tables));
    }
    require!(sharing == Sharing::Atomic, "params.sharing", "`atomics` needs `sharing: {}`", Sharing::Atomic);
    let mut dst = Table::new("dst", 1, Depth::U32);
    dst.row("a counter that the host and a kernel add to at once", |_| (2 * ADDING_ITEMS * ADDITIONS) as i128);
    Tables::task(vec![dst], move |builder, tables| Writer::new(builder, sharing)?.count_together(&tables[0]))
}

/// Nodes are numbered through both allocations. The list crosses between them again and again.
fn next(node: usize) -> usize {
    (node * 21 + 37) % (2 * NODES)
}

fn value(node: usize, is_changed: bool) -> i128 {
    noise(Depth::I32, 24, 1 + u64::from(is_changed && CHANGED.contains(&node)), node)
}

fn sums(name: &'static str, is_changed: bool) -> Table {
    let mut table = Table::new(name, 2 * NODES, Depth::I32);
    table.row("the sum along the host's pointers", |first| {
        let nodes = std::iter::successors(Some(first), |node| Some(next(*node)));
        nodes.take(STEPS).map(|node| value(node, is_changed)).sum()
    });
    table
}

struct Writer<'a, 'b> {
    builder: &'a mut Builder<'b>,
    sharing: Sharing,
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(builder: &'a mut Builder<'b>, sharing: Sharing) -> Result<Self, Skip> {
        builder.device.needs_sharing(sharing)?;
        Ok(Writer { builder, sharing })
    }

    fn follow_pointers(mut self, tables: &[Table]) -> Result<(), Skip> {
        let program = self.builder.program("blocks/newer/shared_memory.cl", "");
        let pools = [self.allocate("first nodes", POOL_BYTES), self.allocate("second nodes", POOL_BYTES)];
        let place_of = |node: usize| pools[node / NODES].plus(node % NODES * NODE_BYTES);
        let [old_nodes, new_nodes] = [false, true].map(|is_changed| self.nodes(is_changed, &place_of));
        for (index, pool) in pools.into_iter().enumerate() {
            self.write(old_nodes.plus(index * POOL_BYTES), pool, POOL_BYTES);
        }
        // The sums start inside an allocation.
        let sums_bytes = tables[0].shape().bytes();
        let sums = self.allocate("sums", 3 * sums_bytes).plus(sums_bytes + 4);
        let args = args![Arg::Shared(pools[0]), Arg::Shared(pools[1]), Arg::Shared(sums), STEPS];
        self.prepare(program, "follow_pointers", 2 * NODES, args);
        self.enqueue(Command::Launch(0), false);
        self.read(sums, &tables[0]);

        let start = CHANGED.start * NODE_BYTES;
        self.write(new_nodes.plus(start), pools[0].plus(start), CHANGED.len() * NODE_BYTES);
        self.enqueue(Command::Launch(0), false);
        self.read(sums, &tables[1]);
        Ok(())
    }

    fn count_together(mut self, dst: &Table) -> Result<(), Skip> {
        let features = ["__opencl_c_atomic_scope_all_devices"];
        let program = self.builder.newer_program("blocks/newer/shared_memory.cl", " -D CLC_ATOMICS", &features)?;
        let counter = self.allocate("counter", 4);
        let zero = self.host_memory("zero", Role::Constant(vec![0; 4]), 4);
        self.write(zero, counter, 4);
        self.prepare(program, "count_with_the_host", ADDING_ITEMS, args![Arg::Shared(counter), ADDITIONS]);
        self.enqueue(Command::Launch(0), false);
        self.call(Call::Flush(MAIN_QUEUE));
        self.call(Call::Shared(SharedCall::AddAtomically { place: counter, times: (ADDING_ITEMS * ADDITIONS) as u32 }));
        self.read(counter, dst);
        Ok(())
    }

    /// Host memory with all nodes, whose pointers go to `place_of` the next.
    fn nodes(&mut self, is_changed: bool, place_of: &dyn Fn(usize) -> Place) -> Place {
        let values = Vec::from_iter((0..2 * NODES).flat_map(|node| (value(node, is_changed) as i32).to_le_bytes()));
        let values = self.host_memory("values", Role::Constant(values), 4 * 2 * NODES);
        let nodes = self.host_memory("nodes on the host", Role::Scratch, 2 * POOL_BYTES);
        for node in 0..2 * NODES {
            let place = nodes.plus(node * NODE_BYTES);
            self.call(Call::Store { place, value: Operand::Host(place_of(next(node))) });
            self.call(Call::Copy(HostCopy { from: values.plus(4 * node), to: place.plus(VALUE_AT), bytes: 4 }));
        }
        nodes
    }

    fn host_memory(&mut self, name: &str, role: Role, bytes: usize) -> Place {
        self.builder.plan.memory.push(Memory { name: name.into(), role, bytes, guard: 0, texture: None });
        Place::start_of(self.builder.plan.memory.len() - 1)
    }

    fn allocate(&mut self, name: &str, bytes: usize) -> Place {
        let place = self.host_memory(name, Role::Scratch, bytes);
        if self.sharing != Sharing::System {
            self.call(Call::Shared(SharedCall::Allocate { block: place.block, sharing: self.sharing, bytes }));
        }
        place
    }

    fn write(&mut self, from: Place, to: Place, bytes: usize) {
        self.touch(to, MapFlag::Write, HostCopy { from, to, bytes });
    }

    fn read(&mut self, from: Place, table: &Table) {
        let bytes = table.shape().bytes();
        let to =
            self.host_memory(table.name, Role::Stage { layout: Layout::tight(table.shape()), written: None }, bytes);
        self.touch(from, MapFlag::Read, HostCopy { from, to, bytes });
    }

    /// The host copies to or from `place`: coarse memory while it is mapped, and fine memory while no command runs.
    fn touch(&mut self, place: Place, flag: MapFlag, copy: HostCopy) {
        if self.sharing != Sharing::Coarse {
            self.call(Call::Finish(MAIN_QUEUE));
            return self.call(Call::Copy(copy));
        }
        self.enqueue(Command::Shared(SharedCommand::Map { place, flags: vec![flag], bytes: copy.bytes }), true);
        self.call(Call::Copy(copy));
        self.enqueue(Command::Shared(SharedCommand::Unmap(place)), false);
    }

    fn prepare(&mut self, program: ProgramId, kernel: &str, items: usize, args: Vec<Arg>) {
        let launch = Launch { program, kernel: kernel.into(), global: vec![items], args, ..Launch::default() };
        self.call(Call::Prepare { kernel: 0, launch });
    }

    fn enqueue(&mut self, command: Command, is_blocking: bool) {
        self.call(Call::Enqueue(Enqueue { queue: MAIN_QUEUE, command, is_blocking, waits: Vec::new(), event: None }));
    }

    fn call(&mut self, call: Call) {
        self.builder.plan.calls.push(call);
    }
}
