# shellcheck shell=bash
# Installing packages and building, for the scripts beside this folder. All talk goes to stderr,
# so that a script's stdout is the program's own.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# packages GROUP...: the Debian packages of those groups in packages.txt.
packages() {
  local group
  for group in "$@"; do
    awk -v group="$group" '$1 == group { for (i = 2; i <= NF; ++i) print $i }' \
      "$ROOT/scripts/lib/packages.txt"
  done
}

is_installed() {
  case $1 in
    # Node.js often comes from elsewhere, and Debian's npm would conflict with it.
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed' ;;
  esac
}

# patiently COMMAND...: runs apt-get again for as long as another package manager holds one of its
# locks, up to half an hour. apt's own option for that covers only one of the three.
patiently() {
  local errors status deadline=$((SECONDS + 1800)) told=
  while true; do
    status=0
    errors=$("$@" 2>&1 >/dev/null) || status=$?
    if [[ $status -eq 0 || $errors != *"Could not get lock"* || $SECONDS -ge $deadline ]]; then
      [[ -z $errors ]] || echo "$errors" >&2
      return "$status"
    fi
    [[ -n $told ]] || echo "Waiting for another package manager to finish." >&2
    told=yes
    sleep 2
  done
}

# install_missing GROUP...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian; assuming the equivalents of: $(packages "$@" | xargs)" >&2
    return
  fi
  local package missing=() as_root=()
  for package in $(packages "$@"); do
    is_installed "$package" || missing+=("$package")
  done
  if [[ ${#missing[@]} -eq 0 ]]; then
    return
  fi
  echo "Installing: ${missing[*]}" >&2
  if [[ $EUID -ne 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  local apt=("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq
    -o Acquire::Retries=3)
  # One unreachable third-party source should not stop an install that does not need it.
  patiently "${apt[@]}" update || echo "Going on with the package lists that could be fetched." >&2
  patiently "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 generator=(-G Ninja)
  shift
  if [[ -f $folder/CMakeCache.txt ]]; then
    generator=() # a folder keeps the generator that it was made with
  fi
  cmake -S "$ROOT" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

# build TARGET [CMAKE_OPTION...]: in Release, in build/.
build() {
  local target=$1
  shift
  configure "$ROOT/build" -DCMAKE_BUILD_TYPE=Release "$@"
  cmake --build "$ROOT/build" --parallel "$(nproc)" --target "$target" >&2
}
