package dev.bakeoff.process.net;

import java.security.Security;
import java.util.logging.LogManager;

/** Settings of Java and of the network libraries that hold for the whole process. */
public final class NetworkLibraries {
  private NetworkLibraries() {}

  /** Call this before the first look-up or connection, since the settings are read only once. */
  public static void configure() {
    // A name may appear, or move to another address, while its service starts.
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    Security.setProperty("networkaddress.cache.ttl", "1");
    if (!showsLogs()) {
      // Netty and JDBC drivers log the errors that Bakeoff counts and reports in its own words.
      LogManager.getLogManager().reset();
      System.setProperty("mariadb.logging.disable", "true");
    }
  }

  public static boolean showsLogs() {
    return System.getenv("BAKEOFF_DEBUG") != null;
  }
}
