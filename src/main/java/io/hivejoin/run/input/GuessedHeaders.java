package io.hivejoin.run.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.error.BadInputException;
import io.hivejoin.hive.scan.FilePiece;
import io.hivejoin.hive.scan.ValueSearch;
import io.hivejoin.text.layout.JobColumn;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Stops a job whose guessed header would find a partner as a record, and so may cost it a row. */
public final class GuessedHeaders {
  private final Map<Input, int[]> keysByInput = new LinkedHashMap<>();

  /** Adds one of the job's inputs. Where it declares no key, any column may be one. */
  public void add(Input input, List<JobColumn> columns) {
    boolean declared = columns.stream().anyMatch(JobColumn::isKey);
    int width =
        input.parts().stream().mapToInt(part -> part.layout().columnCount()).max().orElse(0);
    keysByInput.put(
        input,
        IntStream.range(0, width)
            .filter(column -> !declared || columns.get(column).isKey())
            .toArray());
  }

  public void refuseMatches(Configuration conf) {
    keysByInput.forEach(
        (input, keys) -> {
          Map<List<String>, Input.Part> guesses = new LinkedHashMap<>();
          for (Input.Part part : input.parts()) {
            if (part.finding().guessedHeader()) {
              guesses.putIfAbsent(
                  Arrays.stream(keys).mapToObj(part.finding()::guessedValue).toList(), part);
            }
          }
          guesses.forEach(
              (values, part) ->
                  partnerOf(values, input, conf)
                      .or(() -> partnerAmong(guesses, values))
                      .ifPresent(partner -> refuse(input, part, partner)));
        });
  }

  /** A job with one input joins that to itself. */
  private Optional<String> partnerOf(List<String> values, Input own, Configuration conf) {
    ValueSearch search = new ValueSearch(values, conf);
    return keysByInput.keySet().stream()
        .filter(input -> !input.equals(own) || keysByInput.size() == 1)
        .flatMap(input -> input.parts().stream().map(part -> firstIn(part, input, search)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Two unknown headers that share the key's name bear each other out. */
  private @Nullable String firstIn(Input.Part part, Input input, ValueSearch search) {
    FilePiece file = FilePiece.whole(0, part.file(), part.layout());
    boolean mayStartWithHeader = keysByInput.size() > 1 && !part.finding().hasHeader();
    return Uncheck.get(
        () -> search.firstIn(file, requireNonNull(keysByInput.get(input)), mayStartWithHeader));
  }

  private Optional<String> partnerAmong(
      Map<List<String>, Input.Part> guesses, List<String> values) {
    return guesses.entrySet().stream()
        .filter(other -> keysByInput.size() == 1 && !other.getKey().equals(values))
        .filter(other -> !Collections.disjoint(other.getKey(), values))
        .map(other -> other.getValue().file().name())
        .findFirst();
  }

  private static void refuse(Input input, Input.Part part, String partner) {
    throw new BadInputException(
        "%s: '%s' looks like a header, but as a record it has a partner (%s). Say --header %s or --no-header %4$s"
            .formatted(
                part.file().name(),
                Iterables.getLast(part.finding().skipped()),
                partner,
                input.name()));
  }
}
