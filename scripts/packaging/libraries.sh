# shellcheck shell=bash
# Builds the libraries for $PLATFORM into $PREFIX, from Debian's source packages. All are static.

# In the order of building. Three come from Debian 13: astcenc; cgif, which there keeps frames that
# repeat; and OpenVDB, the same release as Debian 12's, with fixes for other compilers.
SOURCE_PACKAGES=(zlib libdeflate libisal fmtlib onetbb xxhash icu utf8proc yaml-cpp libyaml pugixml
  libwebp libjpeg-turbo tiff tinyexr tinygltf cgif/trixie astc-encoder/trixie libplist lz4 c-blosc openvdb/trixie
  libzstd tinyobjloader cpp-httplib freetype harfbuzz)
# These are only headers or data, and so the same for every platform.
HEADER_PACKAGES=(libglm-dev libcli11-dev nlohmann-json3-dev libhwy-dev libstb-dev libegl-dev libgl-dev
  libboost1.74-dev catch2 fonts-dejavu-core)
# The compilers and glad put code of their own into the program. These have its licences.
RUNTIME_PACKAGES=(gcc-12-base mingw-w64-common python3-glad)

source_packages() {
  printf '%s\n' "${SOURCE_PACKAGES[@]}"
  [[ $PLATFORM != windows-* ]] || echo mimalloc
}

# cross_configure SOURCE FOLDER [CMAKE_OPTION...]
cross_configure() {
  cmake -S "$1" -B "$2" -G Ninja --toolchain "$ROOT/scripts/packaging/toolchain.cmake" --no-warn-unused-cli \
    -DPFX_PLATFORM="$PLATFORM" -DPFX_PREFIX="$PREFIX" -DCMAKE_BUILD_TYPE=Release "${@:3}"
}

# cmake_library FOLDER [CMAKE_OPTION...]: for the package in $source.
cmake_library() {
  cross_configure "$1" "$objects" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -ffp-contract=off -w" "${@:2}"
  cmake --build "$objects" --parallel "$(nproc)" --target install
}

# plain_library NAME PKG_CONFIG_NAME FILES HEADERS [CMAKE_OPTION...]: the lists are CMake's.
plain_library() {
  cmake_library "$ROOT/scripts/packaging/plain_library" -DSOURCE="$source" -DNAME="$1" -DPACKAGE="$2" \
    -DFILES="$3" -DHEADERS="$4" "${@:5}"
}

build_isal() {
  local target
  case $PLATFORM in
    windows-x86_64) target=(arch=mingw AS=nasm host_cpu=x86_64 CC=x86_64-w64-mingw32-gcc-posix) ;;
    linux-x86_64) target=(host_cpu=x86_64 CC=x86_64-linux-gnu-gcc) ;;
    linux-arm64) target=(host_cpu=aarch64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar) ;;
  esac
  cp -r "$source/." "$objects"
  make -C "$objects" -f Makefile.unx -j "$(nproc)" "${target[@]}" units="crc igzip" lib
  install -D "$objects/bin/isa-l.a" "$PREFIX/lib/libisal.a"
  install -D -t "$PREFIX/include/isa-l" "$source"/include/*.h
  printf 'Name: libisal\nDescription: ISA-L\nVersion: 0\nLibs: -L%s -lisal\nCflags: -I%s\n' \
    "$PREFIX/lib" "$PREFIX/include" >"$PREFIX/lib/pkgconfig/libisal.pc"
}

# build_library PACKAGE
build_library() {
  local source=$WORK/sources/$1 objects=$WORK/$PLATFORM/objects
  rm -rf "$objects"
  mkdir -p "$objects"
  case $1 in
    zlib) plain_library z zlib '*.c' 'zlib.h;zconf.h' -DDEFINITIONS=HAVE_UNISTD_H ;;
    libdeflate) plain_library deflate libdeflate 'lib/*.c;lib/*/*.c' libdeflate.h -DINCLUDES=. ;;
    libisal) build_isal ;;
    fmtlib) cmake_library "$source" -DFMT_{DOC,TEST}=OFF ;;
    onetbb) cmake_library "$source" -D{TBB_TEST,TBB_STRICT,TBBMALLOC_BUILD}=OFF \
      -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DCMAKE_CXX_FLAGS=-D__TBB_DYNAMIC_LOAD_ENABLED=0 ;;
    # Only as C++ does it throw for lack of memory.
    mimalloc) cmake_library "$source" -DMI_{USE_CXX,INSTALL_TOPLEVEL,SKIP_COLLECT_ON_EXIT}=ON \
      -DMI_{OVERRIDE,BUILD_SHARED,BUILD_OBJECT,BUILD_TESTS}=OFF ;;
    xxhash) plain_library xxhash libxxhash xxhash.c xxhash.h ;;
    # The encodings of Unicode need none of ICU's 30 MB of data.
    icu) plain_library icuuc icu-uc 'source/common/*.cpp;source/stubdata/*.cpp' 'source/common/unicode/*.h' \
      -DHEADER_FOLDER=unicode -DINCLUDES=source/common -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG -w' \
      -DDEFINITIONS="$(printf '%s;' U_{STATIC,COMMON}_IMPLEMENTATION U_CHARSET_IS_UTF8 \
        UCONFIG_NO_{BREAK_ITERATION,FILE_IO,IDNA,LEGACY_CONVERSION,NORMALIZATION,SERVICE})" ;;
    utf8proc) cmake_library "$source" ;;
    yaml-cpp) cmake_library "$source" -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF \
      -DCMAKE_INSTALL_DATADIR=lib ;;
    libyaml) plain_library yaml yaml-0.1 'src/*.c' include/yaml.h -DINCLUDES=include \
      -DDEFINITIONS='YAML_VERSION_MAJOR=0;YAML_VERSION_MINOR=2;YAML_VERSION_PATCH=5;YAML_VERSION_STRING="0.2.5"' ;;
    pugixml) cmake_library "$source" ;;
    libwebp) cmake_library "$source" \
      -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,LIBWEBPMUX,EXTRAS}=OFF ;;
    libjpeg-turbo) cmake_library "$source" -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF ;;
    tiff) cmake_library "$source" -Dtiff-{tools,tests,contrib,docs}=OFF \
      -D{jbig,lerc,lzma,zstd,webp,libdeflate,cxx}=OFF -DCMath_LIBRARY:STRING="$([[ $PLATFORM == linux-* ]] && echo m)" ;;
    tinyexr) plain_library tinyexr tinyexr tinyexr.cc tinyexr.h ;;
    # Its images are read by our own stb_image.
    tinygltf) plain_library tinygltf tinygltf tiny_gltf.cc tiny_gltf.h \
      -DDEFINITIONS='STB_IMAGE_STATIC;STB_IMAGE_WRITE_STATIC' ;;
    cgif) plain_library cgif cgif 'src/*.c' inc/cgif.h -DINCLUDES=inc ;;
    astc-encoder) plain_library astcenc astcenc 'Source/astcenc_*.cpp' Source/astcenc.h \
      -DDEFINITIONS="$(printf '%s;' ASTCENC_DYNAMIC_LIBRARY ASTCENC_{AVX,POPCNT,F16C}=0)" ;;
    libplist) plain_library plist-2.0 libplist-2.0 'src/*.c;libcnary/node*.c' include/plist/plist.h \
      -DHEADER_FOLDER=plist -DINCLUDES='src;include;libcnary/include' \
      -DDEFINITIONS="__LITTLE_ENDIAN__;$([[ $PLATFORM == linux-* ]] && echo '_GNU_SOURCE;HAVE_STRPTIME')" ;;
    libzstd) plain_library zstd libzstd 'lib/common/*.c;lib/decompress/*.c' 'lib/zstd.h;lib/zstd_errors.h' \
      -DDEFINITIONS=ZSTD_DISABLE_ASM ;;
    tinyobjloader) plain_library tinyobjloader tinyobjloader tiny_obj_loader.cc tiny_obj_loader.h ;;
    # Only a header, without the TLS and the compression that Debian's build has.
    cpp-httplib)
      install -D -t "$PREFIX/include" "$source/httplib.h"
      printf 'Name: cpp-httplib\nDescription: HTTP\nVersion: 0\nLibs: %s\n' \
        "$([[ $PLATFORM == windows-* ]] && echo -lws2_32)" >"$PREFIX/lib/pkgconfig/cpp-httplib.pc"
      ;;
    freetype) cmake_library "$source" -DFT_REQUIRE_ZLIB=ON -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON ;;
    harfbuzz) plain_library harfbuzz harfbuzz src/harfbuzz.cc 'src/hb*.h' \
      -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w $([[ $PLATFORM == windows-* ]] && echo -Wa,-mbig-obj)" ;;
    lz4) plain_library lz4 liblz4 'lib/lz4.c;lib/lz4hc.c' 'lib/lz4.h;lib/lz4hc.h' ;;
    # On Windows it brings threads of its own, under the names of the compiler's.
    c-blosc) cmake_library "$source" -DBUILD_{SHARED,TESTS,FUZZERS,BENCHMARKS}=OFF \
      -DPREFER_EXTERNAL_{LZ4,ZLIB}=ON -DDEACTIVATE_{SNAPPY,ZSTD,SSE2,AVX2}=ON \
      -DCMAKE_C_FLAGS="$([[ $PLATFORM == windows-* ]] &&
        printf '%s\n' pthread_{create,cond_{init,destroy,signal,broadcast,wait}} | sed 's/.*/-D&=blosc_&/' | xargs)" ;;
    openvdb) cmake_library "$source" -DUSE_{EXPLICIT_INSTANTIATION,CCACHE,PKGCONFIG}=OFF \
      -DOPENVDB_{CORE_SHARED,BUILD_BINARIES,USE_DELAYED_LOADING}=OFF -DCONCURRENT_MALLOC=None \
      -D{TBB,BLOSC}_USE_STATIC_LIBS=ON -DBLOSC_USE_EXTERNAL_SOURCES=OFF \
      -DCMAKE_PROJECT_OpenVDB_INCLUDE="$ROOT/scripts/packaging/boost_headers.cmake" \
      -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w $([[ $PLATFORM == windows-* ]] && echo -Wa,-mbig-obj)" ;;
  esac
}

# GCC 12.2 reads the text of a path as Latin-1 on Windows, though it writes UTF-8 (its bug 95048). A
# copy of its header, which the compiler finds first, reads UTF-8 as later releases do.
mend_windows_paths() {
  mkdir -p "$PREFIX/include/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$("$TRIPLE-g++-posix" -print-file-name=include/c++/bits/fs_path.h)" >"$PREFIX/include/bits/fs_path.h"
}

# Each is built once.
build_libraries() {
  local package name log unpacked=("${HEADER_PACKAGES[@]}" "${RUNTIME_PACKAGES[@]}")
  mkdir -p "$PREFIX/lib/pkgconfig" "$PREFIX/built"
  if ! grep -sqxF "${unpacked[*]}" "$PREFIX/built/headers"; then
    rm -rf "$WORK/headers"
    unpack_packages amd64 "$WORK/headers" "${unpacked[@]}"
    cp -r "$WORK"/headers/usr/{include,share} "$PREFIX"
    cp -r "$WORK"/headers/usr/lib/{cmake,libCatch2WithMain.a} "$PREFIX/lib" # CMake only looks for it
    [[ $PLATFORM != windows-* ]] || mend_windows_paths
    echo "${unpacked[*]}" >"$PREFIX/built/headers"
  fi
  for package in $(source_packages); do
    name=${package%/*}
    log=$PREFIX/built/$name
    [[ ! -e $log ]] || continue
    echo "Building $name for $PLATFORM" >&2
    fetch_source "$package"
    # As a job of its own, so that its first failing command ends it.
    build_library "$name" >"$log.log" 2>&1 &
    wait $! || { tail -n 40 "$log.log" >&2 && return 1; }
    mv "$log.log" "$log"
  done
}
