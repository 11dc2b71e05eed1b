package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.mapping.proto.MessageType;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one value from a reply, for later steps to use. */
public final class Capture {
  private static final String HEADER = "header:";
  private static final String REGEX = "regex:";

  final String name;
  private final String rule;
  private final Function<Reply, @Nullable Value> finder;
  private @Nullable Function<Reply, @Nullable Value> byJsonNames;

  /** One reply, whose body is decoded and parsed at most once. */
  static final class Reply {
    private final List<Map.Entry<String, String>> headers;
    private final String requestPath;
    private final byte[] body;
    private final boolean hasRows;
    private @Nullable Object json;

    /** A JSONPath reads a database's {@code rows} in the place of the body. */
    Reply(
        String requestPath,
        List<Map.Entry<String, String>> headers,
        byte[] body,
        @Nullable Object rows) {
      this.requestPath = requestPath;
      this.headers = headers;
      this.body = body;
      hasRows = rows != null;
      json = rows;
    }

    private @Nullable Object json() throws IOException {
      json = json != null ? json : Documents.READER.readValue(body);
      return json;
    }
  }

  /** It is loaded only if a study has a JSONPath. */
  private static final class Documents {
    static final ObjectMapper MAPPER =
        new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    static final ObjectReader READER = MAPPER.readerFor(Object.class);
    static final Configuration PATHS =
        Configuration.builder()
            .jsonProvider(new JacksonJsonProvider(MAPPER))
            .mappingProvider(new JacksonMappingProvider(MAPPER))
            .build();
    static final Function<Reply, @Nullable Value> WHOLE = inJson(JsonPath.compile("$"));

    private Documents() {}
  }

  /**
   * Throws {@link BadInput} for a rule that is no JSONPath, {@code header:NAME} or {@code regex:…}.
   */
  public Capture(String name, String rule) {
    this.name = name;
    this.rule = rule;
    try {
      if (rule.startsWith(HEADER)) {
        finder = inHeader(rule.substring(HEADER.length()).strip());
      } else if (rule.startsWith(REGEX)) {
        finder = inText(com.google.re2j.Pattern.compile(rule.substring(REGEX.length())));
      } else if (rule.startsWith("$")) {
        finder = inJson(JsonPath.compile(rule));
        byJsonNames = inJson(JsonPath.compile(MessageType.inJsonNames(rule)));
      } else {
        throw new BadInput("'" + rule + "' is none of $.path, header:NAME and regex:PATTERN");
      }
    } catch (JsonPathException | com.google.re2j.PatternSyntaxException e) {
      throw new BadInput("'" + rule + "' is malformed: " + e.getMessage());
    }
  }

  private static Function<Reply, @Nullable Value> inHeader(String header) {
    return reply ->
        BaseUrl.find(reply.headers, header)
            .map(bytes -> new String(bytes.getBytes(ISO_8859_1), UTF_8))
            .map(
                text ->
                    Value.untyped(
                        header.equalsIgnoreCase("Location")
                            ? fromRoot(text, reply.requestPath)
                            : text))
            .orElse(null);
  }

  /** A Location may be relative to the request that it answers. */
  private static String fromRoot(String location, String requestPath) {
    try {
      return URI.create(requestPath).resolve(location).toString();
    } catch (IllegalArgumentException notEscaped) {
      return location;
    }
  }

  /** It takes the first group, or else the whole match. */
  private static Function<Reply, @Nullable Value> inText(com.google.re2j.Pattern pattern) {
    return reply -> {
      com.google.re2j.Matcher match = pattern.matcher(new String(reply.body, UTF_8));
      String found = match.find() ? match.group(Math.min(1, match.groupCount())) : null;
      return found == null ? null : Value.untyped(found);
    };
  }

  /** Of several matches it takes the first. A null is no value. */
  private static Function<Reply, @Nullable Value> inJson(JsonPath path) {
    return reply -> {
      try {
        Object document = reply.json();
        Object found = document == null ? null : path.read(document, Documents.PATHS);
        if (!path.isDefinite() && found instanceof List<?> all) {
          found = all.isEmpty() ? null : all.get(0);
        }
        if (found == null) {
          return null;
        }
        boolean isColumn = reply.hasRows && !(found instanceof Map || found instanceof List);
        return isColumn ? Value.ofColumn(found) : Value.ofJson(found);
      } catch (IOException | JsonPathException notThere) {
        return null;
      }
    };
  }

  /** Refuses a rule that could never find anything in this protocol's replies. */
  public void check(Protocol protocol) {
    if (!readsBody()) {
      protocol.require(Feature.HEADERS, "a capture from a header");
    }
    if (protocol.has(Feature.QUERIES) && rule.matches("\\$\\.\\w+")) {
      throw new BadInput(
          "'" + rule + "' finds nothing in a list of rows; write $[0]" + rule.substring(1));
    }
  }

  public boolean readsBody() {
    return !rule.startsWith(HEADER);
  }

  /** In a gRPC message, a path may also name the fields as its schema does. */
  @Nullable Value in(Reply reply, boolean isMessage) {
    Value found = finder.apply(reply);
    return found == null && isMessage && byJsonNames != null ? byJsonNames.apply(reply) : found;
  }

  /**
   * Redis's reply is written as JSON. One that is a string is read as what it holds, which may be
   * JSON again.
   */
  @Nullable Value inStored(Reply reply) {
    boolean isString = reply.body.length > 0 && reply.body[0] == '"';
    Value whole = isString && !rule.equals("$") ? Documents.WHOLE.apply(reply) : null;
    Value found =
        finder.apply(whole == null ? reply : new Reply("", List.of(), whole.bytes(), null));
    return found == null ? null : new Value(found.text(), Value.Type.STORED);
  }

  String failure() {
    return "nothing to capture for {" + name + "} at " + rule;
  }
}
