package dev.bakeoff.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.Secrets;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a browser's HTTP Archive, version 1.2. The replies' bodies are skipped as they stream by.
 */
record HarReader(Path file, Replay replay) {
  /** These belong to the recorded connection, or are worked out again. */
  static final Pattern NOT_REPLAYED =
      Pattern.compile(
          "(?i):.*|host|connection|keep-alive|proxy-.*|upgrade|te|expect|content-length|transfer-encoding");

  private static final Pattern ORIGIN = Pattern.compile("(?i)https?://([^/?#]*)");

  record Entry(@Nullable Sent request, @Nullable Answer response) {}

  record Sent(
      @Nullable String method,
      @Nullable String url,
      @Nullable List<Pair> headers,
      @Nullable Posted postData) {}

  record Posted(@Nullable String mimeType, @Nullable String text, @Nullable List<Pair> params) {}

  record Pair(@Nullable String name, @Nullable String value) {}

  record Answer(int status) {}

  void read(TextFile text) throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    try (JsonParser json = mapper.createParser(text.open())) {
      json.nextToken();
      if (!enter(json, "log") || !enter(json, "entries") || !json.isExpectedStartArrayToken()) {
        throw error(
            1,
            "this JSON has no log.entries, so it is no HAR file; from a log in JSON, make a list of"
                + " paths");
      }
      while (json.nextToken() != JsonToken.END_ARRAY) {
        int line = json.currentTokenLocation().getLineNr();
        take(mapper.readValue(json, Entry.class), line);
      }
    } catch (JsonProcessingException e) {
      String why =
          e instanceof MismatchedInputException
              ? "this is not shaped like an entry of a HAR file"
              : "not JSON: " + Json.describe(e);
      throw error(e.getLocation() == null ? 1 : e.getLocation().getLineNr(), why);
    }
  }

  private BadInput error(int line, String message) {
    return new BadInput(file + ":" + line + ": " + message);
  }

  /** Moves from the start of an object to the value of one member. */
  private static boolean enter(JsonParser json, String member) throws IOException {
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      json.nextToken();
      if (member.equals(json.currentName())) {
        return true;
      }
      json.skipChildren();
    }
    return false;
  }

  private void take(@Nullable Entry entry, int line) {
    Sent sent = entry == null ? null : entry.request;
    if (entry == null
        || sent == null
        || sent.url == null
        || sent.method == null
        || !RequestSyntax.TOKEN.matcher(sent.method).matches()) {
      throw error(line, "this entry has no request with a method and a url");
    }
    Matcher origin = ORIGIN.matcher(sent.url);
    if (!origin.lookingAt()) {
      replay.leaveOut("not for HTTP");
      return;
    }
    replay.noteOrigin(origin.group(1));
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    for (Pair header : pairs(sent.headers)) {
      String name = requireNonNullElse(header.name, "");
      String value = requireNonNullElse(header.value, "");
      if (!NOT_REPLAYED.matcher(name).matches()) {
        if (!RequestSyntax.TOKEN.matcher(name).matches()) {
          throw error(line, "this entry has a header without a proper name");
        }
        Secrets.masker().learn(name, value);
        headers.add(Map.entry(name, Escape.HEADER.apply(Value.untyped(value))));
      }
    }
    Posted posted = requireNonNullElse(sent.postData, new Posted(null, null, null));
    if (posted.mimeType != null
        && !posted.mimeType.isEmpty()
        && BaseUrl.find(headers, "Content-Type").isEmpty()) {
      headers.add(Map.entry("Content-Type", Escape.HEADER.apply(Value.untyped(posted.mimeType))));
    }
    String body =
        posted.text != null && !posted.text.isEmpty() ? posted.text : form(pairs(posted.params));
    Secrets.masker().learn(body);
    replay.add(
        new Replay.Line(
            sent.method,
            BaseUrl.pathOf(sent.url),
            entry.response == null ? 0 : entry.response.status,
            headers,
            Request.reusableBody(body.getBytes(UTF_8))));
  }

  private static List<Pair> pairs(@Nullable List<Pair> given) {
    return given == null ? List.of() : given.stream().filter(Objects::nonNull).toList();
  }

  private static String form(List<Pair> fields) {
    return fields.stream()
        .map(
            field ->
                Stream.of(field.name, field.value)
                    .map(text -> URLEncoder.encode(requireNonNullElse(text, ""), UTF_8))
                    .collect(joining("=")))
        .collect(joining("&"));
  }
}
