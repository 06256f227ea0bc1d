package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** The comment that a job's script opens with: what the job does, takes and joins. */
public record JobHeader(
    String summary, String description, List<Parameter> parameters, List<Step> steps) {
  /** The tag that declares a parameter. */
  public enum Kind {
    INPUT,
    DATE,
    INTEGER,
    TEXT,
    FLAG
  }

  /** An input or an option, which the script reads as the variable of the same name. */
  public record Parameter(Kind kind, String name, String defaultValue, String help) {}

  /**
   * A step of the account. A join names its lookup and the lookup's key columns; other steps have
   * none.
   */
  public record Step(String name, String input, String lookup, List<String> lookupKeys) {
    public boolean isJoin() {
      return !lookupKeys.isEmpty();
    }

    public boolean isSelfJoin() {
      return isJoin() && input.equals(lookup);
    }
  }

  private static final Pattern TAG = Pattern.compile("@(\\w+)\\s*(.*)");
  private static final Pattern PARAMETER =
      Pattern.compile("([a-z][a-z0-9_]*)(?:=(\\S*))?(?:\\s+(.*))?");
  private static final Pattern EQUALITY =
      Pattern.compile("(\\w+)\\.(\\w+)\\s*=\\s*(\\w+)\\.(\\w+)");

  static JobHeader of(Script script) {
    List<String> prose = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    List<String> lines =
        script
            .text()
            .lines()
            .takeWhile(line -> line.isBlank() || line.strip().startsWith("--"))
            .toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = StringUtils.removeStart(lines.get(i).strip(), "--").strip();
      String where = script.name() + ":" + (i + 1) + ": ";
      Matcher tag = TAG.matcher(line);
      if (!tag.matches()) {
        if (parameters.isEmpty()) {
          prose.add(line);
        }

      } else if (tag.group(1).equals("join")) {
        steps.add(join(tag.group(2), where));
      } else if (tag.group(1).equals("step")) {
        steps.add(new Step(tag.group(2), "", "", List.of()));
      } else if (!Directive.isTag("@" + tag.group(1))) {
        Parameter parameter = parameter(tag.group(1), tag.group(2), where);
        if (parameters.stream().anyMatch(other -> other.name().equals(parameter.name()))) {
          throw new WrongCallException(where + parameter.name() + " is declared twice");
        }
        parameters.add(parameter);
      }
    }
    if (parameters.stream().noneMatch(parameter -> parameter.kind() == Kind.INPUT)) {
      throw new WrongCallException(
          script.name()
              + " is not a job: its opening comment has no line '-- @input NAME'. Other HiveQL runs with the sql command");
    }
    String[] paragraphs = String.join("\n", prose).strip().split("\n\n+", 2);
    return new JobHeader(
        paragraphs[0].replace('\n', ' '),
        paragraphs.length > 1 ? paragraphs[1].replace('\n', ' ') : "",
        List.copyOf(parameters),
        List.copyOf(steps));
  }

  private static Parameter parameter(String tag, String text, String where) {
    Kind kind = EnumUtils.getEnum(Kind.class, tag.toUpperCase(Locale.ROOT));
    if (kind == null) {
      throw new WrongCallException(
          where
              + "unknown tag @"
              + tag
              + "; a header has @input, @date, @integer, @text, @flag, @join and @step");
    }
    Matcher parts = PARAMETER.matcher(text);
    if (!parts.matches()) {
      throw new WrongCallException(
          where + "write @" + tag + " NAME HELP, with a name of lower-case letters, digits and _");
    }
    return new Parameter(
        kind,
        parts.group(1),
        Objects.toString(parts.group(2), kind == Kind.FLAG ? "false" : ""),
        Objects.toString(parts.group(3), ""));
  }

  private static Step join(String text, String where) {
    List<MatchResult> equalities = EQUALITY.matcher(text).results().toList();
    String name = equalities.isEmpty() ? "" : text.substring(0, equalities.get(0).start()).strip();
    if (name.isEmpty()) {
      throw new WrongCallException(
          where + "write @join NAME FIRST.COLUMN = LOOKUP.COLUMN [AND ...]");
    }
    return new Step(
        name,
        equalities.get(0).group(1),
        equalities.get(0).group(3),
        equalities.stream().map(equality -> equality.group(4)).toList());
  }

  public List<String> inputs() {
    return parameters.stream()
        .filter(parameter -> parameter.kind() == Kind.INPUT)
        .map(Parameter::name)
        .toList();
  }
}
