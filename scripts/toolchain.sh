# shellcheck shell=sh
# Sourced by the other scripts: finds what a build needs, or says plainly what is missing.

# The system and the processor as the names of releases spell them, and the ending of a program's name.
# shellcheck disable=SC2034
case $(uname -s) in
  Darwin) SYSTEM=macos EXE= ;;
  Linux) SYSTEM=linux EXE= ;;
  *) SYSTEM=windows EXE=.exe ;;
esac
# shellcheck disable=SC2034
PROCESSOR=$(uname -m | sed s/arm64/aarch64/)

fail() {
  printf '\nError: %s\n' "$1" >&2
  exit 2
}

# need PROGRAM ADVICE
need() {
  command -v "$1" >/dev/null 2>&1 || fail "Troupe's build needs $1 on PATH; $2"
}

# Sets JAVA_HOME to a JDK 25 or later. The default java may be older.
find_jdk() {
  on_path=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p' | tr -d '\r') || true
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* \
    "${HOME:-}"/.jdks/* "/c/Program Files"/*/jdk-*; do
    if [ -x "$home/bin/javac" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$home/release"; then
      JAVA_HOME=$home
      export JAVA_HOME
      return
    fi
  done
  fail "Troupe's build needs JDK 25; install one (such as Temurin 25), and set JAVA_HOME if it is in an unusual place"
}

find_toolchain() {
  PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
  find_jdk
  need mvn "install Apache Maven 3.8 or later"
  need cargo "install Rust with rustup"
}

# Puts the programs that scripts/tools/install provides on PATH. They live outside the clone.
use_tools() {
  TROUPE_TOOLS=${TROUPE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/troupe-tools}
  PATH=$TROUPE_TOOLS/bin:$PATH:/usr/sbin
  export TROUPE_TOOLS PATH
}

# What a release's Java runtime is made of.
JLINK_OPTIONS="--strip-java-debug-attributes --no-header-files --no-man-pages --add-modules
  java.base,java.logging,java.management,java.naming,java.net.http,java.sql,java.xml,jdk.jfr,jdk.unsupported"
export JLINK_OPTIONS

project_version() {
  sed -n 's|^  <version>\(.*\)</version>|\1|p' pom.xml
}

# embed FOLDER LEVEL CARGO...
# Runs the build command CARGO so that the launcher carries FOLDER, compressed at that level of Zstandard.
embed() {
  COPYFILE_DISABLE=1 tar -C "$1" -cf - . | zstd --quiet --force -T0 "-$2" --long=28 -o "$1.tar.zst"
  name=$(project_version)-$(git hash-object --no-filters "$1.tar.zst" | cut -c 1-12)
  payload=../../../$1.tar.zst
  shift 2
  (cd cli/launcher && TROUPE_PAYLOAD=$payload TROUPE_PAYLOAD_NAME=$name "$@" --features payload)
}
