# A tag such as v0.2.0 builds the archives, and attaches them to a draft release.
name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        platform: [windows-x86_64, linux-x86_64, linux-arm64]
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Build the archive
        run: |
          git config --global --add safe.directory "$PWD"
          scripts/package "$PLATFORM"
      - name: Check that the tag is the program's version
        run: ls "dist/pfxrender-${GITHUB_REF_NAME#v}-$PLATFORM".*
      - name: Run the goldens with the archive
        run: scripts/check-packages "$PLATFORM" goldens
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/pfxrender-*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Write the checksums
        run: sha256sum pfxrender-* >SHA256SUMS
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --notes "See docs/changelog.md." pfxrender-* SHA256SUMS
