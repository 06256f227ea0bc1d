package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ForwardingIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.SessionVariables;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.error.BadInputException;
import io.hivejoin.script.BeelineText;
import io.hivejoin.script.Script;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import jline.console.ConsoleReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hive.beeline.BeeLine;
import org.jspecify.annotations.Nullable;

/**
 * Beeline, but it splits scripts as {@code sql} does, fails when its connection or an init script
 * does, and shows no password.
 */
final class StrictBeeline extends BeeLine {
  private static final String RUN = "!run ";

  private final OutputStream out;
  private final PrintStream messages;
  private final List<String> initScripts = new ArrayList<>();
  private final boolean typedAtTerminal = Boolean.getBoolean("hivejoin.terminal.in");
  private String delimiter = ";";
  private boolean inCommand;
  private boolean connected;
  private boolean failedToStart;

  /** Takes a text with the URLs whose secrets must not be shown. */
  StrictBeeline(Console console, String urls) {
    out = new BufferedOutputStream(console.out(), 1 << 16);
    setOutputStream(
        new PrintStream(out, false, UTF_8) {
          /** The usual way encodes and flushes twice for a line. */
          @Override
          public void println(@Nullable String line) {
            writeBytes((line + "\n").getBytes(UTF_8));
          }

          /** Beeline flushes after each row. */
          @Override
          public void flush() {
            if (console.outIsTerminal()) {
              super.flush();
            }
          }
        });
    messages =
        new PrintStream(
            new FilterOutputStream(console.err()) {
              @Override
              public void write(byte[] text, int start, int length) throws IOException {
                StrictBeeline.this.out.flush();
                String said = BeelineText.unmask(new String(text, start, length, UTF_8));
                console.err().print(RemoteHive.withoutSecrets(said, urls));
              }
            },
            true,
            UTF_8);
    setErrorStream(messages);
  }

  /** Returns our exit status for Beeline's. */
  int run(List<String> args) throws IOException {
    List<String> words = withoutInitScripts(args);
    words.forEach(this::noteDelimiter);
    for (int at = 1; at < words.size(); at++) {
      if (words.get(at - 1).equals("-e")) {
        words.set(at, String.join(" ", ImmutableList.copyOf(split(words.get(at).lines()))));
      }
    }
    int status = begin(words.toArray(String[]::new), null);
    out.flush();
    if (status < 0) {
      return 2;
    }
    return status != 0 || failedToStart ? 4 : 0;
  }

  /** Beeline does not show its options to a subclass. */
  private void noteDelimiter(String wordOrCommand) {
    Stream.of("--delimiter=", "!delimiter ", "!set delimiter ")
        .filter(wordOrCommand::startsWith)
        .forEach(start -> delimiter = wordOrCommand.substring(start.length()).strip());
  }

  /** Leaves to Beeline a script with its own delimiter, and the lines that a command asks for. */
  private Iterator<String> split(Stream<String> script) {
    Iterator<String> lines = script.iterator();
    Iterator<String> statements = new BeelineText(lines);
    return new ForwardingIterator<>() {
      @Override
      protected Iterator<String> delegate() {
        return delimiter.equals(";") && !inCommand ? statements : lines;
      }
    };
  }

  /** Splits a script, and what is piped in. */
  @Override
  public ConsoleReader initializeConsoleReader(@Nullable InputStream script) throws IOException {
    if (script == null && typedAtTerminal) {
      return super.initializeConsoleReader(null);
    }
    BufferedReader text =
        new BufferedReader(new InputStreamReader(script == null ? System.in : script, UTF_8));
    Iterator<InputStream> lines =
        Iterators.transform(split(text.lines()), line -> IOUtils.toInputStream(line + "\n", UTF_8));
    ConsoleReader reader =
        super.initializeConsoleReader(
            new InputStream() {
              private InputStream line = InputStream.nullInputStream();

              @Override
              public int read() throws IOException {
                return current().read();
              }

              @Override
              public int read(byte[] bytes, int start, int length) throws IOException {
                return current().read(bytes, start, length);
              }

              /** Waits for a line only when one is wanted: standard input may never be read. */
              private InputStream current() throws IOException {
                if (line.available() == 0 && lines.hasNext()) {
                  line = lines.next();
                }
                return line;
              }
            });
    reader.setHistoryEnabled(false);
    return reader;
  }

  private List<String> withoutInitScripts(List<String> args) {
    List<String> others = new ArrayList<>();
    boolean afterOption = false;
    for (String word : args) {
      afterOption = word.equals("-i") || (afterOption && !word.startsWith("-"));
      if (!word.equals("-i")) {
        (afterOption ? initScripts : others).add(word);
      }
    }
    return others;
  }

  /**
   * Runs the init scripts after the first connection. Beeline's own way ignores their failure, and
   * then cuts each typed statement off at its first line.
   */
  @Override
  public boolean execCommandWithPrefix(String masked) {
    String line = BeelineText.unmask(masked);
    noteDelimiter(line);
    if (line.startsWith(BeelineText.SOURCE)) {
      return runFile(withVariables(line.substring(BeelineText.SOURCE.length())));
    }
    if (line.startsWith(RUN)) {
      return runFile(StringUtils.strip(line.substring(RUN.length()), " '\";"));
    }
    if (connected || !line.matches("(?s)!(connect|properties) .*")) {
      return runCommand(line);
    }
    connected = true;
    failedToStart = !runCommand(line) || !initScripts.stream().allMatch(this::runFile);
    return !failedToStart;
  }

  private boolean runCommand(String line) {
    inCommand = true;
    try {
      return super.execCommandWithPrefix(line);
    } finally {
      inCommand = false;
    }
  }

  private boolean runFile(String file) {
    Iterator<String> commands;
    try {
      commands = split(Script.textOf(Path.of(file), file).lines());
    } catch (BadInputException e) {
      say("Error: " + e.getMessage() + "\n");
      return false;
    }
    return Iterators.all(commands, command -> runCommands(List.of(command)) == 1);
  }

  private String withVariables(String text) {
    try {
      // Beeline does not show its connection to a subclass.
      Connection connection = (Connection) MethodUtils.invokeMethod(this, true, "getConnection");
      return new SessionVariables(new HiveSession(connection, true)).resolve(text);
    } catch (ReflectiveOperationException notConnected) {
      return text;
    }
  }

  /** Prints on standard error, after all rows so far. */
  void say(String text) {
    messages.print(text);
  }
}
