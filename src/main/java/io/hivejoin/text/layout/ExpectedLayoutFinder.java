package io.hivejoin.text.layout;

import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.List;

/** The rules for a file of expected rows: its first line is a header if it equals the result's. */
public final class ExpectedLayoutFinder extends LayoutFinder {
  private final List<String> names;

  public ExpectedLayoutFinder(List<String> resultColumns) {
    super(ReadOptions.NONE);
    this.names = new ArrayList<>(resultColumns);
  }

  @Override
  Finding find(Sample lines) {
    Sample sample =
        names.size() == 1
            ? lines
            : Separator.USUAL.stream()
                .map(lines::cutBy)
                .filter(this::hasHeader)
                .findFirst()
                .orElseGet(() -> lines.cut(null));
    int header = hasHeader(sample) ? 0 : -1;
    Layout layout = sample.layout(header);
    layout.width = names.size();
    layout.expectedNames = Headers.list(names);
    return new Finding(sample, header, layout, names, false);
  }

  private boolean hasHeader(Sample sample) {
    return sample.size() > 0 && sample.cells(0).equals(names);
  }
}
