package dev.bakeoff.process;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The limits that a container sets on CPU and memory, and whether they bite. It reads both versions
 * of cgroups.
 */
final class Cgroup {
  /** Version 1 spells "no limit" as a number near 2 to the 63rd. */
  private static final double UNLIMITED_BYTES = 1e18;

  private static final double NOTICEABLE_SHARE = 0.01;

  private final List<Path> cpuGroups = new ArrayList<>();
  private final List<Path> memoryGroups = new ArrayList<>();

  /** {@code membership} is the text of {@code /proc/self/cgroup}. */
  Cgroup(String membership, Path mounts) {
    for (String line : membership.lines().toList()) {
      String[] fields = line.split(":", 3);
      List<String> controllers =
          fields.length < 3 ? List.of("none") : List.of(fields[1].split(",", -1));
      if (controllers.contains("") || controllers.contains("cpu")) {
        addWithParents(mounts.resolve(fields[1].isEmpty() ? "" : "cpu"), fields[2], cpuGroups);
      }
      if (controllers.contains("") || controllers.contains("memory")) {
        addWithParents(mounts.resolve(fields[1]), fields[2], memoryGroups);
      }
    }
  }

  static Cgroup ofThisProcess() {
    return new Cgroup(Proc.read("/proc/self/cgroup"), Path.of("/sys/fs/cgroup"));
  }

  /**
   * A limit may be a parent's, as a pod's is. A container may see only its own group, as the root.
   */
  private static void addWithParents(Path root, String group, List<Path> groups) {
    for (Path folder = Path.of(root + group).normalize();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      groups.add(folder);
    }
  }

  /** The limits that are set, as facts about the machine. */
  Map<String, String> describe() {
    Map<String, String> facts = new LinkedHashMap<>();
    cpuLimit()
        .ifPresent(
            cores ->
                facts.put("cpu_limit", Amounts.number(cores) + (cores == 1 ? " core" : " cores")));
    memoryLimit().ifPresent(bytes -> facts.put("memory_limit", Amounts.format(bytes, "B")));
    return facts;
  }

  private OptionalDouble cpuLimit() {
    return cpuGroups.stream()
        .map(
            group ->
                Proc.words(
                    read(group, "cpu.max")
                        + read(group, "cpu.cfs_quota_us")
                        + " "
                        + read(group, "cpu.cfs_period_us")))
        .filter(words -> words.size() == 2)
        .mapToDouble(
            words ->
                Quantities.number(words.get(0)).orElse(0)
                    / Quantities.number(words.get(1)).orElse(1))
        .filter(cores -> cores > 0)
        .min();
  }

  private OptionalDouble memoryLimit() {
    return memoryGroups.stream()
        .flatMap(
            group ->
                Stream.of("memory.max", "memory.high", "memory.limit_in_bytes")
                    .map(file -> read(group, file)))
        .flatMapToDouble(text -> Quantities.number(text).stream())
        .filter(bytes -> bytes < UNLIMITED_BYTES)
        .min();
  }

  /**
   * Starts watching. The supplier returns the caveat {@code throttled} if a limit has bitten since.
   */
  Supplier<Optional<Caveat>> watch(LongSupplier nanoClock) {
    Map<String, String> limits = describe();
    if (limits.isEmpty()) {
      return Optional::empty;
    }
    long start = nanoClock.getAsLong();
    double heldBefore = heldSeconds();
    double hitsBefore = memoryHits();
    return () -> {
      double held = heldSeconds() - heldBefore;
      List<String> bites = new ArrayList<>();
      if (limits.containsKey("cpu_limit")
          && held > NOTICEABLE_SHARE * (double) (nanoClock.getAsLong() - start) / 1e9) {
        bites.add(
            "its limit of "
                + limits.get("cpu_limit")
                + " held processes back for "
                + Amounts.format(held, "s"));
      }
      if (limits.containsKey("memory_limit") && memoryHits() > hitsBefore) {
        bites.add("its memory reached the limit of " + limits.get("memory_limit"));
      }
      return bites.isEmpty()
          ? Optional.empty()
          : Optional.of(
              CaveatCode.THROTTLED.general(
                  "In this container, "
                      + String.join(", and ", bites)
                      + ". That hurts most the contender that needs most. Raise the limit, unless"
                      + " it is the one that you will run under."));
    };
  }

  private double heldSeconds() {
    return cpuGroups.stream()
        .mapToDouble(
            group ->
                counter(group, "cpu.stat", "throttled_usec") / 1e6
                    + counter(group, "cpu.stat", "throttled_time") / 1e9)
        .max()
        .orElse(0);
  }

  private double memoryHits() {
    return memoryGroups.stream()
        .mapToDouble(
            group ->
                counter(group, "memory.events", "high")
                    + counter(group, "memory.events", "max")
                    + Quantities.number(read(group, "memory.failcnt")).orElse(0))
        .sum();
  }

  private static double counter(Path group, String file, String name) {
    return read(group, file)
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Quantities.number(line.substring(name.length())).orElse(0))
        .sum();
  }

  private static String read(Path group, String file) {
    Path path = group.resolve(file);
    return Files.exists(path) ? Proc.read(path.toString()).strip() : "";
  }
}
