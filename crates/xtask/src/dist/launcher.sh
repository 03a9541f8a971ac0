#!/bin/sh
# Runs the command-line tool that was built for this system.
architecture=$(uname -m | sed s/arm64/aarch64/)
if [ "$(uname -s)" = Darwin ]; then
	platform=macos-$architecture
elif getconf GNU_LIBC_VERSION >/dev/null 2>&1; then
	platform=linux-$architecture-glibc
else
	platform=linux-$architecture-musl
fi
tool=$(dirname "$(readlink -f "$0")")/$platform/minislots
if [ ! -f "$tool" ]; then
	echo "error: this download has no tool for $platform; build one with \`cargo build --release\` in a clone" >&2
	exit 1
fi
exec "$tool" "$@"
