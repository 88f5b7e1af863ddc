//! A recorded launch as a case that is not yet written.

use super::arguments;
use super::code::{Parameter, ParameterKind};
use super::object::{FILLER, Object, START};
use super::program::Program;
use super::reading::{ReadAs, Reading, Texels};
use super::recording::{Given, Launch, Memory};
use super::shared::Ending;
use crate::plan::TextureKind;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::fs::File;
use std::os::unix::fs::FileExt;

pub struct Draft<'a> {
    pub kernel: &'a str,
    pub launch: &'a Launch,
    pub program: &'a Program,
    pub parameters: Vec<Parameter>,
    /// One for each parameter, as a case file writes it.
    pub arguments: Vec<String>,
    pub objects: Vec<Object>,
    /// For the case's `about`.
    pub remarks: Vec<String>,
}

/// Whether the driver accepted the launch. One that it rejected ran nothing, and is among the failed calls.
pub fn was_accepted(file: &File) -> bool {
    ending(file) != Ending::Rejected as u8
}

pub fn has_finished(file: &File) -> bool {
    ending(file) == Ending::Finished as u8
}

fn ending(file: &File) -> u8 {
    read(file, 0, 1).map_or(0, |bytes| bytes[0])
}

pub fn read(file: &File, start: u64, length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.read_exact_at(&mut bytes, start)?;
    Ok(bytes)
}

impl<'a> Draft<'a> {
    /// `file` holds the launch's memory. An error says why the launch cannot be a case.
    pub fn new(
        kernel: &'a str,
        launch: &'a Launch,
        program: &'a Program,
        file: &File,
        told: &[ReadAs],
    ) -> Result<Self> {
        ensure!(ending(file) != Ending::Unreadable as u8, "the driver did not let its memory be read");
        ensure!(has_finished(file), "it had not finished when the application ended");
        ensure!(!launch.is_indirect, "it reaches shared virtual memory that is none of its arguments");
        let declared = program.code.parameters(kernel).filter(|declared| declared.len() == launch.arguments.len());
        let undeclared =
            || launch.arguments.iter().enumerate().map(|(index, given)| arguments::undeclared(index, given));
        let mut draft = Draft {
            kernel,
            launch,
            program,
            parameters: declared.unwrap_or_else(|| undeclared().collect()),
            arguments: vec![String::new(); launch.arguments.len()],
            objects: Vec::new(),
            remarks: Vec::new(),
        };
        for (index, given) in launch.arguments.iter().enumerate() {
            match given {
                _ if !draft.arguments[index].is_empty() => {}
                Given::Memory(id) if launch.memory[*id].image.is_some() => draft.add_image(*id, file)?,
                Given::Memory(id) => draft.add_buffer(*id, file, told)?,
                _ => draft.arguments[index] = arguments::text(given, &draft.parameters[index])?,
            }
        }
        draft.check_for_addresses()?;
        draft.choose_outputs()?;
        Ok(draft)
    }

    /// The tokens of the kernel, or of the whole program if the kernel was not found in it.
    pub fn words(&self) -> BTreeSet<&'a str> {
        let own = self.program.code.words_of(self.kernel);
        if own.is_empty() { self.program.code.words.iter().map(String::as_str).collect() } else { own }
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.is_output)
    }

    /// The indices of the parameters that get one of these objects, each with its object.
    fn users(&self, ids: &[usize]) -> Vec<(usize, &'a Memory)> {
        let launch = self.launch;
        let user = |(index, given): (usize, &Given)| match given {
            Given::Memory(id) if ids.contains(id) => Some((index, &launch.memory[*id])),
            _ => None,
        };
        launch.arguments.iter().enumerate().filter_map(user).collect()
    }

    /// The parameter's name, unless YAML would read it as something else or an output's first contents may take it.
    fn name_after(&self, index: usize) -> String {
        let name = &self.parameters[index].name;
        if name.is_empty() {
            return format!("argument_{index}");
        }
        let is_special = ["null", "true", "false", "none"].contains(&name.to_lowercase().as_str());
        if is_special || name.ends_with(START) || name.ends_with(FILLER) {
            format!("{name}_{index}")
        } else {
            name.clone()
        }
    }

    fn add_image(&mut self, id: usize, file: &File) -> Result<()> {
        let memory = &self.launch.memory[id];
        let Some(image) = &memory.image else { return Ok(()) };
        let Texels { format, kind, layers, reading, shape } = Texels::of(image)?;
        let before = read(file, memory.before, memory.bytes)?;
        let after = read(file, memory.after, memory.bytes)?;
        let has_other_view = self.launch.memory.iter().filter(|other| other.overlaps(memory)).count() > 1;
        ensure!(
            before == after || !has_other_view,
            "it writes memory that it gets both as an image and in another form"
        );

        let users = self.users(&[id]);
        let is_undeclared = |index: usize| self.parameters[index].kind != ParameterKind::Image;
        let writes = |index: usize| self.parameters[index].is_writable && (!is_undeclared(index) || before != after);
        let (writers, readers): (Vec<usize>, Vec<usize>) =
            users.iter().map(|user| user.0).partition(|index| writes(*index));
        ensure!(writers.len() <= 1, "it writes one image through two arguments");
        if !writers.is_empty() && !readers.is_empty() {
            self.remarks
                .push("The application reads and writes one image, which OpenCL forbids. Here they are two.".into());
        }
        let details = match kind {
            TextureKind::Image2d => String::new(),
            TextureKind::Image3d | TextureKind::Array2d => format!(", kind: {kind}, layers: {layers}"),
            TextureKind::Image1d | TextureKind::Array1d => format!(", kind: {kind}"),
        };
        for (indices, is_output) in [(readers, false), (writers, true)] {
            let Some(&first) = indices.first() else { continue };
            let name = self.name_after(first);
            for index in indices {
                self.arguments[index] = format!("{{image: {name}, order: {}, type: {}{details}}}", format.0, format.1);
            }
            let object = Object::new(name, reading, shape, &before, if is_output { &after } else { &before })?;
            let can_start_as_poison = is_output && !self.parameters[first].is_readable;
            self.objects.push(Object { is_output, is_writable: is_output, can_start_as_poison, ..object });
        }
        Ok(())
    }

    /// This buffer, and those that overlap it or one another.
    fn overlapping_buffers(&self, id: usize) -> Vec<usize> {
        let all = &self.launch.memory;
        let mut group = vec![id];
        loop {
            let joins = |other: &usize| group.iter().any(|member| all[*member].overlaps(&all[*other]));
            match (0..all.len()).filter(|other| !group.contains(other) && all[*other].image.is_none()).find(joins) {
                Some(other) => group.push(other),
                None => return group,
            }
        }
    }

    fn add_buffer(&mut self, id: usize, file: &File, told: &[ReadAs]) -> Result<()> {
        let users = self.users(&self.overlapping_buffers(id));
        let start = users.iter().map(|(_, memory)| memory.offset).min().unwrap_or(0);
        let bytes = users.iter().map(|(_, memory)| memory.end()).max().unwrap_or(0) - start;
        // What is written decides how the buffer is read.
        let writer = users.iter().map(|user| user.0).rfind(|index| self.parameters[*index].is_writable);
        let main = writer.unwrap_or(users[0].0);
        let name = self.name_after(main);
        let mut before = vec![0; bytes];
        let mut after = vec![0; bytes];
        for &(index, memory) in &users {
            if self.parameters[index].kind != ParameterKind::Buffer {
                bail!("`{}` is no pointer, but its value is that of a buffer", self.parameters[index].name);
            }
            let offset = memory.offset - start;
            file.read_exact_at(&mut before[offset..][..memory.bytes], memory.before)?;
            file.read_exact_at(&mut after[offset..][..memory.bytes], memory.after)?;
            let skipped = self.launch.pointer_offsets[index];
            self.arguments[index] = match memory.bytes {
                _ if skipped > 0 => format!("{{part: {name}, offset: {skipped}}}"),
                whole if whole == bytes => name.clone(),
                part => format!("{{part: {name}, offset: {offset}, bytes: {part}}}"),
            };
        }
        let reading =
            Reading::of_buffer(&self.program.code, self.kernel, main, &self.parameters[main], told).fitted(bytes);
        // Poison in what may be an index could send the kernel anywhere.
        let holds_indices = reading.is_guess || (!reading.depth.is_float() && reading.depth.bytes() >= 4);
        let shape = reading.shape(bytes, &self.likely_row_bytes(main, reading, bytes));
        self.objects.push(Object {
            can_start_as_poison: users.len() == 1 && !holds_indices,
            is_writable: writer.is_some(),
            ..Object::new(name, reading, shape, &before, &after)?
        });
        Ok(())
    }

    /// From a pitch that follows the buffer among the arguments, and from the launch's size.
    fn likely_row_bytes(&self, index: usize, reading: Reading, bytes: usize) -> Vec<usize> {
        let mut sizes = Vec::new();
        if let Some(Given::Bytes(value)) = self.launch.arguments.get(index + 1)
            && let Ok(value) = value[..].try_into()
            && ["step", "pitch", "stride"].iter().any(|word| self.parameters[index + 1].name.contains(word))
        {
            sizes.push(u32::from_ne_bytes(value) as usize);
        }
        if let [width, height, ..] = self.launch.global[..] {
            sizes.extend([bytes / height, width * reading.channels * reading.depth.bytes()]);
        }
        sizes
    }

    /// A replay has its memory at other addresses.
    fn check_for_addresses(&self) -> Result<()> {
        let mut holders = Vec::new();
        for object in &self.objects {
            holders.extend([&object.before, &object.after].map(|image| (&object.name, image.bytes())));
        }
        for (given, parameter) in self.launch.arguments.iter().zip(&self.parameters) {
            if let Given::Bytes(bytes) = given {
                holders.push((&parameter.name, bytes));
            }
        }
        match holders.into_iter().find(|(_, bytes)| self.launch.has_address_in(bytes)) {
            Some((name, _)) => bail!("`{name}` holds pointers into shared virtual memory, which no replay can keep"),
            None => Ok(()),
        }
    }

    /// A launch that changed nothing may have written what was there already.
    fn choose_outputs(&mut self) -> Result<()> {
        if self.outputs().next().is_none() {
            self.remarks.push("In the application it changed no value.".into());
            for object in &mut self.objects {
                object.is_output = object.is_writable;
            }
        }
        ensure!(self.outputs().next().is_some(), "it has no memory to write, so there is nothing to compare");
        Ok(())
    }
}
