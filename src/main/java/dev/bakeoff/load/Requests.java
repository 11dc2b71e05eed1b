package dev.bakeoff.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.load.driver.JdbcDriver;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import dev.bakeoff.text.Quantities;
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
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds a request from the flags, and refuses those that its protocol would ignore. */
final class Requests {
  private static final Pattern TOKEN = Pattern.compile("[-!#$%&'*+.^_`|~\\w]+");
  private static final long LARGEST_BODY = 1 << 30;

  private Requests() {}

  static Request of(String url, @Nullable String query, LoadOptions options, Path directory) {
    Transport.initialise();
    Target target = Target.parse(url, options.unixSocket != null);
    ByteBuf body = body(options, directory);
    String method =
        options.method != null
            ? options.method.toUpperCase(Locale.ROOT)
            : (options.body != null || options.bodyFile != null) ? "POST" : "GET";
    LoadOptions.refuse(
        !TOKEN.matcher(method).matches(), "--method: '" + method + "' is not a method");
    double uploadRate =
        options.uploadRate == null
            ? 0
            : Quantities.amount(
                options.uploadRate, options.uploadRate.endsWith("/s") ? "B/s" : "B");
    LoadOptions.refuse(
        options.uploadRate != null && !(uploadRate > 0),
        "--upload-rate: '" + options.uploadRate + "' is not a rate such as 64KiB/s");
    boolean paced = uploadRate > 0 || !options.uploadPause.isZero();
    LoadOptions.refuse(paced && !body.isReadable(), "--upload-rate and --upload-pause need a body");
    requireFit(target, query, options, paced);
    List<Path> jars = options.driverJars.stream().map(directory::resolve).toList();
    jars.forEach(jar -> FileChecks.requireReadable("the --driver-jar", jar));
    if (query != null) {
      JdbcDriver.find(url, jars);
    }
    return new Request(
        target,
        method,
        headers(target, options.headers),
        body,
        options.chunked,
        !options.noKeepAlive,
        uploadRate,
        options.uploadPause,
        options.timeout,
        options.cgiParameters,
        query,
        new Request.Route(
            options.http2,
            options.unixSocket == null ? null : directory.resolve(options.unixSocket),
            options.insecure,
            !options.noTlsResume,
            options.caCertificates == null
                ? null
                : certificates(directory.resolve(options.caCertificates)),
            jars,
            directory));
  }

  private static void requireFit(
      Target target, @Nullable String query, LoadOptions options, boolean paced) {
    String scheme = target.scheme();
    boolean sql = scheme.equals("jdbc");
    LoadOptions.refuse(
        sql != (query != null), sql ? "a jdbc: URL needs --query" : "--query needs a jdbc: URL");
    LoadOptions.refuse(
        !scheme.startsWith("http") && (options.http2 || options.chunked),
        "--http2 and --chunked do not apply to " + scheme);
    LoadOptions.refuse(
        sql && (options.body != null || options.bodyFile != null), "a jdbc: URL takes no body");
    LoadOptions.refuse(
        sql && options.comparesJson(),
        "--same-output=json does not apply to jdbc, whose rows are compared as they are");
    LoadOptions.refuse(
        (sql || scheme.equals("zmq"))
            && (paced
                || options.unixSocket != null
                || options.method != null
                || options.expectStatus != null
                || !options.headers.isEmpty()),
        "methods, headers, statuses, slow uploads and --unix-socket do not apply to " + scheme);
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

  private static ByteBuf body(LoadOptions options, Path directory) {
    LoadOptions.refuse(
        options.body != null && options.bodyFile != null,
        "--body cannot be combined with --body-file");
    byte[] bytes = requireNonNullElse(options.body, "").getBytes(UTF_8);
    if (options.bodyFile != null) {
      Path file = directory.resolve(options.bodyFile);
      try (InputStream in = Files.newInputStream(file)) {
        LoadOptions.refuse(
            Files.size(file) > LARGEST_BODY,
            "--body-file: " + file + " is over the limit of 1 GiB");
        LoadOptions.refuse(
            !Files.isRegularFile(file),
            "--body-file: " + file + " must be a regular file, since it is read again");
        bytes = in.readNBytes((int) LARGEST_BODY);
      } catch (IOException e) {
        throw BadInput.cannot("read the --body-file " + file, e);
      }
    }
    return Unpooled.unreleasableBuffer(
        Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(bytes.length).put(bytes).flip()));
  }

  private static List<Map.Entry<String, String>> headers(Target target, List<String> given) {
    Map<String, String> defaults = new LinkedHashMap<>(Map.of("Host", target.authority()));
    if (target.userInfo() != null) {
      defaults.put("Authorization", PercentCoding.basicAuthorization(target.userInfo()));
    }
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    for (String header : given) {
      String[] parts = header.split(":", 2);
      LoadOptions.refuse(
          parts.length < 2
              || !TOKEN.matcher(parts[0]).matches()
              || parts[1].chars().anyMatch(c -> c < ' ' && c != '\t'),
          "--header must be 'Name: value' on one line, not '" + header + "'");
      LoadOptions.refuse(
          parts[0].matches("(?i)content-length|transfer-encoding"),
          "--header: Bakeoff sets " + parts[0] + " itself; see --chunked");
      defaults.keySet().removeIf(parts[0]::equalsIgnoreCase);
      headers.add(Map.entry(parts[0], Request.asBytes(parts[1].strip())));
    }
    headers.addAll(0, defaults.entrySet());
    return headers;
  }
}
