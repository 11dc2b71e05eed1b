package dev.bakeoff.journal;

import static java.lang.Double.parseDouble;
import static java.lang.Long.parseLong;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Spread;
import dev.bakeoff.model.StepTimes;
import dev.bakeoff.model.Timing;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * How journal 1 writes one type of evidence as text. Numbers are never rounded, so that a saved run
 * gives the same figures and decisions as a live one.
 *
 * @param expected what sound text is, for the message about damaged text
 * @param read throws any RuntimeException if the text is damaged
 */
record Notation<T>(String expected, Function<T, String> write, Function<String, T> read) {
  static final Notation<Boolean> BOOLEAN =
      new Notation<>("true or false", String::valueOf, Notation::readBoolean);
  static final Notation<Absence> ABSENCE =
      new Notation<>("new, gone or skipped", Words::of, text -> Words.parse(Absence.class, text));
  static final Notation<Integer> INTEGER =
      new Notation<>("a whole number", String::valueOf, Integer::valueOf);
  static final Notation<Long> LONG =
      new Notation<>("a whole number", String::valueOf, Long::valueOf);
  static final Notation<Double> DOUBLE =
      new Notation<>("a number", String::valueOf, Double::valueOf);
  static final Notation<List<String>> NAMES =
      new Notation<>("names", names -> String.join(",", names), Notation::readNames);
  static final Notation<Map<String, Double>> VALUES =
      new Notation<>("lines of a name and a number", Notation::write, Notation::readValues);
  static final Notation<ExitCode> EXIT_CODE =
      new Notation<>("a whole number", Notation::write, Notation::readExitCode);
  static final Notation<Latencies> LATENCIES =
      new Notation<>("a compressed histogram in Base64", Notation::write, Notation::readLatencies);
  static final Notation<RequestFigures> REQUEST =
      new Notation<>("two counts, a histogram and a name", Notation::write, Notation::readRequest);
  static final Notation<ReplyCount> REPLY_COUNT =
      new Notation<>(
          "a step, two sorts of reply and a count", Notation::write, Notation::readReplyCount);
  static final Notation<StepTimes> STEP_TIMES =
      new Notation<>(
          "a step, a timing and a histogram",
          times -> join(" ", times.step(), Words.of(times.timing()), write(times.nanos())),
          Notation::readStepTimes);
  static final Notation<EventCount> EVENT_COUNT =
      new Notation<>(
          "a step and three numbers",
          count -> join(" ", count.step(), count.streams(), count.events(), count.squares()),
          Notation::readEventCount);
  static final Notation<RateTry> RATE_TRY =
      new Notation<>(
          "four numbers, true or false, and any limits", Notation::write, Notation::readRateTry);
  static final Notation<Spread> SPREAD =
      new Notation<>("five numbers with commas between", Notation::write, Notation::readSpread);

  private static final String SIGNAL = "a signal";

  /** The notation of a list of these, with a line for each. */
  Notation<List<T>> lines() {
    return new Notation<>(
        "lines of " + expected,
        all -> all.stream().map(write).collect(joining("\n")),
        text -> text.lines().map(read).toList());
  }

  private static String write(Map<String, Double> values) {
    return values.entrySet().stream()
        .map(value -> join(" ", value.getKey(), value.getValue()))
        .collect(joining("\n"));
  }

  private static String write(ExitCode code) {
    return code.number() == null ? SIGNAL : code.number().toString();
  }

  private static String write(Latencies latencies) {
    return Base64.getEncoder().encodeToString(latencies.compressed());
  }

  private static String write(RequestFigures request) {
    String name = request.name().replaceAll("\\R", " ");
    return join(" ", request.count(), request.errors(), write(request.latencies()), name);
  }

  private static String write(ReplyCount count) {
    ReplyCount.Group group = count.group();
    return join(
        " ", group.step(), Words.of(group.recorded()), Words.of(count.sort()), count.replies());
  }

  private static String write(RateTry tried) {
    return join(" ", tried.rate(), tried.median(), tried.p99(), tried.errorRate(), tried.held())
        + tried.limits().stream()
            .map(limit -> " " + join(" ", limit.metric(), limit.allowed(), limit.measured()))
            .collect(joining());
  }

  private static String write(Spread spread) {
    return join(",", spread.median(), spread.stddev(), spread.min(), spread.max(), spread.count());
  }

  private static String join(String separator, Object... words) {
    return Arrays.stream(words).map(String::valueOf).collect(joining(separator));
  }

  private static boolean readBoolean(String text) {
    return switch (text) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static List<String> readNames(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(",", -1));
  }

  private static Map<String, Double> readValues(String text) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (String line : text.lines().toList()) {
      String[] words = line.split(" ", 2);
      values.put(words[0], parseDouble(words[1]));
    }
    return values;
  }

  private static ExitCode readExitCode(String text) {
    return text.equals(SIGNAL) ? ExitCode.SIGNAL : new ExitCode(Integer.valueOf(text));
  }

  private static Latencies readLatencies(String text) {
    return Latencies.ofCompressed(Base64.getDecoder().decode(text));
  }

  private static RequestFigures readRequest(String line) {
    String[] words = line.split(" ", 4);
    return new RequestFigures(
        words[3], parseLong(words[0]), parseLong(words[1]), readLatencies(words[2]));
  }

  private static ReplyCount readReplyCount(String line) {
    String[] words = line.split(" ", 4);
    return new ReplyCount(
        new ReplyCount.Group(Integer.parseInt(words[0]), Words.parse(ReplySort.class, words[1])),
        Words.parse(ReplySort.class, words[2]),
        parseLong(words[3]));
  }

  private static StepTimes readStepTimes(String line) {
    String[] words = line.split(" ", 3);
    return new StepTimes(
        Integer.parseInt(words[0]), Words.parse(Timing.class, words[1]), readLatencies(words[2]));
  }

  private static EventCount readEventCount(String line) {
    String[] words = line.split(" ", 4);
    return new EventCount(
        Integer.parseInt(words[0]),
        parseLong(words[1]),
        parseLong(words[2]),
        parseDouble(words[3]));
  }

  /** Five words are the try's own, and each limit has three more. */
  private static RateTry readRateTry(String line) {
    String[] words = line.split(" ", -1);
    List<RateTry.Limit> limits = new ArrayList<>();
    for (int i = 5; i < words.length; i += 3) {
      limits.add(new RateTry.Limit(words[i], parseDouble(words[i + 1]), parseDouble(words[i + 2])));
    }
    return new RateTry(
        parseDouble(words[0]),
        parseDouble(words[1]),
        parseDouble(words[2]),
        parseDouble(words[3]),
        readBoolean(words[4]),
        List.copyOf(limits));
  }

  private static Spread readSpread(String text) {
    double[] numbers = Arrays.stream(text.split(",", 5)).mapToDouble(Double::parseDouble).toArray();
    return new Spread(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
  }
}
