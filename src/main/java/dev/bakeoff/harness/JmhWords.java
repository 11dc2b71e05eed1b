package dev.bakeoff.harness;

import dev.bakeoff.harness.JmhBenchmark.Iterations;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The user's words for JMH. Those that choose benchmarks are used up in listing them. */
public final class JmhWords {
  /** The options that mean the same for one fork as for a whole run. */
  private static final List<String> PASSED =
      List.of("t", "tg", "jvm", "jvmArgs", "jvmArgsAppend", "gc", "si", "opi", "to", "wm", "wmb");

  private static final List<String> READ = List.of("e", "p", "wi", "w", "i", "r", "jvmArgsPrepend");

  private final List<Pattern> included = new ArrayList<>();
  private final List<Pattern> excluded = new ArrayList<>();
  private final Map<String, List<String>> parameters = new LinkedHashMap<>();
  private final Map<String, Double> timing = new HashMap<>();
  private final List<String> prepended = new ArrayList<>();
  private final List<String> passed = new ArrayList<>();

  JmhWords(List<String> words) {
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (!word.startsWith("-")) {
        included.add(pattern(word));
        continue;
      }
      String[] option = word.replaceFirst("--?", "").split("=", 2);
      if (!PASSED.contains(option[0]) && !READ.contains(option[0])) {
        throw new BadInput("jmh cannot take " + word + ": " + whyNot(option[0]));
      }
      if (option.length == 1 && !rest.hasNext()) {
        throw new BadInput("JMH's " + word + " needs a value");
      }
      add(option[0], option.length == 2 ? option[1] : rest.next());
    }
  }

  private static String whyNot(String option) {
    return switch (option) {
      case "f", "wf" -> "each trial is one fork; give the number of rounds with Bakeoff's -r";
      case "bm", "tu", "bs", "wbs" -> "Bakeoff measures the average time of one call";
      case "rf", "rff", "o", "v", "foe" -> "Bakeoff reads JMH's results; see --summary";
      case "prof" -> "a profiler would change the times, and gc is on already";
      default ->
          "it takes patterns, -"
              + String.join(", -", READ)
              + ", -"
              + String.join(", -", PASSED)
              + ", each with its value after a space or =";
    };
  }

  private void add(String option, String value) {
    switch (option) {
      case "e" -> Stream.of(value.split(",")).map(JmhWords::pattern).forEach(excluded::add);
      case "p" -> {
        String[] pair = value.split("=", 2);
        if (pair.length < 2) {
          throw new BadInput("JMH's -p needs NAME=VALUE, and not " + value);
        }
        parameters
            .computeIfAbsent(pair[0], unused -> new ArrayList<>())
            .addAll(List.of(pair[1].split(",")));
      }
      case "wi", "i" -> {
        if (!value.matches(option.equals("i") ? "[1-9]\\d{0,8}" : "\\d{1,9}")) {
          throw new BadInput("JMH's -" + option + " needs a count of iterations, and not " + value);
        }
        timing.put(option, Double.valueOf(value));
      }
      case "w", "r" -> timing.put(option, Quantities.seconds(Quantities.duration(value)));
      case "jvmArgsPrepend" -> prepended.addAll(Shell.split(value));
      default -> passed.add("-" + option + "=" + value);
    }
  }

  /** Throws {@link BadInput} unless this is a regular expression. */
  public static Pattern pattern(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new BadInput(text + " is not a regular expression: " + e.getDescription());
    }
  }

  /** The words that give a fork these flags, with an option such as {@code -jvmArgsAppend}. */
  public static List<String> jvmFlags(String option, List<String> flags) {
    List<String> words = new ArrayList<>();
    flags.forEach(flag -> words.add(option + "=" + flag));
    // JMH splits a lone flag at its spaces, and drops its quotes, so it gets an idle companion.
    if (flags.size() == 1) {
      words.add(option + "=-Dbakeoff.unused");
    }
    return words;
  }

  boolean select(String method) {
    return (included.isEmpty() || included.stream().anyMatch(each -> each.matcher(method).find()))
        && excluded.stream().noneMatch(each -> each.matcher(method).find());
  }

  Map<String, List<String>> parameters() {
    return parameters;
  }

  /** The patterns and parameters that mean nothing to these benchmarks. JMH would ignore them. */
  List<String> unmatchedBy(List<JmhBenchmark> all) {
    return Stream.concat(
            included.stream()
                .filter(each -> all.stream().noneMatch(one -> each.matcher(one.method()).find()))
                .map(each -> "the pattern " + each),
            parameters.keySet().stream()
                .filter(name -> all.stream().noneMatch(one -> one.parameters().containsKey(name)))
                .map(name -> "the parameter " + name))
        .toList();
  }

  /** The warm-up that the user asks for, if any. */
  Optional<Iterations> warmup(JmhBenchmark benchmark) {
    return asked("wi", "w", benchmark.warmup());
  }

  Optional<Iterations> measured(JmhBenchmark benchmark) {
    return asked("i", "r", benchmark.measured());
  }

  private Optional<Iterations> asked(String count, String time, Iterations own) {
    return timing.containsKey(count) || timing.containsKey(time)
        ? Optional.of(
            new Iterations(
                timing.getOrDefault(count, (double) own.count()).intValue(),
                timing.getOrDefault(time, own.secondsEach())))
        : Optional.empty();
  }

  /** As in JMH, the user's flags take the place of the benchmark's own. */
  List<String> prependedJvmFlags(JmhBenchmark benchmark) {
    return prepended.isEmpty() ? benchmark.prependedJvmFlags() : prepended;
  }

  List<String> passed() {
    return passed;
  }
}
