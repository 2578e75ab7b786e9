name: Build the wheels and the program

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && cargo build --locked --release
      - uses: PyO3/maturin-action@v1
        with:
          # Built in a container with an old C library, so that the wheel installs on any Linux.
          manylinux: auto
          args: --locked --release --manifest-path python/Cargo.toml --out dist --target-dir target/wheel
      - run: pip install --no-index --find-links dist maze-lang && maze menage 10
      - uses: actions/upload-artifact@v4
        with:
          name: maze-${{ matrix.os }}
          path: |
            dist/*.whl
            target/release/maze
            target/release/maze.exe
