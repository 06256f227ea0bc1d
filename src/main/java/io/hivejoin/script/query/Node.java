package io.hivejoin.script.query;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A node of Hive's syntax tree. Its type is a constant of {@link HiveParser}. */
public final class Node {
  final int firstToken;
  final int lastToken;
  private final Trees origin;
  private final int type;
  private final String token;
  private final List<Node> children;

  Node(Trees origin, int type, String token, List<Node> children, int firstToken, int lastToken) {
    this.origin = origin;
    this.type = type;
    this.token = token;
    this.children = children;
    this.firstToken = firstToken;
    this.lastToken = lastToken;
  }

  int type() {
    return type;
  }

  boolean is(int... types) {
    return ArrayUtils.contains(types, type);
  }

  List<Node> children() {
    return children;
  }

  Node child(int index) {
    return children.get(index);
  }

  Stream<Node> children(int... types) {
    return children.stream().filter(child -> child.is(types));
  }

  Optional<Node> find(int... types) {
    return children(types).findFirst();
  }

  /** Returns what a chain of one operator connects, or else this node alone. */
  List<Node> operands(int operator) {
    return is(operator)
        ? children.stream().flatMap(part -> part.operands(operator).stream()).toList()
        : List.of(this);
  }

  /** Returns this node and all below it, in the order of the tree. */
  Stream<Node> all() {
    return allAbove();
  }

  /** Returns the same, without what lies below nodes of some types. */
  Stream<Node> allAbove(int... types) {
    List<Node> found = new ArrayList<>();
    Deque<Node> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      Node next = waiting.pop();
      found.add(next);
      if (!next.is(types)) {
        Lists.reverse(next.children).forEach(waiting::push);
      }
    }
    return found.stream();
  }

  Stream<Node> all(int... types) {
    return all().filter(node -> node.is(types));
  }

  /** Returns the word of this node in lower case, as Hive ignores the case of names. */
  String name() {
    return token.toLowerCase(Locale.ROOT);
  }

  /** Returns the name of the function that this node calls, or the empty text. */
  String function() {
    return is(HiveParser.TOK_FUNCTION, HiveParser.TOK_FUNCTIONDI, HiveParser.TOK_FUNCTIONSTAR)
        ? child(0).name()
        : "";
  }

  /** Returns the text that this string literal stands for. */
  public String value() {
    return BaseSemanticAnalyzer.unescapeSQLString(token);
  }

  /** Returns whether the user wrote this node; the parser adds others. */
  boolean isWritten() {
    return lastToken >= 0;
  }

  public Span span() {
    return origin.spanOf(firstToken, lastToken);
  }

  /** Returns this part of the statement as it was written. */
  public String text() {
    Span span = span();
    return origin.text.substring(span.start(), span.end());
  }

  /** Starts changes to the whole statement. */
  Edits edits() {
    return new Edits(origin.text);
  }
}
