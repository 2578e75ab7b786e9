name: Lint and test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        parts: [lint rust python editors web, shipped]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup update stable
      # `.ci/run` would install these itself, but is not root here.
      - run: sudo apt-get update && sudo apt-get install --yes qpdf poppler-utils
      - run: .ci/run ${{ matrix.parts }}
