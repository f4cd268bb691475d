#!/bin/sh
# Installs the programs that the tests need, where they are missing. $1 is the environment's Python.
set -eu

has() { PATH="$PATH:/usr/sbin" command -v "$1" > /dev/null; }

apt_install() {
    [ "$(id -u)" = 0 ] && as_root=env || as_root="sudo env"
    $as_root apt-get update -qq
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# Usage: need COMMAND DEBIAN_PACKAGE HOMEBREW_FORMULA
need() {
    if has "$1"; then
        return
    elif has apt-get; then
        apt_install "$2"
    elif has brew; then
        brew install "$3"
    else
        echo "The tests need $1. Install it and try again." >&2
        exit 1
    fi
}

need git git git
need npm npm node
need nginx nginx-light nginx
need openssl openssl openssl

if grep -qs '^ID=debian' /etc/os-release; then
    need chromium chromium chromium
    need chromium-headless-shell chromium-headless-shell chromium
    # Firefox and WebKit, with a screen and WebGL that need no GPU.
    others="firefox-esr webkit2gtk-driver xvfb libgl1-mesa-dri libegl1"
    dpkg --status $others > /dev/null 2>&1 || apt_install --no-install-recommends $others
elif [ -z "${CHROMIUM:-}" ] && ! has chromium; then
    "$1" -m playwright install --with-deps chromium
fi
