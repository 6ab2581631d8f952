"""Checks that each wheel has its notices and names its licence, and that they differ in no more."""

import argparse
import zipfile
from email import message_from_bytes
from pathlib import Path


def check(path: Path) -> list[tuple[str, str]]:
    """Returns the wheel's metadata, other than its licence."""
    with zipfile.ZipFile(path) as wheel:
        notices = wheel.read("anyply/LICENSES.txt").decode()
        [name] = [name for name in wheel.namelist() if name.endswith(".dist-info/METADATA")]
        metadata = message_from_bytes(wheel.read(name))
    assert "Bitstream Vera" in notices and "\npyo3 v" in notices, f"{path} lacks a notice"
    licence = "GPL-3.0-or-later" if ": GPL" in notices else "MIT OR Apache-2.0"
    assert metadata["License-Expression"] == licence, f"{path} is under {licence}"
    return [(key, value) for key, value in metadata.items() if not key.startswith("License")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", nargs="+", type=Path)
    first, *others = map(check, parser.parse_args().wheels)
    assert all(other == first for other in others), "the two pyproject.toml have drifted apart"


if __name__ == "__main__":
    main()
