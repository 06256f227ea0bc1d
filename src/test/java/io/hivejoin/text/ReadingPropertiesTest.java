package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Utf8;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

@PropertyDefaults(tries = 500)
class ReadingPropertiesTest {
  @Provide
  Arbitrary<List<List<String>>> tables() {
    return RandomTables.any();
  }

  /** A value with a line break and a separator may look like two records. */
  private static ReadOptions optionsFor(List<List<String>> rows, String separator) {
    return rows.stream()
            .flatMap(List::stream)
            .anyMatch(value -> StringUtils.containsAny(value, "\r\n") && value.contains(separator))
        ? ReadOptions.NONE.quotes("standard")
        : ReadOptions.NONE;
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Property(seed = "1")
  void anyTableInAnyLayoutReadsBack(@ForAll("tables") List<List<String>> rows, @ForAll long seed)
      throws IOException {
    Random style = new Random(seed);
    String separator = pick(style, "\t", ",", ";", "|", "\u0001");
    String lineEnd = pick(style, "\n", "\r\n", "\r");
    Charset encoding =
        Charset.forName(pick(style, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE", "GB18030"));
    boolean marked = encoding.name().startsWith("UTF") && style.nextBoolean();
    List<String> header =
        List.of("id", "b", "c", "d", "e").subList(0, rows.isEmpty() ? 2 : rows.get(0).size());
    String text =
        (marked ? "\uFEFF" : "")
            + pick(style, "", "", "Export" + lineEnd + lineEnd)
            + Stream.concat(Stream.of(header), rows.stream())
                .map(row -> RandomTables.line(row, separator, style))
                .collect(joining(lineEnd.repeat(1 + style.nextInt(2))))
            + pick(style, "", lineEnd);
    byte[] bytes = text.getBytes(encoding);

    Finding found =
        new OpenLayoutFinder(
                List.of("id"),
                marked
                    ? optionsFor(rows, separator)
                    : optionsFor(rows, separator).encoding(encoding.name()))
            .find("f", new ByteArrayInputStream(bytes), Map.of());

    assertThat(found.names()).as(text).isEqualTo(header);
    assertThat(
            RandomTables.read(
                Decoding.toUtf8(new ByteArrayInputStream(bytes), found.layout().encoding()),
                found.layout()))
        .as(text)
        .isEqualTo(rows);
  }

  @Property(seed = "2")
  void whatIsWrittenReadsBack(@ForAll("tables") List<List<String>> rows, @ForAll boolean commas)
      throws IOException {
    RowWriter writer = new RowWriter(commas ? Separator.COMMA : Separator.TAB);
    writer.addRow(
        List.of("id", "b", "c", "d", "e").subList(0, rows.isEmpty() ? 2 : rows.get(0).size()));
    rows.forEach(writer::addRow);
    byte[] bytes = Arrays.copyOf(writer.bytes(), writer.length());

    Layout layout =
        new OpenLayoutFinder(List.of("id"), optionsFor(rows, commas ? "," : "\t"))
            .find("f", new ByteArrayInputStream(bytes), Map.of())
            .layout();

    assertThat(RandomTables.read(new ByteArrayInputStream(bytes), Layout.parse(layout.encode())))
        .isEqualTo(rows);
  }

  @Property(seed = "3", tries = 3000)
  void recordIsRefusedJustIfItIsNotUtf8(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] text =
        IntStream.range(0, 12)
            .mapToObj(part -> pick(random, "a", "bcd", ",", " ", "名"))
            .collect(joining())
            .getBytes(UTF_8);
    if (random.nextBoolean()) {
      text[random.nextInt(text.length)] =
          (byte) (random.nextBoolean() ? 0x80 + random.nextInt(0x80) : 0);
    }
    Layout layout = Layout.parse(pick(random, ",", "blanks", "none", "名"));
    Records records = new Records();
    records.reset(text, 0);
    new RecordScanner(layout).scan(records, 0, text.length, true);

    assertThat(new RecordChecker(layout).faultOf(records, 0) == null)
        .isEqualTo(Utf8.isWellFormed(text) && !ArrayUtils.contains(text, (byte) 0));
  }

  /**
   * The same bytes go through the stream, which takes a short cut for plain lines, and the scanner
   * alone.
   */
  @Property(seed = "4", tries = 2000)
  void plainLinesAreCutAsTheScannerCutsThem(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String separator = pick(random, "\t", ",", "\u0001", " ");
    byte[] text =
        IntStream.range(0, 400)
            .mapToObj(
                part ->
                    random.nextInt(25) == 0
                        ? pick(
                            random, " ", "\t", "\"", "\\N", "\r", "\0", "\u000b", "\u3000",
                            "\u00A0", "\uFEFF", "!")
                        : pick(
                            random,
                            "a",
                            "bcdefghij",
                            "0",
                            "名",
                            "À",
                            separator,
                            separator,
                            "\n",
                            "\r\n"))
            .collect(joining())
            .getBytes(UTF_8);
    text[random.nextInt(text.length)] = (byte) random.nextInt(256);
    Layout layout = Layout.of(Separator.parse(separator));
    RecordChecker checker = new RecordChecker(layout);
    Records records = new Records();
    IntFunction<String> describe =
        record ->
            records.position(record)
                + ":"
                + records.length(record)
                + records.values(record)
                + Optional.ofNullable(checker.faultOf(records, record)).map(Fault::reason);

    int end = random.nextBoolean() ? text.length : random.nextInt(text.length);
    List<String> streamed = new ArrayList<>();
    try (RecordStream in = new RecordStream(new ByteArrayInputStream(text), layout, 0, end)) {
      while (in.read(records, 1 + random.nextInt(30))) {
        IntStream.range(0, records.size()).mapToObj(describe).forEach(streamed::add);
      }
    }
    records.reset(text, 0);
    RecordScanner scanner = new RecordScanner(layout);
    for (int at = 0; at < end; ) {
      at = scanner.scan(records, at, text.length, true);
    }

    assertThat(streamed)
        .isEqualTo(
            IntStream.range(0, records.size())
                .filter(record -> records.filledWidth(record) > 0)
                .mapToObj(describe)
                .toList());
  }
}
