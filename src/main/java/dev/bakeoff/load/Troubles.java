package dev.bakeoff.load;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.ssl.NotSslRecordException;
import java.io.FileNotFoundException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Puts connection errors in plain words, and tells which of them end a trial at once. */
final class Troubles {
  static final String DESCRIPTORS =
      "Bakeoff ran out of file descriptors, which is the client's problem and not the server's;"
          + " raise ulimit -n, or lower --connections";

  private Troubles() {}

  static String describe(Throwable cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof FileNotFoundException) {
      return "there is no such socket";
    }
    if (root instanceof UnknownHostException) {
      return "the host name is not known";
    }
    if (root instanceof NotSslRecordException) {
      return "the server does not speak TLS";
    }
    return requireNonNullElse(root.getMessage(), "the connection was closed")
        .replaceFirst("^.*failed( with error\\(-?\\d+\\))?: ", "")
        .lines()
        .findFirst()
        .orElse("");
  }

  /** The reason to stop, if it is the client's fault or the target has never been reached. */
  static Optional<String> fatal(Throwable cause, boolean everConnected) {
    String text = describe(cause);
    if (text.contains("Too many open files")) {
      return Optional.of(DESCRIPTORS);
    }
    if (text.contains("Cannot assign requested address")) {
      return Optional.of(
          "Bakeoff ran out of local ports, which is the client's problem and not the server's; use"
              + " keep-alive, fewer connections or shorter trials");
    }
    // A full queue on a unix socket is a busy server, not an absent one.
    if (everConnected || text.contains("temporarily unavailable")) {
      return Optional.empty();
    }
    boolean untrusted =
        cause instanceof SSLException && cause.getCause() instanceof CertificateException;
    return Optional.of(
        untrusted
            ? "the certificate is not trusted: " + text + "; give --cacert or --insecure"
            : text.contains("Connection refused")
                ? "connection refused: nothing is listening there"
                : "cannot connect: " + text);
  }
}
