# Sourced by the other scripts. Installs what is missing into the user's cache folder and puts it on PATH.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/usher"
export PATH="$cache/tools/bin:$cache/rust/bin:$cache/binaryen/bin:$PATH"

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

apt_install() {
  have apt-get || return 1
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

ensure_wasm_target() {
  have rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] && return
  if have micromamba; then
    say "Installing Rust 1.96 with the wasm32 target from conda-forge into $cache/rust"
    micromamba create -y -q -p "$cache/rust" -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 binaryen
    hash -r
  else
    have rustup || fail "Rust is missing. Install it from https://rustup.rs and run this again."
    say "Installing the wasm32 target with rustup"
    rustup target add wasm32-unknown-unknown
  fi
}

# Unoptimised builds of these tools compile several times sooner, and are fast enough.
install_tool() {
  say "Installing $1 $2 into $cache/tools (a few minutes, once)"
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --force --root "$cache/tools" "$1" --version "$2" "${@:3}"
}

ensure_wasm_bindgen() {
  ensure_wasm_target
  local bindgen
  bindgen="$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] || install_tool wasm-bindgen-cli "$bindgen" --bin wasm-bindgen
}

ensure_cargo_leptos() {
  ensure_wasm_bindgen
  have cargo-leptos || install_tool cargo-leptos 0.3.11 --locked --features no_downloads
}

ensure_wasm_opt() {
  have wasm-opt && return
  if have micromamba; then
    say "Installing binaryen from conda-forge into $cache/binaryen"
    micromamba create -y -q -p "$cache/binaryen" -c conda-forge binaryen
  else
    install_tool wasm-opt 0.116.1 --locked
  fi
}

ensure_npm_packages() {
  have npm || fail "Node.js 20 or later is missing. Install it and run this again."
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages"
    npm ci --no-audit --no-fund
  fi
}

ensure_chromium() {
  [ -n "${CHROMIUM:-}" ] || have chromium || apt_install chromium || fail "Install Chromium, or name its program in CHROMIUM."
}

# The full browser starts its own interface for each test, which makes a test half as long again.
prefer_headless_shell() {
  [ -z "${CHROMIUM:-}" ] || return 0
  have chromium-headless-shell || apt_install chromium-headless-shell || return 0
  CHROMIUM="$(command -v chromium-headless-shell)"
  export CHROMIUM
}

ensure_firefox() {
  [ -n "${FIREFOX:-}" ] || have firefox-esr || have firefox || apt_install firefox-esr || fail "Install Firefox, or name its program in FIREFOX."
}

ensure_postgres() {
  have initdb && return
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install postgresql || fail "Install PostgreSQL, and put initdb on PATH."
  PATH="$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)"
}

ensure_python_linters() {
  local linters="$cache/python-linters"
  if ! cmp -s training/requirements-lint.txt "$linters/installed.txt"; then
    say "Installing ruff and mypy into $linters"
    python3 -m venv "$linters" || { apt_install python3-venv && python3 -m venv "$linters"; }
    "$linters/bin/pip" install --quiet --disable-pip-version-check -r training/requirements-lint.txt
    cp training/requirements-lint.txt "$linters/installed.txt"
  fi
  PATH="$PATH:$linters/bin"
}

# Sets `python` to one that has PyTorch and ONNX Runtime: the one named by USHER_PYTHON, or else Usher's own.
ensure_training_python() {
  python="${USHER_PYTHON:-$cache/training/bin/python}"
  [ ! -x "$python" ] || return 0
  say "Installing PyTorch and ONNX Runtime into $cache/training"
  python3 -m venv "$cache/training"
  "$python" -m pip install --quiet -r training/requirements.txt
}
