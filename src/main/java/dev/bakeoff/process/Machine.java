package dev.bakeoff.process;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The machine: what it is, and whether anything else keeps it busy. */
public final class Machine {
  private static final double SHORTEST_WATCH_SECONDS = 0.3;
  private static final double BUSY_SHARE = 0.25;

  /** All the machine's, including those that Bakeoff may not use. */
  private static final long CORES =
      Proc.read("/proc/stat").lines().filter(line -> line.startsWith("cpu")).count() - 1;

  /** The CPU seconds that other processes have spent on Bakeoff's behalf. */
  private static final DoubleAdder EXCUSED = new DoubleAdder();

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
    facts.putAll(Cgroup.ofThisProcess().describe());
    return facts;
  }

  /**
   * Starts watching the machine. The supplier returns the caveats for what has disturbed it since.
   */
  public static Supplier<List<Caveat>> watch() {
    Supplier<List<Caveat>> busy = watchOthers();
    Supplier<Optional<Caveat>> throttled = Cgroup.ofThisProcess().watch(System::nanoTime);
    return () -> Stream.concat(busy.get().stream(), throttled.get().stream()).toList();
  }

  /**
   * The supplier returns the caveat {@code busy_machine} if other processes have kept the CPUs
   * busy.
   */
  private static Supplier<List<Caveat>> watchOthers() {
    Usage usage = new Usage(List.of());
    double excusedBefore = EXCUSED.sum();
    return () -> {
      if (usage.seconds() < SHORTEST_WATCH_SECONDS || CORES < 1) {
        return List.of();
      }
      double used = (usage.cpuSeconds() - (EXCUSED.sum() - excusedBefore)) / usage.seconds();
      return used < busyCores()
          ? List.of()
          : List.of(
              CaveatCode.BUSY_MACHINE.general(
                  "Other processes used "
                      + Amounts.fixed(Math.min(used, (double) CORES), 1)
                      + " of "
                      + Words.count(CORES, "core")
                      + " meanwhile, which widens the intervals and can favour one contender. Stop"
                      + " them, or use a quieter machine."));
    };
  }

  /**
   * Records CPU time that other processes used at Bakeoff's request, such as a server under load,
   * so that it does not count as a busy machine.
   */
  public static void excuse(double cpuSeconds) {
    EXCUSED.add(cpuSeconds);
  }

  /** How many cores others must use for the machine to count as busy. */
  public static double busyCores() {
    return BUSY_SHARE * (double) Math.max(1, CORES);
  }

  /** Measures the CPU use, from now on, of all processes except Bakeoff's own and those named. */
  public static final class Usage {
    private final long start = System.nanoTime();
    private final Collection<Integer> leftOut;
    private final double before;

    public Usage(Collection<Integer> leftOut) {
      this.leftOut = leftOut;
      before = othersCpuSeconds(leftOut);
    }

    public double seconds() {
      return (System.nanoTime() - start) / 1e9;
    }

    public double cpuSeconds() {
      return othersCpuSeconds(leftOut) - before;
    }

    public double cores() {
      return cpuSeconds() / seconds();
    }
  }

  /** The busy time of all CPUs, stolen time included, less that of Bakeoff's process tree. */
  private static double othersCpuSeconds(Collection<Integer> leftOut) {
    List<String> ticks = Proc.words(Proc.read("/proc/stat").lines().findFirst().orElse(""));
    if (ticks.size() < 9) {
      return 0;
    }
    long busy = IntStream.of(1, 2, 3, 8).mapToLong(field -> Long.parseLong(ticks.get(field))).sum();
    Set<Integer> own = new HashSet<>(leftOut);
    own.addAll(Proc.trees(List.of(Proc.self())));
    return busy / Proc.TICKS_PER_SECOND - Proc.cpuSeconds(own);
  }
}
