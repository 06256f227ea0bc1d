#!/usr/bin/env bash
# Starts hivejoin. In a checkout it first builds, if the sources have changed. See ./run.sh --help.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

fail() {
  echo "hivejoin: $1" >&2
  exit 4
}

# Sets java and java_version.
find_java() {
  java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
    fail "no Java found${JAVA_HOME:+ in JAVA_HOME}; install JDK 17, and put it on PATH or in JAVA_HOME"
  java=$(readlink -f "$java")
  # Reading the JDK's own note is quicker than starting it.
  java_version=$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "${java%/bin/java}/release" 2>/dev/null) || true
  [[ -n $java_version ]] || java_version=$("$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p') || true
  [[ $java_version =~ ^(17|21)([^0-9]|$) ]] ||
    fail "Java ${java_version:-of an unknown version} is not supported: Hive 4.0.1 needs JDK 17 or 21. Set JAVA_HOME to one"
}

# Runs a command so that a signal to this script ends it too. It does not inherit the lock.
run_child() {
  "$@" </dev/null 9>&- &
  local child=$! status=0
  trap 'kill "$child" 2>/dev/null; wait; exit 130' INT
  trap 'kill "$child" 2>/dev/null; wait; exit 143' TERM HUP
  wait "$child" || status=$?
  trap - INT TERM HUP
  return "$status"
}

# Makes a file or folder by a function, unless another run makes it first. It appears whole or not at all.
make_once() {
  local target=$1 maker=$2 parent=${1%/*} draft
  exec 9>"$parent/lock"
  if command -v flock >/dev/null; then
    flock 9
    rm -rf "$parent"/draft.?????? 2>/dev/null || true
  fi
  if [[ ! -e $target ]]; then
    draft=$(mktemp -d "$parent/draft.XXXXXX")
    "$maker" "$draft"
    [[ -e $target ]] || mv "$draft/made" "$target"
    rm -rf "$draft"
  fi
  exec 9>&-
}

build() {
  command -v mvn >/dev/null || fail "Maven is needed to build from source; install Maven 3.6.3 or later"
  [[ -x ${java%/java}/javac ]] || fail "$java has no compiler; install a whole JDK 17, and set JAVA_HOME to it"
  export JAVA_HOME=${java%/bin/java}
  local version
  version=$(mvn -B -v 2>/dev/null | sed -n 's/.*Apache Maven \([0-9.]*\).*/\1/p') || true
  [[ $(printf '3.6.3\n%s\n' "$version" | sort -V | head -n 1) == 3.6.3 ]] ||
    fail "Maven ${version:-of an unknown version} is not supported; install Maven 3.6.3 or later"
  [[ ! -t 2 ]] || echo "Building hivejoin. The first build downloads Hive, which takes a few minutes." >&2
  if ! run_child mvn -B -q -f "$root/pom.xml" -Dquick -Dmaven.test.skip -Dbuild.folder="$1/build" package >"$1/log" 2>&1; then
    tail -n 30 "$1/log" >&2
    fail "the build failed"
  fi
  mkdir "$1/made"
  mv "$1/build/lib" "$1/made/lib"
  mv "$1"/build/hivejoin-*[0-9].jar "$1/made/lib"
  cp "$root/src/main/launcher/java.options" "$1/made/lib"
  # A server may still run on the build before this one.
  find "${1%/*}" -maxdepth 1 -name 'build-[0-9]*-[0-9]*' -mmin +1440 -exec rm -rf {} +
}

# Adds the classes that a command loads to a list, without the numbers that JDK 21 gives them.
list_classes() {
  local folder=$1
  shift
  run_child "$java" "${options[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$folder/loaded" \
    "-Dhivejoin.home=$folder" "-Duser.home=$folder" -cp "$classpath" io.hivejoin.cli.Main "$@" >/dev/null 2>&1 || true
  sed '/ source: /d; s/ id: [0-9]*$//' "$folder/loaded" >>"$folder/classes" 2>/dev/null || true
}

# Java starts in half the time from an archive of the classes that the samples, Beeline and a metastore load.
archive_classes() {
  [[ ! -t 2 ]] || echo "Preparing a class archive, once." >&2
  list_classes "$1" samples --url=
  list_classes "$1" beeline -u jdbc:hive2:/// -e 'SELECT 1'
  local with_archive=("${options[@]}" -XX:SharedArchiveFile="$1/made" -cp "$classpath")
  if ! run_child "$java" "${with_archive[@]}" -Xshare:dump -XX:SharedClassListFile="$1/classes" >/dev/null 2>&1 ||
    ! run_child "$java" "${with_archive[@]}" -Xshare:on -version >/dev/null 2>&1; then
    # Where no usable archive can be made, an empty file says not to try again.
    rm -f "$1/made" && touch "$1/made"
  fi
}

# Prints a checksum of what a command would meet in the server's process if that were started now.
conditions() {
  local name
  {
    umask
    echo "$EUID ${GROUPS[*]} ${HIVEJOIN_USER:-} ${HIVEJOIN_JAVA_OPTS:-} ${HIVEJOIN_CLASSPATH:-}"
    for name in ${!HADOOP_@} ${!KRB5@}; do echo "$name=${!name}"; done
    readlink /proc/self/ns/mnt /proc/self/ns/pid || true
    cat "$own_jar"
  } | cksum
}

# Succeeds if a command is for our own server, and would do there just what it does here.
can_hand_over() {
  local url=${HIVEJOIN_URL:-} word before='' name value port='' pid='' noted=''
  [[ ${1:-} =~ ^(logins|grandparents|teachers|scores|ancestors|join|diff|job|sql)$ ]] || return 1
  # The server reaches a caller's pipes through /proc, but not its terminal.
  [[ -r $state && -d /proc/self/fd ]] || return 1
  for word; do
    [[ $word != --verbose && $word != */dev/tty* && ! (-t 0 && $word == */dev/stdin*) ]] || return 1
    [[ $before != --url ]] || url=$word
    [[ $word != --url=* ]] || url=${word#--url=}
    before=$word
  done
  while IFS='=' read -r name value; do
    case $name in port) port=$value ;; pid) pid=$value ;; conditions) noted=$value ;; esac
  done <"$state"
  [[ $url == "jdbc:hive2://127.0.0.1:$port/default" && -d /proc/$pid && $noted == "$(conditions)" ]]
}

# The client starts a quarter sooner from an archive of the classes that one call loads.
archive_client() {
  run_child "$java" -XX:ArchiveClassesAtExit="$1/made" "${client[@]}" --version >/dev/null 2>&1 || true
  touch "$1/made"
}

# In any other locale, Java and Maven garble arguments and file names that are not ASCII.
[[ ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} =~ ^C\.(UTF-8|utf8)$ || $OSTYPE == darwin* ]] || export LC_ALL=C.UTF-8

find_java
if [[ -f $root/pom.xml ]]; then
  sources=$(cd "$root" && find pom.xml hql src/main -type f -exec cksum {} + | LC_ALL=C sort | cksum)
  cache=$root/target/launcher/build-${sources// /-}
  if [[ ! -d $cache ]]; then
    mkdir -p "${cache%/*}" 2>/dev/null || true
    [[ -w ${cache%/*} ]] || fail "cannot build: $root/target is not writable"
    make_once "$cache" build
  fi
  lib=$cache/lib
else
  lib=$root/lib
  cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/hivejoin
  mkdir -p "$cache" 2>/dev/null || true
fi

for own_jar in "$lib"/hivejoin-*[0-9].jar; do :; done
shared_options=(-XX:-UsePerfData -Xlog:disable "-Djava.io.tmpdir=${TMPDIR:-/tmp}" -Dfile.encoding=UTF-8)
[[ ! -t 0 ]] || shared_options+=(-Dhivejoin.terminal.in=true)
[[ ! -t 1 ]] || shared_options+=(-Dhivejoin.terminal.out=true)
[[ ! -t 2 ]] || shared_options+=(-Dhivejoin.terminal.err=true)
state=${HIVEJOIN_HOME:-${HOME:-}/.hivejoin}/server/state.properties
if can_hand_over "$@"; then
  client=("${shared_options[@]}" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx64m -cp "$own_jar" io.hivejoin.engine.server.Client)
  archive=${state%/*}/client.jsa
  [[ -e $archive || ! -w ${state%/*} ]] || make_once "$archive" archive_client
  exec "$java" "-XX:SharedArchiveFile=$archive" "${client[@]}" "$@"
fi

# This jar's manifest names others. JDK 21 refuses an archive unless those come before it.
jars=()
for jar in "$lib"/*.jar; do [[ ${jar##*/} == cron-utils-* ]] || jars+=("$jar"); done
jars+=("$lib"/cron-utils-*.jar)
classpath=$(IFS=: && echo "${jars[*]}")
options=(
  "@$lib/java.options" "${shared_options[@]}" -XX:+UseParallelGC
  ${HIVEJOIN_HEAP:+"-Xmx$HIVEJOIN_HEAP"}
  # Hash tables miss the TLB less on huge pages, where the system has them.
  -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages
  # Optimizing Hive's start-up code would take a core from the rows.
  -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=20000
  -XX:Tier4CompileThreshold=200000 -XX:Tier4BackEdgeThreshold=400000
  "-Dhivejoin.root=$root"
)
[[ ${HIVEJOIN_HEAP:-1g} =~ ^([0-9]+[gG]|([4-9][0-9]{2}|[0-9]{4,})[mM])$ ]] ||
  fail "HIVEJOIN_HEAP must be a size of at least 400m, such as 512m or 8g"

identity=$(cksum <<<"$java $java_version $classpath")
archive=$cache/classes-${identity// /-}.jsa
[[ -e $archive || ! -w $cache ]] || make_once "$archive" archive_classes
[[ ! -s $archive ]] || options+=("-XX:SharedArchiveFile=$archive" -XX:+VerifySharedSpaces "-Dhivejoin.archive=$archive")
[[ ${1:-} != server ]] || options+=("-Dhivejoin.conditions=$(conditions)")

read -ra more_options <<<"${HIVEJOIN_JAVA_OPTS:-}"
classpath+=${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}${HIVEJOIN_CLASSPATH:+:$HIVEJOIN_CLASSPATH}
program=(io.hivejoin.cli.Main)
if [[ ${1:-} == java && $# -ge 3 && $2 != -* ]]; then
  classpath+=:$2
  options+=(-Dorg.slf4j.simpleLogger.defaultLogLevel=off)
  program=("$3")
  shift 3
fi
exec "$java" "${options[@]}" ${more_options[@]+"${more_options[@]}"} -cp "$classpath" "${program[@]}" "$@"
