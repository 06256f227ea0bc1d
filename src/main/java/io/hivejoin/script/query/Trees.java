package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenRewriteStream;
import org.antlr.runtime.TokenStream;
import org.antlr.runtime.tree.CommonTree;
import org.antlr.runtime.tree.CommonTreeAdaptor;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.GenericHiveLexer;
import org.apache.hadoop.hive.ql.parse.HintParser;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Runs Hive's parser on one text, and finds where in the text each node stands. */
final class Trees {
  final String text;
  private final GenericHiveLexer lexer;
  private final TokenRewriteStream tokens;

  private Trees(String text) {
    this.text = text;
    lexer = GenericHiveLexer.of(text, null);
    tokens = new TokenRewriteStream(lexer);
  }

  /** Returns nothing for a command such as SET, and for a statement that Hive would refuse. */
  static Optional<Node> ofStatement(String text) {
    Trees trees = new Trees(text);
    HiveParser parser = new HiveParser(trees.tokens);
    parser.setTreeAdaptor(new Adaptor());
    try {
      CommonTree root = parser.statement().getTree();
      return parser.getNumberOfSyntaxErrors() > 0 || !trees.lexer.getErrors().isEmpty()
          ? Optional.empty()
          : Optional.of(trees.nodeOf((CommonTree) root.getChild(0)));
    } catch (RecognitionException | RuntimeException refused) {
      return Optional.empty();
    }
  }

  /** Takes what stands inside a hint's comment. Hive ignores hints that it cannot parse. */
  static Optional<Node> ofHints(String text) {
    Trees trees = new Trees(text);
    HintParser parser = new HintParser(trees.tokens);
    parser.setTreeAdaptor(new Adaptor());
    try {
      return Optional.of(trees.nodeOf(parser.hint().getTree()));
    } catch (RecognitionException | RuntimeException refused) {
      return Optional.empty();
    }
  }

  /** The parser's own bounds miss the operands of an operator, so those of the children count. */
  private Node nodeOf(CommonTree tree) {
    List<Node> children = new ArrayList<>();
    boolean placed =
        tree.getTokenStartIndex() >= 0 && tree.getTokenStopIndex() >= tree.getTokenStartIndex();
    int first = placed ? tree.getTokenStartIndex() : Integer.MAX_VALUE;
    int last = placed ? tree.getTokenStopIndex() : -1;
    for (int index = 0; index < tree.getChildCount(); index++) {
      Node child = nodeOf((CommonTree) tree.getChild(index));
      children.add(child);
      first = Math.min(first, child.firstToken);
      last = Math.max(last, child.lastToken);
    }
    return new Node(
        this, tree.getType(), Objects.toString(tree.getText(), ""), children, first, last);
  }

  /** Returns the text of some tokens, widened until its brackets pair up. */
  Span spanOf(int first, int last) {
    int depth = 0;
    int lowest = 0;
    for (int token = first; token <= last; token++) {
      depth += opens(token);
      lowest = Math.min(lowest, depth);
    }
    int from = first;
    for (int unopened = -lowest; unopened > 0; unopened -= opens(from)) {
      from--;
    }
    int to = last;
    for (int unclosed = depth - lowest; unclosed > 0; unclosed += opens(to)) {
      to++;
    }
    return new Span(
        ((CommonToken) tokens.get(from)).getStartIndex(),
        ((CommonToken) tokens.get(to)).getStopIndex() + 1);
  }

  private int opens(int token) {
    return switch (tokens.get(token).getType()) {
      case HiveParser.LPAREN, HiveParser.LSQUARE -> 1;
      case HiveParser.RPAREN, HiveParser.RSQUARE -> -1;
      default -> 0;
    };
  }

  /** Hive's own adaptor forgets where a token stands, and needs --add-opens to intern its text. */
  private static final class Adaptor extends CommonTreeAdaptor {
    @Override
    public Object create(@Nullable Token token) {
      ASTNode node = new ASTNode();
      node.token = token;
      return node;
    }

    @Override
    public @Nullable Object dupNode(@Nullable Object node) {
      return node == null ? null : create(((CommonTree) node).token);
    }

    @Override
    public Object errorNode(TokenStream input, Token start, Token stop, RecognitionException e) {
      return create(null);
    }
  }
}
