package dev.bakeoff.kind.load.generator;

import dev.bakeoff.process.net.ConnectionErrors;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.Optional;

/** Tells which connection errors are Bakeoff's own, and which end a contender's trial at once. */
public final class Troubles {
  private Troubles() {}

  /** Present if the server is not to blame. That stops the study, and no contender fails. */
  public static Optional<RuntimeException> ownFault(Throwable cause, boolean everConnected) {
    List<Throwable> chain = ConnectionErrors.chain(cause);
    if (chain.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      return Optional.of(
          ranOutOf(
              "memory", "lower --connections, or raise the limit with BAKEOFF_JAVA_OPTS=-Xmx4g"));
    }
    for (Throwable link : chain) {
      if (link instanceof Error || isBug(link)) {
        return Optional.of(new IllegalStateException(link));
      }
    }
    String text = ConnectionErrors.describe(cause);
    if (text.startsWith("Too many open files")) {
      return Optional.of(ranOutOf("file descriptors", "raise ulimit -n, or lower --connections"));
    }
    // A machine without IPv6 gives the same error for an IPv6 address, from the first attempt on.
    boolean lacksIpv6 = !everConnected && String.valueOf(cause.getMessage()).contains("/[");
    if (text.startsWith("Cannot assign requested address") && !lacksIpv6) {
      return Optional.of(
          ranOutOf("local ports", "use keep-alive, fewer connections or shorter trials"));
    }
    return Optional.empty();
  }

  /** Bakeoff's code reports what a server does wrong with checked exceptions only, unlike Netty. */
  private static boolean isBug(Throwable cause) {
    if (!(cause instanceof RuntimeException)) {
      return false;
    }
    for (StackTraceElement frame : cause.getStackTrace()) {
      if (!frame.getClassName().startsWith("java.")) {
        return frame.getClassName().startsWith("dev.bakeoff.");
      }
    }
    return false;
  }

  private static BadInput ranOutOf(String what, String remedy) {
    return new BadInput(
        "Bakeoff ran out of "
            + what
            + ", which is the client's problem and not the server's; "
            + remedy);
  }

  /** The reason to stop, if the target has never been reached. */
  static Optional<String> fatal(Throwable cause, boolean everConnected) {
    // A full queue on a unix socket is a busy server, not an absent one.
    return everConnected || ConnectionErrors.describe(cause).contains("temporarily unavailable")
        ? Optional.empty()
        : Optional.of(unreachable(cause));
  }

  public static String unreachable(Throwable cause) {
    String text = ConnectionErrors.describe(cause);
    if (ConnectionErrors.isAboutCertificate(cause)) {
      return text + "; give --cacert or --insecure";
    }
    return text.contains("Connection refused")
        ? "connection refused: nothing is listening there"
        : "cannot connect: " + text;
  }
}
