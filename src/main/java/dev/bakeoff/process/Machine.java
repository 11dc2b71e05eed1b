package dev.bakeoff.process;

import dev.bakeoff.model.Amounts;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The machine: what it is, and whether anything else keeps it busy. */
public final class Machine {
  private static final double SHORTEST_WATCH_SECONDS = 0.3;
  private static final double BUSY_SHARE = 0.25;

  private Machine() {}

  public static Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("os", System.getProperty("os.name") + " " + System.getProperty("os.version"));
    facts.put("architecture", System.getProperty("os.arch"));
    facts.put("cpu", Proc.value(Proc.read("/proc/cpuinfo"), "model name"));
    facts.put("cores", Integer.toString(Runtime.getRuntime().availableProcessors()));
    long memory = Proc.number(Proc.read("/proc/meminfo"), "MemTotal");
    facts.put("memory", memory == 0 ? "" : Amounts.format((double) memory, "B"));
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  /** Starts watching. The result gives {@code busy_machine} if others used the CPUs since. */
  public static Supplier<List<Caveat>> watch() {
    long start = System.nanoTime();
    double before = othersCpuSeconds();
    return () -> {
      double seconds = (System.nanoTime() - start) / 1e9;
      if (seconds < SHORTEST_WATCH_SECONDS) {
        return List.of();
      }
      double used = (othersCpuSeconds() - before) / seconds;
      long cores =
          Proc.read("/proc/stat").lines().filter(line -> line.startsWith("cpu")).count() - 1;
      return cores < 1 || used < BUSY_SHARE * (double) cores
          ? List.of()
          : List.of(
              Caveat.general(
                  "busy_machine",
                  "Other processes used "
                      + Amounts.fixed(used, 1)
                      + " of "
                      + Words.count(cores, "core")
                      + " meanwhile, which widens the intervals and can favour one contender. Stop"
                      + " them, or use a quieter machine."));
    };
  }

  /** The busy time of all CPUs, stolen time included, less that of Bakeoff's process tree. */
  private static double othersCpuSeconds() {
    List<String> ticks = Proc.words(Proc.read("/proc/stat").lines().findFirst().orElse(""));
    if (ticks.size() < 9) {
      return 0;
    }
    long busy = IntStream.of(1, 2, 3, 8).mapToLong(field -> Long.parseLong(ticks.get(field))).sum();
    return busy / Proc.TICKS_PER_SECOND - Proc.cpuSeconds(Proc.trees(List.of(Proc.self())));
  }
}
