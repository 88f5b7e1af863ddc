//! The steps that launch a kernel. Only the arguments that have changed since its last launch are set again.

use super::Sequence;
use super::contexts::{BUFFERS, COMBINERS, IMAGES};
use crate::features::commands::Ending;
use crate::features::commands::combine::*;
use crate::features::commands::model::Kernel;
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Skip};

/// The last slots of buffers hold the tables, which a launch may not write.
const TABLES: usize = 2;

/// A kernel object of `combine`.
#[derive(Clone)]
pub struct Combiner {
    pub kernel: KernelId,
    /// As they are set.
    args: Vec<Arg>,
    settings: Settings,
}

#[derive(Clone)]
struct Settings {
    /// Those of the buffers, by the index of their arguments.
    slots: [usize; 3],
    key: u32,
    weights: [u32; 4],
    skipped: usize,
    range: LaunchRange,
}

/// A kernel object of `paint`.
#[derive(Clone)]
pub struct Painter {
    kernel: KernelId,
    args: Vec<Arg>,
    /// Those of `dst` and `src`.
    slots: [usize; 2],
    /// Without and with a border.
    samplers: [Handle; 2],
    has_border: bool,
}

impl Painter {
    pub fn handles(&self) -> [Handle; 3] {
        [Handle::Kernel(self.kernel), self.samplers[0], self.samplers[1]]
    }
}

impl Settings {
    fn first(slot: usize) -> Settings {
        let range = LaunchRange { global: vec![WORDS], local: Some(vec![GROUPS[0]]), offset: None };
        Settings { slots: [slot, slot + 1, BUFFERS - 1], key: 7, weights: [1, 2, 3, 4], skipped: 0, range }
    }
}

impl Sequence<'_, '_> {
    fn change_a_setting(&mut self, settings: &mut Settings) {
        let random = &mut self.random;
        match random.below(9) {
            0 | 1 => settings.slots[DST] = random.below(BUFFERS - TABLES),
            2 => settings.slots[SRC] = random.below(BUFFERS - TABLES),
            3 => settings.slots[TABLE] = BUFFERS - 1 - random.below(TABLES),
            4 => settings.key = random.bits() as u32,
            5 => settings.key ^= 1 << random.below(32),
            6 => settings.weights[random.below(4)] = random.bits() as u32,
            7 => settings.skipped = random.pick(&[0, 32, 64]),
            _ => {
                let group = random.pick(&GROUPS);
                let items = group * random.between(1, WORDS / group);
                let offset = random.between(0, WORDS - items);
                let offset = random.percent(40).then(|| vec![offset]);
                settings.range = LaunchRange { global: vec![items], local: Some(vec![group]), offset };
            }
        }
    }

    fn new_kernel(&mut self, model: Kernel, launch: Launch) -> Result<KernelId, Skip> {
        if self.context.number == 0 {
            return Ok(self.writer.kernel(model, launch));
        }
        let program = match self.context.programs.get(model.file()) {
            Some(&program) => program,
            None => self.writer.own_program(model.file(), "")?,
        };
        self.context.programs.insert(model.file(), program);
        let kernel = self.writer.make(Handle::Kernel, "clCreateKernel", operands![program, model.name()]);
        // The sampler of such an argument would belong to the main context.
        let others = launch.args.iter().cloned().enumerate().filter(|(_, arg)| !matches!(arg, Arg::Sampler(_)));
        self.writer.describe_kernel(kernel, model, launch.clone());
        others.for_each(|(index, arg)| self.writer.set_argument(kernel, index, arg));
        Ok(kernel)
    }

    fn set_changed_arguments(&mut self, kernel: KernelId, old: &[Arg], new: &[Arg]) {
        for (index, arg) in new.iter().enumerate().filter(|(index, arg)| old[*index] != **arg) {
            self.writer.set_argument(kernel, index, arg.clone());
        }
    }

    /// Launches one kernel object once or several times.
    pub fn combine(&mut self) -> Ending {
        let slot = self.random.pick(&[0, 0, 0, 1, 1, 2]);
        for _ in 0..self.random.pick(&[1, 1, 1, 2, 3]) {
            self.combine_once(slot)?;
        }
        Ok(())
    }

    fn combine_once(&mut self, slot: usize) -> Ending {
        let old = self.context.combiners[slot].take();
        let mut settings = old.as_ref().map_or(Settings::first(slot), |old| old.settings.clone());
        for _ in 0..self.random.pick(&[0, 1, 1, 1, 2, 3]) {
            self.change_a_setting(&mut settings);
        }
        let [dst, src, table] = settings.slots.map(|slot| self.buffer(slot));
        let mut launch = self.writer.combine_launch(dst.object, src.object, table.object);
        launch.args[KEY] = uint(settings.key);
        launch.args[WEIGHTS] = Arg::value("uint4", &settings.weights);
        launch.args[FIRST_TILE] = tile(settings.skipped);
        launch.args[SKIPPED] = uint(settings.skipped as u32);
        settings.range.put_into(&mut launch);
        let kernel = match old {
            None => self.new_kernel(Kernel::Combine, launch.clone())?,
            Some(old) => {
                self.set_changed_arguments(old.kernel, &old.args, &launch.args);
                self.writer.call(Call::SetRange { kernel: old.kernel, range: settings.range.clone() });
                old.kernel
            }
        };
        let manner = self.some_manner();
        self.submit(Command::Launch(kernel), &[dst.whole, src.whole, table.whole], manner);
        self.note_change(dst.whole);
        self.context.combiners[slot] = Some(Combiner { kernel, args: launch.args, settings });
        Ok(())
    }

    /// Its launches may not have run yet.
    pub fn release_combiner(&mut self) {
        if let Some(combiner) = self.context.combiners[self.random.below(COMBINERS)].take() {
            self.open_gate();
            self.writer.release(Handle::Kernel(combiner.kernel));
        }
    }

    fn new_painter(&mut self) -> Result<Painter, Skip> {
        let [dst, src] = [0, 1].map(|slot| self.image(slot));
        let launch = self.writer.paint_launch(dst.object, src.object, dst.texture);
        let kernel = self.new_kernel(Kernel::Paint, launch.clone())?;
        let samplers = [false, true].map(|has_border| self.writer.new_sampler(sampler(has_border)));
        self.writer.set_sampler(kernel, SAMPLER, samplers[0], sampler(false));
        Ok(Painter { kernel, args: launch.args, slots: [0, 1], samplers, has_border: false })
    }

    pub fn paint(&mut self) -> Ending {
        let mut painter = self.context.painter.take().map_or_else(|| self.new_painter(), Ok)?;
        let mut args = painter.args.clone();
        let unused_slot = IMAGES - painter.slots[DST] - painter.slots[SRC];
        match self.random.below(7) {
            0 => painter.slots[DST] = unused_slot,
            1 => painter.slots[SRC] = unused_slot,
            2 => painter.slots.swap(DST, SRC),
            3 => args[SHIFT] = Arg::value("int2", &[(); 2].map(|()| self.random.below(7) as i32 - 3)),
            4 => args[COLOUR_KEY] = uint(self.random.below(256) as u32),
            5 => {
                painter.has_border = !painter.has_border;
                let object = painter.samplers[usize::from(painter.has_border)];
                self.writer.set_sampler(painter.kernel, SAMPLER, object, sampler(painter.has_border));
            }
            _ => {}
        }
        let [dst, src] = painter.slots.map(|slot| self.image(slot));
        args[DST] = Arg::Memory(dst.object);
        args[SRC] = Arg::Memory(src.object);
        self.set_changed_arguments(painter.kernel, &painter.args, &args);
        let range = LaunchRange::of(&self.writer.paint_launch(dst.object, src.object, dst.texture));
        self.writer.call(Call::SetRange { kernel: painter.kernel, range });
        let manner = self.some_manner();
        self.about_to_overwrite_image(dst);
        self.submit(Command::Launch(painter.kernel), &[dst.object, src.object], manner);
        self.context.painter = Some(Painter { args, ..painter });
        Ok(())
    }
}
