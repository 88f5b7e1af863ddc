//! The commands that run a check again. The page of checks adds the filters and the run's folder.
//! Their paths start from the folder where the run was started.

use crate::driver::DriverState;
use crate::store::{DeviceEntry, Recipe, RerunOptions, RunInfo};
use serde::Serialize;

/// The options of three commands for one device, as a shell takes them.
#[derive(Serialize)]
pub struct Rerun {
    run: String,
    bench: String,
    shrink: String,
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

    fn of_device(&mut self, info: &RunInfo, device: &DeviceEntry) {
        let usable = info.drivers.iter().filter(|driver| driver.state == DriverState::Usable);
        let drivers = Vec::from_iter(usable.map(|driver| &driver.origin));
        let is_of_one_machine = info.commands().len() == 1 && !device.info.key.contains('@');
        let may_need_others = !info.is_of_builtin_suite() && drivers.len() > 1 && device.driver_origin.is_some();
        if device.info.is_reference() {
            self.option("--device", &device.info.key);
        } else if may_need_others && is_of_one_machine {
            // A user's case may have to agree with a device of another driver.
            drivers.iter().for_each(|origin| self.option("--driver", origin));
            self.option("--device", &device.info.key);
        } else {
            // A key can depend on which other drivers are loaded, and a name cannot.
            device.driver_origin.iter().for_each(|origin| self.option("--driver", origin));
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
        shrink.option("--device", &device.info.key);
        shrink.of_workers(&recipe);
        Rerun { run: shell_line(&run.0), bench: shell_line(&bench.0), shrink: shell_line(&shrink.0) }
    }
}

pub fn shell_line(words: &[String]) -> String {
    let quoted = |word: &str| shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned();
    // Inside quotes, `~` would not stand for the home folder.
    let spelled = |word: &String| word.strip_prefix("~/").map_or(quoted(word), |rest| format!("~/{}", quoted(rest)));
    Vec::from_iter(words.iter().map(spelled)).join(" ")
}

#[cfg(test)]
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
        let Rerun { run, bench, shrink } = Rerun::new(&info, &info.devices[0]);
        assert_eq!(bench, "--device 'Name of d' --tier quick --timeout 2.5 --no-driver-cache");
        assert_eq!(run, bench + " --repeat 3 --waivers ~/'my waivers.yaml' --no-builtin-waivers --inject f");
        assert_eq!(shrink, "--device d --timeout 2.5 --no-driver-cache");
    }
}
