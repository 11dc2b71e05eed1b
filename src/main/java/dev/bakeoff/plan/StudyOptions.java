package dev.bakeoff.plan;

import static dev.bakeoff.plan.Option.Role.LIMIT;
import static dev.bakeoff.plan.Option.Role.REPORT;
import static dev.bakeoff.plan.Option.Trait.COMMA_SEPARATED;
import static dev.bakeoff.plan.Option.Trait.FLAG_ONLY;
import static dev.bakeoff.plan.Option.Trait.OUTPUT_FILE;
import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.Option.Trait.WHOLE_STUDY;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.PERCENT;
import static dev.bakeoff.plan.ValueTypes.POSITIVE_TIME;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.TIME;
import static dev.bakeoff.plan.ValueTypes.count;
import static dev.bakeoff.plan.ValueTypes.largeCount;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Spec;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The options that concern a whole study, whatever its kind. */
public final class StudyOptions {
  public static final OptionTable TABLE = new OptionTable();

  public static final Option<Integer> RUNS =
      add(
          Option.of(
                  Spec.RUNS,
                  count(1),
                  "N",
                  "Run exactly N rounds, each of which measures every contender once. By default,"
                      + " rounds go on until the verdict is clear or the budget is spent.")
              .as(LIMIT),
          "-r");
  public static final Option<Integer> MIN_RUNS =
      add(
          Option.of(
                  "min-runs",
                  count(1),
                  "N",
                  "Run at least N rounds (default 10 for commands, and 10 or fewer for other"
                      + " kinds).")
              .as(LIMIT));
  public static final Option<Integer> MAX_RUNS =
      add(Option.of("max-runs", count(1), "N", "Run at most N rounds.").as(LIMIT));
  public static final Option<Duration> BUDGET =
      add(
          Option.of(
                  "budget",
                  TIME,
                  "TIME",
                  "Time for each contender in each case, without builds (default 10s for commands,"
                      + " 14s to 60s for other kinds, and none in a suite or with --time-limit).")
              .as(LIMIT));
  public static final Option<Duration> TIME_LIMIT =
      add(
          Option.of(
                  "time-limit",
                  POSITIVE_TIME,
                  "TIME",
                  "Time for the whole study, builds included; it goes to the cases in doubt"
                      + " (default none; 10 minutes in a suite).")
              .as(LIMIT));
  public static final Option<Double> MARGIN =
      add(
          Option.of(
              "margin",
              PERCENT,
              "PERCENT",
              "Differences within this count as the same (default 2% for commands and snippets of"
                  + " code, else 5%)."));
  public static final Option<Long> SEED =
      add(
          Option.of(
              "seed",
              largeCount(Long.MIN_VALUE),
              "N",
              "The seed that shuffles each round (default random)."));
  public static final Option<String> PRIMARY =
      add(
          Option.of(
              "primary",
              TEXT,
              "METRIC",
              "The metric that decides the verdict (default wall_time for commands, call_time for"
                  + " functions and suites, round_trip_time for formats, and usually throughput for"
                  + " load)."));
  public static final Option<String> NAME =
      add(
          Option.of(
                  "name",
                  TEXT,
                  "NAME",
                  "What the report calls a contender; give it once for each, in order.")
              .with(REPEATS, FLAG_ONLY),
          "--command-name");
  public static final Option<String> PARAMETER_LIST =
      add(
          Option.of(
                  "parameter-list",
                  ValueTypes.words(2),
                  "VAR VALUES",
                  "Replace {VAR} with each of VALUES, as in -L size 10,1000; repeat it for all"
                      + " combinations.")
              .with(REPEATS, FLAG_ONLY),
          "-L");
  public static final Option<String> PARAMETER_SCAN =
      add(
          Option.of(
                  "parameter-scan",
                  ValueTypes.words(3),
                  "VAR MIN MAX",
                  "Replace {VAR} with each number from MIN to MAX.")
              .with(REPEATS, FLAG_ONLY),
          "-P");
  public static final Option<String> PARAMETER_STEP =
      add(
          Option.of(
                  "parameter-step-size", TEXT, "STEP", "The step of --parameter-scan (default 1).")
              .with(FLAG_ONLY));
  public static final Option<String> SECRET =
      add(
          Option.of(
                  "secret",
                  TEXT,
                  "NAME",
                  "Also mask the value of this variable, parameter, flag or header.")
              .with(REPEATS)
              .as(REPORT));
  public static final Option<Path> OUT =
      add(
          Option.of(
                  "out",
                  PATH,
                  "JOURNAL",
                  "The file in which to save the trials; it is never overwritten. By default they"
                      + " are saved where bakeoff runs finds them.")
              .with(OUTPUT_FILE)
              .as(REPORT));
  public static final Option<Boolean> RESUME =
      add(
          Option.onOff(
                  "resume",
                  "Go on with the run whose id follows, or with the journal that --out names. -r,"
                      + " --budget and --time-limit may grow.")
              .with(FLAG_ONLY)
              .as(REPORT));

  public static final Option<Shard.Part> SHARD =
      add(
          Option.of(
                  Shard.OPTION,
                  StudyOptions::shard,
                  "I/N",
                  "Run only part I of N, counted from 1; bakeoff report pools the parts.")
              .with(FLAG_ONLY));
  public static final Option<Shard.By> SHARD_BY =
      add(
          Option.of(
                  "shard-by",
                  ValueTypes.choice(Shard.By.class),
                  "WHAT",
                  "What the shards share out: cases, or with -r, rounds.")
              .orElse(Shard.By.CASES));

  /** Any study file takes this. On a command line, only a kind that lists it in its table does. */
  public static final Option<String> GIT_REV =
      Option.of(
              "git-rev",
              TEXT,
              "REV,REV",
              "Compare these git revisions, the baseline first, as in main,HEAD. A dot is the"
                  + " working tree, and main...HEAD is HEAD against their merge base.")
          .with(COMMA_SEPARATED, WHOLE_STUDY);

  /** A table that has {@link #GIT_REV} has this too. */
  public static final Option<Path> OVERLAY =
      Option.of(
              "overlay",
              PATH,
              "PATH",
              "Copy this file or folder, such as a new benchmark, from the working tree into every"
                  + " revision; may be repeated.")
          .with(REPEATS, WHOLE_STUDY);

  /** It is in the report's table, and is declared here since a kind must measure what it names. */
  public static final Option<String> TRADEOFF =
      Option.of(
              "tradeoff", TEXT, "METRIC,METRIC", "Mark the contenders that nothing beats on both.")
          .with(COMMA_SEPARATED, WHOLE_STUDY)
          .as(REPORT);

  static {
    TABLE.exclude(RUNS, MIN_RUNS);
    TABLE.exclude(RUNS, MAX_RUNS);
  }

  private StudyOptions() {}

  private static Shard.Part shard(String text) {
    String[] numbers = text.split("/", -1);
    if (text.matches("\\d{1,5}/\\d{1,5}")) {
      Shard.Part part = new Shard.Part(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
      if (part.index() >= 1 && part.index() <= part.count() && part.count() <= Shard.MOST) {
        return part;
      }
    }
    throw new BadInput(
        "must be I/N, with I from 1 to N and N at most "
            + Amounts.grouped(Shard.MOST)
            + ", as in 1/4");
  }

  private static <T> Option<T> add(Option<T> option, String... names) {
    return TABLE.add(option.with(WHOLE_STUDY), names);
  }

  /** A kind's usual stopping rule, with what the user changed. */
  public static StoppingRule stoppingRule(Options study, StoppingRule usual) {
    Optional<Integer> runs = study.find(RUNS);
    Optional<Integer> fewest = runs.or(() -> study.find(MIN_RUNS));
    int most =
        runs.or(() -> study.find(MAX_RUNS)).orElse(Math.max(usual.maxRounds(), fewest.orElse(1)));
    int least = fewest.orElse(Math.min(usual.minRounds(), most));
    if (least > most) {
      throw new BadInput("--min-runs " + least + " is more than --max-runs " + most);
    }
    // Under a time limit only doubt earns a case more than its fewest rounds, and only the limit
    // takes them away.
    boolean limited = study.has(TIME_LIMIT);
    return new StoppingRule(
        least,
        most,
        limited ? usual.minRounds() : usual.firstLook(),
        study
            .find(BUDGET)
            .map(Quantities::seconds)
            .orElse(limited ? Double.POSITIVE_INFINITY : usual.budget()),
        study.find(MARGIN).orElse(usual.margin()),
        // One that is hopeless on the primary metric may still be the best trade-off.
        study.has(TRADEOFF) ? Integer.MAX_VALUE : fewest.orElse(0),
        Gate.NONE,
        null);
  }

  /** The seconds that a study may take; infinite if it has no limit. */
  public static double timeLimit(Options study) {
    return study.find(TIME_LIMIT).map(Quantities::seconds).orElse(Double.POSITIVE_INFINITY);
  }

  /** The metric that an option names, which must be one of {@code known}. */
  public static String metricAmong(List<String> known, Option<String> option, String name) {
    if (!known.contains(name)) {
      throw new BadInput(
          option.flag()
              + ": there is no metric "
              + name
              + "; choose from "
              + String.join(", ", known));
    }
    return name;
  }

  /** The two metrics of {@code --tradeoff}, or none. */
  public static List<String> tradeoff(Options options) {
    List<String> metrics = options.all(TRADEOFF).stream().map(String::strip).distinct().toList();
    if (options.has(TRADEOFF) && metrics.size() != 2) {
      throw new BadInput("--tradeoff takes two different metrics, as in wall_time,bytes_written");
    }
    return metrics;
  }

  /** The parameters of -L and -P. */
  public static ParameterSpace parameters(Options study) {
    List<String> lists = study.all(PARAMETER_LIST);
    List<String> scans = study.all(PARAMETER_SCAN);
    if (study.has(PARAMETER_STEP) && scans.isEmpty()) {
      throw new BadInput("--parameter-step-size needs --parameter-scan");
    }
    ParameterSpace parameters = new ParameterSpace();
    for (int i = 0; i < lists.size(); i += 2) {
      parameters.add(lists.get(i), ParameterSpace.list(lists.get(i + 1)));
    }
    for (int i = 0; i < scans.size(); i += 3) {
      parameters.add(
          scans.get(i),
          ParameterSpace.scan(scans.get(i + 1), scans.get(i + 2), study.orNull(PARAMETER_STEP)));
    }
    return parameters;
  }
}
