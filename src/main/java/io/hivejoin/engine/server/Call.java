package io.hivejoin.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.engine.Caller;
import io.hivejoin.error.RunFailedException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A command that a {@link Client} has handed to our server, with that client's streams. */
public final class Call {
  private static final int FRAME_BYTES = 1 << 18;

  private final Wire wire;
  private final Caller caller;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;
  private final List<String> words = new ArrayList<>();
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private volatile boolean cancelled;

  /** Reads the description that follows the password. */
  Call(Wire wire) throws IOException {
    this.wire = wire;
    caller =
        new Caller(
            wire.in.readLong(),
            Path.of(wire.readText()),
            Path.of(wire.readText()),
            wire.readText());
    outIsTerminal = wire.in.readBoolean();
    errIsTerminal = wire.in.readBoolean();
    for (int left = wire.in.readInt(); left > 0; left--) {
      words.add(wire.readText());
    }
  }

  Caller caller() {
    return caller;
  }

  public List<String> words() {
    return words;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  public boolean errIsTerminal() {
    return errIsTerminal;
  }

  /** Returns a new stream that must be flushed, and fails as the client's own does. */
  public OutputStream openOut() {
    return new BufferedOutputStream(new Frames(Wire.OUT), FRAME_BYTES);
  }

  public PrintStream openErr() {
    return new PrintStream(new Frames(Wire.ERR), true, UTF_8);
  }

  /** Returns once the client has cancelled, ended or been killed. */
  void takeAnswers() {
    try {
      while (true) {
        answers.add(wire.readText());
      }
    } catch (IOException ended) {
      cancelled = true;
      answers.add("");
    }
  }

  void end(int status) throws IOException {
    synchronized (wire) {
      wire.out.writeByte(Wire.EXIT);
      wire.out.writeInt(status);
      wire.out.flush();
    }
  }

  private void awaitAnswer() throws IOException {
    try {
      String failure = cancelled ? "" : answers.take();
      if (!failure.isEmpty()) {
        throw new IOException(failure);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancelled = true;
    }
    if (cancelled) {
      throw new RunFailedException("cancelled");
    }
  }

  private final class Frames extends OutputStream {
    private final int kind;

    Frames(int kind) {
      this.kind = kind;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte});
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      synchronized (wire) {
        wire.out.writeByte(kind);
        wire.writeBytes(bytes, start, length);
        wire.out.flush();
      }
      if (kind == Wire.OUT) {
        awaitAnswer();
      }
    }
  }
}
