package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which requests a HAR file or a log holds. */
class ReplayedFilesTest {
  private static final Path SAMPLES = Path.of("src/test/resources/traffic");

  @TempDir Path dir;

  private static String lines(Replay replay) {
    return IntStream.range(0, replay.size())
        .mapToObj(replay::line)
        .map(each -> each.method() + " " + each.path() + " " + each.status() + " " + body(each))
        .map(String::strip)
        .collect(joining(", "));
  }

  private static String body(Replay.Line line) {
    return line.body().toString(UTF_8);
  }

  private Replay read(String text) throws IOException {
    return Replay.of(Files.writeString(Files.createTempFile(dir, "", ""), text), List.of());
  }

  /** Each entry is JSON with ' for its quotes. */
  private Replay har(String... entries) throws IOException {
    return read(("{'log': {'entries': [" + String.join(",", entries) + "]}}").replace('\'', '"'));
  }

  private static String get(String url, String more) {
    return "{'request': {'method': 'GET', 'url': 'https://" + url + "'}" + more + "}";
  }

  private static String post(String more) {
    return "{'request': {'method': 'POST', 'url': 'https://h/', " + more + "}}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cached.har | GET /page 200
          form.har | POST /form 200 to=a%40example.test
          reload.har | GET /app.js 200
          third-party.har | GET /items/1 200, GET /items/2 200
          alb.log | GET /items 200, GET /gone 404
          envoy.log | GET /items 200
          json.log | GET /items 200
          w3c.log | GET /items?page=2 200
          """)
  void aSampleGivesWhatItsServerReceived(String file, String expected) {
    assertThat(lines(Replay.of(SAMPLES.resolve(file), List.of()))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"level":"info","msg":"started"}~{"request":{"method":"GET","uri":"/a?b=1"},"status":404}
          {"RequestMethod":"GET","RequestPath":"/a?b=1","DownstreamStatus":404}~{"RequestMe
          {"request_method":"GET","uri":"/a","args":"b=1","status":"404"}~{"method":"POST","path":"/"}
          {"httpRequest":{"requestMethod":"GET","requestUrl":"https://h/a?b=1","status":404}}
          {"log":{"level":"info"},"http":{"request":{"method":"GET"},"response":{"status_code":404}},"url":{"original":"/a?b=1"}}
          ~#Version: 1.0~#Fields: sc-status cs(User-Agent) cs-method cs-uri~404\t"a b"\tGET\t/a?b=1
          ~#Fields: cs-method~POST~#Fields: cs-method cs-uri-stem cs-uri-query sc-status~GET /a b=1 404
          lb[1]: 192.0.2.1:4 [06/Feb/2026:12:14:14.655] in b/s 10/0/30/69/109 404 27 - - ---- 1/1/1/1/0 0/0 "GET /a?b=1 HTTP/1.1"
          2026-01-05T10:00:00.0Z lb 192.0.2.1:4 - -1 -1 -1 301 - 0 0 "GET http://h:80/ HTTP/1.1"~2026-01-05T10:00:00.0Z lb 192.0.2.1:4 192.0.2.9:80 0 0 0 404 404 0 9 "GET https://h:443/a?b=1 HTTP/1.1"
          """)
  void eachLayoutOfLogGivesItsRequestAndItsStatus(String log) throws IOException {
    assertThat(lines(read(log.replace('~', '\n')))).isEqualTo("GET /a?b=1 404");
  }

  @Test
  void whatFollowsAListedUrlIsNoPartOfItsPath() {
    assertThatThrownBy(() -> Replay.of(SAMPLES.resolve("siege.txt"), List.of()))
        .hasMessageContainingAll("siege.txt:1:", "siege's URL POST BODY", "--request");
    assertThatThrownBy(() -> read("/a\t15")).hasMessageContaining("this is no path alone");
  }

  @Test
  void aHarIsSentInTheOrderOfTimeWithoutWhatNoServerGot() throws IOException {
    Replay replay =
        har(
            get("h/3", ", 'startedDateTime': '2026-01-05T10:00:02Z', '_fromCache': false"),
            get("h/1", ", 'startedDateTime': '2026-01-05T11:00:01.5+01:00'"),
            get("h/2", ", '_fetchType': 'Network Load'"),
            get("h/x", "").replace("GET", ""),
            get("h/x", ", 'response': {'status': 0, '_error': 'net::ERR_BLOCKED_BY_CLIENT'}"),
            get("h/x", ", 'response': {'status': 200, '_fetchedViaServiceWorker': true}"),
            get("h/x", ", 'response': {'status': 307, 'statusText': 'Internal Redirect'}"),
            post("'headers': [{'name': 'content-length', 'value': '9'}]"),
            post(
                "'postData': {'mimeType': 'multipart/form-data', 'params': [{'name': 'f', 'value':"
                    + " '(binary)'}]}"));
    assertThat(lines(replay)).isEqualTo("GET /1 0, GET /2 0, GET /3 0");
    assertThat(replay.remark().orElseThrow())
        .contains("left out 6 lines", "1 without a method", "2 whose body was not recorded");
  }

  @Test
  void theMainHostIsThatOfThePageOrElseTheCommonest() throws IOException {
    String page = ", 'response': {'status': 200, 'content': {'mimeType': 'text/html'}}";
    assertThat(
            lines(
                har(get("cdn/1", ""), get("Shop:443/", page), get("cdn/2", ""), get("shop/a", ""))))
        .isEqualTo("GET / 200, GET /a 0");
    assertThat(lines(har(get("h:81/x", ""), get("h/1", ""), get("h/2", ""))))
        .isEqualTo("GET /1 0, GET /2 0");
  }

  @Test
  void otherHostsAreSentWhenTheyAreAskedFor() {
    Path file = SAMPLES.resolve("third-party.har");
    assertThat(lines(Replay.of(file, List.of("pay.invalid")))).isEqualTo("POST /v1/charges 200 {}");
    assertThat(Replay.of(file, List.of("all")).size()).isEqualTo(3);
    assertThatThrownBy(() -> Replay.of(file, List.of("shop.invalid", "pai.invalid")))
        .hasMessageContaining(
            "no request for pai.invalid; it has shop.invalid (2), pay.invalid (1)");
  }

  @Test
  void fieldsBecomeTheBodyThatTheirTypeNames() throws IOException {
    assertThat(body(Replay.of(SAMPLES.resolve("multipart.har"), List.of()).line(0)))
        .isEqualTo("--B\r\nContent-Disposition: form-data; name=\"title\"\r\n\r\nhi\r\n--B--\r\n");
    String decoded = "{'name': 'to', 'value': 'a+b@c é'}, {'name': 'n', 'value': '%40'}";
    assertThat(body(har(post("'postData': {'params': [" + decoded + "]}")).line(0)))
        .isEqualTo("to=a%2Bb%40c+%C3%A9&n=%2540");
  }

  @Test
  void cookiesAreJoinedAndNoHeaderNamesAVersionOfTheRecordedServer() throws IOException {
    String headers =
        Stream.of(
                "cookie:a=1", "if-modified-since:x", "If-Match:x", "If-None-Match:*", "cookie:b=2")
            .map(header -> "{'name': '" + header.replace(":", "', 'value': '") + "'}")
            .collect(joining(","));
    assertThat(har(post("'headers': [" + headers + "]")).line(0).headers())
        .containsExactly(Map.entry("If-None-Match", "*"), Map.entry("Cookie", "a=1; b=2"));
  }
}
