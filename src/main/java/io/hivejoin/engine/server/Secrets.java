package io.hivejoin.engine.server;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords and tokens out of messages. */
final class Secrets {
  private static final String MASK = "***";
  private static final Pattern IN_URL =
      Pattern.compile(
          "(?i)(?:password|passwd|secret|token|jwt|authorization|http\\.cookie)[\\w.-]*=([^;?#]+)|//[^/:@;]*:([^/@;]+)@");
  private static final Pattern LABELLED = Pattern.compile("(?i)(;[\\w.]*password=)[^;?#\\s']+");
  private static final Pattern SHORT_WORD = Pattern.compile("\\p{Alnum}{1,9}");

  private Secrets() {}

  /** Returns a text without a password, and without the secrets of a URL. */
  static String hide(String text, String url, String password) {
    List<String> secrets =
        Stream.concat(
                Stream.of(password),
                IN_URL
                    .matcher(url)
                    .results()
                    .map(hit -> Objects.toString(hit.group(1), hit.group(2))))
            .filter(secret -> !secret.isEmpty())
            // One may be a part of another.
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    String hidden = text;
    for (String secret : secrets) {
      hidden = hidden.replaceAll(occurrenceOf(secret), MASK);
    }
    // A message may quote only the start of a URL, and so only a part of its password.
    return LABELLED.matcher(hidden).replaceAll("$1" + MASK);
  }

  /**
   * A short word, such as {@code hive}, is also a part of names and of our own prefix. A mask there
   * would garble the message, and give the word away to whoever knows what should stand there.
   */
  private static String occurrenceOf(String secret) {
    return SHORT_WORD.matcher(secret).matches()
        ? "(?!^hivejoin: )(?<!\\p{Alnum}\\.?)" + secret + "(?!\\.?\\p{Alnum})"
        : Pattern.quote(secret);
  }
}
