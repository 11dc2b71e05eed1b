package dev.bakeoff.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a study asks.
 *
 * @param kind {@code run}, {@code functions}, {@code suite}, {@code formats}, {@code load} or
 *     {@code import}
 * @param margin the share within which two contenders count as the same
 * @param launchCost the seconds that a command that does nothing takes, or 0 if unknown
 * @param shard null unless these cases or their rounds are only a part of the study
 * @param gate the whole study's, which a shard alone can trip but not pass
 */
public record StudyHeader(
    String kind,
    @Nullable String title,
    String primary,
    double margin,
    double launchCost,
    List<CaseHeader> cases,
    @Nullable Shard shard,
    Gate gate) {
  public static final String COMMANDS = "run";
  public static final String LOAD = "load";
  public static final String IMPORT = "import";
  public static final String FORMATS = "formats";
  public static final String SUITE = "suite";

  public StudyHeader(
      String kind,
      @Nullable String title,
      String primary,
      double margin,
      double launchCost,
      List<CaseHeader> cases) {
    this(kind, title, primary, margin, launchCost, cases, null, Gate.NONE);
  }

  public StudyHeader with(Gate other) {
    return new StudyHeader(kind, title, primary, margin, launchCost, cases, shard, other);
  }

  public StudyHeader with(List<CaseHeader> others) {
    return new StudyHeader(kind, title, primary, margin, launchCost, others, shard, gate);
  }

  public StudyHeader titled(String other) {
    return new StudyHeader(kind, other, primary, margin, launchCost, cases, shard, gate);
  }

  /** This shard, if it has some of every case's rounds. */
  public Optional<Shard> roundShard() {
    return Optional.ofNullable(shard).filter(part -> part.by() == Shard.By.ROUNDS);
  }

  /**
   * How many chances a gate has to trip, in this shard and all the others. They share its error
   * level. A case with identical builds is no such chance.
   */
  public int gatedCases() {
    int identical = (int) cases.stream().filter(CaseHeader::identical).count();
    int measured = (shard == null ? cases.size() : shard.cases()) - identical;
    return Math.max(1, measured) * roundShard().map(Shard::count).orElse(1);
  }

  /** The metric that decides a case. */
  public String primaryOf(CaseHeader header) {
    return requireNonNullElse(header.primary(), primary);
  }
}
