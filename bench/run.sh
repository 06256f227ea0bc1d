#!/usr/bin/env bash
# Builds the benchmark when its sources have changed, then runs it. See --help.
set -euo pipefail

bench=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
stamp=$bench/target/built
harness=$bench/harness/target

is_stale() {
  [[ ! -f $stamp ]] ||
    [[ -n $(find "$bench/pom.xml" "$bench"/*/pom.xml "$bench"/*/src/main -newer "$stamp") ]]
}

if is_stale; then
  echo "building the benchmark" >&2
  mvn --quiet --batch-mode --file "$bench/pom.xml" -DskipTests package >&2
  mkdir -p "$bench/target"
  touch "$stamp"
fi

# The serial collector has no background threads to take a core from the process being timed.
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -Dbench.home="$bench" \
  -cp "$harness/harness.jar:$(<"$harness/classpath.txt")" io.hivejoin.bench.Main "$@"
