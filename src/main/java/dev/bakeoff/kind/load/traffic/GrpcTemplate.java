package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.grpc.Grpc;
import dev.bakeoff.kind.load.driver.grpc.Messages;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.text.BadInput;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes gRPC calls: it fills a message's JSON, and encodes that by the method's schema. */
final class GrpcTemplate implements RequestTemplate {
  private static final Pattern METADATA_NAME = Pattern.compile("[-0-9a-z_.]+");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]*={0,2}");

  /** These describe the bytes that Bakeoff sends, or belong to HTTP/1. */
  private static final Set<String> RESERVED =
      Set.of("content-type", "te", "grpc-encoding", "connection", "keep-alive", "upgrade");

  private final String name;
  private final String path;

  /** Null until the server has been asked for its schema. The calls then have no message. */
  private final @Nullable RpcMethod method;

  private final List<Map.Entry<String, Template>> metadata = new ArrayList<>();
  private final Template json;

  /** What a complaint calls the JSON: its file, if it has one. */
  private final String origin;

  /** Calls share this list if nothing in it varies, so that the driver encodes it once. */
  private final @Nullable List<Map.Entry<String, String>> fixedMetadata;

  GrpcTemplate(
      String name,
      @Nullable RpcMethod method,
      List<Map.Entry<String, String>> given,
      String message,
      String origin,
      BaseUrl base,
      Scope scope) {
    this.name = name;
    this.method = method;
    this.origin = origin;
    path = "/" + (method == null ? name : method.name());
    given.forEach(header -> requireMetadataName(header.getKey().toLowerCase(Locale.ROOT)));
    for (Map.Entry<String, String> header :
        base.withHost(BaseUrl.overridden(Grpc.HEADERS, given))) {
      metadata.add(
          Map.entry(
              header.getKey().toLowerCase(Locale.ROOT),
              new Template(header.getValue(), Escape.HEADER, scope, false)));
    }
    json = new Template(Request.asBytes(message), Escape.JSON_TEXT, scope, false);
    Scope.Values first = new Scope.Values(new Sequence(0, 1).ofUser(0));
    fixedMetadata =
        metadataSources().allMatch(Scope.Constant.class::isInstance) ? metadata(first) : null;
    // Most mistakes show with any values, and so can be found before anything is measured.
    if (json.sources().noneMatch(Scope.Captured.class::isInstance)) {
      body(first, false);
    }
  }

  private static void requireMetadataName(String header) {
    if (RESERVED.contains(header)) {
      throw new BadInput(
          "the header "
              + header
              + " does not apply to gRPC; give it only to contenders that speak HTTP");
    }
    if (!METADATA_NAME.matcher(header).matches()) {
      throw new BadInput(
          "'" + header + "' cannot name gRPC metadata; use letters, digits, -, _ and .");
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable RpcMethod method() {
    return method;
  }

  @Override
  public Stream<Scope.Source> sources() {
    return Stream.concat(json.sources(), metadataSources());
  }

  private Stream<Scope.Source> metadataSources() {
    return metadata.stream().flatMap(header -> header.getValue().sources());
  }

  @Override
  public boolean hasBody() {
    return true;
  }

  @Override
  public Request fill(Scope.Values values, boolean isReused) {
    return new Request(
        "POST",
        path,
        fixedMetadata != null ? fixedMetadata : metadata(values),
        body(values, isReused),
        isReused);
  }

  private List<Map.Entry<String, String>> metadata(Scope.Values values) {
    List<Map.Entry<String, String>> filled = new ArrayList<>(metadata.size());
    for (Map.Entry<String, Template> header : metadata) {
      String key = header.getKey();
      String value = header.getValue().fill(values);
      if (key.endsWith("-bin") && !BASE64.matcher(value).matches()) {
        throw new BadInput("the metadata " + key + " ends in -bin, so its value must be base64");
      }
      if (!key.equals("host") && !isAscii(value)) {
        throw new BadInput(
            "the metadata "
                + key
                + " must be ASCII; send other text in base64, under a name that ends in -bin");
      }
      filled.add(Map.entry(key, value));
    }
    return filled;
  }

  private static boolean isAscii(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) < ' ' || value.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private ByteBuf body(Scope.Values values, boolean isReused) {
    if (method == null) {
      return Unpooled.EMPTY_BUFFER;
    }
    try {
      byte[] framed =
          Messages.framed(method.request().encode(json.fill(values).getBytes(ISO_8859_1)));
      return isReused
          ? Request.reusableBody(framed)
          : Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(framed));
    } catch (BadInput e) {
      throw new BadInput(origin + ": " + e.getMessage());
    }
  }
}
