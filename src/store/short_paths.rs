//! Keeps the user's folders out of a run, since its report and its baseline are passed on.

use super::{Recipe, RunInfo};
use crate::paths::{Shortener, expanded};
use crate::record::{DriverError, Record};
use std::path::{Path, PathBuf};

pub fn shorten_record(record: &mut Record) {
    let shortener = Shortener::here();
    shortener.shorten(&mut record.reason);
    shortener.shorten(&mut record.log);
    if let Some(DriverError::Build { message, .. }) = &mut record.error {
        shortener.shorten(message);
    }
}

impl RunInfo {
    /// Names paths from the current folder, which is taken to be where the run was started.
    pub fn shorten_paths(&mut self) {
        let shortener = Shortener::here();
        self.change_paths(|path| shortener.shorten(path));
        let reasons = self.drivers.iter_mut().map(|driver| &mut driver.reason);
        reasons.chain(&mut self.problems).chain(&mut self.warnings).for_each(|text| shortener.shorten(text));
        // A library tells which driver it is, also for a run that is resumed from another folder.
        let of_devices = self.devices.iter_mut().map(|device| &mut device.info.driver_library);
        let of_drivers = self.drivers.iter_mut().map(|driver| &mut driver.library);
        of_devices.chain(of_drivers).for_each(|library| Shortener::of_home().shorten(library));
        self.started_in = self.started_in.take().or(std::env::current_dir().ok());
    }

    /// For a baseline, from which nothing is run again.
    pub(super) fn leave_out_folders(&mut self) {
        self.starting_folders().for_each(|folder| *folder = None);
        self.change_paths(|text| {
            let path = Path::new(text);
            if let Some(name) = path.file_name().filter(|_| path.is_absolute()) {
                *text = name.display().to_string();
            }
        });
    }

    /// The run's own, and those of its parts.
    pub(super) fn starting_folders(&mut self) -> impl Iterator<Item = &mut Option<PathBuf>> {
        let of_parts = self.devices.iter_mut().filter_map(|device| Some(&mut device.recipe.as_mut()?.started_in));
        of_parts.chain([&mut self.started_in])
    }

    fn change_paths(&mut self, change: impl Fn(&mut String)) {
        let mut files = Vec::from_iter(self.case_paths.iter_mut().chain(&mut self.options.waivers));
        let mut texts = Vec::from_iter(self.command.iter_mut().chain(self.part_commands.iter_mut().flatten()));
        // The paths of another machine do not start from any folder of this one.
        texts.extend(self.drivers.iter_mut().filter(|driver| driver.remote.is_none()).map(|driver| &mut driver.origin));
        for device in &mut self.devices {
            texts.extend(device.driver_origin.as_mut().filter(|_| device.remote.is_none()));
            if let Some(recipe) = &mut device.recipe {
                files.extend(recipe.case_paths.iter_mut().chain(&mut recipe.options.waivers));
            }
        }
        texts.into_iter().for_each(&change);
        for file in files {
            let mut text = file.display().to_string();
            change(&mut text);
            *file = text.into();
        }
    }
}

impl Recipe {
    /// Where a case file or a driver of this recipe is now.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        expanded(path.as_ref(), self.started_in.as_deref())
    }
}

/// The words of this process's command. The program goes by its name alone.
pub fn command_line() -> Vec<String> {
    let mut words = Vec::from_iter(std::env::args_os().map(|word| Shortener::here().shortened(word.display())));
    if let Some(program) = words.first_mut() {
        *program = Path::new(program).file_name().unwrap_or_default().display().to_string();
    }
    words
}
