package dev.bakeoff.load;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.OptionalValue;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.trial.OwnMetrics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code bakeoff load}. */
public final class LoadOptions {
  private static final int MOST_CONNECTIONS = 100_000;

  @Option(
      names = {"-c", "--connections"},
      paramLabel = "N",
      description = "Connections, each with one request at a time (default 16).")
  @Nullable Integer connections;

  @Option(
      names = {"-z", "--duration"},
      paramLabel = "TIME",
      description = "The length of a trial (default 2s).")
  @Nullable Duration duration;

  @Option(
      names = {"-n", "--requests"},
      paramLabel = "N",
      description = "Requests in a trial, instead of a duration.")
  @Nullable Long requests;

  @Option(
      names = "--warmup-time",
      paramLabel = "TIME",
      description = "Unmeasured load before each trial (default 500ms).")
  @Nullable Duration warmup;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The generator's threads (default half the cores).")
  @Nullable Integer threads;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Offer N requests a second, timed from when each was due.")
  @Nullable Double rate;

  @Option(
      names = "--burst",
      paramLabel = "N",
      description = "Open N connections and release N requests together.")
  @Nullable Integer burst;

  @Option(
      names = "--think-time",
      paramLabel = "TIME",
      description = "Wait between a reply and the next request.")
  Duration thinkTime = Duration.ZERO;

  @Option(
      names = {"-m", "--method"},
      paramLabel = "METHOD",
      description = "GET, or POST if there is a body.")
  @Nullable String method;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "'NAME: VALUE'",
      description = "Add a header.")
  List<String> headers = new ArrayList<>();

  @Option(
      names = {"-d", "--body"},
      paramLabel = "TEXT",
      description = "The body.")
  @Nullable String body;

  @Option(names = "--body-file", paramLabel = "FILE", description = "The body, from a file.")
  @Nullable Path bodyFile;

  @Option(names = "--chunked", description = "Send the body in chunks, without its length.")
  boolean chunked;

  @Option(
      names = "--upload-rate",
      paramLabel = "RATE",
      description = "Send the body slowly, as in 64KiB/s.")
  @Nullable String uploadRate;

  @Option(
      names = "--upload-pause",
      paramLabel = "TIME",
      description = "Pause once, halfway through the body.")
  Duration uploadPause = Duration.ZERO;

  @Option(names = "--no-keepalive", description = "A new connection for each request.")
  boolean noKeepAlive;

  @Option(names = "--no-tls-resume", description = "A full TLS handshake for each connection.")
  boolean noTlsResume;

  @Option(
      names = "--request-timeout",
      paramLabel = "TIME",
      description = "The limit for a request, with its upload (default 10s).")
  Duration timeout = Duration.ofSeconds(10);

  @Option(names = "--http2", description = "Speak HTTP/2.")
  boolean http2;

  @Option(
      names = "--unix-socket",
      paramLabel = "PATH",
      description = "Connect to this socket instead of the URL's host.")
  @Nullable Path unixSocket;

  @Option(names = "--insecure", description = "Do not verify certificates.")
  boolean insecure;

  @Option(
      names = "--cacert",
      paramLabel = "FILE",
      description = "Trust the certificates in this PEM file.")
  @Nullable Path caCertificates;

  @Option(
      names = "--cgi-param",
      paramLabel = "NAME=VALUE",
      description = "A CGI variable, for uwsgi, SCGI and FastCGI.")
  Map<String, String> cgiParameters = new LinkedHashMap<>();

  @Option(
      names = "--query",
      paramLabel = "SQL",
      description = "The query for jdbc: URLs; repeat it to compare queries.")
  List<String> queries = new ArrayList<>();

  @Option(names = "--driver-jar", paramLabel = "JAR", description = "A JDBC driver.")
  List<Path> driverJars = new ArrayList<>();

  @Option(
      names = "--expect-status",
      paramLabel = "CODES",
      description = "The right statuses, as in 200,3xx (default: under 400).")
  @Nullable String expectStatus;

  @Option(
      names = "--expect-body",
      paramLabel = "TEXT",
      description = "Every body must contain this.")
  @Nullable String expectBody;

  @Option(
      names = "--same-output",
      arity = "0..1",
      // Journals hold the bare flag as "true", and --resume compares that text.
      fallbackValue = "true",
      preprocessor = OptionalValue.class,
      paramLabel = "HOW",
      description =
          "Bodies, or rows in any order, must equal the baseline's: exact (default) or json.")
  String sameOutput = "false";

  @Option(
      names = "--max-errors",
      paramLabel = "PERCENT",
      description = "A contender with more errors fails (default 0.1).")
  String maxErrors = "0.1";

  @Option(names = "--setup", paramLabel = "CMD", description = "Run once, before the trials.")
  @Nullable String setup;

  @Option(names = "--cleanup", paramLabel = "CMD", description = "Run once, after the trials.")
  @Nullable String cleanup;

  @Option(names = "--prepare", paramLabel = "CMD", description = "Run before each trial.")
  @Nullable String prepare;

  @Option(
      names = "--conclude",
      paramLabel = "CMD",
      description = "Run after each trial; its metrics join the trial.")
  @Nullable String conclude;

  @Option(
      names = "--extract",
      paramLabel = "REGEX",
      description = "Make a metric of each named group in --conclude's output.")
  List<String> extracts = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME:UNIT:WAY",
      description = "Describe your own metric; WAY is lower or higher.")
  List<String> metrics = new ArrayList<>();

  boolean comparesOutput() {
    return switch (sameOutput.toLowerCase(Locale.ROOT)) {
      case "exact", "json", "true" -> true;
      case "false" -> false;
      default ->
          throw new BadInput("--same-output: '" + sameOutput + "' is not one of exact, json");
    };
  }

  boolean comparesJson() {
    return sameOutput.equalsIgnoreCase("json");
  }

  OwnMetrics ownMetrics() {
    return new OwnMetrics(extracts, metrics, Figures.NAMES);
  }

  Pace pace() {
    Quantities.requireAtLeast("--connections", connections, 1);
    Quantities.requireAtLeast("--requests", requests, 1);
    Quantities.requireAtLeast("--threads", threads, 1);
    Quantities.requireAtLeast("--burst", burst, 1);
    Quantities.requirePositive("--duration", duration);
    Quantities.requirePositive("--request-timeout", timeout);
    refuse(
        rate != null && !(rate > 0 && rate <= 1e7),
        "--rate must be above 0, and at most 10,000,000");
    refuse(duration != null && requests != null, "--duration cannot be combined with --requests");
    refuse(rate != null && !thinkTime.isZero(), "--rate cannot be combined with --think-time");
    refuse(
        burst != null
            && (rate != null
                || duration != null
                || requests != null
                || connections != null
                || (warmup != null && !warmup.isZero())),
        "--burst sets the connections and requests itself, and has no rate, duration or warm-up");
    refuse(
        !extracts.isEmpty() && conclude == null,
        "--extract needs --conclude, whose output it reads");
    int clients =
        burst != null
            ? burst
            : (int)
                Math.min(
                    requireNonNullElse(connections, 16),
                    requireNonNullElse(requests, Long.MAX_VALUE));
    refuse(
        clients > MOST_CONNECTIONS,
        "the limit is " + Amounts.grouped(MOST_CONNECTIONS) + " connections");
    int loops =
        Math.min(
            clients,
            requireNonNullElse(
                threads, Math.max(1, Runtime.getRuntime().availableProcessors() / 2)));
    if (burst != null) {
      return new Pace(clients, loops, null, clients, 0, true, Duration.ZERO, Duration.ZERO);
    }
    return new Pace(
        clients,
        loops,
        requests != null ? null : requireNonNullElse(duration, Duration.ofSeconds(2)),
        requireNonNullElse(requests, Long.MAX_VALUE),
        requireNonNullElse(rate, 0.0),
        false,
        requireNonNullElse(warmup, Duration.ofMillis(500)),
        thinkTime);
  }

  static void refuse(boolean mistaken, String message) {
    if (mistaken) {
      throw new BadInput(message);
    }
  }
}
