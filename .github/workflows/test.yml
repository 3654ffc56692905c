name: Test and release

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Lint, check types and test
        if: runner.os == 'Linux'
        run: sudo env PYTHON="$(command -v python)" scripts/test
      - name: Test
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python -m pip install --editable ".[test]"
          python -m pytest --numprocesses auto

  installer:
    if: github.event_name == 'release' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*-setup.exe
          if-no-files-found: error

  install:
    needs: installer
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: installer
          path: dist
      - name: Install, then open, run, export, save and reopen
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:RUNNER_TEMP\模糊 聚类"
          $data = New-Item -ItemType Directory "$env:RUNNER_TEMP\data"
          Start-Process -Wait (Get-Item dist\*-setup.exe) "/S /D=$folder"
          & "$folder\fcm.exe" --version
          & "$folder\fcm-runtime\python.exe" -I -X utf8 tests\windows\journey.py $data $data

  attach:
    if: github.event_name == 'release'
    needs: [test, install]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: installer
      - run: gh release upload "$TAG" ./*-setup.exe --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
