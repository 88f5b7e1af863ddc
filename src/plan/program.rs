//! A program, and how it is to be built.

use super::{Module, ProgramRoute};
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    pub file: String,
    /// With its includes in place, but for those in `headers`.
    pub source: Arc<str>,
    pub options: String,
    pub route: ProgramRoute,
    /// What the driver must include by itself. `compile_and_link` hands them over as objects. The other routes
    /// write them to a folder, whose path replaces [`Program::HEADER_FOLDER`] in the options.
    pub headers: Vec<Header>,
    /// If present, the driver is given this and not the source.
    pub module: Option<Module>,
    /// For `compile_and_link`: the options of each link, which takes the result of the one before. None means one link.
    pub links: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Header {
    /// Relative, and at most one folder deep.
    pub path: String,
    pub text: Arc<str>,
}

/// Programs are looked up several times for each check, and a source can have hundreds of kilobytes.
impl Hash for Program {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.file, &self.options, self.source.len()).hash(state);
    }
}

impl Program {
    pub const HEADER_FOLDER: &str = "<clconform-headers>";

    /// What the driver is given. The include routes move the source into a header, and leave one line to include it.
    pub fn as_given(&self) -> Program {
        let folder = Self::HEADER_FOLDER;
        let (path, option) = match self.route {
            _ if self.module.is_some() => return self.clone(),
            ProgramRoute::Source | ProgramRoute::Binary | ProgramRoute::CompileAndLink | ProgramRoute::Spirv => {
                return self.clone();
            }
            ProgramRoute::IncludePath => ("clconform_program.h", format!("-I {folder}")),
            ProgramRoute::QuotedIncludePath => {
                ("my kernels/clconform_program.h", format!("-I \"{folder}/my kernels\""))
            }
        };
        let mut headers = self.headers.clone();
        headers.push(Header { path: path.into(), text: self.source.clone() });
        Program {
            file: self.file.clone(),
            source: "#include \"clconform_program.h\"\n".into(),
            options: format!("{option} {}", self.options),
            route: ProgramRoute::Source,
            headers,
            ..Program::default()
        }
    }

    pub fn link_options(&self) -> Vec<&str> {
        if self.links.is_empty() { vec![""] } else { self.links.iter().map(String::as_str).collect() }
    }
}
