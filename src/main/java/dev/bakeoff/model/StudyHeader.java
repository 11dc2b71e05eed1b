package dev.bakeoff.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a study asks.
 *
 * @param kind {@code run}, {@code functions}, {@code formats}, {@code load} or {@code import}
 * @param margin the share within which two contenders count as the same
 * @param launchCost the seconds that a command that does nothing takes, or 0 if unknown
 */
public record StudyHeader(
    String kind,
    @Nullable String title,
    String primary,
    double margin,
    double launchCost,
    List<CaseHeader> cases) {
  public static final String COMMANDS = "run";
  public static final String LOAD = "load";
  public static final String IMPORT = "import";
  public static final String FORMATS = "formats";

  /** The metric that decides a case. */
  public String primaryOf(CaseHeader header) {
    return requireNonNullElse(header.primary(), primary);
  }
}
