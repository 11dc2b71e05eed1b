package dev.bakeoff.plan;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that every measuring command shares. */
public final class EngineOptions {
  @Option(
      names = {"-r", "--runs"},
      paramLabel = "N",
      description = "Run exactly N rounds.")
  @Nullable Integer runs;

  @Option(names = "--min-runs", paramLabel = "N", description = "Run at least N rounds.")
  @Nullable Integer minRuns;

  @Option(names = "--max-runs", paramLabel = "N", description = "Run at most N rounds.")
  @Nullable Integer maxRuns;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      description = "Time for each contender in each case, hooks included.")
  @Nullable Duration budget;

  @Option(
      names = "--margin",
      paramLabel = "PERCENT",
      description = "Differences within this count as the same.")
  @Nullable String margin;

  @Option(names = "--seed", paramLabel = "N", description = "Seed for the order of each round.")
  public @Nullable Long seed;

  @Option(names = "--primary", paramLabel = "METRIC", description = "The metric that decides.")
  public @Nullable String primary;

  @Option(
      names = {"--name", "--command-name"},
      paramLabel = "NAME",
      description = "A contender's name; once for each, in order.")
  public List<String> names = new ArrayList<>();

  @Option(
      names = {"-L", "--parameter-list"},
      arity = "2",
      paramLabel = "VAR VALUES",
      hideParamSyntax = true,
      description = "Replace {VAR} with each of a,b,c; repeat for combinations.")
  List<String> lists = new ArrayList<>();

  @Option(
      names = {"-P", "--parameter-scan"},
      arity = "3",
      paramLabel = "VAR MIN MAX",
      hideParamSyntax = true,
      description = "Replace {VAR} with each number from MIN to MAX.")
  List<String> scans = new ArrayList<>();

  @Option(
      names = "--parameter-step-size",
      paramLabel = "STEP",
      description = "The step of --parameter-scan (default 1).")
  @Nullable String step;

  @Option(
      names = "--secret",
      paramLabel = "NAME",
      description = "Also mask the value of this variable, parameter, flag or header.")
  public List<String> secrets = new ArrayList<>();

  public StoppingRule rule(StoppingRule defaults) {
    Quantities.requireAtLeast("--runs", runs, 1);
    Quantities.requireAtLeast("--min-runs", minRuns, 1);
    Quantities.requireAtLeast("--max-runs", maxRuns, 1);
    if (runs != null && (minRuns != null || maxRuns != null)) {
      throw new BadInput("--runs cannot be combined with --min-runs or --max-runs");
    }
    int most =
        runs != null
            ? runs
            : requireNonNullElse(
                maxRuns, Math.max(defaults.maxRounds(), requireNonNullElse(minRuns, 1)));
    int least =
        runs != null ? runs : requireNonNullElse(minRuns, Math.min(defaults.minRounds(), most));
    if (least > most) {
      throw new BadInput("--min-runs " + least + " is more than --max-runs " + most);
    }
    return new StoppingRule(
        least,
        most,
        defaults.firstLook(),
        budget == null ? defaults.budget() : Quantities.seconds(budget),
        margin == null ? defaults.margin() : Quantities.percent("--margin", margin));
  }

  public ParameterSpace parameters() {
    if (step != null && scans.isEmpty()) {
      throw new BadInput("--parameter-step-size needs --parameter-scan");
    }
    ParameterSpace parameters = new ParameterSpace();
    for (int i = 0; i < lists.size(); i += 2) {
      parameters.add(lists.get(i), ParameterSpace.list(lists.get(i + 1)));
    }
    for (int i = 0; i < scans.size(); i += 3) {
      parameters.add(scans.get(i), ParameterSpace.scan(scans.get(i + 1), scans.get(i + 2), step));
    }
    return parameters;
  }

  /**
   * The primary metric, which must be among the known ones if {@code known} is all there can be.
   */
  public String primary(String fallback, List<String> known, boolean othersPossible) {
    if (primary != null && !othersPossible && !known.contains(primary)) {
      throw new BadInput(
          "--primary: there is no metric " + primary + "; choose from " + String.join(", ", known));
    }
    return requireNonNullElse(primary, fallback);
  }
}
