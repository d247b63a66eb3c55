# shellcheck shell=bash
# Gathers Debian's build of Mesa's software driver, and every library that it needs but glibc.

# A process may also load the system's own copies of these, which must not be taken for ours. Any
# other library is shared with the system's driver, if that was first: a newer one serves both.
is_private_library() {
  [[ $1 =~ ^lib(EGL_mesa|GLdispatch|glapi|gbm|LLVM) ]]
}

bundled_name() {
  if is_private_library "$1"; then echo "pfx-$1"; else echo "$1"; fi
}

# add_library NAME: with those that it needs. add_mesa sets the three folders.
add_library() {
  local file copy needed
  copy=$folder/$(bundled_name "$1")
  if [[ -e $copy ]] || grep -q "/$1\$" "$tree"/contents/libc6_*; then
    return
  fi
  file=$(realpath "$(find "$tree" -name "$1" -print -quit)")
  cp "$file" "$copy"
  copy_licence "$tree" "$(basename "$(grep -lxF ".${file#"$tree"}" "$tree"/contents/*)" | cut -d_ -f1)" "$licences"
  # shellcheck disable=SC2016 # the loader expands it
  patchelf --set-rpath '$ORIGIN' "$copy"
  if is_private_library "$1"; then
    patchelf --set-soname "pfx-$1" "$copy"
  fi
  for needed in $(patchelf --print-needed "$copy"); do
    add_library "$needed"
    if is_private_library "$needed"; then
      patchelf --replace-needed "$needed" "pfx-$needed" "$copy"
    fi
  done
}

# add_mesa FOLDER LICENCE_FOLDER
add_mesa() {
  local folder=$1 licences=$2 tree=$WORK/$PLATFORM/mesa packages name
  if [[ ! -d $tree ]]; then
    packages=$(with_dependencies "$DEBIAN_NAME" libegl1 libegl-mesa0 libgl1-mesa-dri)
    # shellcheck disable=SC2086 # one word a package
    unpack_packages "$DEBIAN_NAME" "$tree" $packages
  fi
  tree=$(realpath "$tree")
  mkdir -p "$folder"
  for name in libEGL.so.1 libEGL_mesa.so.0 swrast_dri.so; do
    add_library "$name"
  done
  echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "pfx-libEGL_mesa.so.0"}}' \
    >"$folder/egl_vendor.json"
}
