package io.hivejoin.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.List;

/** Writes a list of any texts as one text. */
final class ListText {
  static final ListText ENTRIES = new ListText("&", "%26");
  static final ListText ITEMS = new ListText(",", "%2C");
  static final ListText PARTS = new ListText(":", "%3A");
  private static final String ONE_EMPTY_TEXT = "%";

  private final String joiner;
  private final String escaped;

  private ListText(String joiner, String escaped) {
    this.joiner = joiner;
    this.escaped = escaped;
  }

  String join(List<String> texts) {
    return texts.equals(Collections.singletonList(""))
        ? ONE_EMPTY_TEXT
        : texts.stream()
            .map(text -> text.replace("%", "%25").replace(joiner, escaped))
            .collect(joining(joiner));
  }

  List<String> split(String joined) {
    if (joined.isEmpty() || joined.equals(ONE_EMPTY_TEXT)) {
      return Collections.nCopies(joined.length(), "");
    }
    return Splitter.on(joiner).splitToList(joined).stream()
        .map(text -> text.replace(escaped, joiner).replace("%25", "%"))
        .collect(toList());
  }
}
