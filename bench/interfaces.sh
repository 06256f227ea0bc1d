#!/usr/bin/env bash
# Times a job through each interface: interfaces.sh DATA WORKLOAD..., after run.sh has made the data.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
data=$(cd "$1" && pwd)
shift
work=$(mktemp -d)
export HIVEJOIN_HOME=$work/home HIVEJOIN_HEAP=4g
trap '"$root/run.sh" server stop 2>/dev/null; rm -rf "$work"' EXIT

# Prints the median seconds of three runs. The last one's rows must be those of the command line.
timed() {
  local TIMEFORMAT='%1R'
  for _ in 1 2 3; do
    rm -f "$work/rows"
    { time "$@" >"$work/rows" 2>"$work/log"; } 2>&1 || { cat "$work/log" >&2 && exit 1; }
  done >"$work/seconds"
  LC_ALL=C sort -S 25% "$work/rows" | cksum >"$work/sum"
  [[ -f $work/first ]] || cp "$work/sum" "$work/first"
  cmp -s "$work/sum" "$work/first" || { echo "other rows from: $*" >&2 && exit 1; }
  echo -n " $(sort -n "$work/seconds" | sed -n 2p) s |"
}

"$root/run.sh" --version >/dev/null
lib=$(find "$root/target/launcher" -maxdepth 1 -name 'build-*' -printf '%T@ %p\n' | sort -n | tail -n 1 | cut -d' ' -f2-)/lib
javac -proc:none -cp "$lib/*" -d "$work" "$root/bench/ThroughApi.java"

echo '| workload | command line | API by run.sh | API on plain Java | Beeline | warm server |'
echo '|---|--:|--:|--:|--:|--:|'
for workload in "$@"; do
  job=${workload%%-*} options=() variables=()
  for input in "$data/$workload"/*/; do
    options+=("--$(basename "$input")" "$input")
    variables+=(--hivevar "$(basename "$input")=$input")
  done
  rm -f "$work/first"
  echo -n "| $workload |"
  timed "$root/run.sh" "$job" "${options[@]}"
  timed "$root/run.sh" java "$work" ThroughApi "$job" "${options[@]}"
  timed java "@$lib/java.options" -Xmx4g -Dorg.slf4j.simpleLogger.defaultLogLevel=off \
    -cp "$lib/*:$work" ThroughApi "$job" "${options[@]}"
  timed "$root/run.sh" beeline --silent=true --outputformat=tsv2 -f "$root/hql/$job.hql" "${variables[@]}"
  url=$("$root/run.sh" server start)
  for _ in 1 2; do "$root/run.sh" --url "$url" >/dev/null 2>&1; done
  timed "$root/run.sh" "$job" "${options[@]}" --url "$url"
  "$root/run.sh" server stop 2>/dev/null
  echo
done
