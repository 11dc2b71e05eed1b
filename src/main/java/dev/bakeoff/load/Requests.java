package dev.bakeoff.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.load.driver.Feature;
import dev.bakeoff.load.driver.Protocol;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a contender's request from its options, and refuses those that its protocol would ignore.
 */
final class Requests {
  private static final long LARGEST_BODY = 1 << 30;

  /** What a protocol must be able to do for an option to have any effect. */
  private static final Map<Option<?>, Feature> NEEDS =
      Map.ofEntries(
          Map.entry(LoadOptions.HTTP2, Feature.HTTP_FRAMING),
          Map.entry(LoadOptions.CHUNKED, Feature.HTTP_FRAMING),
          Map.entry(LoadOptions.METHOD, Feature.HEADERS),
          Map.entry(LoadOptions.HEADER, Feature.HEADERS),
          Map.entry(LoadOptions.EXPECT_STATUS, Feature.HEADERS),
          Map.entry(LoadOptions.UNIX_SOCKET, Feature.OWN_SOCKET),
          Map.entry(LoadOptions.BODY, Feature.BODIES),
          Map.entry(LoadOptions.BODY_FILE, Feature.BODIES),
          Map.entry(LoadOptions.QUERY, Feature.QUERIES));

  private Requests() {}

  /**
   * A request like the contender's, for checking it and for warming the generator. A body file is
   * not read, and files that a setup or a service may still make are not looked for.
   */
  static Request sample(ContenderSpec contender) {
    Options options = contender.options();
    boolean filesMayComeLater = filesMayComeLater(contender);
    if (options.has(LoadOptions.BODY_FILE)) {
      if (!filesMayComeLater) {
        requireUsable(contender.directory().resolve(options.get(LoadOptions.BODY_FILE)));
      }
      options = options.without(LoadOptions.BODY_FILE).with(LoadOptions.BODY, "sample");
    }
    return of(contender.with(filesMayComeLater ? options.without(LoadOptions.CACERT) : options));
  }

  static boolean filesMayComeLater(ContenderSpec contender) {
    return contender.options().has(TrialOptions.SETUP) || !contender.services().isEmpty();
  }

  static Request of(ContenderSpec contender) {
    Options options = contender.options();
    Path directory = contender.directory();
    Transport.initialise();
    Target target = Target.parse(contender.subject(), options.has(LoadOptions.UNIX_SOCKET));
    requireFeatures(target.protocol(), options);
    LoadOptions.refuse(options.count(LoadOptions.QUERY) > 1, "a contender has one query");
    boolean hasBody = options.has(LoadOptions.BODY) || options.has(LoadOptions.BODY_FILE);
    ByteBuf body = body(options, directory);
    LoadOptions.refuse(
        isSlow(options) && !body.isReadable(), "--upload-rate and --upload-pause need a body");
    Request request =
        new Request(
            target,
            options.find(LoadOptions.METHOD).orElse(hasBody ? "POST" : "GET"),
            headers(target, options.all(LoadOptions.HEADER)),
            body,
            options.get(LoadOptions.CHUNKED),
            !options.get(LoadOptions.NO_KEEPALIVE),
            options.find(LoadOptions.UPLOAD_RATE).orElse(0.0),
            options.get(LoadOptions.UPLOAD_PAUSE),
            options.get(LoadOptions.REQUEST_TIMEOUT),
            options.byName(LoadOptions.CGI_PARAM),
            options.orNull(LoadOptions.QUERY),
            route(options, directory));
    target.protocol().check().accept(request);
    return request;
  }

  private static Request.Route route(Options options, Path directory) {
    return new Request.Route(
        options.get(LoadOptions.HTTP2),
        options.find(LoadOptions.UNIX_SOCKET).map(directory::resolve).orElse(null),
        options.get(LoadOptions.INSECURE),
        !options.get(LoadOptions.NO_TLS_RESUME),
        options
            .find(LoadOptions.CACERT)
            .map(directory::resolve)
            .map(Requests::certificates)
            .orElse(null),
        options.all(LoadOptions.DRIVER_JAR).stream().map(directory::resolve).toList(),
        directory);
  }

  private static boolean isSlow(Options options) {
    return options.has(LoadOptions.UPLOAD_RATE) || !options.get(LoadOptions.UPLOAD_PAUSE).isZero();
  }

  private static void requireFeatures(Protocol protocol, Options options) {
    for (Option<?> option : options.settings().keySet()) {
      Feature needed = NEEDS.get(option);
      if (needed != null && options.has(option)) {
        protocol.require(needed, option.flag());
      }
    }
    if (isSlow(options)) {
      protocol.require(Feature.OWN_SOCKET, "a slow upload");
    }
    if (options.orNull(LoadOptions.SAME_OUTPUT) == LoadOptions.Comparison.JSON) {
      protocol.require(Feature.BODIES, "--same-output=json");
    }
  }

  private static Path certificates(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      if (CertificateFactory.getInstance("X.509").generateCertificates(in).isEmpty()) {
        throw new CertificateException();
      }
      return file;
    } catch (IOException e) {
      throw BadInput.cannot("read the --cacert file " + file, e);
    } catch (CertificateException e) {
      throw new BadInput("--cacert: " + file + " holds no PEM certificate");
    }
  }

  private static void requireUsable(Path bodyFile) {
    FileChecks.requireReadable("the --body-file", bodyFile);
    LoadOptions.refuse(
        !Files.isRegularFile(bodyFile),
        "--body-file: " + bodyFile + " must be a regular file, since it is read again");
    LoadOptions.refuse(
        bodyFile.toFile().length() > LARGEST_BODY,
        "--body-file: " + bodyFile + " is over the limit of 1 GiB");
  }

  private static ByteBuf body(Options options, Path directory) {
    byte[] bytes = options.find(LoadOptions.BODY).orElse("").getBytes(UTF_8);
    if (options.has(LoadOptions.BODY_FILE)) {
      Path file = directory.resolve(options.get(LoadOptions.BODY_FILE));
      requireUsable(file);
      try {
        bytes = Files.readAllBytes(file);
      } catch (IOException e) {
        throw BadInput.cannot("read the --body-file " + file, e);
      }
    }
    return Unpooled.unreleasableBuffer(
        Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip()));
  }

  private static List<Map.Entry<String, String>> headers(
      Target target, List<Map.Entry<String, String>> given) {
    Map<String, String> defaults = new LinkedHashMap<>(Map.of("Host", target.authority()));
    if (target.userInfo() != null) {
      defaults.put("Authorization", PercentCoding.basicAuthorization(target.userInfo()));
    }
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    for (Map.Entry<String, String> header : given) {
      defaults.keySet().removeIf(header.getKey()::equalsIgnoreCase);
      headers.add(Map.entry(header.getKey(), Request.asBytes(header.getValue())));
    }
    headers.addAll(0, defaults.entrySet());
    return headers;
  }
}
