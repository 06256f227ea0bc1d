package io.hivejoin.engine.server;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;

/** Takes calls on loopback from clients that know the password, and runs each on its own thread. */
final class CallListener implements Closeable {
  private static final int PASSWORD_MILLIS = 30_000;
  private static final long CLEAN_UP_SECONDS = 8;
  private static final ThreadFactory THREADS =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("hivejoin-call-%d").build();

  private final ServerSocket listener = new ServerSocket(0, 0, ServerState.address());
  private final Set<Thread> attending = ConcurrentHashMap.newKeySet();
  private final ToIntFunction<Call> program;

  /** Takes what runs a call and returns its exit status. An interrupt must cancel it. */
  CallListener(ToIntFunction<Call> program) throws IOException {
    this.program = program;
  }

  int port() {
    return listener.getLocalPort();
  }

  void start() {
    THREADS.newThread(this::acceptAll).start();
  }

  private void acceptAll() {
    while (!listener.isClosed()) {
      try {
        Socket socket = listener.accept();
        THREADS.newThread(() -> attend(socket)).start();
      } catch (IOException | OutOfMemoryError passing) {
        // The server is stopping, or a query has filled the heap for a moment.
      }
    }
  }

  private void attend(Socket socket) {
    try (socket) {
      Wire wire = new Wire(socket);
      socket.setSoTimeout(PASSWORD_MILLIS);
      ServerPassword.require(wire.in.readUTF());
      socket.setSoTimeout(0);
      Call call = new Call(wire);
      Thread command = Thread.currentThread();
      attending.add(command);
      THREADS
          .newThread(
              () -> {
                call.takeAnswers();
                command.interrupt();
              })
          .start();
      call.caller().takeThread();
      call.end(program.applyAsInt(call));
    } catch (IOException refusedOrKilled) {
      // Nobody waits for a status.
    } finally {
      attending.remove(Thread.currentThread());
    }
  }

  /** Cancels the calls under way, and waits for them to clean up. */
  @Override
  public void close() throws IOException {
    listener.close();
    attending.forEach(Thread::interrupt);
    attending.forEach(
        thread -> Uninterruptibles.joinUninterruptibly(thread, CLEAN_UP_SECONDS, TimeUnit.SECONDS));
  }
}
