package io.hivejoin.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;

/**
 * What a {@link Client} and a {@link Call} say to each other. Both are of one build.
 *
 * <p>The client sends the password and describes its call. The server then sends frames, each a
 * kind and its content, and the client answers each {@code OUT}. The end of the client's side
 * cancels the call.
 */
final class Wire {
  /** Bytes for standard output. The answer says why they could not be written, or is empty. */
  static final int OUT = 1;

  /** Bytes for standard error. */
  static final int ERR = 2;

  /** The exit status, which comes last. */
  static final int EXIT = 3;

  final DataInputStream in;
  final DataOutputStream out;

  Wire(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  void writeBytes(byte[] bytes, int start, int length) throws IOException {
    out.writeInt(length);
    out.write(bytes, start, length);
  }

  byte[] readBytes() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  /** Unlike {@code writeUTF}, this takes a text of any length. */
  void writeText(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    writeBytes(bytes, 0, bytes.length);
  }

  String readText() throws IOException {
    return new String(readBytes(), UTF_8);
  }
}
