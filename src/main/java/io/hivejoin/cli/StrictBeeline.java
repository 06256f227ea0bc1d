package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.script.Directive;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import jline.console.ConsoleReader;
import org.apache.commons.io.IOUtils;
import org.apache.hive.beeline.BeeLine;
import org.jspecify.annotations.Nullable;

/** Beeline, but it fails when its connection or an init script does, and shows no password. */
final class StrictBeeline extends BeeLine {
  private final OutputStream out;
  private final PrintStream messages;
  private final List<String> initScripts = new ArrayList<>();
  private final boolean typedAtTerminal = Boolean.getBoolean("hivejoin.terminal.in");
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
                console
                    .err()
                    .print(RemoteHive.withoutSecrets(new String(text, start, length, UTF_8), urls));
              }
            },
            true,
            UTF_8);
    setErrorStream(messages);
  }

  /** Returns our exit status for Beeline's. */
  int run(List<String> args) throws IOException {
    int status =
        begin(
            withoutInitScripts(args).stream()
                .map(word -> word.lines().map(Directive::surviving).collect(joining("\n")))
                .toArray(String[]::new),
            null);
    out.flush();
    if (status < 0) {
      return 2;
    }
    return status != 0 || failedToStart ? 4 : 0;
  }

  /** Keeps the checks of a script, and of what is piped in. Its bytes pass as they are. */
  @Override
  public ConsoleReader initializeConsoleReader(@Nullable InputStream script) throws IOException {
    if (script == null && typedAtTerminal) {
      return super.initializeConsoleReader(null);
    }
    BufferedReader text =
        new BufferedReader(new InputStreamReader(script == null ? System.in : script, ISO_8859_1));
    Iterator<InputStream> lines =
        text.lines()
            .map(line -> IOUtils.toInputStream(Directive.surviving(line) + "\n", ISO_8859_1))
            .iterator();
    return super.initializeConsoleReader(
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
   * Runs the init scripts after the first connection by {@code !run}. Beeline's own way ignores
   * their failure, and then cuts each typed statement off at its first line.
   */
  @Override
  public boolean execCommandWithPrefix(String line) {
    if (connected || !line.matches("(?s)!(connect|properties) .*")) {
      return super.execCommandWithPrefix(line);
    }
    connected = true;
    failedToStart =
        !super.execCommandWithPrefix(line)
            || !initScripts.stream()
                .allMatch(script -> super.execCommandWithPrefix("!run \"" + script + "\""));
    return !failedToStart;
  }

  /** Prints on standard error, after all rows so far. */
  void say(String text) {
    messages.print(text);
  }
}
