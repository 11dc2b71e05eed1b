package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a browser's HTTP Archive, version 1.2. The replies' bodies are skipped as they stream by.
 */
record HarReader(Path file, Replay replay, RecordedHosts hosts) {
  private static final int SAMPLE_CHARACTERS = 1 << 12;
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private record Placed(HarEntry entry, HarEntry.Sent sent, String url, int line, Instant time) {
    String host() {
      return RecordedHosts.of(url);
    }
  }

  /** Any JSON object is meant as a HAR, unless it is one line without log.entries, as in a log. */
  static boolean recognises(TextFile text) throws IOException {
    if (!text.start(SAMPLE_CHARACTERS).stripLeading().startsWith("{")) {
      return false;
    }
    try (JsonParser json = JSON.createParser(text.open())) {
      json.nextToken();
      int firstLine = json.currentTokenLocation().getLineNr();
      return entersEntries(json) || json.currentTokenLocation().getLineNr() > firstLine;
    } catch (JsonProcessingException reportedWhenItIsRead) {
      return true;
    }
  }

  private static boolean entersEntries(JsonParser json) throws IOException {
    return enter(json, "log") && enter(json, "entries") && json.isExpectedStartArrayToken();
  }

  void read(TextFile text) throws IOException {
    List<Placed> entries = entries(text);
    entries.sort(Comparator.comparing(Placed::time));
    mainHost(entries.stream().filter(each -> !each.host().isEmpty()).toList())
        .ifPresent(hosts::prefer);
    for (Placed placed : entries) {
      try {
        take(placed);
      } catch (BadInput e) {
        throw error(placed.line, e.getMessage());
      }
    }
  }

  private List<Placed> entries(TextFile text) throws IOException {
    try (JsonParser json = JSON.createParser(text.open())) {
      json.nextToken();
      if (!entersEntries(json)) {
        throw error(
            1,
            "this JSON has no log.entries, so it is no HAR file; a log in JSON has one record on"
                + " each line");
      }
      List<Placed> entries = new ArrayList<>();
      Instant time = Instant.MIN;
      while (json.nextToken() != JsonToken.END_ARRAY) {
        int line = json.currentTokenLocation().getLineNr();
        HarEntry entry = JSON.readValue(json, HarEntry.class);
        HarEntry.Sent sent = entry == null ? null : entry.request();
        if (entry == null || sent == null || sent.url() == null) {
          throw error(line, "this entry has no request with a url");
        }
        time = time(entry.startedDateTime()).orElse(time);
        entries.add(new Placed(entry, sent, sent.url(), line, time));
      }
      return entries;
    } catch (JsonProcessingException e) {
      String why =
          e instanceof MismatchedInputException
              ? "this is not shaped like an entry of a HAR file"
              : "not JSON: " + Json.describe(e);
      throw error(e.getLocation() == null ? 1 : e.getLocation().getLineNr(), why);
    }
  }

  /** An entry without a time stays behind the one before it. */
  private static Optional<Instant> time(@Nullable String text) {
    try {
      return Optional.of(OffsetDateTime.parse(requireNonNullElse(text, "")).toInstant());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private BadInput error(int line, @Nullable String message) {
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

  /** That of the first page, or without a page the first of those with the most requests. */
  private static Optional<String> mainHost(List<Placed> entries) {
    Map<String, Long> counts =
        entries.stream().collect(groupingBy(Placed::host, LinkedHashMap::new, counting()));
    return entries.stream()
        .filter(each -> each.entry.isPage())
        .map(Placed::host)
        .findFirst()
        .or(
            () ->
                counts.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey));
  }

  private void take(Placed placed) {
    String method = requireNonNullElse(placed.sent.method(), "");
    Optional<String> obstacle = placed.entry.obstacle();
    if (placed.host().isEmpty()) {
      replay.leaveOut("not for HTTP");
    } else if (!hosts.admit(placed.host())) {
      replay.leaveOut("for other hosts");
    } else if (!RequestSyntax.TOKEN.matcher(method).matches()) {
      replay.leaveOut("without a method");
    } else if (obstacle.isPresent()) {
      replay.leaveOut(obstacle.get());
    } else {
      HarRequest request = new HarRequest(placed.sent);
      replay.addSecrets(request::keepSecrets);
      if (request.lacksBody) {
        replay.leaveOut("whose body was not recorded whole");
        return;
      }
      String target = BaseUrl.pathOf(placed.url);
      replay.addSecrets(masker -> RecordedValues.hide(target, request.headers, masker));
      replay.add(
          new Replay.Line(
              method,
              target,
              placed.entry.answer().status(),
              request.headers,
              Request.reusableBody(request.body)));
    }
  }
}
