package dev.bakeoff.study;

import dev.bakeoff.command.CommandOptions;
import dev.bakeoff.command.Commands;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.format.FormatOptions;
import dev.bakeoff.format.Formats;
import dev.bakeoff.load.LoadOptions;
import dev.bakeoff.load.Loads;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A kind of contender, as a study file sees it.
 *
 * @param section the key of its defaults
 * @param subject the key that says what a contender is
 */
public record Kind(
    String section,
    String subject,
    Supplier<Object> options,
    Planner planner,
    BiFunction<ContenderSpec, EngineOptions, StoppingRule> rule,
    ToDoubleFunction<ContenderSpec> trialSeconds) {
  static final List<Kind> ALL =
      List.of(
          new Kind(
              StudyHeader.COMMANDS,
              "command",
              CommandOptions::new,
              (heats, engine, context) ->
                  Commands.plan(
                      heats, entry -> entry.flags().into(new CommandOptions()), engine, context),
              (entry, engine) -> engine.rule(StoppingRule.COMMANDS),
              entry -> Double.NaN),
          new Kind(
              StudyHeader.LOAD,
              "url",
              LoadOptions::new,
              Loads::plan,
              (entry, engine) -> engine.rule(StoppingRule.LOAD),
              Loads::trialSeconds),
          new Kind(
              StudyHeader.FORMATS,
              "codec",
              FormatOptions::new,
              Formats::plan,
              Formats::rule,
              Formats::trialSeconds));

  /** These arrange a command line; a file has its own keys for that. */
  private static final Set<String> NOT_KEYS =
      Set.of(
          "--reference",
          "--reference-name",
          "--command-name",
          "--parameter-list",
          "--parameter-scan",
          "--parameter-step-size",
          "--help",
          "--resume",
          "--dry-run",
          "--watch");

  /** Checks the entries, and builds their contenders. */
  public interface Planner {
    Plan plan(List<CaseSpec> heats, EngineOptions engine, RunContext context);
  }

  boolean isFormats() {
    return section.equals(StudyHeader.FORMATS);
  }

  Map<String, OptionSpec> keys() {
    return keys(FlagValues.declaredBy(options.get()));
  }

  /** Flags by their keys: the long names without the dashes. */
  static Map<String, OptionSpec> keys(List<OptionSpec> flags) {
    Map<String, OptionSpec> keys = new LinkedHashMap<>();
    flags.stream()
        .filter(
            flag -> flag.longestName().startsWith("--") && !NOT_KEYS.contains(flag.longestName()))
        .forEach(flag -> keys.put(flag.longestName().substring(2), flag));
    return keys;
  }
}
