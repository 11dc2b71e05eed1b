package dev.bakeoff.kind.load.options;

import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.ASSIGNMENT;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.PERCENT;
import static dev.bakeoff.plan.ValueTypes.POSITIVE_TIME;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static dev.bakeoff.plan.ValueTypes.TIME;
import static dev.bakeoff.plan.ValueTypes.count;
import static dev.bakeoff.plan.ValueTypes.largeCount;

import dev.bakeoff.kind.load.traffic.RequestSyntax;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The options of {@code bakeoff load}. */
public final class LoadOptions {
  /** How bodies are compared with the baseline's. */
  public enum Comparison {
    EXACT,
    JSON
  }

  public static final OptionTable TABLE = new OptionTable();

  public static final Option<Integer> CONNECTIONS =
      TABLE.add(
          Option.of("connections", count(1), "N", "How many connections to open.").orElse(16),
          "-c");
  public static final Option<Duration> DURATION =
      TABLE.add(
          TrialOptions.duration("The length of a trial.").orElse(Duration.ofSeconds(2)), "-z");
  public static final Option<Long> REQUESTS =
      TABLE.add(
          Option.of("requests", largeCount(1), "N", "Requests in a trial, instead of a duration."),
          "-n");
  public static final Option<Duration> WARMUP =
      TABLE.add(
          TrialOptions.warmupTime("Unmeasured load before each trial.")
              .orElse(Duration.ofMillis(500)));
  public static final Option<Integer> THREADS =
      TABLE.add(
          Option.of("threads", count(1), "N", "The generator's threads (default half the cores)."));
  public static final Option<BitSet> CLIENT_CPUS =
      TABLE.add(
          Option.of(
              "client-cpus",
              LoadOptions::cpus,
              "LIST",
              "Pin the generator's threads to these CPUs, as in 0 or 0-3,8."));
  public static final Option<Double> RATE =
      TABLE.add(
          Option.of(
              "rate",
              LoadOptions::rate,
              "N",
              "Offer N requests a second, timed from when each was due."));
  public static final Option<Integer> BURST =
      TABLE.add(
          Option.of("burst", count(1), "N", "Open N connections and release N requests together."));
  public static final Option<Duration> THINK_TIME =
      TABLE.add(
          Option.of("think-time", TIME, "TIME", "Wait between a reply and the next request.")
              .orElse(Duration.ZERO));
  static final Option<String> METHOD =
      TABLE.add(
          Option.of(
              "method",
              RequestSyntax::method,
              "METHOD",
              "The HTTP method (default GET, or POST if there is a body)."),
          "-m");
  static final Option<Map.Entry<String, String>> HEADER =
      TABLE.add(
          Option.of(
                  "header",
                  ValueTypes.pair(": ", RequestSyntax::header),
                  "'NAME: VALUE'",
                  "Add a header, or gRPC metadata.")
              .with(REPEATS),
          "-H");
  static final Option<String> BODY =
      TABLE.add(Option.of("body", TEXT, "TEXT", "The request's body."), "-d");
  static final Option<Path> BODY_FILE =
      TABLE.add(Option.of("body-file", PATH, "FILE", "The body, from a file."));
  static final Option<Boolean> CHUNKED =
      TABLE.add(Option.onOff("chunked", "Send the body in chunks, without its length."));
  static final Option<Double> UPLOAD_RATE =
      TABLE.add(
          Option.of(
              "upload-rate",
              LoadOptions::bytesPerSecond,
              "RATE",
              "Send the body slowly, as in 64KiB/s."));
  static final Option<Duration> UPLOAD_PAUSE =
      TABLE.add(
          Option.of("upload-pause", TIME, "TIME", "Pause once, halfway through the body.")
              .orElse(Duration.ZERO));
  static final Option<Boolean> NO_KEEPALIVE =
      TABLE.add(Option.onOff("no-keepalive", "A new connection for each request."));
  static final Option<Boolean> NO_TLS_RESUME =
      TABLE.add(Option.onOff("no-tls-resume", "A full TLS handshake for each connection."));
  static final Option<Duration> REQUEST_TIMEOUT =
      TABLE.add(
          Option.of(
                  "request-timeout",
                  POSITIVE_TIME,
                  "TIME",
                  "The limit for a request, with its upload.")
              .orElse(Duration.ofSeconds(10)));
  public static final Option<Long> MAX_EVENTS =
      TABLE.add(
          Option.of("max-events", largeCount(1), "N", "End a streamed reply after N events."));
  static final Option<Boolean> HTTP2 = TABLE.add(Option.onOff("http2", "Speak HTTP/2."));
  public static final Option<Integer> STREAMS =
      TABLE.add(
          Option.of("streams", count(1), "N", "With --http2 or gRPC: users on each connection.")
              .orElse(1));
  static final Option<Integer> PIPELINE =
      TABLE.add(
          Option.of("pipeline", count(1), "N", "For Redis: requests under way on each connection.")
              .orElse(1));
  public static final Option<String> RESOLVE =
      TABLE.add(
          Option.of("resolve", TEXT, "HOST:ADDRESS", "Connect to this address for this host.")
              .with(REPEATS));
  public static final Option<Path> UNIX_SOCKET =
      TABLE.add(
          Option.of(
              "unix-socket", PATH, "PATH", "Connect to this socket instead of the URL's host."));
  static final Option<Boolean> INSECURE =
      TABLE.add(Option.onOff("insecure", "Do not verify certificates."));
  static final Option<Path> CACERT =
      TABLE.add(Option.of("cacert", PATH, "FILE", "Trust the certificates in this PEM file."));
  static final Option<Path> CERT =
      TABLE.add(Option.of("cert", PATH, "FILE", "The client's certificate, in PEM."));
  static final Option<Path> KEY =
      TABLE.add(
          Option.of("key", PATH, "FILE", "Its private key, unless that is in the same file."));
  static final Option<Map.Entry<String, String>> CGI_PARAM =
      TABLE.add(
          Option.of(
                  "cgi-param",
                  ASSIGNMENT,
                  "NAME=VALUE",
                  "A CGI variable, for uwsgi, SCGI and FastCGI.")
              .with(REPEATS));
  public static final Option<String> QUERY =
      TABLE.add(
          Option.of("query", TEXT, "SQL", "The query for a database; repeat it to compare queries.")
              .with(REPEATS));
  static final Option<Path> DRIVER_JAR =
      TABLE.add(Option.of("driver-jar", PATH, "JAR", "A JDBC driver.").with(REPEATS));
  public static final Option<BitSet> EXPECT_STATUS =
      TABLE.add(
          Option.of(
              "expect-status",
              LoadOptions::statuses,
              "CODES",
              "The right statuses, as in 200,3xx (default: 2xx)."));
  public static final Option<String> EXPECT_BODY =
      TABLE.add(Option.of("expect-body", TEXT, "TEXT", "Every body must contain this."));

  /** Journals hold the bare flag as "true", and --resume compares that text. */
  public static final Option<Comparison> SAME_OUTPUT =
      TABLE.add(
          Option.of(
              "same-output",
              ValueTypes.optional(
                  "true",
                  text ->
                      text.equals("true") ? Comparison.EXACT : Words.parse(Comparison.class, text)),
              "HOW",
              "Bodies, or rows in any order, must equal the baseline's: exact (default) or json."));

  public static final Option<Double> MAX_ERRORS =
      TABLE.add(
          Option.of("max-errors", PERCENT, "PERCENT", "A contender with more errors fails.")
              .orElse(0.001));

  public static final Option<Objective> SLO =
      TABLE.add(
          Option.of(
                  "slo",
                  Objective::parse,
                  "LIMITS",
                  "Limits that a trial must meet, as in 'latency_p99<50ms,error_rate<0.1%'.")
              .with(REPEATS, Option.Trait.COMMA_SEPARATED));
  public static final Option<Boolean> FIND_MAX_RATE =
      TABLE.add(
          Option.onOff(
              "find-max-rate",
              "Search for the highest rate that meets --slo; -z is then the length of each try"
                  + " (default 1s)."));

  static {
    TABLE.add(TrialOptions.ORDER);
    TABLE.add(TrialOptions.SETUP);
    TABLE.add(TrialOptions.CLEANUP);
    TABLE.add(TrialOptions.PREPARE);
    TABLE.add(TrialOptions.CONCLUDE);
    TABLE.add(TrialOptions.EXTRACT);
    TABLE.add(TrialOptions.METRIC);
    TABLE.exclude(DURATION, REQUESTS);
    TABLE.exclude(BODY, BODY_FILE);
    List.of(RATE, BURST, REQUESTS).forEach(other -> TABLE.exclude(FIND_MAX_RATE, other));
  }

  private LoadOptions() {}

  public static int usersPerConnection(Options options) {
    return Math.max(options.get(STREAMS), options.get(PIPELINE));
  }

  private static double rate(String text) {
    double rate =
        Quantities.number(text).orElseThrow(() -> new BadInput("'" + text + "' is not a number"));
    refuse(!(rate > 0 && rate <= 1e7), "must be above 0, and at most 10,000,000");
    return rate;
  }

  private static BitSet cpus(String list) {
    BitSet cpus = new BitSet();
    for (String item : list.split(",", -1)) {
      String mistake = "'" + item + "' is not a CPU such as 0, or a range such as 0-3";
      refuse(!item.strip().matches("\\d{1,4}(-\\d{1,4})?"), mistake);
      String[] ends = item.strip().split("-", 2);
      int first = Integer.parseInt(ends[0]);
      int last = Integer.parseInt(ends[ends.length - 1]);
      refuse(first > last || last >= Affinity.MOST_CPUS, mistake);
      cpus.set(first, last + 1);
    }
    return cpus;
  }

  private static double bytesPerSecond(String text) {
    double rate = Quantities.amount(text, text.endsWith("/s") ? "B/s" : "B");
    refuse(!(rate > 0), "'" + text + "' is not a rate such as 64KiB/s");
    return rate;
  }

  private static BitSet statuses(String list) {
    BitSet accepted = new BitSet();
    for (String item : list.split(",", -1)) {
      refuse(
          !item.strip().matches("[1-9](xx|\\d\\d(-[1-9]\\d\\d)?)"),
          "'" + item + "' is not a status such as 200, 2xx or 200-204");
      String[] ends = item.strip().split("-", 2);
      IntStream.rangeClosed(
              Integer.parseInt(ends[0].replace('x', '0')),
              Integer.parseInt(ends[ends.length - 1].replace('x', '9')))
          .forEach(accepted::set);
    }
    return accepted;
  }

  public static void refuse(boolean mistaken, String message) {
    if (mistaken) {
      throw new BadInput(message);
    }
  }
}
