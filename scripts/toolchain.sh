# shellcheck shell=sh
# Sourced by the other scripts: finds what a build needs, or says plainly what is missing.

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
