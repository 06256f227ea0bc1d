package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.text.Layout;
import io.hivejoin.text.Quotes;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for a file of expected rows. Its first line is a header if it equals the result's.
 * {@code ""} is an empty string, and a record of NULLs is a row.
 */
public final class ExpectedLayoutFinder extends LayoutFinder {
  private static final List<String> BEELINES_NULL = Collections.singletonList("NULL");

  private final List<String> names;

  public ExpectedLayoutFinder(List<String> resultColumns) {
    super(ReadOptions.NONE.quotes("standard"));
    this.names = new ArrayList<>(resultColumns);
  }

  /** Rows may look like comments, so only a header or a drawn table shows that there are any. */
  @Override
  Finding find(Preamble preamble) {
    Sample below = preamble.below();
    Sample all = preamble.all();
    return find(
        withHeader(all) == null && (below.isDrawn() || withHeader(below) != null) ? below : all);
  }

  @Override
  Finding find(Sample lines) {
    Sample headed = withHeader(lines);
    Sample sample =
        headed != null ? headed : names.size() == 1 && !lines.isDrawn() ? lines : lines.cut();
    int header = headed != null || sample.options.saysHeader() ? 0 : -1;
    Layout layout =
        sample
            .layout(header)
            .withWidth(names.size(), 0, Headers.list(names))
            .withEmptyText(Layout.EmptyText.TWO_QUOTES);
    layout =
        sample.isDrawn()
            ? layout.withQuotes(Quotes.NONE)
            : layout
                .withRepeatedHeader(Collections.emptyList())
                .withTopLines(Collections.emptyList());
    return new Finding(sample, header, layout, names, false)
        .orReadAs(asBeelineWrites(sample, layout));
  }

  /** Beeline writes NULL as a word and an empty string as nothing, and has no quotes by default. */
  private static @Nullable Layout asBeelineWrites(Sample sample, Layout layout) {
    Layout other = layout.withNullWords(BEELINES_NULL);
    if (sample.isDrawn()
        || sample.below(-1).anyMatch(record -> sample.cells(record).contains("NULL"))) {
      return other.withEmptyText(Layout.EmptyText.EMPTY_FIELD);
    }
    return sample.start.whole && sample.size() < FileStart.LINES ? null : other;
  }

  private @Nullable Sample withHeader(Sample lines) {
    if (lines.isDrawn()) {
      return hasHeader(lines) ? lines : null;
    }
    Separator stated = lines.options.givenSeparator();
    List<Separator> separators =
        stated != null
            ? Collections.singletonList(stated)
            : names.size() == 1 ? Collections.singletonList(Separator.NONE) : Separator.USUAL;
    return Stream.of(Quotes.STANDARD, Quotes.SINGLE)
        .flatMap(quotes -> separators.stream().map(one -> Layout.of(one).withQuotes(quotes)))
        .map(lines::cutBy)
        .filter(this::hasHeader)
        .findFirst()
        .orElse(null);
  }

  private boolean hasHeader(Sample sample) {
    return sample.size() > 0 && namesColumns(sample.cells(0));
  }

  /** Hive's default is to put the table's name before a column's. */
  @Override
  boolean namesColumns(List<String> cells) {
    return cells.equals(names)
        || cells.stream()
            .map(cell -> cell.replaceFirst("^\\w+\\.", ""))
            .collect(toList())
            .equals(names);
  }
}
