# shellcheck shell=bash
# Fetching Debian's packages into a folder. It needs no root, and leaves the system's apt alone.

APT_STATE=$WORK/apt

# private_apt ARCHITECTURE COMMAND ARGUMENT...: apt-get or apt-cache, on a system with nothing installed.
private_apt() {
  "$2" -qq -o Dir::Etc::sourcelist="$APT_STATE/sources.list" -o Dir::Etc::sourceparts=- \
    -o Dir::State::lists="$APT_STATE/lists" -o Dir::State::status=/dev/null \
    -o Dir::Cache="$APT_STATE/cache-$1" -o Debug::NoLocking=1 -o Acquire::Retries=3 \
    -o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=0 \
    -o APT::Architecture="$1" -o APT::Architectures=amd64,arm64 "${@:3}"
}

# Fetches the lists of packages from the mirror that this system uses, once in a run.
update_package_lists() {
  [[ -z ${lists_are_fresh-} ]] || return 0
  local mirror
  # shellcheck disable=SC2016 # these are apt's variables
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Release: bookworm' | sed -n 1p)
  mirror=${mirror:?apt has no lists for Debian 12; run apt-get update}
  mkdir -p "$APT_STATE"/{lists,cache-{amd64,arm64}/archives}/partial
  cat >"$APT_STATE/sources.list" <<END
deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main
deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main
deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main
END
  private_apt amd64 apt-get update
  lists_are_fresh=yes
}

# fetch_source PACKAGE[/SUITE]: unpacks it, with Debian's patches, as $WORK/sources/PACKAGE.
fetch_source() {
  local name=${1%/*} wanted=$1 download=$WORK/sources/.download
  [[ ! -d $WORK/sources/$name ]] || return 0
  [[ $wanted == */* ]] || wanted+=/bookworm
  update_package_lists
  rm -rf "$download"
  mkdir -p "$download"
  (cd "$download" && private_apt amd64 apt-get source --download-only "$wanted" >/dev/null)
  dpkg-source --no-check -q -x "$download"/*.dsc "$download/tree"
  mv "$download/tree" "$WORK/sources/$name"
}

# unpack_packages ARCHITECTURE FOLDER PACKAGE...: those packages alone. The folder appears whole,
# and lists each package's files in contents/NAME_VERSION.
unpack_packages() {
  local download=$APT_STATE/download package
  update_package_lists
  rm -rf "$download"
  mkdir -p "$download/tree/contents" "$(dirname "$2")"
  (cd "$download" && private_apt "$1" apt-get download "${@:3}")
  for package in "$download"/*.deb; do
    # shellcheck disable=SC2016 # these are dpkg's variables
    dpkg-deb --vextract "$package" "$download/tree" \
      >"$download/tree/contents/$(dpkg-deb --show --showformat '${Package}_${Version}' "$package" | tr : _)"
  done
  mv "$download/tree" "$2"
}

# copy_licence UNPACKED_FOLDER PACKAGE DESTINATION
copy_licence() {
  cp "$1/usr/share/doc/$2/copyright" "$3/$(basename "$1/contents/$2"_*).txt"
}

# with_dependencies ARCHITECTURE PACKAGE...: prints their names, and those of all that they need.
with_dependencies() {
  update_package_lists
  private_apt "$1" apt-get install --simulate "${@:2}" | awk '$1 == "Inst" { print $2 }'
}
