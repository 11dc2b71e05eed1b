package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds commands that are fast because they did not read the data that a rival read. */
public final class UnevenWork {

  /** The detail of a first trial that gives the size of the largest file that its command names. */
  public static final String INPUT_BYTES = "input_bytes";

  /** The detail of a first trial that says if its output was checked or discarded. */
  public static final String OUTPUT = "output";

  public static final String CHECKED = "checked";
  public static final String DISCARDED = "discarded";

  private static final double MIB = 1 << 20;

  /** About the memory of a small program that has mapped no data. */
  private static final double SMALL_PROGRAM_BYTES = 3 * MIB;

  /** Holding each of thousands of contenders against every other would take minutes. */
  private static final int MOST_RIVALS = 64;

  private UnevenWork() {}

  /** A contender's typical trial. */
  private record Work(
      ContenderResult contender,
      double seconds,
      double read,
      double written,
      double memory,
      double input) {
    static Work of(ContenderResult contender) {
      String input = detail(contender, INPUT_BYTES);
      return new Work(
          contender,
          median(contender, Metric.Trait.PROCESS_TIME),
          median(contender, Metric.Trait.PROCESS_READS),
          median(contender, Metric.Trait.PROCESS_WRITES),
          median(contender, Metric.Trait.PROCESS_MEMORY),
          input.matches("\\d+") ? Double.parseDouble(input) : 0);
    }

    /** The stages of its command, without quoted text, in which a bar is no pipe. */
    private String[] stages() {
      return contender
          .header()
          .subject()
          .replaceAll("'[^']*'|\"[^\"]*\"|\\|\\|", " ")
          .split("\\|", -1);
    }

    boolean isPipeline() {
      return stages().length > 1;
    }

    boolean endsInGrep() {
      String[] stages = stages();
      return stages[stages.length - 1].matches("(?s)(.*[\\s/])?[ef]?grep\\s.*");
    }
  }

  /** At most one caveat for each of the ranked contenders. */
  static List<Caveat> find(List<ContenderResult> ranked) {
    List<Work> works =
        ranked.stream()
            .filter(each -> each.values(Metric.Trait.PROCESS_READS).length > 0)
            .map(Work::of)
            .toList();
    List<Work> busiest =
        works.size() <= MOST_RIVALS
            ? works
            : works.stream()
                .sorted(Comparator.comparingDouble(work -> -work.read - work.written))
                .limit(MOST_RIVALS)
                .toList();
    List<Caveat> found = new ArrayList<>();
    for (Work work : works) {
      // If its answer was checked, reading less is a fair gain, such as an index gives.
      if (!detail(work.contender, OUTPUT).equals(CHECKED)) {
        busiest.stream()
            .flatMap(rival -> evidence(work, rival).stream())
            .findFirst()
            .ifPresent(evidence -> found.add(caveat(work, evidence)));
      }
    }
    return found;
  }

  /** What shows that a contender skipped work that its rival did, if anything does. */
  private static Optional<String> evidence(Work work, Work rival) {
    if (work.seconds * 2 > rival.seconds || differInSize(work, rival)) {
      return Optional.empty();
    }
    boolean sharedFile = work.input == rival.input && work.input >= MIB / 2;
    if (!sharedFile && work.input > 0 && rival.input * 4 > rival.read) {
      // Each was given its own data.
      return Optional.empty();
    }
    if (sharedFile ? skippedSharedFile(work, rival) : skippedStream(work, rival)) {
      return Optional.of(contrast("read", work.read, rival, rival.read));
    }
    if (!detail(work.contender, OUTPUT).equals(DISCARDED)) {
      return Optional.empty();
    }
    if (leftPipeUnread(work, rival)) {
      return Optional.of(
          "It hardly read the " + Amounts.format(work.written, "B") + " in its pipe");
    }
    return skippedOutput(work, rival)
        ? Optional.of(contrast("wrote", work.written, rival, rival.written))
        : Optional.empty();
  }

  private static String contrast(String verb, double own, Work rival, double rivals) {
    return "It %s %s where %s %s %s"
        .formatted(
            verb,
            Amounts.format(own, "B"),
            rival.contender.name(),
            verb,
            Amounts.format(rivals, "B"));
  }

  /**
   * What one stage of a pipeline writes, the next one reads. Once grep has its answer, it empties
   * its pipe without reading, so those bytes count as written but never as read.
   */
  private static boolean leftPipeUnread(Work work, Work rival) {
    if (!work.isPipeline() || work.written < MIB / 2 || rival.read * 2 < work.written) {
      return false;
    }
    if (work.input > 0 || work.read * 2 < work.written) {
      return (work.read - work.input) * 4 < work.written;
    }
    // The first stage read files of unknown size, so only the rival shows what a full read is.
    return work.endsInGrep() && work.read < work.written * 1.25 && rival.read > work.read * 1.5;
  }

  /**
   * It wrote next to nothing where the rival wrote much. So does a quiet program, such as wc, so it
   * must also have read far less, or be a grep, which prints nothing to /dev/null.
   */
  private static boolean skippedOutput(Work work, Work rival) {
    if (rival.written < MIB || work.written * 100 > rival.written || rival.isPipeline()) {
      return false;
    }
    boolean readFarLess =
        rival.read >= rival.memory && work.read * 3 < rival.read && work.memory * 2 < rival.read;
    return readFarLess || (work.endsInGrep() && work.written == 0 && rival.read >= MIB);
  }

  /** Both name one file, and only the rival read it. A mapped file would show as memory. */
  private static boolean skippedSharedFile(Work work, Work rival) {
    return rival.read >= work.input
        && work.read < work.input / 2
        && work.memory < Math.max(work.input, SMALL_PROGRAM_BYTES);
  }

  /**
   * With no file to go by, the gap must be wide. Libraries stay in memory once they are read, so a
   * rival that read more than it ever held was reading data, unless that came from its own pipe.
   */
  private static boolean skippedStream(Work work, Work rival) {
    return rival.read >= Math.max(4 * MIB, rival.memory)
        && !rival.contender.header().subject().contains("|")
        && Math.max(work.read, work.written) * 20 < rival.read
        && work.memory * 2 < rival.read;
  }

  /** A sweep over a number, such as a size, is meant to vary the work. */
  private static boolean differInSize(Work work, Work rival) {
    Map<String, String> others = rival.contender.header().parameters();
    return work.contender.header().parameters().entrySet().stream()
        .anyMatch(
            parameter ->
                parameter.getValue().matches("\\d[\\d.]*\\p{Alpha}{0,3}")
                    && !parameter.getValue().equals(others.get(parameter.getKey())));
  }

  private static Caveat caveat(Work work, String evidence) {
    return CaveatCode.UNEVEN_WORK.about(
        work.contender.name(),
        evidence
            + ", so it may have skipped the work. "
            + (detail(work.contender, OUTPUT).equals(DISCARDED)
                ? "Some programs, such as grep, stop early when their output is /dev/null: use"
                    + " --output pipe, or compare the answers with --same-output."
                : "Compare the answers with --same-output or --check."));
  }

  private static double median(ContenderResult contender, Metric.Trait trait) {
    double[] values = contender.values(trait);
    return values.length == 0 ? Double.NaN : Sample.median(values);
  }

  private static String detail(ContenderResult contender, String key) {
    return contender.trials().get(0).outcome().details().getOrDefault(key, "");
  }
}
