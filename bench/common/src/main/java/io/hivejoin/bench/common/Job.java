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
  DIFF
}
