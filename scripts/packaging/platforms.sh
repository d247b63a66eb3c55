# shellcheck shell=bash
# The platforms that have an archive, and how to build the program for one.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib/setup.sh"
WORK=${PFX_PACKAGE_WORK:-$ROOT/build-packages}
VERSION=$(sed -n 's/^project(pfxrender VERSION \([^ ]*\).*/\1/p' "$ROOT/CMakeLists.txt")
# shellcheck source=scripts/packaging/apt.sh
source "$ROOT/scripts/packaging/apt.sh"
# shellcheck source=scripts/packaging/libraries.sh
source "$ROOT/scripts/packaging/libraries.sh"

# shellcheck disable=SC2034 # the scripts that read this file use them
choose_platform() {
  PLATFORM=$1
  PREFIX=$WORK/$PLATFORM/prefix
  BUILD=$WORK/$PLATFORM/build
  ARCHIVE=pfxrender-$VERSION-$PLATFORM
  case $PLATFORM in
    windows-x86_64) TRIPLE=x86_64-w64-mingw32 SUFFIX=.exe ARCHIVE_FILE=$ARCHIVE.zip ;;
    linux-x86_64) TRIPLE=x86_64-linux-gnu SUFFIX='' ARCHIVE_FILE=$ARCHIVE.tar.gz DEBIAN_NAME=amd64 ;;
    linux-arm64) TRIPLE=aarch64-linux-gnu SUFFIX='' ARCHIVE_FILE=$ARCHIVE.tar.gz DEBIAN_NAME=arm64 ;;
    *)
      echo "There is no platform '$PLATFORM'; they are windows-x86_64, linux-x86_64 and linux-arm64." >&2
      exit 2
      ;;
  esac
}

# for_each_platform FUNCTION [PLATFORM...]: all by default. A wrong name is refused before any work.
for_each_platform() {
  local action platform platforms=("${@:2}")
  [[ $# -gt 1 ]] || platforms=(linux-x86_64 windows-x86_64 linux-arm64)
  for action in true "$1"; do
    for platform in "${platforms[@]}"; do
      choose_platform "$platform"
      "$action"
    done
  done
}

# build_for_platform TARGET...: in $BUILD.
build_for_platform() {
  install_missing package "$PLATFORM"
  build_libraries
  cross_configure "$ROOT" "$BUILD" --log-level=WARNING -DPFX_TESTS=ON -DPFX_WERROR=ON \
    -DOPENVDB_NEEDS="$PREFIX/lib/libblosc.a;$PREFIX/lib/liblz4.a" \
    -DCMAKE_CXX_FLAGS="$(printf -- '-D%s ' U_STATIC_IMPLEMENTATION UTF8PROC_STATIC YAML_DECLARE_STATIC \
      OPENVDB_STATICLIB)" >/dev/null
  cmake --build "$BUILD" --parallel "$(nproc)" --target "$@" >&2
}
