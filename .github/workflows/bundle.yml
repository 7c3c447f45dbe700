name: Bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system that Qt supports, so that the bundle runs on the newer ones.
          - { os: ubuntu-22.04, programs: dist/Reverie, screen: xvfb-run -a }
          - { os: macos-latest, programs: dist/Reverie.app/Contents/MacOS, screen: "" }
          - { os: windows-latest, programs: dist/Reverie, screen: "" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Qt's libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          sh packaging/system_packages.sh app
          sudo apt-get install -y -qq xvfb xauth
      - run: python -m pip install --editable '.[dev]'
      - run: python packaging/build_app.py
      - name: Smoke test
        run: ${{ matrix.screen }} python packaging/smoke.py ${{ matrix.programs }}
      - uses: actions/upload-artifact@v4
        with:
          name: reverie-${{ runner.os }}
          path: dist/reverie[-_]*.*
          compression-level: 0
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft a release with the downloads
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./reverie*
