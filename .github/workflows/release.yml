name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          # The oldest runner, so that the command starts on older systems too.
          - { os: ubuntu-22.04, system: linux-x86_64 }
          - { os: windows-latest, system: windows-x86_64 }
          - { os: macos-latest, system: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      ARCHIVE: uploads/minipixels-${{ github.ref_name }}-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal
          rustup default stable
      - name: Build the command
        run: |
          cargo build --locked --release --package minipixels-cli
          mkdir uploads
      - name: Check that the tag is the version
        run: test "$(target/release/minipixels --version)" = "minipixels ${GITHUB_REF_NAME#v}"
      - name: Archive it as a ZIP file
        if: runner.os == 'Windows'
        run: 7z a "$ARCHIVE.zip" ./target/release/minipixels.exe LICENSE-APACHE LICENSE-MIT
      - name: Archive it with its execute bit
        if: runner.os != 'Windows'
        run: tar -czf "$ARCHIVE.tar.gz" LICENSE-APACHE LICENSE-MIT -C target/release minipixels
      - name: Write the SDK and its checksum
        if: runner.os == 'Linux'
        run: target/release/minipixels package --sdk --output uploads
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: uploads
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: uploads
      - name: Publish, with the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { sections++; next } sections == 1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "MiniPixels ${GITHUB_REF_NAME#v}" --notes-file notes.md uploads/*
