name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown,x86_64-pc-windows-msvc
          rustup default stable
      - name: Test
        run: cargo test --locked
      - name: Build the examples
        run: |
          for manifest in examples/*/Cargo.toml; do
            cargo build --locked --manifest-path "$manifest"
          done
      - name: Install the command
        run: cargo install --locked --debug --path crates/minipixels-cli
      - name: Create, play and package a game
        working-directory: ${{ runner.temp }}
        run: |
          minipixels new game platformer
          minipixels doctor game
          minipixels run game --headless --screenshot uploads/screenshot.png
          minipixels package game --itch --output uploads
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.os }}
          path: ${{ runner.temp }}/uploads
          if-no-files-found: error
