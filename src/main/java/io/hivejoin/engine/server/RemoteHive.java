package io.hivejoin.engine.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.apache.hive.jdbc.HiveDriver;

/** A HiveServer2 behind a JDBC URL. Its passwords never reach a message. */
public final class RemoteHive implements Engine {
  private static final String MESSAGE_LIMIT = ";thrift.client.max.message.size=";

  private final String url;
  private final Properties credentials;

  /**
   * Takes credentials from the URL, else from the environment, else from our own server's state.
   */
  public RemoteHive(String url) {
    this(url, new Properties());
  }

  /** Takes more properties for the driver. Credentials among them win, unless they are empty. */
  public RemoteHive(String url, Properties given) {
    if (!namesServer(url)) {
      throw new WrongCallException("a server's URL looks like jdbc:hive2://HOST:10000/default");
    }
    this.url = url;
    this.credentials = credentialsFor(url);
    given.stringPropertyNames().stream()
        .filter(name -> name.contains(":") || !given.getProperty(name).isEmpty())
        .forEach(name -> credentials.setProperty(name, given.getProperty(name)));
  }

  public static boolean namesServer(String url) {
    return url.matches("(?s)jdbc:hive2://[^/;?#].*");
  }

  /** Returns the properties {@code user} and {@code password}, as far as the URL lacks them. */
  private static Properties credentialsFor(String url) {
    Properties credentials = new Properties();
    String password =
        ServerState.at(url).map(ServerState::password).orElse(System.getenv("HIVEJOIN_PASSWORD"));
    if (!url.contains(";user=")) {
      credentials.setProperty(
          "user",
          Objects.toString(System.getenv("HIVEJOIN_USER"), System.getProperty("user.name")));
    }
    if (!url.contains(";password=") && password != null) {
      credentials.setProperty("password", password);
    }
    return credentials;
  }

  /** Returns a text without the secrets of a URL or of the environment. */
  public static String withoutSecrets(String text, String url) {
    return Secrets.hide(text, url, credentialsFor(url).getProperty("password", ""));
  }

  @Override
  public HiveSession open(Catalog catalog) {
    ServerState.at(url).ifPresent(ServerState::requireSameBuild);
    try {
      return new HiveSession(
          requireNonNull(new HiveDriver().connect(forWideRows(url), credentials)), false);
    } catch (SQLException | IllegalArgumentException e) {
      String server = url.replaceAll("(?s)[;?#].*", "");
      String cause =
          StringUtils.substringBefore(
              String.valueOf(Throwables.getRootCause(e).getMessage()), "\n");

      // The driver's exception holds the whole URL, so it is not kept as the cause.
      throw new RunFailedException(
          Secrets.hide(
              "cannot connect to " + server + ": " + cause + ". " + adviceFor(e),
              url,
              credentials.getProperty("password", "")));
    }
  }

  /** Thrift refuses a fetch of more than 100 MB, unless the URL raises its limit. */
  static String forWideRows(String url) {
    if (url.contains(MESSAGE_LIMIT)) {
      return url;
    }
    String head = url.replaceAll("(?s)[?#].*", "");
    // The driver finds no options in a URL without a path.
    return (StringUtils.countMatches(head, '/') > 2 ? StringUtils.removeEnd(head, ";") : head + "/")
        + MESSAGE_LIMIT
        + Integer.MAX_VALUE
        + url.substring(head.length());
  }

  private String adviceFor(Exception failure) {
    // The driver's own message starts with the URL, whose options must not be taken for causes.
    String said =
        Throwables.getCausalChain(failure).stream()
            .skip(failure.getCause() == null ? 0 : 1)
            .map(Throwable::toString)
            .collect(joining(" "));
    if (said.contains("Unsupported mechanism type PLAIN")) {
      return "The server wants Kerberos: add ;principal=hive/_HOST@REALM to the URL, and run kinit";
    }
    if (said.matches("(?is).*(PKIX|keystore|trustAnchors|certificate).*")) {
      return "Check the URL's sslTrustStore and trustStorePassword";
    }
    if (said.matches("(?is).*(login|authenticat|401|GSS|Kerberos).*")) {
      return url.contains(";principal=")
          ? "Get a Kerberos ticket with kinit, and check the URL's principal"
          : "Check HIVEJOIN_USER and HIVEJOIN_PASSWORD";
    }
    if (said.contains("Cannot modify ")) {
      return "Leave that setting out of the URL and of --hiveconf";
    }
    return "Check the URL, and that the server runs; ./run.sh server start starts one on this machine";
  }

  @Override
  public boolean sharesFiles() {
    return ServerState.at(url).isPresent();
  }
}
