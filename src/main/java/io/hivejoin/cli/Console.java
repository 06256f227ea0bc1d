package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.engine.server.Call;
import io.hivejoin.job.Result;
import io.hivejoin.job.Rows;
import io.hivejoin.report.TerminalTable;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;

/** The standard streams, and whether a person watches them. */
record Console(OutputStream out, PrintStream err, boolean outIsTerminal, boolean errIsTerminal) {
  /** Java cannot tell a terminal for each stream, so run.sh says. */
  static Console ofProcess() {
    return new Console(
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("hivejoin.terminal.out"),
        Boolean.getBoolean("hivejoin.terminal.err"));
  }

  static Console of(Call call) {
    return new Console(call.openOut(), call.openErr(), call.outIsTerminal(), call.errIsTerminal());
  }

  void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }

  void show(Result result) throws IOException {
    if (!outIsTerminal) {
      result.writeTo(out);
      out.flush();
      return;
    }
    String gap = "";
    for (Rows table : result.tables()) {
      print(gap);
      TerminalTable.write(
          table.columns(), table::stream, new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
      gap = "\n";
    }
  }
}
