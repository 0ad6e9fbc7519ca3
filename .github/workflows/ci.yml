name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The system on which ./dev can install all that it builds with from apt.
    container: debian:12
    timeout-minutes: 45
    steps:
      # Without git, the checkout would be no repository, and the linters would find no files.
      - name: Install what the actions need
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates curl git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      # ./dev lint takes its tools from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  windows-package:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./dev windows
      - uses: actions/upload-artifact@v4
        with:
          name: ecc-windows
          path: build-windows/packages/*.zip

  # The runtime and an example, with the ecc.exe from above. vcpkg would take hours over LLVM.
  msvc:
    needs: windows-package
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: ecc-windows
      - run: |
          cmake -E tar xf ecc-*.zip
          mv ecc-*/ package
          cmake -S . -B build --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_MANIFEST_NO_DEFAULT_FEATURES=ON -DECC_BUILD_TESTS=OFF "-DECC_EXECUTABLE=$PWD/package/bin/ecc.exe"
          cmake --build build --config Release --parallel --target ecc_runtime door
          build/Release/bin/door.exe | grep 'door: closed'
