package io.hivejoin.engine.server;

import io.hivejoin.engine.Caller;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The process that hands a command to our server, and prints what comes back. It starts quickly
 * because it needs no library: {@code run.sh} gives it only our own jar.
 */
public final class Client implements Runnable {
  private static final int FAILED = 4;
  private static final long CLEAN_UP_SECONDS = 12;

  private final Socket socket = new Socket(Proxy.NO_PROXY);
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final CountDownLatch ended = new CountDownLatch(1);

  private Client() {}

  public static void main(String[] words) {
    Client client = new Client();
    Runtime.getRuntime().addShutdownHook(new Thread(client));
    int status;
    try {
      status = client.call(words);
    } finally {
      client.ended.countDown();
    }
    // After a signal, this waits until Java has ended with that signal's status.
    System.exit(status);
  }

  private int call(String[] words) {
    // The password goes only to a port that our server still holds.
    Optional<ServerState> server = ServerState.ofRunningServer();
    if (server.isEmpty()) {
      return fail("cannot connect: the server has ended; ./run.sh server start starts one");
    }
    try (socket) {
      socket.connect(new InetSocketAddress(ServerState.address(), server.get().callPort()));
      Wire wire = new Wire(socket);
      wire.out.writeUTF(server.get().password());
      describe(words, wire);
      return follow(wire);
    } catch (IOException e) {
      return fail("the connection to Hive was lost; see whether the server still runs");
    }
  }

  private static void describe(String[] words, Wire wire) throws IOException {
    Caller caller = Caller.current();
    wire.out.writeLong(caller.process());
    wire.writeText(caller.folder().toString());
    wire.writeText(caller.temporaryFolder().toString());
    wire.writeText(caller.url());
    wire.out.writeBoolean(Boolean.getBoolean("hivejoin.terminal.out"));
    wire.out.writeBoolean(Boolean.getBoolean("hivejoin.terminal.err"));
    wire.out.writeInt(words.length);
    for (String word : words) {
      wire.writeText(word);
    }
    wire.out.flush();
  }

  private int follow(Wire wire) throws IOException {
    while (true) {
      int frame = wire.in.readByte();
      if (frame == Wire.EXIT) {
        return wire.in.readInt();
      }
      if (frame == Wire.ERR) {
        System.err.writeBytes(wire.readBytes());
      } else {
        answer(print(wire.readBytes()), wire);
      }
    }
  }

  /** Returns why the bytes could not be written, or the empty text. */
  private String print(byte[] bytes) {
    try {
      out.write(bytes);
      return "";
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private synchronized void answer(String text, Wire wire) throws IOException {
    if (!socket.isOutputShutdown()) {
      wire.writeText(text);
      wire.out.flush();
    }
  }

  private static int fail(String message) {
    System.err.println("hivejoin: " + message);
    return FAILED;
  }

  /** On Ctrl-C or SIGTERM, cancels the call and waits until the server has cleaned up. */
  @Override
  public void run() {
    try {
      synchronized (this) {
        socket.shutdownOutput();
      }
      ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (IOException | InterruptedException over) {
      // The call has ended, or has not begun.
    }
  }
}
