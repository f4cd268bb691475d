# Checked with actionlint. It has never been run.
name: Tests and portable folders

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-15, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install
        run: |
          python -m pip install --constraint constraints.txt --editable ".[dev]"
          python -m playwright install --with-deps chromium
      - name: Build the folder
        run: python deploy/portable/build.py
      - name: Start it and teach a lesson
        run: python -m tests.portable dist/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: chainlab-${{ matrix.system }}
          path: dist/*.zip
      # The other tests fork their servers, or need nginx and Debian's browsers.
      - name: Test the physics and the lessons
        if: ${{ !cancelled() }}
        run: python -m pytest -n auto tests/model tests/learning
