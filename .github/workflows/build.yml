name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: .ci/run

  executable:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only where glibc is at least as new as the builder's.
          - { os: ubuntu-24.04, container: "python:3.11-bookworm", program: dist/qgame/qgame }
          - { os: windows-2025, program: dist/qgame/qgame.exe, suffix: .exe }
          - { os: macos-15, program: dist/qgame.app/Contents/MacOS/qgame }
          - { os: macos-15-intel, program: dist/qgame.app/Contents/MacOS/qgame }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python -m pip install uv
      - run: uv sync --locked
      - run: uv run python packaging/build.py
      - run: uv run python packaging/smoke.py ${{ matrix.program }}
      - if: runner.os == 'Windows'
        run: uv run python packaging/smoke.py --quick dist/qgame/qgame.com
      - run: uv run python packaging/build.py --onefile
      - run: uv run python packaging/smoke.py --quick dist/onefile/qgame${{ matrix.suffix }}
      - uses: actions/upload-artifact@v7
        with:
          name: qgame-${{ matrix.os }}
          path: dist/qgame-*
          compression-level: 0
          if-no-files-found: error
