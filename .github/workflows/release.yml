name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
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
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
      - run: scripts/build
      - name: Unpack it somewhere else
        run: |
          mkdir "$RUNNER_TEMP/with space"
          gzip -dc target/troupe-*.tar.gz | (cd "$RUNNER_TEMP/with space" && tar -xf -)
      - name: Run a project, cold and warm
        if: runner.os != 'Windows'
        run: |
          troupe="$RUNNER_TEMP/with space/troupe/bin/troupe"
          "$troupe" --config examples/shop/lest.toml
          CI=false "$troupe" --config examples/shop/lest.toml
          "$troupe" daemon stop | grep "has stopped"
      - name: Run a project, cold and warm, on Windows
        if: runner.os == 'Windows'
        shell: cmd
        run: |
          set "TROUPE=%RUNNER_TEMP%\with space\troupe\bin\troupe.cmd"
          call "%TROUPE%" --config examples\shop\lest.toml || exit /b 1
          set CI=false
          call "%TROUPE%" --config examples\shop\lest.toml || exit /b 1
          call "%TROUPE%" daemon stop | findstr /c:"has stopped"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/troupe-*.tar.gz
            target/*.vsix

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft
          artifacts/*/*.tar.gz artifacts/ubuntu-22.04/*.vsix
