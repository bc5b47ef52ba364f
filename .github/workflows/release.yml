name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  assets:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version that the assets are named for
        if: github.ref_type == 'tag'
        run: . scripts/toolchain.sh && [ "$GITHUB_REF_NAME" = "v$(project_version)" ]
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: scripts/build --quick
      - run: scripts/pack
        env:
          MACOS_CERTIFICATE: ${{ runner.os == 'macOS' && secrets.MACOS_CERTIFICATE || '' }}
          MACOS_CERTIFICATE_PASSWORD: ${{ runner.os == 'macOS' && secrets.MACOS_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_PASSWORD || '' }}
      - name: Take the program from the zip
        run: |
          . scripts/toolchain.sh
          unzip target/assets/*.zip -d "$RUNNER_TEMP/with space"
          echo "TROUPE=$RUNNER_TEMP/with space/troupe$EXE" >>"$GITHUB_ENV"
      - name: Java accepts both start-up caches
        env:
          JDK_JAVA_OPTIONS: -XX:AOTMode=on
        run: |
          "$TROUPE" --config examples/shop/lest.toml
          CI=false "$TROUPE" --config examples/shop/lest.toml
          "$TROUPE" daemon stop | grep "has stopped"
      - run: cargo install --locked lune --version 0.10.5
      - run: scripts/conformance
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/assets

  publish:
    if: github.ref_type == 'tag'
    needs: assets
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: assets
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft assets/*
