# shellcheck shell=bash
# Unpacks the archive of $PLATFORM in $TRIAL, and runs its programs on this x86-64 Linux.

# A folder that has glibc, and nothing else.
glibc_root() {
  [[ -d $WORK/$PLATFORM/glibc ]] || unpack_packages "$DEBIAN_NAME" "$WORK/$PLATFORM/glibc" libc6 >&2
  echo "$WORK/$PLATFORM/glibc"
}

# write_launcher FILE PROGRAM
write_launcher() {
  printf '#!/bin/bash\nexec %s "$@"\n' "$(printf '%q ' "${HOST[@]}" "$2")" >"$1"
  chmod +x "$1"
}

# Sets UNPACKED, the archive's folder; HOST, the command that runs its programs; and PROGRAM, which
# starts its pfxrender.
unpack_archive() {
  local folder="$TRIAL/any földer"
  UNPACKED=$folder/$ARCHIVE
  PROGRAM=$TRIAL/$PLATFORM/pfxrender
  case $PLATFORM in
    windows-x86_64) HOST=(wine) ;;
    linux-x86_64) HOST=() ;;
    linux-arm64) HOST=(qemu-aarch64 -cpu cortex-a72 -L "$(glibc_root)") ;;
  esac
  [[ ! -d $UNPACKED ]] || return 0
  if ! (cd "$ROOT/dist" && grep " $ARCHIVE_FILE\$" SHA256SUMS | sha256sum --check --quiet); then
    echo "Make the archive first: scripts/package $PLATFORM" >&2
    exit 2
  fi
  mkdir -p "$folder" "$TRIAL/$PLATFORM"
  case $ARCHIVE_FILE in
    *.zip) unzip -q "$ROOT/dist/$ARCHIVE_FILE" -d "$folder" ;;
    *) tar -xf "$ROOT/dist/$ARCHIVE_FILE" -C "$folder" ;;
  esac
  write_launcher "$PROGRAM" "$UNPACKED/bin/pfxrender$SUFFIX"
  if [[ $PLATFORM == linux-arm64 ]]; then # a program under QEMU can start only this machine's own
    mv "$UNPACKED"/bin/pfxrender-vdb{,.arm64}
    write_launcher "$UNPACKED/bin/pfxrender-vdb" "$UNPACKED/bin/pfxrender-vdb.arm64"
  fi
}

# beside_the_archive PROGRAM: copies it to where it finds the archive's driver and helper.
beside_the_archive() {
  cp "$1" "$UNPACKED/bin/"
  echo "$UNPACKED/bin/$(basename "$1")"
}

# relay_programs FOLDER NAME...: makes this system's programs of those names usable under Wine.
relay_programs() {
  local name
  install_missing "$PLATFORM"
  "$TRIPLE-g++-posix" -std=c++20 -O1 -municode -static -o "$1/relay" "$ROOT/scripts/packaging/relay.cpp"
  for name in "${@:2}"; do
    cp "$1/relay.exe" "$1/$name.exe"
  done
}

start_wine() {
  local tools=$TRIAL/$PLATFORM key
  relay_programs "$tools" ffmpeg ffprobe pngcheck
  Xvfb -displayfd 3 -nolisten tcp 3>"$TRIAL/display" 2>/dev/null &
  display_server=$!
  until [[ -s $TRIAL/display ]]; do
    kill -0 "$display_server"
    sleep 0.1
  done
  DISPLAY=:$(<"$TRIAL/display")
  export DISPLAY LC_ALL=C.UTF-8 WINEPREFIX=$WORK/$PLATFORM/wine WINEDEBUG=-all \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' WINEPATH=Z:$tools
  mkdir -p "$WINEPREFIX"
  wineserver --persistent >/dev/null 2>&1
  wine winecfg -v win10 >/dev/null 2>&1
  for key in 'HKCU' 'HKLM\System\CurrentControlSet\Control\Session Manager'; do # so that WINETMP counts
    wine reg delete "$key\\Environment" /v TMP /f >/dev/null 2>&1 || true
  done
  # This keeps Wine's desktop up. A test's program would otherwise start it, and lend it its pipes.
  wine notepad >/dev/null 2>&1 &
}

# The end-to-end tests skip what PFX_HOST cannot show.
start_host() {
  case $PLATFORM in
    windows-x86_64) start_wine && export PFX_HOST=wine ;;
    linux-x86_64) export PFX_HOST=archive ;;
    linux-arm64) export PFX_HOST=qemu ;;
  esac
}

stop_hosts() {
  if [[ -n ${display_server-} ]]; then
    wineserver --kill || true
    kill "$display_server"
  fi
}
