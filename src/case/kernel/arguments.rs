//! From the forms of argument in a case file to a launch's arguments, and the memory behind them.

use super::VisibleNames;
use super::binding::{Binding, Form};
use super::expression::Scope;
use super::spec::{ImageArg, PartArg, ScratchSpec};
use super::value::{self, only_entry};
use crate::limits;
use crate::names::unknown;
use crate::pixels::Shape;
use crate::plan::{Arg, Format, MemoryId, Texture, TextureKind};
use crate::problem::{Problem, require, typed};
use indexmap::IndexMap;
use serde_json::Value;

pub struct Arguments<'a> {
    scope: &'a Scope,
    visible_names: VisibleNames<'a>,
    scratch: IndexMap<String, Form>,
    pub bindings: Vec<Binding>,
    pub takes_double: bool,
}

impl<'a> Arguments<'a> {
    pub fn new(scope: &'a Scope, visible_names: VisibleNames<'a>) -> Self {
        Arguments { scope, visible_names, scratch: IndexMap::new(), bindings: Vec::new(), takes_double: false }
    }

    pub fn add_scratch(&mut self, name: &str, spec: &ScratchSpec) -> Result<(), Problem> {
        let VisibleNames { inputs, outputs, .. } = self.visible_names;
        require!(
            !inputs.contains_key(name) && !outputs.contains_key(name),
            "",
            "`{name}` is already an input or output"
        );
        let form = match spec {
            ScratchSpec { bytes: Some(bytes), fill, size: None, order: None, channel_type: None, kind: None } => {
                let bytes = self.scope.size(bytes, limits::IMAGE_BYTES).map_err(|problem| problem.under("bytes"))?;
                Form::Scratch { bytes, fill: *fill }
            }
            ScratchSpec {
                bytes: None,
                fill: None,
                size: Some(size),
                order: Some(order),
                channel_type: Some(channel_type),
                kind,
            } => {
                let format = self.format(order, channel_type)?;
                let texture = self.scratch_texture(size, format, kind.unwrap_or_default());
                Form::ScratchImage(texture.map_err(|problem| problem.under("size"))?)
            }
            _ => {
                let forms = "give `bytes` and perhaps `fill` for a buffer, or `size`, `order` and `type` for an image";
                return Err(Problem::at("", forms));
            }
        };
        self.scratch.insert(name.into(), form);
        Ok(())
    }

    fn scratch_texture(&self, size: &[Value], format: Format, kind: TextureKind) -> Result<Texture, Problem> {
        let sides: Result<Vec<usize>, _> = size.iter().map(|side| self.scope.size(side, limits::IMAGE_SIDE)).collect();
        let [width, height, layers] = match (kind, &*sides?) {
            (TextureKind::Image1d, &[width]) => [width, 1, 1],
            (TextureKind::Array1d, &[width, layers]) => [width, 1, layers],
            (TextureKind::Image2d, &[width, height]) => [width, height, 1],
            (TextureKind::Image3d | TextureKind::Array2d, &[width, height, layers]) => [width, height, layers],
            _ => return Err(Problem::at("", format!("`size` has the wrong number of sides for a {kind} image"))),
        };
        let bytes = [width, height, layers].into_iter().fold(format.texel_bytes(), usize::saturating_mul);
        require!(bytes <= limits::IMAGE_BYTES, "", "the image is over the limit of {} MiB", limits::IMAGE_BYTES >> 20);
        Ok(Texture { layers, kind, ..Texture::flat(format, width, height) })
    }

    fn format(&self, order: &str, channel_type: &str) -> Result<Format, Problem> {
        let order = self.scope.named(order).map_err(|problem| problem.under("order"))?;
        let channel_type = self.scope.named(channel_type).map_err(|problem| problem.under("type"))?;
        Format(order, channel_type).checked().map_err(|why| Problem::at("type", why))
    }

    pub fn resolve(&mut self, value: &Value) -> Result<Arg, Problem> {
        if value.is_null() {
            return Ok(Arg::Null);
        }
        if let Value::String(name) = value {
            return self.by_name(name).map(Arg::Memory);
        }
        if value.get("image").is_some() {
            return self.image(&typed(value)?).map(Arg::Memory);
        }
        if value.get("part").is_some() {
            return self.part(&typed(value)?);
        }
        match only_entry(value) {
            Some(("sampler", settings)) => {
                typed(settings).map(Arg::Sampler).map_err(|problem| problem.under("sampler"))
            }
            Some(("local", bytes)) => self.scope.size(bytes, limits::IMAGE_BYTES).map(Arg::Local),
            Some(("pointer", target)) => self.pointer(target).map_err(|problem| problem.under("pointer")),
            Some((cl_type, _)) => {
                require!(
                    !cl_type.ends_with(']'),
                    "",
                    "an array is passed by pointer: {{pointer: {{\"{cl_type}\": ...}}}}"
                );
                Ok(Arg::Value { cl_type: cl_type.into(), bytes: self.encode(value)? })
            }
            None => Err(Problem::at(
                "",
                "an argument is an image's name, null, {TYPE: value}, {struct: [...]}, {bytes: HEX}, {pointer: ...}, \
                 {local: bytes}, {sampler: ...}, {image: ...} or {part: ...}",
            )),
        }
    }

    fn encode(&mut self, value: &Value) -> Result<Vec<u8>, Problem> {
        let encoded = value::encode(value, self.scope)?;
        self.takes_double |= encoded.has_double;
        Ok(encoded.bytes)
    }

    fn pointer(&mut self, target: &Value) -> Result<Arg, Problem> {
        let form = Form::Constant(self.encode(target)?);
        let earlier = self.bindings.iter().filter(|binding| matches!(binding.form, Form::Constant(_))).count();
        self.bind(&format!("pointer {}", earlier + 1), form).map(Arg::Memory)
    }

    /// An input or output as a buffer, or scratch memory of either kind.
    fn by_name(&mut self, name: &str) -> Result<MemoryId, Problem> {
        let VisibleNames { inputs, outputs, .. } = self.visible_names;
        let form = if inputs.contains_key(name) {
            Form::Input(None)
        } else if outputs.contains_key(name) {
            Form::Output(None)
        } else {
            self.scratch.get(name).cloned().ok_or_else(|| self.unknown_name(name))?
        };
        self.bind(name, form)
    }

    fn unknown_name(&self, name: &str) -> Problem {
        let VisibleNames { inputs, outputs, .. } = self.visible_names;
        let names = inputs.keys().chain(outputs.keys()).chain(self.scratch.keys());
        Problem::at("", unknown("image or scratch buffer", name, names.map(String::as_str)))
    }

    fn part(&mut self, spec: &PartArg) -> Result<Arg, Problem> {
        let name = &spec.part;
        let memory = self.by_name(name)?;
        let whole = match self.bindings[memory].form {
            Form::Input(_) => self.visible_names.inputs[name].parent.buffer_bytes(),
            Form::Output(_) => self.visible_names.outputs[name].buffer_bytes(),
            Form::Scratch { bytes, .. } => bytes,
            _ => return Err(Problem::at("part", format!("`{name}` is no buffer"))),
        };
        let offset = self.scope.whole_number(&spec.offset, 0..=whole - 1).map_err(|problem| problem.under("offset"))?;
        let bytes = match &spec.bytes {
            Some(bytes) => self.scope.size(bytes, whole - offset).map_err(|problem| problem.under("bytes"))?,
            None => whole - offset,
        };
        Ok(Arg::Part { memory, offset, bytes })
    }

    fn image(&mut self, spec: &ImageArg) -> Result<MemoryId, Problem> {
        let name = &spec.image;
        require!(
            !self.scratch.contains_key(name),
            "",
            "pass scratch memory by its bare name: `scratch` states its format"
        );
        let form = match (self.visible_names.inputs.get(name), self.visible_names.outputs.get(name)) {
            (Some(input), _) => Form::Input(Some(self.texture_over(input.shape(), spec)?)),
            (None, Some(output)) => Form::Output(Some(self.texture_over(output.shape, spec)?)),
            (None, None) => return Err(self.unknown_name(name)),
        };
        self.bind(name, form)
    }

    /// An image object that holds the bytes of `shape`, whose rows are those of all layers, one below the other.
    fn texture_over(&self, shape: Shape, spec: &ImageArg) -> Result<Texture, Problem> {
        let ImageArg { image: name, kind, .. } = spec;
        let format = self.format(&spec.order, &spec.channel_type)?;
        let row = shape.row_bytes();
        let texel = format.texel_bytes();
        require!(
            row.is_multiple_of(texel),
            "",
            "a row of `{name}` has {row} bytes, which is no whole number of {texel}-byte {format} texels"
        );
        let rows = shape.height;
        let layers = match (kind, &spec.layers) {
            (TextureKind::Image3d | TextureKind::Array2d, Some(layers)) => {
                self.scope.size(layers, rows).map_err(|problem| problem.under("layers"))?
            }
            (TextureKind::Image3d | TextureKind::Array2d, None) => {
                return Err(Problem::at("", format!("a {kind} image needs its number of `layers`")));
            }
            (_, Some(_)) => return Err(Problem::at("layers", "`layers` goes with the kinds 3d and 2d_array")),
            (TextureKind::Array1d, None) => rows,
            (_, None) => 1,
        };
        require!(
            rows.is_multiple_of(layers),
            "layers",
            "the {rows} rows of `{name}` do not make {layers} equal layers"
        );
        require!(*kind != TextureKind::Image1d || rows == 1, "kind", "a 1d image has one row, and `{name}` has {rows}");
        Ok(Texture { layers, kind: *kind, ..Texture::flat(format, row / texel, rows / layers) })
    }

    /// The same name in the same form is the same memory object.
    fn bind(&mut self, name: &str, form: Form) -> Result<MemoryId, Problem> {
        for (id, known) in self.bindings.iter().enumerate().filter(|(_, known)| known.name == name) {
            if known.form == form {
                return Ok(id);
            }
            let is_output = matches!(known.form, Form::Output(_));
            require!(!is_output, "", "the output `{name}` must be passed in the same form to every launch");
        }
        self.bindings.push(Binding { name: name.into(), form });
        Ok(self.bindings.len() - 1)
    }
}
