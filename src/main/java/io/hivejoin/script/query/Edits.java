package io.hivejoin.script.query;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** Changes to stretches of a text, which must not overlap. */
public final class Edits {
  private final String text;
  private final Map<Span, String> replacements =
      new TreeMap<>(Comparator.comparingInt(Span::start).thenComparingInt(Span::end));

  public Edits(String text) {
    this.text = text;
  }

  public Edits replace(Span span, String replacement) {
    replacements.put(span, replacement);
    return this;
  }

  public Edits insert(int at, String addition) {
    replacements.merge(new Span(at, at), addition, String::concat);
    return this;
  }

  /** Returns a stretch of the text, with the changes that lie in it. */
  public String of(Span part) {
    StringBuilder edited = new StringBuilder();
    int at = part.start();
    for (Map.Entry<Span, String> edit : replacements.entrySet()) {
      if (edit.getKey().start() >= at && edit.getKey().end() <= part.end()) {
        edited.append(text, at, edit.getKey().start()).append(edit.getValue());
        at = edit.getKey().end();
      }
    }
    return edited.append(text, at, part.end()).toString();
  }

  @Override
  public String toString() {
    return of(new Span(0, text.length()));
  }
}
