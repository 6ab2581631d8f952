#!/usr/bin/env python3
"""Tests two other platforms from x86-64 Linux: aarch64 under qemu, and Windows under Wine.

On Debian and its kin, it needs:

  aarch64  apt install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
           rustup target add aarch64-unknown-linux-gnu
  windows  apt install wine wine64 gcc-mingw-w64-x86-64-win32
           rustup target add x86_64-pc-windows-gnu

Without rustup's targets, pass --rust-src, and the standard library is built from its source.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
# Rust's standard library imports this function, which Wine has only from version 9.
PROCESS_PRNG = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@dataclass
class Target:
    triple: str
    linker: str
    runner: list[str]
    folder: Path
    rust_src: Path | None

    def cargo(self, command: str, *arguments: str) -> None:
        for program in (self.linker, self.runner[0]):
            require(shutil.which(program) is not None, f"{program} is missing; see --help")
        prefix = "CARGO_TARGET_" + self.triple.upper().replace("-", "_")
        env = {f"{prefix}_LINKER": self.linker, f"{prefix}_RUNNER": " ".join(self.runner)}
        flags = ["--locked", "--target", self.triple, "--target-dir", str(self.folder)]
        if self.rust_src:
            env["RUSTC_BOOTSTRAP"] = "1"
            env["__CARGO_TESTS_ONLY_SRC_ROOT"] = str(self.rust_src.resolve())
            flags.append("-Zbuild-std")
        line = ["cargo", command, *flags, *arguments]
        status = subprocess.run(line, cwd=ROOT, env=os.environ | env, check=False).returncode
        require(status == 0, f"cargo {command} failed for {self.triple}")


def require(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(f"error: {message}")


def aarch64(folder: Path, rust_src: Path | None) -> None:
    """The network's tests check that the NEON kernels equal the portable ones."""
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    target = Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", qemu, folder, rust_src)
    # The solver's tests are left out: their exhaustive searches are too slow under emulation.
    tests = ["--lib", "--test", "models", "--test", "search", "--no-fail-fast"]
    target.cargo("test", "-p", "anyply-network", "-p", "anyply-search", *tests)


def windows(folder: Path, rust_src: Path | None) -> None:
    target = Target("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc", ["wine"], folder, rust_src)
    target.cargo("build", "--no-default-features", "-p", "anyply-cli", "-p", "anyply-uci")
    os.environ |= {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    with tempfile.TemporaryDirectory(prefix="anyply on wine ") as name:
        home = Path(name)
        for program in ("anyply.exe", "anyply-uci.exe"):
            shutil.copy(folder / target.triple / "debug" / program, home)
        (home / "prng.def").write_text(PROCESS_PRNG)
        link = [target.linker, "-shared", "-o", "bcryptprimitives.dll", "prng.def"]
        subprocess.run(link, cwd=home, check=True)
        for check in (a_game_is_saved_and_resumed, a_match_is_resumed, an_outside_engine_plays):
            check(home)
            print(f"windows: {check.__name__.replace('_', ' ')}: ok", flush=True)


def anyply(home: Path, *arguments: str, typed: bytes = b"") -> str:
    line = ["wine", "anyply.exe", *arguments]
    done = subprocess.run(line, cwd=home, input=typed, stdout=subprocess.PIPE, check=False)
    require(done.returncode == 0, f"anyply {' '.join(arguments)} gave status {done.returncode}")
    return done.stdout.decode()


def match(home: Path, *arguments: str) -> Any:
    return json.loads(anyply(home, "match", *arguments, "--json"))


def a_game_is_saved_and_resumed(home: Path) -> None:
    play = ["play", "chess", "--white", "human", "--black", "human"]
    anyply(home, *play, typed=b"f3\r\ne5\r\nsave .\\game.pgn\r\nquit\r\n")
    end = anyply(home, *play, "--resume", "game.pgn", typed=b"g4\r\nQh4\r\n")
    require("checkmate" in end, f"the resumed game did not end in mate:\n{end}")


def a_match_is_resumed(home: Path) -> None:
    players = ["chess", "engine:depth=2", "engine:depth=1", "--max-plies", "60", "--jobs", "2"]
    match(home, *players, "--games", "2", "--out", "runs\\halves")
    halves = match(home, *players, "--games", "4", "--out", "runs\\halves")
    whole = match(home, *players, "--games", "4")
    require((halves["resumed"], halves["games"]) == (2, 4), f"no resume: {halves}")
    require(halves["pairs"] == whole["pairs"], f"the results differ: {halves} and {whole}")
    pgn = (home / "runs/halves/games.pgn").read_text()
    require(pgn.count("[Result ") == 4, f"games.pgn does not hold four games:\n{pgn}")


def an_outside_engine_plays(home: Path) -> None:
    engine = "uci:cmd=.\\anyply-uci.exe,depth=3"
    result = match(home, "chess", engine, "random", "--games", "2")
    require(result["pairs"][0]["wins"] == 2, f"the engine did not beat random moves: {result}")


def main() -> None:
    platforms = {"aarch64": aarch64, "windows": windows}
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("--only", choices=platforms, help="test one platform")
    parser.add_argument("--target-dir", type=Path, default=ROOT / "target/platforms")
    parser.add_argument("--rust-src", type=Path, help="the folder `library` of your Rust's source")
    args = parser.parse_args()
    for name in [args.only] if args.only else platforms:
        platforms[name](args.target_dir.resolve(), args.rust_src)
        print(f"{name}: passed", flush=True)


if __name__ == "__main__":
    main()
