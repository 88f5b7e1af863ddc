//! The memory objects that a user's launches are given.

use crate::digest::Digest;
use crate::pixels::Layout;
use crate::plan::{Builder, ImageAccess, MemoryId, Role, Step, Texture};

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub name: String,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// As an image object, or else as a buffer.
    Input(Option<Texture>),
    Output(Option<Texture>),
    Scratch {
        bytes: usize,
        fill: Option<u8>,
    },
    ScratchImage(Texture),
    /// A buffer that holds a value which is passed by pointer.
    Constant(Vec<u8>),
}

impl Binding {
    pub fn allocate(&self, builder: &mut Builder) -> MemoryId {
        let name = self.name.as_str();
        match self.form {
            Form::Input(None) => builder.input(name).memory,
            Form::Output(None) => builder.output(name).memory,
            Form::Input(Some(mut texture)) => {
                // Many devices have sRGB and 3D images for reading only.
                if !builder.device.lists(texture) {
                    texture.access = ImageAccess::ReadOnly;
                }
                let layout = Layout::tight(builder.inputs[name].shape());
                builder.any_texture(name, Role::Input { layout, cropped: true }, texture)
            }
            Form::Output(Some(texture)) => {
                let layout = Layout::tight(builder.outputs[name].shape);
                builder.any_texture(name, Role::Stage { layout, written: None }, texture)
            }
            Form::ScratchImage(texture) => builder.any_texture(name, Role::Scratch, texture),
            Form::Scratch { bytes, fill } => {
                let buffer = builder.scratch(name, bytes);
                if let Some(byte) = fill {
                    builder.step(Step::Fill { buffer, byte });
                }
                buffer
            }
            Form::Constant(ref bytes) => builder.buffer(name, Role::Constant(bytes.clone()), bytes.len()),
        }
    }

    /// Adds what decides the kernel's result. Snapshots store the digest, so it must stay the same between releases.
    pub fn add_to(&self, digest: &mut Digest) {
        match &self.form {
            Form::Constant(bytes) => digest.add(bytes),
            Form::Input(None) | Form::Output(None) | Form::Scratch { fill: None, .. } => digest.add(&self.name),
            Form::Scratch { fill: Some(byte), .. } => digest.add(&self.name).add([*byte]),
            Form::Input(Some(texture)) | Form::Output(Some(texture)) | Form::ScratchImage(texture) => {
                let Texture { format, kind, width, height, layers, .. } = texture;
                digest.add(&self.name).add(format!("{format} {kind} {width}x{height}x{layers}"))
            }
        };
    }
}
