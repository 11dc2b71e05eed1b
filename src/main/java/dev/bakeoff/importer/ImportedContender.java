package dev.bakeoff.importer;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one benchmark in one file.
 *
 * @param position where it meets its rivals in the same file; null if it has none
 * @param samples with the metric that decides first in each; only the last can be other than OK
 * @param settings how and where it was measured, which should be alike in files that are compared
 */
record ImportedContender(
    Identity identity,
    @Nullable Position position,
    List<Outcome> samples,
    Map<String, String> settings,
    List<Caveat> caveats) {
  static final Metric TIME = Metric.seconds("time");

  /**
   * A contender's place in a case.
   *
   * @param paired whether its samples are rounds, shared with its rivals
   */
  record Position(
      Map<String, String> caseParameters,
      String contender,
      Map<String, String> contenderParameters,
      boolean paired) {}

  static ImportedContender of(Identity identity, List<Outcome> samples) {
    return new ImportedContender(identity, null, samples, Map.of(), List.of());
  }

  static ImportedContender rejected(Identity identity, Status status, String reason) {
    return of(identity, List.of(Outcome.measured(Map.of()).rejected(status, reason)));
  }

  /** For a file that has a summary in place of its samples. */
  static ImportedContender summarised(Identity identity, Outcome summary, String remedy) {
    return of(identity, List.of(summary))
        .with(
            CaveatCode.NO_SAMPLES,
            "The file's samples are missing or cut short, so it is judged by its own mean,"
                + " deviation and count, if it has them, and outliers cannot be seen. "
                + remedy);
  }

  ImportedContender seated(Position place) {
    return new ImportedContender(identity, place, samples, settings, caveats);
  }

  ImportedContender withSamples(List<Outcome> others) {
    return new ImportedContender(identity, position, others, settings, caveats);
  }

  /** Keeps the samples so far, but takes the benchmark out of the ranking. */
  ImportedContender failed(String reason) {
    List<Outcome> all = new ArrayList<>(samples.stream().filter(Outcome::ok).toList());
    all.add(Outcome.failed(reason));
    return withSamples(all);
  }

  /** A setting that the file does not state is left out. */
  ImportedContender withSetting(String name, @Nullable String value) {
    if (value == null || value.isBlank()) {
      return this;
    }
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.put(name, value);
    return new ImportedContender(identity, position, samples, all, caveats);
  }

  ImportedContender with(CaveatCode code, String message) {
    return with(code.general(message));
  }

  ImportedContender with(Caveat caveat) {
    List<Caveat> all = Stream.concat(caveats.stream(), Stream.of(caveat)).toList();
    return new ImportedContender(identity, position, samples, settings, all);
  }

  /** Says that the samples are repetitions inside one process, or two. */
  ImportedContender inProcesses(int count, String remedy) {
    return with(
        CaveatCode.SINGLE_PROCESS,
        "The samples come from "
            + (count == 1 ? "one process" : "two processes")
            + ", so they are not independent and the intervals are too narrow. "
            + remedy);
  }

  boolean ok() {
    return samples.stream().allMatch(Outcome::ok);
  }

  boolean varies(String metric) {
    return samples.stream()
            .flatMap(sample -> sample.values().entrySet().stream())
            .filter(entry -> entry.getKey().name().equals(metric))
            .map(Map.Entry::getValue)
            .distinct()
            .count()
        > 1;
  }

  List<Metric> metrics() {
    return samples.stream()
        .flatMap(sample -> sample.values().keySet().stream())
        .distinct()
        .toList();
  }
}
