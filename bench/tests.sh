#!/usr/bin/env bash
# Times `run.sh test` on 50 small cases: tests.sh [CASES]. Each has two fixtures, a join and its expected rows.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo 'SELECT name, SUM(total) AS total FROM orders JOIN customers ON customer = id GROUP BY name;' >"$work/revenue.hql"
for number in $(seq "${1:-50}"); do
  folder=$work/tests/$(printf 'case-%04d' "$number")
  mkdir -p "$folder/given" "$folder/expect"
  printf 'customer INT,total INT\n1,%d\n1,5\n2,7\n9,1\n' "$number" >"$folder/given/orders.csv"
  printf 'id INT,name\n1,Ann\n2,Bob\n' >"$folder/given/customers.csv"
  printf 'name,total\nAnn,%d\nBob,7\n' $((number + 5)) >"$folder/expect/result.csv"
  echo "source $work/revenue.hql;" >"$folder/run.hql"
done

"$root/run.sh" test "$work/tests" 2>"$work/log" || { cat "$work/log" >&2 && exit 1; }
sed -n 's/^ok .*(\(.*\) s)$/\1/p' "$work/log" | LC_ALL=C awk '
  NR == 1 { first = $1; next }
  { sum += $1; if ($1 > slowest) slowest = $1 }
  END {
    print "| cases | first | mean of the others | slowest of the others |\n|--:|--:|--:|--:|"
    printf "| %d | %.2f s | %.2f s | %.2f s |\n", NR, first, sum / (NR - 1), slowest
  }'
