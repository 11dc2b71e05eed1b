package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a HAR file, as Jackson reads it. The members that start with an underscore are
 * Chrome's and Safari's own.
 */
record HarEntry(
    @Nullable String startedDateTime,
    @Nullable Sent request,
    @Nullable Answer response,
    @JsonProperty("_resourceType") @Nullable String resourceType,
    @JsonProperty("_fromCache") @Nullable String fromCache,
    @JsonProperty("_fetchType") @Nullable String fetchType) {
  private static final int SWITCHING_PROTOCOLS = 101;
  private static final int NOT_MODIFIED = 304;

  record Sent(
      @Nullable String method,
      @Nullable String url,
      @Nullable List<Pair> headers,
      @Nullable List<Pair> cookies,
      @Nullable Posted postData) {}

  record Posted(@Nullable String mimeType, @Nullable String text, @Nullable List<Pair> params) {}

  /** A header, a cookie or a form's field. Only a field has a file's name and type. */
  record Pair(
      @Nullable String name,
      @Nullable String value,
      @Nullable String fileName,
      @Nullable String contentType) {
    static List<Pair> all(@Nullable List<Pair> given) {
      return given == null ? List.of() : given.stream().filter(Objects::nonNull).toList();
    }

    String key() {
      return requireNonNullElse(name, "");
    }

    String text() {
      return requireNonNullElse(value, "");
    }
  }

  record Answer(
      int status,
      @Nullable String statusText,
      @Nullable Content content,
      @JsonProperty("_error") @Nullable String error,
      @JsonProperty("_fetchedViaServiceWorker") boolean isFromServiceWorker) {}

  record Content(@Nullable String mimeType) {}

  Answer answer() {
    return requireNonNullElse(response, new Answer(0, null, null, null, false));
  }

  /** Whether it fetched a page, rather than something that a page uses. */
  boolean isPage() {
    Content content = answer().content;
    String type = content == null ? "" : requireNonNullElse(content.mimeType, "");
    boolean wasShown = answer().status / 100 == 2 || answer().status == NOT_MODIFIED;
    return wasShown
        && (resourceType != null ? resourceType.equals("document") : type.startsWith("text/html"));
  }

  /** Why no server got it as an ordinary request, in words that go on from a count. */
  Optional<String> obstacle() {
    Answer answer = answer();
    boolean isLocal =
        Stream.of(fromCache, fetchType)
                .anyMatch(how -> how != null && how.matches("(?i)true|(memory|disk|service).*"))
            || answer.isFromServiceWorker
            || "Internal Redirect".equals(answer.statusText);
    if (isLocal) {
      return Optional.of("that the browser answered itself, as from its cache");
    }
    if (answer.status <= 0 && !requireNonNullElse(answer.error, "").isEmpty()) {
      return Optional.of("that failed in the browser");
    }
    return answer.status == SWITCHING_PROTOCOLS ? Optional.of("not for HTTP") : Optional.empty();
  }
}
