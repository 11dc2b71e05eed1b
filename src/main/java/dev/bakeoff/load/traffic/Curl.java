package dev.bakeoff.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.Secrets;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A curl command, as a browser's "copy as cURL" writes it. It is parsed and never run. */
public final class Curl {
  private static final Map<Character, String> LONG_NAMES =
      Map.ofEntries(
          Map.entry('X', "request"),
          Map.entry('H', "header"),
          Map.entry('d', "data"),
          Map.entry('b', "cookie"),
          Map.entry('A', "user-agent"),
          Map.entry('e', "referer"),
          Map.entry('u', "user"),
          Map.entry('o', "output"),
          Map.entry('G', "get"),
          Map.entry('I', "head"),
          Map.entry('k', "insecure"),
          Map.entry('s', "silent"),
          Map.entry('S', "show-error"),
          Map.entry('v', "verbose"),
          Map.entry('i', "include"),
          Map.entry('f', "fail"),
          Map.entry('g', "globoff"),
          Map.entry('L', "location"));
  private static final String SHORT_WITH_VALUE = "XHdbAeuo";

  /**
   * These change what curl prints, or ask for what Bakeoff does anyway. A redirect gets its caveat.
   */
  private static final Set<String> IGNORED =
      Set.of(
          "silent",
          "show-error",
          "verbose",
          "include",
          "fail",
          "globoff",
          "location",
          "path-as-is",
          "http1.1",
          "no-progress-meter",
          "basic");

  private final Path directory;
  private final List<Map.Entry<String, String>> headers = new ArrayList<>();
  private final List<Map.Entry<String, String>> usualHeaders = new ArrayList<>();
  private final List<String> data = new ArrayList<>();
  private final Set<String> switches = new HashSet<>();
  private @Nullable Path dataFile;
  private @Nullable String method;
  private String url = "";

  /** Throws {@link BadInput} for anything that it cannot send as curl would. */
  public Curl(String command, Path directory) {
    this.directory = directory;
    try {
      Deque<String> words = new ArrayDeque<>(CurlWords.of(command));
      if (!requireNonNullElse(words.poll(), "").matches("(.*/)?curl(\\.exe)?")) {
        throw new BadInput("it must start with curl");
      }
      while (!words.isEmpty()) {
        take(words.remove(), words);
      }
      if (url.isEmpty() || (dataFile != null && data.size() > 1)) {
        throw new BadInput(
            url.isEmpty() ? "it has no URL" : "data from a file cannot be joined with more");
      }
    } catch (BadInput e) {
      throw new BadInput("--curl: " + e.getMessage());
    }
    headers.forEach(header -> Secrets.masker().learn(header.getKey(), header.getValue()));
  }

  private void take(String word, Deque<String> rest) {
    if (word.startsWith("--")) {
      flag(word.substring(2), word, rest);
    } else if (word.startsWith("-") && word.length() > 1) {
      char letter = word.charAt(1);
      if (word.length() > 2) {
        rest.push((SHORT_WITH_VALUE.indexOf(letter) >= 0 ? "" : "-") + word.substring(2));
      }
      flag(LONG_NAMES.getOrDefault(letter, ""), "-" + letter, rest);
    } else if (url.isEmpty()) {
      url = word.contains("://") ? word : "http://" + word;
    } else {
      throw new BadInput("it has more than one URL; give each request its own --curl");
    }
  }

  private void flag(String name, String typed, Deque<String> rest) {
    Supplier<String> value =
        () ->
            Optional.ofNullable(rest.poll())
                .orElseThrow(() -> new BadInput(typed + " has no value"));
    switch (name) {
      case "url" -> take(value.get(), rest);
      case "request" -> method = RequestSyntax.method(value.get());
      case "header" -> header(value.get());
      case "user-agent", "referer" -> header(name + ": " + value.get());
      case "cookie" -> cookies(value.get());
      case "user" ->
          header(
              "Authorization: Basic "
                  + Base64.getEncoder().encodeToString(login(value.get()).getBytes(UTF_8)));
      case "data-raw" -> data.add(value.get());
      case "data", "data-ascii", "data-binary" -> dataOrFile(value.get());
      case "data-urlencode" -> data.add(encodedField(value.get()));
      case "json" -> {
        dataOrFile(value.get());
        usualHeaders.addAll(
            List.of(
                Map.entry("Content-Type", "application/json"),
                Map.entry("Accept", "application/json")));
      }
      case "compressed" ->
          usualHeaders.add(Map.entry("Accept-Encoding", "deflate, gzip, br, zstd"));
      case "output" -> rest.poll();
      case "get", "head", "insecure", "http2", "http2-prior-knowledge" -> switches.add(name);
      default -> {
        if (!IGNORED.contains(name)) {
          throw new BadInput(
              "Bakeoff does not know curl's "
                  + typed
                  + "; leave it out, and see whether bakeoff load has such a flag");
        }
      }
    }
  }

  /** "Name;" is a header without a value, and "Name:" is none at all. */
  private void header(String text) {
    String line = text.matches("[^:]+;") ? text.replace(';', ':') : text;
    String name = line.split(":", 2)[0];
    if (!text.matches("[^:]+:\\s*")
        && (!HarReader.NOT_REPLAYED.matcher(name).matches() || name.equalsIgnoreCase("Host"))) {
      headers.add(RequestSyntax.header(line));
    }
  }

  /** It is encoded once, so only the environment can fill it. */
  private static String login(String text) {
    String filled = Environment.fill(text);
    if (Template.namesIn(filled).findAny().isPresent()) {
      throw new BadInput("-u takes no placeholder but {env.NAME}");
    }
    return filled;
  }

  private void cookies(String text) {
    if (!text.contains("=")) {
      throw new BadInput("cookies from a file are not read; write them out, as in -b 'name=value'");
    }
    header("Cookie: " + text);
  }

  private void dataOrFile(String text) {
    data.add(text);
    dataFile = text.startsWith("@") ? directory.resolve(text.substring(1)) : dataFile;
  }

  private static String encodedField(String text) {
    if (text.matches("(?s)[^=]*@.*")) {
      throw new BadInput("--data-urlencode from a file is not read");
    }
    int value = text.indexOf('=') + 1;
    String content = text.substring(value);
    return (value > 1 ? text.substring(0, value) : "")
        + (Template.isOnePlaceholder(content) ? content : URLEncoder.encode(content, UTF_8));
  }

  /** Its URL without the path. */
  public String origin() {
    return url.replaceFirst("(?s)^([^/]*//[^/?#]*).*", "$1");
  }

  public boolean isInsecure() {
    return switches.contains("insecure");
  }

  /** Without TLS, curl's --http2 only offers it, and servers seldom take that up. */
  public boolean speaksHttp2() {
    return switches.contains("http2-prior-knowledge")
        || (switches.contains("http2") && url.startsWith("https:"));
  }

  public StepSpec request() {
    String path = BaseUrl.pathOf(url);
    String joined = String.join("&", data);
    boolean posts = !data.isEmpty() && !switches.contains("get");
    if (!posts && !data.isEmpty()) {
      path += (path.contains("?") ? "&" : "?") + joined;
    }
    List<Map.Entry<String, String>> usual =
        BaseUrl.overridden(
            posts
                ? List.of(Map.entry("Content-Type", "application/x-www-form-urlencoded"))
                : List.of(),
            usualHeaders);
    String verb =
        method != null ? method : switches.contains("head") ? "HEAD" : posts ? "POST" : "GET";
    StepSpec.Body body =
        posts ? new StepSpec.Body(dataFile == null ? joined : "", dataFile) : StepSpec.Body.NONE;
    return new StepSpec(
        verb + " " + path.split("\\?", 2)[0],
        1,
        verb,
        path,
        BaseUrl.overridden(usual, headers),
        body,
        false);
  }
}
