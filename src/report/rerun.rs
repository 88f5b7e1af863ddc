//! The commands that run a check again. The page of checks adds the filters and the run's folder.
//! Their paths start from the folder where the run was started.

use crate::driver::DriverState;
use crate::shell::{self, Shell};
use crate::store::{DeviceEntry, Recipe, RerunOptions, RunInfo};
use indexmap::IndexSet;
use serde::Serialize;

/// The options of three commands for one device, as a shell takes them.
#[derive(Serialize)]
pub struct Rerun {
    run: String,
    bench: String,
    shrink: String,
    shell: Shell,
}

#[derive(Clone, Default)]
struct Words(Vec<String>);

impl Words {
    fn option(&mut self, name: &str, value: impl ToString) {
        self.0.extend([name.into(), value.to_string()]);
    }

    fn switch(&mut self, name: &str, is_on: bool) {
        if is_on {
            self.0.push(name.into());
        }
    }

    fn of_workers(&mut self, recipe: &Recipe) {
        let usual = RerunOptions::USUAL_TIMEOUT_SECONDS;
        if let Some(seconds) = recipe.options.timeout_seconds.filter(|seconds| *seconds != usual) {
            self.option("--timeout", seconds);
        }
        self.switch("--no-driver-cache", recipe.options.no_driver_cache);
    }

    fn driver(&mut self, origin: &str, device: &DeviceEntry) {
        if device.remote.is_some() {
            // As one word, a `~` is left for the other machine.
            self.0.push(format!("--driver={origin}"));
        } else {
            self.option("--driver", origin);
        }
    }

    fn of_device(&mut self, info: &RunInfo, device: &DeviceEntry) {
        let usable = Vec::from_iter(info.drivers.iter().filter(|driver| driver.state == DriverState::Usable));
        let is_of_one_command = info.commands().len() == 1 && !device.info.key.contains('@');
        let may_need_others = !info.is_of_builtin_suite() && usable.len() > 1 && device.driver_origin.is_some();
        if device.info.is_reference() {
            self.option("--device", &device.info.key);
        } else if may_need_others && is_of_one_command {
            // A user's case may have to agree with a device of another driver.
            let remotes = IndexSet::<_>::from_iter(usable.iter().flat_map(|driver| &driver.remote));
            remotes.iter().for_each(|remote| self.option("--remote", remote));
            // The loader, which is there beside the named drivers on Windows, is nothing that --driver takes.
            let named = usable.iter().filter(|driver| !driver.library.is_empty());
            let origins = IndexSet::<_>::from_iter(named.clone().map(|driver| &driver.origin));
            // A driver that is named must be on every machine.
            if origins.len() * remotes.len().max(1) == named.count() {
                origins.iter().for_each(|origin| self.driver(origin, device));
            }
            self.option("--device", &device.info.key);
        } else {
            device.remote.iter().for_each(|remote| self.option("--remote", remote));
            // A key can depend on which other drivers are loaded, and a name cannot.
            device.driver_origin.iter().for_each(|origin| self.driver(origin, device));
            self.option("--device", &device.info.name);
        }
    }
}

impl Rerun {
    pub fn new(info: &RunInfo, device: &DeviceEntry) -> Self {
        let recipe = info.recipe_of(device);
        let mut bench = Words(recipe.case_paths.iter().map(|path| path.display().to_string()).collect());
        bench.of_device(info, device);
        bench.option("--tier", recipe.tier);
        bench.of_workers(&recipe);

        let mut run = bench.clone();
        if recipe.repeat > 1 {
            run.option("--repeat", recipe.repeat);
        }
        recipe.options.waivers.iter().for_each(|file| run.option("--waivers", file.display()));
        run.switch("--no-builtin-waivers", recipe.options.no_builtin_waivers);
        recipe.injected_fault.iter().for_each(|fault| run.option("--inject", fault));

        let mut shrink = Words::default();
        device.remote.iter().for_each(|remote| shrink.option("--remote", remote));
        shrink.option("--device", &device.info.key);
        shrink.of_workers(&recipe);
        Rerun {
            run: shell::line(&run.0),
            bench: shell::line(&bench.0),
            shrink: shell::line(&shrink.0),
            shell: Shell::HERE,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::store::samples::run_of;

    #[test]
    fn each_command_gets_the_options_of_the_run_that_it_takes() {
        let options = RerunOptions {
            waivers: vec!["~/my waivers.yaml".into()],
            no_builtin_waivers: true,
            timeout_seconds: Some(2.5),
            no_driver_cache: true,
        };
        let info = RunInfo { options, repeat: 3, injected_fault: Some("f".into()), ..run_of(&[]).info };
        let Rerun { run, bench, shrink, .. } = Rerun::new(&info, &info.devices[0]);
        assert_eq!(bench, "--device 'Name of d' --tier quick --timeout 2.5 --no-driver-cache");
        assert_eq!(run, bench + " --repeat 3 --waivers ~/'my waivers.yaml' --no-builtin-waivers --inject f");
        assert_eq!(shrink, "--device d --timeout 2.5 --no-driver-cache");
    }
}
