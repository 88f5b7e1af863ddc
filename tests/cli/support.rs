use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub const OCLGRIND: &str = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

/// With this variable set, the tests' own program is a test target like tests/conformance.rs.
pub const AS_HARNESS: &str = "ACT_AS_HARNESS";

/// If the folder has this file, that test target gives it to `Harness::baseline`.
pub const HARNESS_BASELINE: &str = "harness-baseline.json.gz";

pub type Tests = &'static [(&'static str, fn())];

macro_rules! tests {
    ($($test:ident),+ $(,)?) => {
        pub const TESTS: $crate::support::Tests = &[$((stringify!($test), $test)),+];
    };
}
pub(crate) use tests;

/// A folder to run in, and the variables to run with.
pub struct Sandbox {
    folder: tempfile::TempDir,
    pub variables: Vec<(&'static str, &'static str)>,
    mock_layer: Option<PathBuf>,
}

pub struct Ran {
    pub status: i32,
    pub text: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Ran {
            status: output.status.code().unwrap_or(-1),
            text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32, parts: &[&str]) -> Self {
        assert!(
            self.status == status && parts.iter().all(|part| self.text.contains(part)),
            "wanted {status} {parts:?}, got {}:\n{}",
            self.status,
            self.text
        );
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("clconform test ").tempdir().unwrap();
        Sandbox { folder, variables: Vec::new(), mock_layer: None }
    }

    /// One whose programs see the driver through tests/mock/`file`, with the behaviours that `names` lists.
    pub fn with_mock(file: &str, names: &'static str) -> Self {
        let mut sandbox = Sandbox::new();
        let [layer, behaviours] =
            ["layer.c", file].map(|name| format!("{}/tests/mock/{name}", env!("CARGO_MANIFEST_DIR")));
        let flags = ["-shared", "-fPIC", "-Wall", "-Werror", &layer, &behaviours, "-o", "mock-layer.so"];
        Ran::of(&mut sandbox.command("cc", &flags)).expect(0, &[]);
        sandbox.mock_layer = Some(sandbox.path("mock-layer.so"));
        sandbox.variables.push(("MOCK", names));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        // Options that were set for the conformance target of the same `cargo test` are not for these runs.
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("CLCONFORM_") {
                command.env_remove(name);
            }
        }
        command.args(args).current_dir(self.folder.path()).envs(self.variables.iter().copied());
        command.envs(self.mock_layer.iter().map(|layer| ("OPENCL_LAYERS", layer)));
        command
    }

    pub fn clconform(&self, args: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_clconform"), args)
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.clconform(args))
    }

    pub fn as_cargo_test(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(std::env::current_exe().unwrap(), args).env(AS_HARNESS, "1"))
    }

    pub fn on_pocl(&self, args: &[&str]) -> Ran {
        self.run(&[args, &["--driver", "pocl.icd"]].concat())
    }

    /// Starts a run of c.yaml on PoCL, and returns while it goes on.
    pub fn run_until_a_record(&self, out: &str, options: &[&str]) -> std::process::Child {
        let mut command = self.clconform(&["run", "c.yaml", "--driver", "pocl.icd", "--out", out]);
        let mut child = command.args(options).stdout(std::process::Stdio::null()).spawn().unwrap();
        while self.path(&format!("{out}/results.jsonl")).metadata().map_or(0, |file| file.len()) == 0 {
            assert!(child.try_wait().unwrap().is_none(), "the run ended without a record");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child
    }

    /// A run's device records, sorted by id.
    pub fn records(&self, run: &str) -> Vec<Value> {
        let text = self.read(&format!("{run}/results.jsonl"));
        let mut records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        records.retain(|record| record["device"] != "reference");
        records.sort_by_key(|record| record["id"].to_string());
        records
    }
}

/// A `lut` case whose kernel ends with `ending`, which sees `i`, `n`, `src`, `table` and `dst`.
pub fn lut_case(name: &str, ending: &str, extra: &str) -> String {
    let source = format!(
        "kernel void k(global uchar *src, global const uchar *table, global uchar *dst, int n) {{ int i = get_global_id(0); if (i >= n) return;\n{ending} }}"
    );
    format!(
        "  - name: {name}
    op: lut
    inputs: {{src: {{pattern: noise, size: [40, 5]}}, table: {{pattern: noise, size: [256, 1], seed: 2}}}}
    kernel:
      source: {}
      launches: [{{name: k, global: [dst.width * dst.height], local: [8], args: [src, table, dst, {{int: dst.width * dst.height}}]}}]
    {extra}
",
        Value::from(source)
    )
}

pub const SOUND: &str = "dst[i] = table[src[i]];";
pub const OFF_BY_ONE: &str = "dst[i] = table[src[i]] ^ 1;";
pub const ENDLESS: &str = "for (;;) *(volatile global uchar *)dst = 1;";

pub fn case_file(cases: &[String]) -> String {
    format!("cases:\n{}", cases.concat())
}
