package dev.bakeoff.kind.load.options;

import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.ASSIGNMENT;
import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;

import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.kind.load.traffic.Capture;
import dev.bakeoff.kind.load.traffic.Curl;
import dev.bakeoff.kind.load.traffic.GrpcLine;
import dev.bakeoff.kind.load.traffic.HttpLine;
import dev.bakeoff.kind.load.traffic.RequestLine;
import dev.bakeoff.kind.load.traffic.RequestSpec;
import dev.bakeoff.kind.load.traffic.SqlLine;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.kind.load.traffic.TrafficSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Section;
import dev.bakeoff.plan.TableOptions;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The options that say which requests are sent, and what they mean together. */
public final class TrafficOptions {
  /** The keys of one step. */
  private static final OptionTable STEP = new OptionTable();

  private static final Option<String> STEP_REQUEST =
      STEP.add(Option.of("request", TEXT, "LINE", "As for --request, without a weight."));
  private static final Option<String> STEP_NAME =
      STEP.add(Option.of("name", TEXT, "NAME", "What reports call it."));
  private static final Option<Capture> CAPTURE =
      STEP.add(
          Option.of(
                  "capture",
                  ValueTypes.pair("=", TrafficOptions::capture),
                  "NAME=RULE",
                  "Values for later steps: a JSONPath, header:NAME or regex:PATTERN.")
              .with(REPEATS));
  private static final Option<Boolean> COMPARED =
      STEP.add(
          Option.onOff("same-output", "false leaves its replies out of the comparison.")
              .orElse(true));

  public static final OptionTable TABLE = new OptionTable();

  public static final Option<String> REQUEST =
      TABLE.add(
          Option.of(
                  "request",
                  TEXT,
                  "LINE",
                  "A request to send to each URL: '[WEIGHT] METHOD PATH [BODY|@FILE]'. After the"
                      + " weight may also come a gRPC call, a Redis command, SQL or @FILE of SQL."
                      + " Repeat it for a mix.")
              .with(REPEATS));
  public static final Option<Map.Entry<String, String>> VAR =
      TABLE.add(
          Option.of(
                  "var",
                  ASSIGNMENT,
                  "NAME=KIND",
                  "Fill {NAME}, or SQL's :NAME, anew for each request from int:A..B, zipf:A..B,"
                      + " seq:A, uuid, pick:a,b or file:rows.csv.")
              .with(REPEATS));

  static {
    TableOptions.FOR_TEXT.forEach(TABLE::add);
  }

  public static final Option<Path> REPLAY =
      TABLE.add(
          Option.of(
              "replay",
              PATH,
              "FILE",
              "Send the requests of an access log, a list of paths or URLs, or a HAR file."));
  static final Option<String> REPLAY_HOST =
      TABLE.add(
          Option.of(
                  "replay-host",
                  TEXT,
                  "HOST",
                  "Replay the requests recorded for these hosts, or all (default: a HAR's main"
                      + " host).")
              .with(REPEATS, Option.Trait.COMMA_SEPARATED));
  public static final Option<String> CURL =
      TABLE.add(
          Option.of("curl", TEXT, "COMMAND", "Send what this curl command would; it is never run.")
              .with(REPEATS));
  public static final Option<Section> BEFORE =
      TABLE.add(
          Option.of(
                  "before",
                  Section.with(STEP),
                  "STEPS",
                  "Steps that each user takes once, untimed.")
              .with(REPEATS));
  public static final Option<Section> STEPS =
      TABLE.add(
          Option.of(
                  "steps",
                  Section.with(STEP),
                  "STEPS",
                  "Steps that each user takes in order, again and again.")
              .with(REPEATS));

  static {
    List.of(
            LoadOptions.HEADER,
            LoadOptions.BODY,
            LoadOptions.EXPECT_STATUS,
            LoadOptions.EXPECT_BODY,
            LoadOptions.THINK_TIME)
        .forEach(STEP::add);
    List<Option<?>> sources = List.of(REQUEST, REPLAY, CURL, STEPS);
    for (int i = 0; i < sources.size(); i++) {
      Option<?> source = sources.get(i);
      Stream.concat(
              sources.stream().skip(i + 1),
              Stream.of(
                  LoadOptions.METHOD, LoadOptions.BODY, LoadOptions.BODY_FILE, LoadOptions.QUERY))
          .forEach(other -> TABLE.exclude(source, other));
    }
  }

  private TrafficOptions() {}

  private static Capture capture(String text) {
    Map.Entry<String, String> named = ASSIGNMENT.read(text);
    return new Capture(named.getKey(), named.getValue());
  }

  public static List<Curl> curls(Options options, Path directory) {
    return options.all(CURL).stream().map(command -> Curl.parse(command, directory)).toList();
  }

  /** It reads no file. */
  public static TrafficSpec spec(ContenderSpec contender) {
    return spec(
        contender, contender.options().all(REQUEST), Destinations.target(contender).protocol());
  }

  /**
   * A mix of these lines, which may use a number {@code n}, or with none a request for the URL
   * itself.
   */
  public static TrafficSpec mix(List<String> lines, Protocol protocol) {
    Options options = Options.NONE.with(VAR, Map.entry("n", "int:1..9999"));
    return spec(ContenderSpec.of("", "", Map.of(), options), lines, protocol);
  }

  private static TrafficSpec spec(ContenderSpec contender, List<String> lines, Protocol protocol) {
    Options options = contender.options();
    Path directory = contender.directory();
    List<TrafficSpec.Entry> steps = new ArrayList<>(steps(options.all(STEPS), protocol, directory));
    for (String text : lines) {
      RequestLine line = RequestLine.parse(text, protocol, directory);
      steps.add(entry(line.request(), line.weight(), contender));
    }
    curls(options, directory).forEach(curl -> steps.add(entry(curl, 1, contender)));
    if (steps.isEmpty() && protocol.has(Feature.CALLS)) {
      steps.add(entry(GrpcLine.UNNAMED, 1, contender));
    } else if (steps.isEmpty()) {
      LoadOptions.refuse(
          protocol.has(Feature.COMMANDS),
          protocol.scheme() + " needs a command, as in --request 'GET key'");
      steps.add(
          entry(
              protocol.has(Feature.QUERIES) ? query(options) : single(options, directory),
              1,
              contender));
    }
    LoadOptions.refuse(
        options.byName(VAR).size() < options.all(VAR).size(), "--var gives one name twice");
    LoadOptions.refuse(
        options.has(REPLAY_HOST) && !options.has(REPLAY), "--replay-host needs --replay");
    return new TrafficSpec(
        steps(options.all(BEFORE), protocol, directory),
        steps,
        options.has(STEPS),
        options.find(REPLAY).map(directory::resolve).orElse(null),
        options.all(REPLAY_HOST),
        options.all(LoadOptions.HEADER),
        options.byName(VAR),
        TableOptions.flags(options),
        contender.parameters(),
        directory);
  }

  private static TrafficSpec.Entry entry(
      RequestSpec request, double weight, ContenderSpec contender) {
    return new TrafficSpec.Entry(request, weight, null, Step.Rules.USUAL, contender.place());
  }

  private static SqlLine query(Options options) {
    LoadOptions.refuse(!options.has(LoadOptions.QUERY), "a database needs --query or --request");
    return new SqlLine(options.get(LoadOptions.QUERY), null, true);
  }

  /** The request of --method and --body, to the URL itself. */
  private static HttpLine single(Options options, Path directory) {
    HttpLine.Body body =
        new HttpLine.Body(
            options.find(LoadOptions.BODY).orElse(""),
            options.find(LoadOptions.BODY_FILE).map(directory::resolve).orElse(null));
    boolean hasBody = options.has(LoadOptions.BODY) || options.has(LoadOptions.BODY_FILE);
    String method = options.find(LoadOptions.METHOD).orElse(hasBody ? "POST" : "GET");
    return new HttpLine(method, method, null, List.of(), body, false);
  }

  private static List<TrafficSpec.Entry> steps(
      List<Section> sections, Protocol protocol, Path directory) {
    return sections.stream()
        .map(section -> section.place().blame(() -> step(section, protocol, directory)))
        .toList();
  }

  private static TrafficSpec.Entry step(Section section, Protocol protocol, Path directory) {
    Options keys = section.options();
    RequestLine line =
        RequestLine.parse(
            keys.find(STEP_REQUEST).orElseThrow(() -> new BadInput("a step needs \"request\"")),
            protocol,
            directory);
    LoadOptions.refuse(line.weight() != 1, "steps are taken in order, so they have no weights");
    Destinations.requireFeatures(protocol, keys);
    keys.all(CAPTURE).forEach(capture -> capture.check(protocol));
    RequestSpec request =
        line.request() instanceof RequestSpec.WithParts open
            ? withKeys(open, keys, directory)
            : line.request();
    Step.Rules rules =
        new Step.Rules(
            keys.orNull(LoadOptions.EXPECT_STATUS),
            keys.orNull(LoadOptions.EXPECT_BODY),
            keys.has(LoadOptions.THINK_TIME) ? keys.get(LoadOptions.THINK_TIME) : null,
            keys.all(CAPTURE),
            keys.get(COMPARED));
    return new TrafficSpec.Entry(request, 1, keys.orNull(STEP_NAME), rules, section.place());
  }

  /** Adds a step's headers and its body to its request. */
  private static RequestSpec withKeys(RequestSpec.WithParts line, Options keys, Path directory) {
    LoadOptions.refuse(
        line.body().isPresent() && keys.has(LoadOptions.BODY),
        "this step has a body both in its request and under \"body\"");
    return line.with(
        keys.all(LoadOptions.HEADER),
        keys.find(LoadOptions.BODY)
            .map(text -> HttpLine.Body.parse(text, directory))
            .orElse(line.body()));
  }

  /** Whether a user waits after any request that is measured. */
  public static boolean hasThinkTime(Options options) {
    return Stream.concat(Stream.of(options), options.all(STEPS).stream().map(Section::options))
        .anyMatch(each -> !each.get(LoadOptions.THINK_TIME).isZero());
  }
}
