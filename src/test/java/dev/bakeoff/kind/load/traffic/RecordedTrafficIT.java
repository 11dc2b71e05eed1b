package dev.bakeoff.kind.load.traffic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.load.traffic.LoggingServer.Received;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a server really receives from a curl command, a HAR file or a log. */
class RecordedTrafficIT extends Cli {
  private static final Path SAMPLES = ROOT.resolve("src/test/resources/traffic");
  private static final String LOAD = "load --warmup-time 0 --summary - -r 1 -c 1 ";

  @Test
  void eachFormOfCommandSendsWhatTheRealCurlSends() throws Exception {
    String curl = Programs.require("curl");
    write("lines.txt", "a=1\r\nb=é{x}\n\n");
    write("headers.txt", "A: 1\r\n\nB;\nAccept:\n");
    write("a b.bin", "x");
    Files.write(dir.resolve("bytes.png"), new byte[] {-119, 0, '\r', '\n', -1});
    List<String> forms = Files.readAllLines(SAMPLES.resolve("curl-forms.txt"));
    try (LoggingServer server = new LoggingServer(request -> 200)) {
      List<String> commands =
          IntStream.range(0, forms.size())
              .mapToObj(i -> forms.get(i).replace("URL", server.url() + "/" + i))
              .toList();
      // Neither the user's .curlrc nor a proxy may take part.
      write(
          "all.sh",
          "set -e; LC_ALL=C.UTF-8; curl() { "
              + curl
              + " -q --noproxy '*' \"$@\"; }\n"
              + String.join("\n", commands));
      shell("bash all.sh").expect(0);
      List<String> byCurl = server.drain().stream().map(RecordedTrafficIT::essence).toList();
      write(
          "s.yaml",
          "load: {curl: " + Json.line(commands) + "}\ncontenders: {a: '" + server.url() + "'}");
      bakeoff("study s.yaml --warmup-time 0 -r 1 -c 1 -n 1000 --seed 1").expect(0);
      assertThat(byCurl).hasSameSizeAs(forms);
      List<String> byBakeoff =
          server.drain().stream().map(RecordedTrafficIT::essence).distinct().toList();
      assertThat(byBakeoff).hasSameSizeAs(forms);
      assertThat(byBakeoff.stream().filter(request -> !byCurl.contains(request)))
          .as(
              "what curl did not send; it sent %s",
              byCurl.stream().filter(request -> !byBakeoff.contains(request)).toList())
          .isEmpty();
    }
  }

  /**
   * A request without the order of its headers and its framing, and without what differs between
   * releases of curl: its version, its boundaries and the letter case of a URL's escapes.
   */
  private static String essence(Received request) {
    String line =
        Pattern.compile("%\\p{XDigit}{2}")
            .matcher(request.line())
            .replaceAll(escape -> escape.group().toLowerCase(Locale.ROOT));
    String headers =
        request.headers().stream()
            .filter(header -> !header.matches("(Content-Length|Expect):.*"))
            .map(header -> header.replaceFirst(": *", ": ").replaceFirst("curl/.*", "curl"))
            .sorted()
            .collect(joining("\n"));
    return (line + "\n" + headers + "\n\n" + request.body()).replaceAll("-{24}\\w+", "BOUNDARY");
  }

  @Test
  void aReloadThatOnlyOneServerWouldAnswerWith304IsTheSameWorkForBoth() throws Exception {
    try (LoggingServer server =
        new LoggingServer(
            request -> request.toString().matches(".*/old/.*If-None-Match.*") ? 304 : 200)) {
      String urls = " " + server.url() + "/old " + server.url() + "/new";
      bakeoff(LOAD + "-n 5 --expect-status 200 --replay " + SAMPLES.resolve("reload.har") + urls)
          .expect(0);
      assertThat(server.drain()).hasSize(10).allMatch(request -> request.headers().size() == 1);
    }
  }

  @Test
  void anotherHostsTokenGoesToNoContender() throws Exception {
    try (LoggingServer server = new LoggingServer(request -> 200)) {
      Result result =
          bakeoff(LOAD + "-n 3 --replay " + SAMPLES.resolve("third-party.har"), server.url())
              .expect(0);
      assertThat(server.drain())
          .extracting(Received::line)
          .containsOnly("GET /items/1 HTTP/1.1", "GET /items/2 HTTP/1.1");
      assertThat(result.text()).contains("--replay-host can choose pay.invalid (1)");
    }
  }

  @Test
  void aPlaceholderInTheContendersUrlIsFilledOrRefused() throws Exception {
    write("list", "/items");
    try (LoggingServer server = new LoggingServer(request -> 200)) {
      String url = server.url() + "/shop{id}";
      bakeoff(LOAD + "-n 1", url).expectRefusal("unknown placeholder {id}");
      bakeoff(LOAD + "-n 2 --var id=seq:7 --replay list", url).expect(0);
      assertThat(server.drain())
          .extracting(Received::line)
          .containsExactly("GET /shop7/items HTTP/1.1", "GET /shop8/items HTTP/1.1");
    }
  }

  @Test
  void aRecordedRedirectAndARecorded404AreNoErrors() throws Exception {
    String gone = Files.readString(SAMPLES.resolve("alb.log"));
    write("alb.log", gone + gone.replace("404", "301").replace("gone", "moved"));
    try (LoggingServer server =
        new LoggingServer(
            request ->
                request.line().contains("gone")
                    ? 404
                    : request.line().contains("moved") ? 301 : 200)) {
      Result result = bakeoff(LOAD + "-n 20 --replay alb.log", server.url()).expect(0);
      assertThat(mean(result.first(), 0, "error_rate")).isZero();
    }
  }
}
