package io.hivejoin.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** Lets into our own server only the callers that know the password of this process. */
public final class ServerPassword implements PasswdAuthenticationProvider {
  private static final String PASSWORD = generate();

  /** For Hive. */
  public ServerPassword() {}

  static String ofThisProcess() {
    return PASSWORD;
  }

  private static String generate() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  @Override
  public void Authenticate(String user, String given) throws AuthenticationException {
    require(given);
  }

  static void require(String given) throws AuthenticationException {
    if (!MessageDigest.isEqual(PASSWORD.getBytes(UTF_8), given.getBytes(UTF_8))) {
      throw new AuthenticationException("wrong password");
    }
  }
}
