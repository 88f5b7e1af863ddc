#!/usr/bin/env python3
"""Count the false alarms of `clconform bench`, and the planted slowdowns that it sees.

  slowdown.py target/release/clconform libnvidia-opencl.so.1 -- --size 1920x1080
  slowdown.py target/release/clconform libpocl.so.2 --side-by-side -- --size 1920x1080

The driver is compared with a copy that is 20% slower (tests/mock/slow_driver.c), and then ten times with itself.
Arguments after `--` go to `bench`. It exits 1 if there was a false alarm, or no true one.
Needs a C compiler and OpenCL's headers.
"""
import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SLOW_DRIVER = Path(__file__).resolve().parent.parent / "tests/mock/slow_driver.c"


@dataclass
class Trial:
    program: str
    driver: str
    out: Path
    bench_arguments: list[str]

    def copy_of_driver(self, name: str, *definitions: str) -> str:
        library = str(self.out.resolve() / f"{name}.so")
        flags = ["-O1", "-shared", "-fPIC", f'-DDRIVER="{self.driver}"', *definitions]
        subprocess.run(["cc", *flags, str(SLOW_DRIVER), "-o", library], check=True)
        return library

    def clconform(self, *arguments: str | Path) -> None:
        result = subprocess.run([self.program, *arguments], capture_output=True, text=True, check=False)
        if result.returncode not in (0, 1):
            sys.exit(result.stdout + result.stderr)

    def bench(self, name: str, *arguments: str | Path) -> Path:
        self.clconform("bench", *self.bench_arguments, *arguments, "--out", self.out / name)
        return self.out / name

    def against_baseline(self, name: str, other: str) -> Path:
        return self.bench(name, "--driver", other, "--baseline", self.out / "baseline")

    def side_by_side(self, name: str, other: str) -> Path:
        run = self.bench(name, "--driver", self.driver, "--driver", other)
        devices = json.loads((run / "run.json").read_text())["devices"]
        first, second = (device["key"] for device in devices if device["key"] != "reference")
        changes = self.out / f"{name}-changes"
        self.clconform("compare", run, run, "--match", f"{first}={second}", "--out", changes)
        return changes


def count_slowdowns(run: Path) -> int:
    kinds = [change["kind"] for change in json.loads((run / "changes.json").read_text())]
    timings = [json.loads(line) for line in (run / "bench.jsonl").read_text().splitlines()]
    own = [timing for timing in timings if timing["device"] == timings[0]["device"] != "reference"]
    if not own:
        sys.exit(f"{run} has no timings of the driver")
    launch_bound = sum(timing["launch_bound"] for timing in own)
    print(f"{run.name}: {kinds.count('slowdown')} slower and {kinds.count('speed-up')} faster "
          f"of {len(own)} timings, {launch_bound} of them launch-bound", flush=True)
    return kinds.count("slowdown")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="the clconform binary")
    parser.add_argument("driver", help="a driver's library")
    parser.add_argument("bench_arguments", nargs="*")
    parser.add_argument("--side-by-side", action="store_true", help="two drivers in one run, and no baseline")
    parser.add_argument("--by-launches", action="store_true", help="slow down by making every fifth launch twice")
    parser.add_argument("--runs", type=int, default=10, help="comparisons of the driver with itself")
    parser.add_argument("--out", type=Path, default=Path("reports/slowdown"))
    options = parser.parse_intermixed_args()

    trial = Trial(options.program, options.driver, options.out, options.bench_arguments)
    trial.out.mkdir(parents=True, exist_ok=True)
    slow = trial.copy_of_driver("slow", "-DPERCENT=20", *(["-DBY_LAUNCHES"] if options.by_launches else []))
    if options.side_by_side:
        compare = trial.side_by_side
        # A run loads one library only once.
        same = trial.copy_of_driver("same", "-DPERCENT=0")
    else:
        compare = trial.against_baseline
        same = trial.driver
        trial.bench("baseline", "--driver", same)
    true_alarms = count_slowdowns(compare("planted", slow))
    false_alarms = sum(count_slowdowns(compare(f"same-{run + 1}", same)) for run in range(options.runs))
    return 0 if true_alarms and not false_alarms else 1


if __name__ == "__main__":
    sys.exit(main())
