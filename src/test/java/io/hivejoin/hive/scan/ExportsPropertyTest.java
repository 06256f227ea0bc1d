package io.hivejoin.hive.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.JobColumn;
import io.hivejoin.text.layout.JobLayoutFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;

/** Random tables, saved as other programs save them, read back in splits of any size. */
class ExportsPropertyTest {
  private static final List<String> HEADER = List.of("id", "name", "note");

  private enum Export {
    REPEATED_HEADER,
    COMMENTS,
    SEPARATOR_LINE,
    BOX,
    PSQL,
    ROW_NAMES,
    BACKSLASHES,
    NO_QUOTES,
    SHORT_RECORDS,
    NULL_WORD
  }

  private static String value(Random random) {
    List<String> parts =
        List.of(
            "a", "名", "7", "-", "----", "#", "# x", "+", "(1 row)", "id", "NA", "\"", "\\", ",",
            "sep=;");
    return random.nextInt(6) == 0
        ? ""
        : random
            .ints(1 + random.nextInt(3), 0, parts.size())
            .mapToObj(parts::get)
            .collect(joining());
  }

  private static String quoted(String value) {
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private static String line(Export export, List<String> row, int number) {
    Function<UnaryOperator<String>, List<String>> each = cell -> row.stream().map(cell).toList();
    return switch (export) {
      case REPEATED_HEADER, COMMENTS -> String.join(",", each.apply(ExportsPropertyTest::quoted));
      case SEPARATOR_LINE -> String.join("~", each.apply(ExportsPropertyTest::quoted));
      case BOX ->
          "| "
              + String.join(
                  " | ", each.apply(cell -> "%-21s".formatted(cell.isEmpty() ? "NULL" : cell)))
              + " |";
      case PSQL -> " " + String.join(" | ", each.apply("%-21s"::formatted));
      case ROW_NAMES ->
          (number == 0 ? "" : "\"" + number + "\" ")
              + String.join(" ", each.apply(ExportsPropertyTest::quoted));
      case BACKSLASHES ->
          String.join(",", each.apply(cell -> '"' + cell.replaceAll("[\"\\\\]", "\\\\$0") + '"'));
      case NO_QUOTES -> String.join("\t", row);
      case SHORT_RECORDS ->
          String.join("\t", each.apply(cell -> cell.isEmpty() ? "" : quoted(cell))).stripTrailing();
      case NULL_WORD -> String.join(";", each.apply(cell -> cell.isEmpty() ? "?" : quoted(cell)));
    };
  }

  private static String save(Export export, List<List<String>> rows, Random random) {
    String rule = String.join("+", Collections.nCopies(HEADER.size(), "-".repeat(23)));
    String names = line(export, HEADER, 0) + "\n";
    String header =
        switch (export) {
          case COMMENTS -> "## a \"note, or two\n#more\n".repeat(random.nextInt(40)) + names;
          case SEPARATOR_LINE -> "sep=~\n" + names;
          case BOX -> "+" + rule + "+\n" + names + "+" + rule + "+\n";
          case PSQL -> names + rule + "\n";
          default -> names;
        };
    StringBuilder text = new StringBuilder(header);
    for (int row = 0; row < rows.size(); row++) {
      text.append(line(export, rows.get(row), row + 1)).append('\n');
      text.append(
          (export == Export.REPEATED_HEADER || export == Export.BOX) && random.nextInt(4) == 0
              ? header
              : "");
    }
    text.append(
        export == Export.BOX
            ? "+" + rule + "+\n" + rows.size() + " rows selected (0.2 seconds)\n"
            : "");
    text.append(export == Export.PSQL ? "(" + rows.size() + " rows)\n\n" : "");
    return text.toString().replace("\n", random.nextBoolean() ? "\n" : "\r\n");
  }

  private static ReadOptions optionsFor(Export export) {
    return switch (export) {
      case BACKSLASHES -> ReadOptions.NONE.quotes("backslash");
      case NO_QUOTES -> ReadOptions.NONE.quotes("none");
      case SHORT_RECORDS -> ReadOptions.NONE.pad(true).separator("tab");
      case NULL_WORD -> ReadOptions.NONE.nullWord("?");
      default -> ReadOptions.NONE;
    };
  }

  @Property(seed = "1", tries = 600, generation = GenerationMode.RANDOMIZED)
  void anyTableInAnyExportReadsBack(@ForAll Export export, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<List<String>> rows =
        IntStream.range(0, random.nextInt(25))
            .mapToObj(row -> List.of(value(random) + "k", value(random), value(random)))
            .toList();
    String text = save(export, rows, random);
    Path path = Files.writeString(Files.createTempFile("export", ".txt"), text);
    try {
      SourceFile file =
          SourceFile.list(new org.apache.hadoop.fs.Path(path.toUri()), "f", FilesTest.CONF).get(0);
      List<JobColumn> columns =
          HEADER.stream().map(name -> new JobColumn(List.of(name), JobColumn.Use.VALUE)).toList();
      Layout layout =
          file.examine(new JobLayoutFinder("t", columns, optionsFor(export), false), FilesTest.CONF)
              .layout();
      List<String> found = new ArrayList<>();
      for (List<FilePiece> pieces :
          SplitPlanner.plan(
              List.of(FilePiece.whole(0, file, Layout.parse(layout.encode()))),
              30 + random.nextInt(900),
              true,
              FilesTest.CONF)) {
        found.addAll(
            FilesTest.rows(
                new CheckedRecords(
                    new RecordSplit(file.path(), pieces, new String[0]), FilesTest.CONF)));
      }
      assertThat(found)
          .as(text)
          .isEqualTo(rows.stream().map(row -> String.join("|", row)).toList());
    } finally {
      Files.delete(path);
    }
  }
}
