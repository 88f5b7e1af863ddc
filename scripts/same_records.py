"""Fails unless two run folders hold the same records."""

import json
import sys
from pathlib import Path


def records(folder: str) -> dict[tuple[str, str], dict[str, object]]:
    found = {}
    for line in Path(folder, "results.jsonl").read_text().splitlines():
        record = json.loads(line)
        # A driver's log names its temporary files, and is empty when its cache has the program.
        record.pop("log", None)
        # Only so many failures get pictures, and which ones depends on the order in which they end.
        record.pop("pictures", None)
        found[record["device"], record["id"]] = record
    return found


def main() -> None:
    first, second = map(records, sys.argv[1:])
    differing = sorted(key for key in first | second if first.get(key) != second.get(key))
    for key in differing[:10]:
        print(first.get(key), second.get(key), sep="\n")
    print(f"{len(differing)} of {len(first | second)} records differ")
    sys.exit(1 if differing or not first else 0)


if __name__ == "__main__":
    main()
