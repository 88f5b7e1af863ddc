//! Expressions over a point's parameters and images, evaluated by MiniJinja.

use crate::names::unknown;
use crate::pixels::{Geometry, Layout};
use crate::problem::{Problem, require};
use indexmap::IndexMap;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Map, Value, json};
use std::collections::HashSet;
use std::sync::LazyLock;

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(100_000));
    environment.add_function("ceil_div", |a: u64, b: u64| (b > 0).then(|| a.div_ceil(b)));
    environment
});

pub struct Scope(Map<String, Value>);

fn image_fields(geometry: Geometry) -> Value {
    let (Layout { shape, offset, pitch }, parent) = (geometry.region(), geometry.parent);
    json!({
        "width": shape.width, "height": shape.height, "channels": shape.channels, "depth": shape.depth,
        "type": shape.depth.cl_type(), "element_bytes": shape.depth.bytes(), "pixel_bytes": shape.pixel_bytes(),
        "pitch": pitch, "offset": offset, "x": geometry.roi.x, "y": geometry.roi.y,
        "parent_width": parent.shape.width, "parent_height": parent.shape.height, "parent_offset": parent.offset,
    })
}

impl Scope {
    pub fn new(params: &Value, inputs: &IndexMap<String, Geometry>, outputs: &IndexMap<String, Layout>) -> Self {
        let mut names = params.as_object().cloned().unwrap_or_default();
        names.extend(inputs.iter().map(|(name, geometry)| (name.clone(), image_fields(*geometry))));
        names.extend(
            outputs
                .iter()
                .map(|(name, &parent)| (name.clone(), image_fields(Geometry { parent, roi: parent.shape.whole() }))),
        );
        Scope(names)
    }

    /// Names the first variable or field that does not exist, which MiniJinja's own error does not.
    fn check_names(&self, used: HashSet<String>) -> Result<(), Problem> {
        for path in used.iter().collect::<std::collections::BTreeSet<_>>() {
            let (name, field) = path.split_once('.').unwrap_or((path, ""));
            let is_known = self.0.contains_key(name) || ENVIRONMENT.globals().any(|(global, _)| global == name);
            require!(is_known, "", "{}", unknown("name", name, self.0.keys().map(String::as_str)));
            if let Some(fields) = self.0.get(name).and_then(Value::as_object).filter(|_| !field.is_empty()) {
                let field = field.split('.').next().unwrap_or(field);
                require!(
                    fields.contains_key(field),
                    "",
                    "{}",
                    unknown("field", field, fields.keys().map(String::as_str))
                );
            }
        }
        Ok(())
    }

    pub fn render(&self, text: &str) -> Result<String, Problem> {
        let failed = |error: minijinja::Error| Problem::at("", format!("cannot evaluate the options: {error}"));
        let template = ENVIRONMENT.template_from_str(text).map_err(failed)?;
        self.check_names(template.undeclared_variables(true))?;
        template.render(&self.0).map_err(failed)
    }

    /// Text is an expression, and so is each text in a list. Anything else is its own value.
    pub fn evaluate(&self, value: &Value) -> Result<Value, Problem> {
        match value {
            Value::Array(items) => items.iter().map(|item| self.evaluate(item)).collect(),
            Value::String(text) if text.parse::<f64>().is_ok_and(|number| !number.is_finite()) => Ok(value.clone()),
            Value::String(text) => {
                let failed =
                    |error: &dyn std::error::Error| Problem::at("", format!("cannot evaluate `{text}`: {error}"));
                let bare = text.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(text);
                let expression = ENVIRONMENT.compile_expression(bare).map_err(|error| failed(&error))?;
                self.check_names(expression.undeclared_variables(true))?;
                serde_json::to_value(expression.eval(&self.0).map_err(|error| failed(&error))?)
                    .map_err(|error| failed(&error))
            }
            _ => Ok(value.clone()),
        }
    }

    pub fn size(&self, value: &Value, limit: usize) -> Result<usize, Problem> {
        let result = self.evaluate(value)?;
        let size = result.as_f64().filter(|size| size.fract() == 0.0 && (1.0..=limit as f64).contains(size));
        let why = || {
            format!(
                "{value} gives {result}; expected a whole number from 1 to {limit} (`//` and `ceil_div` divide whole numbers)"
            )
        };
        size.map(|size| size as usize).ok_or_else(|| Problem::at("", why()))
    }
}
