package io.hivejoin.bench.common;

/** A question to answer. Each input is a folder of tab-separated files unless said otherwise. */
public enum Job {
  /** Counts {@code login} for each user id and sex id, named by {@code user} and {@code sex}. */
  LOGINS,
  /** Joins {@code family} with itself. */
  GRANDPARENTS,
  /** Joins {@code student} with {@code teacher} on the course. */
  TEACHERS,
  /** Joins {@code orders} with the small {@code customers}; both are quoted CSV with a header. */
  CSV_JOIN,
  /** Joins {@code shipments} with {@code payments} on their first columns; both are large. */
  LARGE_JOIN,
  /** Lists what differs between {@code old} and {@code new}; both are CSV with a header. */
  DIFF,
  /** The same as {@link #LARGE_JOIN}, but keeps the rows of either side that have no partner. */
  FULL_JOIN,
  /** The same as {@link #LOGINS}, for March to September only. */
  LOGINS_IN_RANGE,
  /** Lists each {@code student} with their {@code class} and their {@code score}, if any. */
  SCORES,
  /** Finds four generations of ancestors in {@code family}, each with the shortest distance. */
  ANCESTORS,
  /** Joins {@code sales} with {@code customers} as text; both are CSV with a header. */
  JOIN,
  /** The same, sorted by all columns. */
  SORTED_JOIN,
  /** The same inputs with typed columns, of which a query takes four. */
  SQL_JOIN,
  /** The same query, from Parquet to Parquet. */
  PARQUET_JOIN,
  /** Sums {@code sales} by columns of {@code customers} and {@code products}. */
  STAR_JOIN,
  /** Counts one month of {@code sales}, which the query names after {@code customers}. */
  MONTH_JOIN,
  /** Runs each file of {@code queries} on the tables that {@code columns} describes. */
  TPCH
}
