package io.hivejoin.script;

import java.util.Locale;

/** A piece of HiveQL. The texts of a script's tokens, joined, are the script. */
record Token(Kind kind, String text, int line) {
  enum Kind {
    WORD,
    STRING,
    QUOTED_NAME,
    VARIABLE,
    HINT,
    COMMENT,
    SPACE,
    SYMBOL
  }

  boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Returns the name that a word or a quoted name stands for; Hive ignores its case. */
  String name() {
    return text.replace("`", "").toLowerCase(Locale.ROOT);
  }

  /** A comment's line breaks stay, so that Hive's line numbers are the file's. */
  String withoutComment() {
    return kind == Kind.COMMENT ? " " + text.replaceAll("[^\n]", "") : text;
  }

  boolean matters() {
    return kind != Kind.SPACE && kind != Kind.COMMENT;
  }
}
