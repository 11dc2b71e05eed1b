package dev.bakeoff.kind.function;

import static dev.bakeoff.plan.Option.Trait.ONCE_FOR_EACH;
import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.choice;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.ValueType;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The options of {@code bakeoff functions}. */
final class FunctionOptions {
  static final OptionTable TABLE = new OptionTable();

  static final Option<Language> LANG =
      own(
          "lang",
          choice(Language.class),
          "LANG",
          "The language of the code: python, java or node.");
  static final Option<String> INIT =
      own(
          "init",
          TEXT,
          "CODE",
          "Imports, definitions and inputs; runs once in each worker, untimed.");
  static final Option<Path> INIT_FILE =
      own("init-file", PATH, "FILE", "The same from a file, which runs before --init.");
  static final Option<String> EACH =
      own(
          "each",
          TEXT,
          "CODE",
          "Runs untimed before every call, to renew an input that the call changes.");
  static final Option<Boolean> SAME_OUTPUT =
      TABLE.add(Option.onOff("same-output", "Each result must equal the baseline's, by value."));
  static final Option<String> PYTHON =
      own("python", TEXT, "PATH", "The interpreter (default python3).");
  static final Option<String> NODE = own("node", TEXT, "PATH", "The node program (default node).");
  static final Option<String> JAVA =
      own("java", TEXT, "PATH", "A JDK, 17 or later, or its java program (default Bakeoff's own).");
  static final Option<String> JVM_FLAG =
      TABLE.add(
          Option.of(
                  "jvm-flag", TEXT, "FLAG", "A flag for the JVM, such as -Xmx2g; may be repeated.")
              .with(REPEATS));
  static final Option<String> CLASSPATH =
      own("classpath", TEXT, "PATH", "Folders and jars, as for java -cp.");
  static final Option<Path> JMH =
      TABLE.add(
          Option.of(
                  "jmh",
                  PATH,
                  "JAR",
                  "Run this JMH suite's benchmarks, chosen by a REGEX in place of CODE; repeat to"
                      + " compare jars.")
              .with(REPEATS));
  static final Option<Duration> DURATION =
      TABLE.add(
          TrialOptions.duration(
              "How long each trial measures (default 48ms for Python, 200ms for Node and 400ms for"
                  + " Java)."),
          "-z");
  static final Option<Duration> WARMUP =
      TABLE.add(
          TrialOptions.warmupTime(
              "How long each trial warms up; by default, until the JIT is quiet."));
  static final Option<Duration> TIMEOUT =
      TABLE.add(TrialOptions.timeout("A call, an --init or a JMH fork that takes longer fails."));

  static {
    TABLE.add(TrialOptions.SETUP);
    TABLE.add(TrialOptions.CLEANUP);
    TABLE.add(TrialOptions.PREPARE);
    TABLE.add(TrialOptions.CONCLUDE);
    TABLE.add(TrialOptions.ENV);
    TABLE.add(TrialOptions.ORDER);
    TABLE.add(StudyOptions.GIT_REV);
    TABLE.add(StudyOptions.OVERLAY);
    TABLE.add(StudyOptions.NAME, "-n");
    for (Option<?> ofSnippets : List.<Option<?>>of(INIT, INIT_FILE, EACH, SAME_OUTPUT)) {
      TABLE.exclude(JMH, ofSnippets);
    }
  }

  private FunctionOptions() {}

  /** An option that a command line may give once for each contender. */
  private static <T> Option<T> own(String name, ValueType<T> type, String label, String help) {
    return TABLE.add(Option.of(name, type, label, help).with(ONCE_FOR_EACH));
  }

  /** The language that was named, or else the only one that has options of its own. */
  static Language language(Options options) {
    Language named = options.orNull(LANG);
    if (options.has(JMH)) {
      if (named != null && named != Language.JAVA) {
        throw new BadInput("--jmh cannot be combined with --lang " + Words.of(named));
      }
      return Language.JAVA;
    }
    if (named != null) {
      return named;
    }
    Set<Language> implied = EnumSet.noneOf(Language.class);
    Map.<Option<?>, Language>of(
            PYTHON,
            Language.PYTHON,
            NODE,
            Language.NODE,
            JAVA,
            Language.JAVA,
            JVM_FLAG,
            Language.JAVA,
            CLASSPATH,
            Language.JAVA)
        .forEach(
            (option, language) -> {
              if (options.has(option)) {
                implied.add(language);
              }
            });
    if (implied.size() != 1) {
      throw new BadInput("say what the code is written in: --lang python, java or node");
    }
    return implied.iterator().next();
  }
}
