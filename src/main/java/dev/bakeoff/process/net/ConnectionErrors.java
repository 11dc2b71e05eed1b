package dev.bakeoff.process.net;

import static java.util.Objects.requireNonNullElse;

import java.io.FileNotFoundException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts the cause of a failed connection in one plain line. */
public final class ConnectionErrors {
  /** How Netty and the JDK say that what came back is not TLS. */
  private static final List<String> NOT_TLS =
      List.of("not an SSL/TLS record", "nrecognized SSL message");

  private ConnectionErrors() {}

  /** The exception and its causes, outermost first. */
  public static List<Throwable> chain(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
  }

  public static boolean isAboutCertificate(Throwable failure) {
    return chain(failure).stream().anyMatch(CertificateException.class::isInstance);
  }

  public static String describe(Throwable failure) {
    List<Throwable> chain = chain(failure);
    Throwable root = chain.get(chain.size() - 1);
    String message = requireNonNullElse(root.getMessage(), "the connection was closed");
    if (root instanceof FileNotFoundException) {
      return "there is no such socket";
    }
    if (root instanceof UnknownHostException) {
      return "the host name is not known";
    }
    if (NOT_TLS.stream().anyMatch(message::contains)) {
      return "the server does not speak TLS";
    }
    String line =
        message
            .replaceFirst("^\\w+\\(\\.*\\) failed( with error\\(-?\\d+\\))?: ", "")
            .lines()
            .findFirst()
            .orElse("");
    return isAboutCertificate(failure)
        ? "the certificate is not trusted: " + whyUntrusted(root, line)
        : line.replace("Received fatal alert: ", "the server refused the TLS handshake: ");
  }

  private static String whyUntrusted(Throwable root, String line) {
    if (root instanceof CertificateExpiredException) {
      return "it expired on " + line.replace("NotAfter: ", "");
    }
    if (root instanceof CertificateNotYetValidException) {
      return "it is not valid until " + line.replace("NotBefore: ", "");
    }
    if (line.startsWith("No subject alternative") || line.startsWith("No name matching")) {
      return "it is for another host";
    }
    return line.contains("valid certification path") ? "no known authority signed it" : line;
  }
}
