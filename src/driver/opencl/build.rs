//! The routes from a source to a built program.

use super::api::{call, create, lend, up_to_nul};
use super::errors::{BuildFailure, code_of};
use crate::digest::Digest;
use crate::plan::{Header, Module, Program, ProgramRoute, source};
use anyhow::{Context as _, Result, ensure};
use opencl3::error_codes::{CL_BUILD_PROGRAM_FAILURE, ClError};
use opencl3::program::{CL_BUILD_ERROR, CL_PROGRAM_BUILD_LOG, CL_PROGRAM_BUILD_STATUS, get_program_build_info};
use opencl3::types::{cl_context, cl_device_id, cl_program};
use std::ffi::CString;
use std::path::Path;
use std::ptr::{null, null_mut};
use tempfile::TempDir;

const LOG_CHARACTERS: usize = 16384;

/// A program object, which is released with this.
pub struct Handle(pub cl_program);

impl Drop for Handle {
    fn drop(&mut self) {
        call!(clReleaseProgram(self.0)).ok();
    }
}

#[derive(Clone, Copy)]
pub struct Compiler {
    pub context: cl_context,
    pub device: cl_device_id,
}

impl Compiler {
    /// Builds from the source. The route `binary` is here the first half of itself.
    pub fn build(self, wanted: &Program) -> Result<Handle> {
        let given = wanted.as_given();
        let program = match &given.module {
            Some(module) => self.create_from_module(module)?,
            None => self.create(&given.source)?,
        };
        if given.route == ProgramRoute::CompileAndLink {
            return self.compile_and_link(program, &given);
        }
        let built = if given.headers.is_empty() {
            self.build_with(&program, &given.options)
        } else {
            let folder = write_headers(&given.headers, &folder_name(wanted))?;
            with_plain_path(folder.path(), |path| {
                self.build_with(&program, &given.options.replace(Program::HEADER_FOLDER, path))
            })?
        };
        built.map_err(|error| self.failure(&program, wanted, error))?;
        Ok(program)
    }

    pub fn load(self, wanted: &Program, binary: &[u8]) -> Result<Handle> {
        let mut status = 0;
        let made = create!(clCreateProgramWithBinary(
            self.context,
            1,
            &self.device,
            &binary.len(),
            &lend(binary).pointer(),
            &mut status
        ));
        let program = Handle(made.with_context(|| format!("the saved binary of {} does not load", wanted.file))?);
        ensure!(status == 0, "the saved binary of {} does not load: its status is {}", wanted.file, ClError(status));
        self.build_with(&program, &wanted.options)
            .map_err(|error| self.failure(&program, wanted, error))
            .context("from its saved binary")?;
        Ok(program)
    }

    fn create(self, source: &str) -> Result<Handle> {
        let text = lend(CString::new(source)?.as_bytes_with_nul());
        create!(clCreateProgramWithSource(self.context, 1, &text.pointer().cast(), &source.len())).map(Handle)
    }

    fn create_from_module(self, module: &Module) -> Result<Handle> {
        let bytes = module.bytes();
        let program = Handle(create!(clCreateProgramWithIL(self.context, lend(bytes).pointer().cast(), bytes.len()))?);
        for (&id, value) in &module.constants {
            call!(clSetProgramSpecializationConstant(program.0, id, value.len(), lend(value).pointer().cast()))
                .with_context(|| format!("setting the specialisation constant {id}"))?;
        }
        Ok(program)
    }

    fn build_with(self, program: &Handle, options: &str) -> Result<()> {
        let options = lend(CString::new(options)?.as_bytes_with_nul());
        call!(clBuildProgram(program.0, 1, &self.device, options.pointer().cast(), None, null_mut()))
    }

    fn compile_and_link(self, program: Handle, given: &Program) -> Result<Handle> {
        let mut headers = Vec::new();
        let mut names = Vec::new();
        for Header { path, text } in &given.headers {
            headers.push(self.create(text)?);
            names.push(CString::new(path.as_str())?);
        }
        let handles = lend(&Vec::from_iter(headers.iter().map(|header| header.0)));
        let names = Vec::from_iter(names.iter().map(|name| name.as_ptr()));
        let options = CString::new(given.options.as_str())?;
        call!(clCompileProgram(
            program.0,
            1,
            &self.device,
            options.as_ptr(),
            headers.len() as u32,
            handles.pointer(),
            if names.is_empty() { null() } else { names.as_ptr() },
            None,
            null_mut()
        ))
        .map_err(|error| self.failure(&program, given, error))?;
        let linked = given.link_options().into_iter().try_fold(program, |input, options| self.link(&input, options));
        linked.with_context(|| format!("{} does not link", given.file))
    }

    fn link(self, input: &Handle, options: &str) -> Result<Handle> {
        let options = CString::new(options)?;
        create!(clLinkProgram(self.context, 1, &self.device, options.as_ptr(), 1, &input.0, None, null_mut()))
            .map(Handle)
    }

    fn failure(self, program: &Handle, wanted: &Program, error: anyhow::Error) -> anyhow::Error {
        let Some(code) = code_of(&error) else { return error };
        let log = source::with_real_lines(&self.log(program), &wanted.source).chars().take(LOG_CHARACTERS).collect();
        BuildFailure { file: wanted.file.clone(), code, log }.into()
    }

    fn log(self, program: &Handle) -> String {
        get_program_build_info(program.0, self.device, CL_PROGRAM_BUILD_LOG)
            .map(String::from)
            .map(up_to_nul)
            .unwrap_or_default()
    }
}

/// Builds a program that has an error, and says what is wrong with the driver's answer.
pub fn breach_of_failure(context: cl_context, device: cl_device_id, wrong: &Program) -> Result<Option<String>> {
    let compiler = Compiler { context, device };
    let program = compiler.create(&wrong.source)?;
    let Err(error) = compiler.build_with(&program, &wrong.options) else {
        return Ok(Some("clBuildProgram accepted a program with an error".into()));
    };
    if code_of(&error) != Some(CL_BUILD_PROGRAM_FAILURE) {
        return Ok(Some(format!("a failed build gave {}, not CL_BUILD_PROGRAM_FAILURE", error.root_cause())));
    }
    let status = get_program_build_info(program.0, device, CL_PROGRAM_BUILD_STATUS).map_err(ClError)?.to_int();
    if status != CL_BUILD_ERROR {
        return Ok(Some(format!("a failed build has the status {status}, not CL_BUILD_ERROR")));
    }
    let breach =
        "a failed build has an empty log; OpenCL does not say what a log holds, so this demand is the suite's own";
    Ok(compiler.log(&program).trim().is_empty().then(|| breach.into()))
}

/// The same in every run, and whatever the headers hold, so that a driver's cache has only their text to go by.
fn folder_name(program: &Program) -> String {
    let mut digest = Digest::default();
    digest.add(&*program.source).add(&program.options).add(program.route.name());
    format!("clconform-headers-{}", digest.hex())
}

/// Another process may be building the same program, or may have been killed while it did.
fn unused_folder(name: &str) -> std::io::Result<TempDir> {
    let mut number = 0;
    loop {
        match tempfile::Builder::new().prefix(&format!("{name}-{number}")).rand_bytes(0).tempdir() {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => number += 1,
            made => return made,
        }
    }
}

/// The folder exists during the build only, because a worker is ended without warning.
fn write_headers(headers: &[Header], folder_name: &str) -> Result<TempDir> {
    let folder = unused_folder(folder_name).context("making a folder for headers")?;
    for Header { path, text } in headers {
        crate::folder::write_file(&folder.path().join(path), text.as_bytes())?;
    }
    Ok(folder)
}

/// Gives `work` a path to the folder that needs no quotes, as a plain `-I` does.
fn with_plain_path<T>(folder: &Path, work: impl FnOnce(&str) -> T) -> Result<T> {
    let path = folder.to_string_lossy();
    if !path.contains([' ', '"', '\'']) {
        return Ok(work(&path));
    }
    // The folder's own name is plain, and a worker builds one program at a time.
    let home = std::env::current_dir()?;
    std::env::set_current_dir(folder.join(".."))?;
    let result = work(&folder.file_name().unwrap_or_default().to_string_lossy());
    std::env::set_current_dir(home)?;
    Ok(result)
}

#[test]
fn a_folder_that_is_in_use_is_passed_over_and_its_name_comes_back() {
    let name = format!("clconform-test-{}", std::process::id());
    let first = unused_folder(&name).unwrap();
    let path = first.path().to_owned();
    assert_ne!(unused_folder(&name).unwrap().path(), path);
    drop(first);
    assert_eq!(unused_folder(&name).unwrap().path(), path);
}
