package dev.bakeoff.cluster;

import dev.bakeoff.model.Shard;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.time.Duration;

/** The flags of {@code bakeoff study --kubernetes}. None of them is passed on to the pods. */
public final class ClusterOptions {
  public static final OptionTable TABLE = new OptionTable();
  public static final Option<Boolean> KUBERNETES =
      TABLE.add(Option.onOff("kubernetes", "Run the shards as a Job, through kubectl."));
  static final Option<String> IMAGE =
      TABLE.add(
          Option.of(
              "image",
              ValueTypes.TEXT,
              "IMAGE",
              "The pods' image, with bakeoff and what the study runs."));
  public static final Option<Integer> SHARDS =
      TABLE.add(Option.of("shards", ValueTypes.count(1), "N", "How many pods share the study."));
  static final Option<String> NAMESPACE =
      TABLE.add(
          Option.of(
              "namespace",
              ValueTypes.TEXT,
              "NAME",
              "The Job's namespace; the context's by default."));
  static final Option<String> POD_CPU =
      TABLE.add(
          Option.of(
                  "pod-cpu",
                  ClusterOptions::cores,
                  "CORES",
                  "The cores that each pod requests and is limited to.")
              .orElse("2"));
  static final Option<String> POD_MEMORY =
      TABLE.add(
          Option.of(
                  "pod-memory",
                  ClusterOptions::bytes,
                  "SIZE",
                  "The memory that each pod requests and is limited to.")
              .orElse("2Gi"));
  static final Option<String> POD_SECRET =
      TABLE.add(
          Option.of(
                  "pod-secret",
                  ValueTypes.TEXT,
                  "NAME",
                  "A Secret whose keys become the pods' variables; may be repeated.")
              .with(Option.Trait.REPEATS));
  public static final Option<Path> POD_FILE =
      TABLE.add(
          Option.of(
                  "pod-file",
                  ValueTypes.PATH,
                  "PATH",
                  "Send this file or folder, in place of the study's whole folder; may be"
                      + " repeated.")
              .with(Option.Trait.REPEATS));
  static final Option<Duration> POD_START_TIMEOUT =
      TABLE.add(
          Option.of(
                  "pod-start-timeout",
                  ValueTypes.POSITIVE_TIME,
                  "TIME",
                  "Give up when no pod has run for this long.")
              .orElse(Duration.ofMinutes(5)));

  private ClusterOptions() {}

  /** Whether the study is to run on Kubernetes. Refuses flags that do not go together. */
  public static boolean areGiven(Options options) {
    if (!options.get(KUBERNETES)) {
      for (Option<?> option : TABLE.options()) {
        if (options.has(option)) {
          throw new BadInput(option.flag() + " needs --kubernetes");
        }
      }
      return false;
    }
    if (!options.has(IMAGE) || !options.has(SHARDS) || options.get(SHARDS) > Shard.MOST) {
      throw new BadInput(
          "--kubernetes needs --image IMAGE, and --shards N of at most "
              + Amounts.grouped(Shard.MOST));
    }
    return true;
  }

  private static String cores(String text) {
    if (!text.matches("(?=.*[1-9])(\\d+m|\\d+(\\.\\d{1,3})?)")) {
      throw new BadInput("must be a number of cores, such as 2 or 500m");
    }
    return text;
  }

  /** Kubernetes would take 512m for thousandths of a byte. */
  private static String bytes(String text) {
    if (!text.matches("(?=.*[1-9])\\d+(\\.\\d+)?[MGT]i?")) {
      throw new BadInput("must be a size as Kubernetes writes it, such as 512Mi or 2Gi");
    }
    return text;
  }
}
