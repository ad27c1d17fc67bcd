# Builds and tests a wheel for each platform and Python. The settings are in pyproject.toml.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz

  wheels:
    needs: sdist
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os:
          - ubuntu-latest
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-latest
          - windows-latest
          - windows-11-arm
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install 'cibuildwheel~=4.4'
      - run: python -m cibuildwheel --output-dir wheelhouse stud8-*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
