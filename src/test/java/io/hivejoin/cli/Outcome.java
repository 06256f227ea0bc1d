package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;

/** What a call printed, and how it ended. Rows are written as in {@code a|b; c|d}. */
record Outcome(int status, String out, String err) {
  Outcome succeeds() {
    assertThat(status).as(err).isZero();
    return this;
  }

  Outcome fails(int expected, String... phrases) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(out).isEmpty();
    return says(phrases);
  }

  Outcome says(String... phrases) {
    Arrays.stream(phrases).forEach(phrase -> assertThat(err).contains(phrase));
    return this;
  }

  Outcome hasHeader(String header) {
    assertThat(succeeds().out).startsWith(header.replace('|', '\t') + "\n");
    return this;
  }

  Outcome hasRows(String rows) {
    assertThat(succeeds().rows())
        .containsExactlyInAnyOrderElementsOf(Splitter.on("; ").omitEmptyStrings().split(rows));
    return this;
  }

  List<String> rows() {
    return out.lines().skip(1).map(line -> line.replace('\t', '|')).toList();
  }
}
