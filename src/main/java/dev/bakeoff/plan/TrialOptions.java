package dev.bakeoff.plan;

import static dev.bakeoff.plan.Option.Trait.ONCE_FOR_EACH;
import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.ASSIGNMENT;
import static dev.bakeoff.plan.ValueTypes.POSITIVE_TIME;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.TIME;
import static dev.bakeoff.plan.ValueTypes.choice;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.model.Order;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import dev.bakeoff.trial.Hook;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.OwnMetrics;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The options for what happens around a trial: hooks, setups and the user's own metrics. A kind
 * adds those that it supports to its table.
 */
public final class TrialOptions {
  public static final Option<String> SETUP =
      hook(
          "setup",
          "Run before a contender's trials, untimed, as a build is. It runs once in each revision,"
              + " and again only where contenders differ in it.");
  public static final Option<String> RELINK =
      hook(
          "relink",
          "Run before each round, to link the program in another order with the seed"
              + " $BAKEOFF_LAYOUT, so that no lucky layout of its code decides.");
  public static final Option<String> CLEANUP = hook("cleanup", "Run after a contender's trials.");
  public static final Option<String> PREPARE =
      hook("prepare", "Run before every trial, untimed; give it once, or once for each contender.");
  public static final Option<String> CONCLUDE =
      hook("conclude", "Run after every trial, untimed; give it once, or once for each contender.");
  public static final Option<String> CHECK =
      hook("check", "Run after each trial; if it fails, the answer was wrong.");

  /** The words of a shell's command line; none for no shell. */
  public static final Option<List<String>> SHELL =
      Option.of(
          "shell",
          TrialOptions::shell,
          "SHELL",
          "The shell that runs the commands, such as zsh; default for bash, or none. Unless it is"
              + " given, bash is used only where a command needs a shell.");

  public static final Option<Map.Entry<String, String>> ENV =
      Option.of(
              "env",
              ASSIGNMENT,
              "NAME=VALUE",
              "Set an environment variable for the contenders and their hooks; may be repeated.")
          .with(REPEATS);
  public static final Option<Boolean> SHOW_OUTPUT =
      Option.onOff("show-output", "Show what commands and hooks print.");
  public static final Option<String> EXTRACT =
      Option.of(
              "extract",
              TEXT,
              "REGEX",
              "Make a metric of each named group, as in 'took (?<ms>[0-9.]+)'. It reads a command's"
                  + " output, or under load that of --conclude.")
          .with(REPEATS);
  public static final Option<String> METRIC =
      Option.of(
              "metric",
              ValueTypes.pair(":", TEXT),
              "NAME:UNIT:WAY",
              "Describe a metric of your own; WAY is lower or higher, whichever is better.")
          .with(REPEATS);
  public static final Option<Order> ORDER =
      Option.of(
          "order",
          choice(Order.class),
          "ORDER",
          "How contenders take turns: rounds (whole trials), slices (every few milliseconds, for"
              + " narrower intervals) or blocks (one contender after another; not in a suite). The"
              + " default is rounds for load and for commands without --git-rev, and else slices"
              + " where they work.");

  public static final String ANY_CODE = "all-non-zero";

  /** The exit codes to accept besides 0; none stands for all of them. */
  public static final Option<Set<Integer>> IGNORE_FAILURE =
      Option.of(
          "ignore-failure",
          ValueTypes.optional(ANY_CODE, new ExitCodes()),
          "CODES",
          "Accept these exit codes, as in --ignore-failure=1,2. Without a list, accept any code"
              + " that all runs share.");

  private TrialOptions() {}

  /** Each kind has its own help for this option and the next two, since its trials differ. */
  public static Option<Duration> duration(String help) {
    return Option.of("duration", POSITIVE_TIME, "TIME", help);
  }

  public static Option<Duration> warmupTime(String help) {
    return Option.of("warmup-time", TIME, "TIME", help);
  }

  public static Option<Duration> timeout(String help) {
    return Option.of("timeout", POSITIVE_TIME, "TIME", help);
  }

  private static final class ExitCodes implements ValueType<Set<Integer>> {
    @Override
    public Set<Integer> read(String list) {
      if (list.equals(ANY_CODE)) {
        return Set.of();
      }
      if (!list.matches("\\s*\\d{1,3}\\s*(,\\s*\\d{1,3}\\s*)*")) {
        throw new BadInput("'" + list + "' is not a list of exit codes such as 1,2");
      }
      return Set.copyOf(
          Arrays.stream(list.split(",")).map(code -> Integer.valueOf(code.strip())).toList());
    }

    @Override
    public String write(Set<Integer> codes) {
      return codes.stream().sorted().map(String::valueOf).collect(joining(","));
    }
  }

  private static Option<String> hook(String name, String help) {
    return Option.of(name, TEXT, "CMD", help).with(ONCE_FOR_EACH);
  }

  private static List<String> shell(String line) {
    return switch (line) {
      case "none" -> List.of();
      case "default" -> Shell.DEFAULT;
      default -> Shell.split(line);
    };
  }

  public static Hooks hooks(ContenderSpec contender) {
    Options options = contender.options();
    Map<Hook, String> commands = new EnumMap<>(Hook.class);
    Map.of(
            Hook.SETUP,
            SETUP,
            Hook.RELINK,
            RELINK,
            Hook.CLEANUP,
            CLEANUP,
            Hook.PREPARE,
            PREPARE,
            Hook.CONCLUDE,
            CONCLUDE,
            Hook.CHECK,
            CHECK)
        .forEach(
            (hook, option) ->
                options.find(option).ifPresent(command -> commands.put(hook, command)));
    // Hooks are untimed, so they get a shell even where the contender does not.
    List<String> shell =
        options.find(SHELL).filter(words -> !words.isEmpty()).orElse(Shell.DEFAULT);
    return new Hooks(
        commands, shell, contender.directory(), options.byName(ENV), options.get(SHOW_OUTPUT));
  }

  /** Refuses to let one of the user's own metrics decide, unless {@code --metric} describes it. */
  public static void requireDirection(
      Option<String> option, String metric, List<CaseSpec> cases, List<String> builtIn) {
    boolean described =
        cases.stream()
            .flatMap(spec -> spec.contenders().stream())
            .allMatch(
                contender ->
                    contender.options().all(METRIC).stream()
                        .anyMatch(flag -> MetricFlag.parse(flag).name().equals(metric)));
    if (!described && !builtIn.contains(metric)) {
      throw new BadInput(
          option.flag()
              + ": "
              + metric
              + " is not built in, and "
              + MetricFlag.noDirection(metric)
              + Spelling.didYouMean(metric, builtIn));
    }
  }

  /** The user's own metrics, none of which may take a name in {@code builtIn}. */
  public static OwnMetrics ownMetrics(Options options, List<String> builtIn) {
    return new OwnMetrics(options.all(EXTRACT), options.all(METRIC), builtIn);
  }
}
