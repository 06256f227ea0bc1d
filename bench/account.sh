#!/usr/bin/env bash
# Times queries over a star of CSV files, without and with their account: account.sh [ROWS].
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HIVEJOIN_HEAP=4g LC_ALL=C.UTF-8

awk -v rows="${1:-10000000}" 'BEGIN {
  srand(1)
  print "id,customer,product,amount,day" > "sales.csv"
  for (id = 1; id <= rows; id++)
    printf "%d,%d,p%d,%.2f,2024-%02d-%02d\n", id, rand() * 202000, rand() * 5000, rand() * 500, 1 + id % 12, 1 + id % 28 > "sales.csv"
  print "customer,name,region" > "customers.csv"
  for (id = 0; id < 200000; id++) printf "%d,name%d,r%d\n", id, id, id % 50 > "customers.csv"
  print "product,kind\np7,again" > "products.csv"
  for (id = 0; id < 5000; id++) printf "p%d,k%d\n", id, id % 20 > "products.csv"
}'

milliseconds() {
  local start
  start=$(date +%s%N)
  "$root/run.sh" sql --table sales.csv --table customers.csv --table products.csv -o out.tsv --force --quiet -e "$@" 2>log ||
    { cat log >&2 && return 1; }
  echo $((($(date +%s%N) - start) / 1000000))
}

compare() {
  local plain accounted
  plain=$(milliseconds "$2" --no-account)
  accounted=$(milliseconds "$2")
  awk -v name="$1" -v a="$plain" -v b="$accounted" 'BEGIN { printf "| %s | %.1f s | %.1f s | %.2f |\n", name, a / 1000, b / 1000, b / a }'
}

"$root/run.sh" --version >/dev/null
printf '| query | --no-account | with the account | ratio |\n|---|--:|--:|--:|\n'
compare 'join, giving all rows' 'SELECT id, name, amount, day FROM sales s JOIN customers c ON s.customer = c.customer'
compare 'star join with a sum' 'SELECT region, kind, SUM(amount) FROM sales JOIN customers USING (customer) JOIN products USING (product) GROUP BY region, kind'
compare 'large table second, one month of it' "SELECT region, COUNT(*) FROM customers JOIN sales USING (customer) WHERE day < '2024-02-01' GROUP BY region"
