# Builds the binaries of every platform, and packs them into one zip. For a tag, the zip goes into a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64-glibc, runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { platform: linux-aarch64-glibc, runner: ubuntu-latest, target: aarch64-unknown-linux-gnu }
          - { platform: linux-x86_64-musl, runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { platform: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { platform: macos-x86_64, runner: macos-latest, target: x86_64-apple-darwin }
          - { platform: macos-aarch64, runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --target ${{ matrix.target }}
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.25.1 ziglang==0.17.1
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: cargo xtask dist --platform ${{ matrix.platform }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: target/prebuilt/${{ matrix.platform }}
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: actions/download-artifact@v8
        with:
          path: target/prebuilt
      - run: cargo xtask dist --prebuilt target/prebuilt --complete
      - uses: actions/upload-artifact@v7
        with:
          name: minislots
          path: target/dist/minislots.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/minislots.zip --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
