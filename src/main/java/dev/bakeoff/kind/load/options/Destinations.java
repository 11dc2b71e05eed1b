package dev.bakeoff.kind.load.options;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.kind.load.traffic.Curl;
import dev.bakeoff.kind.load.traffic.Environment;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds a contender's destination from its options, and refuses those that its protocol would
 * ignore.
 */
public final class Destinations {
  private static final Pattern RESOLVE =
      Pattern.compile("([^:\\s]+):(?:(\\d{1,5}):(?=\\[|[^:]+$))?\\[?([^\\[\\]\\s]+)]?");

  /** What a protocol must be able to do for an option to have any effect. */
  private static final Map<Option<?>, Feature> NEEDS =
      Map.ofEntries(
          Map.entry(LoadOptions.HTTP2, Feature.HTTP_FRAMING),
          Map.entry(LoadOptions.CHUNKED, Feature.HTTP_FRAMING),
          Map.entry(LoadOptions.METHOD, Feature.METHODS),
          Map.entry(LoadOptions.HEADER, Feature.HEADERS),
          Map.entry(LoadOptions.EXPECT_STATUS, Feature.METHODS),
          Map.entry(TrafficOptions.REPLAY, Feature.METHODS),
          Map.entry(TrafficOptions.CURL, Feature.METHODS),
          Map.entry(LoadOptions.UNIX_SOCKET, Feature.OWN_SOCKET),
          Map.entry(LoadOptions.PIPELINE, Feature.COMMANDS),
          Map.entry(LoadOptions.MAX_EVENTS, Feature.STREAMS),
          Map.entry(LoadOptions.BODY, Feature.BODIES),
          Map.entry(LoadOptions.BODY_FILE, Feature.BODIES),
          Map.entry(LoadOptions.QUERY, Feature.QUERIES));

  private Destinations() {}

  /**
   * A destination like the contender's, without the files that a setup or a service may still make.
   */
  public static Destination sample(ContenderSpec contender) {
    Options options = contender.options();
    return of(
        contender.with(
            filesMayComeLater(contender)
                ? options
                    .without(LoadOptions.CACERT)
                    .without(LoadOptions.CERT)
                    .without(LoadOptions.KEY)
                : options));
  }

  public static boolean filesMayComeLater(ContenderSpec contender) {
    return contender.options().has(TrialOptions.SETUP) || !contender.services().isEmpty();
  }

  static Target target(ContenderSpec contender) {
    return Target.parse(
        Environment.inUrl(contender.subject()), contender.options().has(LoadOptions.UNIX_SOCKET));
  }

  public static Destination of(ContenderSpec contender) {
    Options options = contender.options();
    Transport.initialise();
    Target target = target(contender);
    requireFeatures(target.protocol(), options);
    LoadOptions.refuse(options.count(LoadOptions.QUERY) > 1, "a contender has one query");
    Destination destination =
        new Destination(
            resolvedAddress(target, options).map(target::resolvedTo).orElse(target),
            options.get(LoadOptions.CHUNKED),
            !options.get(LoadOptions.NO_KEEPALIVE),
            options.find(LoadOptions.UPLOAD_RATE).orElse(0.0),
            options.get(LoadOptions.UPLOAD_PAUSE),
            options.get(LoadOptions.REQUEST_TIMEOUT),
            options.byName(LoadOptions.CGI_PARAM),
            route(options, target.protocol(), contender.directory()),
            null);
    target.protocol().check().accept(destination);
    return destination;
  }

  /** It also takes curl's form, {@code HOST:PORT:ADDRESS}. */
  public static Optional<String> resolvedAddress(Target target, Options options) {
    for (String rule : options.all(LoadOptions.RESOLVE)) {
      Matcher parts = RESOLVE.matcher(rule);
      LoadOptions.refuse(
          !parts.matches(),
          "--resolve must be HOST:ADDRESS, as in shop.test:127.0.0.1, not '" + rule + "'");
      if (parts.group(1).equalsIgnoreCase(target.host())
          && (parts.group(2) == null || Integer.parseInt(parts.group(2)) == target.port())) {
        return Optional.of(parts.group(3));
      }
    }
    return Optional.empty();
  }

  private static Destination.Route route(Options options, Protocol protocol, Path directory) {
    List<Curl> curls = TrafficOptions.curls(options, directory);
    boolean http2 =
        protocol.has(Feature.CALLS)
            || options.get(LoadOptions.HTTP2)
            || curls.stream().anyMatch(Curl::speaksHttp2);
    int streams = options.get(LoadOptions.STREAMS);
    LoadOptions.refuse(
        streams > 1 && (!http2 || options.get(LoadOptions.NO_KEEPALIVE)),
        "--streams needs --http2 or gRPC, and connections that are kept alive");
    LoadOptions.refuse(
        options.get(LoadOptions.PIPELINE) > 1 && options.get(LoadOptions.NO_KEEPALIVE),
        "--pipeline needs connections that are kept alive");
    return new Destination.Route(
        http2,
        LoadOptions.usersPerConnection(options),
        options.find(LoadOptions.UNIX_SOCKET).map(directory::resolve).orElse(null),
        TlsFiles.of(
            options,
            directory,
            options.get(LoadOptions.INSECURE) || curls.stream().anyMatch(Curl::isInsecure)),
        options.all(LoadOptions.DRIVER_JAR).stream().map(directory::resolve).toList(),
        directory);
  }

  public static boolean isSlow(Options options) {
    return options.has(LoadOptions.UPLOAD_RATE) || !options.get(LoadOptions.UPLOAD_PAUSE).isZero();
  }

  static void requireFeatures(Protocol protocol, Options options) {
    for (Option<?> option : options.settings().keySet()) {
      Feature needed = NEEDS.get(option);
      if (needed != null && options.has(option)) {
        protocol.require(needed, option.flag());
      }
    }
    if (isSlow(options)) {
      protocol.require(Feature.OWN_SOCKET, "a slow upload");
      protocol.require(Feature.BODIES, "a slow upload");
    }
    // A JDBC driver finds the host itself, and its replies are rows.
    if (protocol.has(Feature.QUERIES)) {
      String reason = " does not apply to " + protocol.scheme();
      LoadOptions.refuse(options.has(LoadOptions.RESOLVE), "--resolve" + reason);
      LoadOptions.refuse(
          options.orNull(LoadOptions.SAME_OUTPUT) == LoadOptions.Comparison.JSON,
          "--same-output=json" + reason);
    }
  }
}
