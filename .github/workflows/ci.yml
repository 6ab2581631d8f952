name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95 && rustup component add rustfmt clippy
      # The runner has Node, Chromium and Firefox for the browser tests.
      - run: .ci/run
      - run: make && ./anyply-uci bench
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # The tests compare stored files byte for byte, and read licence files that are links.
      - run: git config --global core.autocrlf false && git config --global core.symlinks true
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - run: cargo test --locked --workspace --no-fail-fast
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # The packages' licence files are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default 1.95 && pip install maturin
      - run: maturin build --release --locked --out wheels
      - run: cd python && maturin build --release --locked --out ../wheels/without-chess
      - run: python dev/scripts/check_wheels.py wheels/*.whl wheels/without-chess/*.whl
      - run: pip install wheels/*.whl
      - run: python -c "import anyply; assert anyply.solve('tictactoe').result == 'draw'"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheels
