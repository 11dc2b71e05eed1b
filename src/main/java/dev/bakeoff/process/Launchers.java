package dev.bakeoff.process;

import dev.bakeoff.process.linux.LinuxLauncher;
import dev.bakeoff.process.signals.Interruption;
import java.io.IOException;

/** Chooses the launcher for this machine. */
public final class Launchers {
  private Launchers() {}

  private static boolean wantsLinux() {
    return isLinux() && !"portable".equals(System.getenv("BAKEOFF_LAUNCHER"));
  }

  /** Loads the native library, which otherwise delays the first launch. */
  public static void prepare() {
    if (wantsLinux()) {
      LinuxLauncher.loadLibrary();
    }
  }

  public static boolean isLinux() {
    return System.getProperty("os.name").equals("Linux")
        && System.getProperty("os.arch").endsWith("64");
  }

  /**
   * The Linux launcher where it works, or else the portable one. {@code BAKEOFF_LAUNCHER=portable}
   * forces the latter.
   */
  public static Launcher best(Interruption interruption) {
    try {
      if (wantsLinux()) {
        try {
          return new LinuxLauncher(interruption);
        } catch (LinkageError noNativeAccess) {
          // The portable launcher's caveat tells the user what is missing.
        }
      }
      return new PortableLauncher(interruption);
    } catch (IOException e) {
      throw OwnFault.cannot("start /bin/sh", e);
    }
  }
}
