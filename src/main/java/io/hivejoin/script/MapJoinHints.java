package io.hivejoin.script;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the tables that a statement's {@code MAPJOIN} hints mean, through aliases, CTEs and
 * subqueries.
 */
public final class MapJoinHints {
  private static final Pattern HINT = Pattern.compile("(?i)MAPJOIN\\s*\\(([^)]*)\\)");

  private final List<Token> tokens;
  // For each opening parenthesis, the index of the one that closes it.
  private final int[] closers;
  private final Map<String, Set<String>> sources = new HashMap<>();

  private MapJoinHints(HqlStatement statement) {
    tokens = statement.tokens();
    closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("(")) {
        open.push(i);
      } else if (tokens.get(i).is(")") && !open.isEmpty()) {
        closers[open.pop()] = i;
      }
    }
    for (int i = 0; i + 2 < tokens.size(); i++) {
      if (tokens.get(i).isName() && tokens.get(i + 1).is("AS") && tokens.get(i + 2).is("(")) {
        define(i, namesReadIn(i + 2));
      } else if (startsSource(i)) {
        boolean subquery = tokens.get(i + 1).is("(");
        int after = subquery ? Math.max(i, closers[i + 1]) + 1 : i + 2;
        define(
            after < tokens.size() && tokens.get(after).is("AS") ? after + 1 : after,
            subquery ? namesReadIn(i + 1) : Set.of(tokens.get(i + 1).name()));
      }
    }
  }

  /** Returns for each hinted name those of the given tables that it reads. */
  public static Map<String, Set<String>> in(HqlStatement statement, Set<String> tables) {
    Map<String, Set<String>> hinted = new LinkedHashMap<>();
    if (!HINT.matcher(statement.text()).find()) {
      return hinted;
    }
    MapJoinHints names = new MapJoinHints(statement);
    names.tokens.stream()
        .filter(token -> token.kind() == Token.Kind.HINT)
        .flatMap(token -> HINT.matcher(token.text()).results())
        .flatMap(
            hint ->
                Arrays.stream(
                    hint.group(1).replace("`", "").toLowerCase(Locale.ROOT).split(",", -1)))
        .map(String::strip)
        .forEach(
            name -> {
              Set<String> reached = new TreeSet<>();
              names.reach(name, reached);
              reached.retainAll(tables);
              hinted.put(name, reached);
            });
    return hinted;
  }

  private boolean startsSource(int index) {
    return tokens.get(index).is("FROM") || tokens.get(index).is("JOIN");
  }

  private Set<String> namesReadIn(int open) {
    return IntStream.range(open, closers[open] - 1)
        .filter(this::startsSource)
        .mapToObj(i -> tokens.get(i + 1).name())
        .collect(Collectors.toSet());
  }

  private void define(int nameIndex, Set<String> read) {
    if (nameIndex < tokens.size() && tokens.get(nameIndex).isName()) {
      sources.computeIfAbsent(tokens.get(nameIndex).name(), name -> new HashSet<>()).addAll(read);
    }
  }

  private void reach(String name, Set<String> reached) {
    if (reached.add(name)) {
      sources.getOrDefault(name, Set.of()).forEach(source -> reach(source, reached));
    }
  }
}
