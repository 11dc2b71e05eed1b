package dev.bakeoff.profile;

import dev.bakeoff.process.Proc;
import dev.bakeoff.process.signals.Interruption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The recordings that async-profiler has open in servers. One is lost if a signal ends its process,
 * so each is closed once a second, and another with the next number is begun.
 */
final class OpenRecordings {
  /** After a fork, the name also has the nanosecond from which the numbers begin again. */
  private static final Pattern RECORDING =
      Pattern.compile("native-(\\d+)(?:-(\\d+))?-(\\d+)\\.jfr");

  /** A runtime's own sampler names its files after their process. */
  private static final Pattern OF_RUNTIME = Pattern.compile("(\\d+)[.-].*");

  /** This is also longer than Python's sampler keeps a sample to itself. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(30);

  /** The thread that closes a recording may have to queue for a CPU. */
  private static final int MOST_LOOKS = 70;

  private OpenRecordings() {}

  /** Waits until those that are open now, and will be needed, have been closed. */
  static void awaitClosed(Path folder, Interruption interruption) {
    Map<Integer, Long> open = newest(folder);
    int looks = 0;
    do {
      interruption.sleep(BETWEEN_LOOKS);
      open.entrySet().retainAll(newest(folder).entrySet());
    } while (!open.isEmpty() && ++looks < MOST_LOOKS);
  }

  /** For each live process that no other sampler sees, the number of its newest recording. */
  private static Map<Integer, Long> newest(Path folder) {
    Map<Integer, Long> numbers = new HashMap<>();
    Set<Integer> seenOtherwise = new HashSet<>();
    for (String name : namesIn(folder)) {
      Matcher recording = RECORDING.matcher(name);
      Matcher other = OF_RUNTIME.matcher(name);
      if (recording.matches()) {
        long since = recording.group(2) == null ? 0 : Long.parseLong(recording.group(2));
        numbers.merge(
            Integer.valueOf(recording.group(1)),
            since + Long.parseLong(recording.group(3)),
            Math::max);
      } else if (other.matches()) {
        seenOtherwise.add(Integer.valueOf(other.group(1)));
      }
    }
    numbers.keySet().removeIf(pid -> seenOtherwise.contains(pid) || Proc.isEnding(pid));
    return numbers;
  }

  /** With those in its subfolders. A file that vanishes meanwhile does no harm. */
  private static List<String> namesIn(Path folder) {
    return Proc.list(folder.toString()).stream()
        .flatMap(name -> Stream.concat(Stream.of(name), Proc.list(folder + "/" + name).stream()))
        .toList();
  }
}
