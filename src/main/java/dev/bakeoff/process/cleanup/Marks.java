package dev.bakeoff.process.cleanup;

import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Proc;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Environment variables that show whether a trial or a hook started a process. They are inherited,
 * so they still work after the process has left its parent and its group.
 */
public final class Marks {
  private static final String RUN = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private static final String TRIAL_NAME = "BAKEOFF_TRIAL";
  private static final String HOOK_NAME = "BAKEOFF_HOOK";

  /** The mark of all this run's trials, as NAME=VALUE. */
  public static final String TRIAL = TRIAL_NAME + "=" + RUN;

  private Marks() {}

  public static void markTrial(Map<String, String> environment) {
    environment.put(TRIAL_NAME, RUN);
  }

  /** Each hook gets a mark of its own, which is returned, so that it can be killed alone. */
  public static String markHook(Map<String, String> environment) {
    String value = RUN + "." + Long.toHexString(ThreadLocalRandom.current().nextLong());
    environment.put(HOOK_NAME, value);
    return HOOK_NAME + "=" + value;
  }

  public static boolean isFromHook(int pid) {
    return environment(pid).stream().anyMatch(entry -> entry.startsWith(HOOK_NAME + "=" + RUN));
  }

  /** Searches the whole machine, which is too slow to do after each trial. */
  static List<Integer> allFromTrials() {
    return Proc.list("/proc").stream()
        .filter(name -> Character.isDigit(name.charAt(0)))
        .map(Integer::valueOf)
        .filter(pid -> environment(pid).contains(TRIAL))
        .toList();
  }

  private static List<String> environment(int pid) {
    return OsText.entries(Path.of("/proc/" + pid + "/environ"));
  }
}
