package dev.bakeoff.kind.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.kind.load.traffic.Call;
import dev.bakeoff.kind.load.traffic.Sequence;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.kind.load.traffic.User;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a study's keys to the requests that its users make. */
class TrafficTest {
  @TempDir Path dir;
  private final Masker masker = new Masker();

  private Traffic traffic(String keys) throws IOException {
    ContenderSpec contender =
        Studies.plan(dir, "load: {" + keys + "}\ncontenders: {a: 'http://h/api'}")
            .study()
            .cases()
            .get(0)
            .baseline();
    return Workload.of(contender, new References(), masker).traffic();
  }

  private static String text(Request request) {
    return (request.method() + " " + request.path() + " " + request.body().toString(UTF_8)).strip();
  }

  private static List<Request> requests(Traffic traffic, int round, int warmup, int count) {
    Sequence sequence = new Sequence(7, round);
    User user = new User(traffic, sequence, 0, false);
    IntStream.range(0, warmup).forEach(i -> user.next());
    sequence.startMeasuring();
    return Stream.generate(user::next).limit(count).map(Call::request).toList();
  }

  private List<String> sent(String keys, int count) throws IOException {
    return requests(traffic(keys), 1, 0, count).stream().map(TrafficTest::text).toList();
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(dir.resolve(name), text);
  }

  @Test
  void aRoundsSequenceIsTheSameAfterAnyWarmUpAndAnotherRoundsIsNot() throws IOException {
    Traffic traffic =
        traffic(
            "request: ['3 GET /a/{id}', 'GET /b/{u}/{n}'], var: {id: 'int:1..9999', u: uuid, n:"
                + " 'seq:1'}");
    List<Request> first = requests(traffic, 1, 5, 50);
    assertThat(requests(traffic, 1, 80, 50)).isEqualTo(first);
    assertThat(requests(traffic, 2, 5, 50)).isNotEqualTo(first);
  }

  @Test
  void weightsAndZipfsLawHoldWithinSamplingError() throws IOException {
    List<String> lines =
        sent("request: ['9 GET /{id}', '1 POST /o x'], var: {id: 'zipf:11..13'}", 20_000);
    // The ranks have the shares 6/11, 3/11 and 2/11, and four deviations are at most 283 requests.
    Map.of("POST /api/o x", 2000, "GET /api/11", 9818, "GET /api/12", 4909, "GET /api/13", 3273)
        .forEach(
            (line, count) ->
                assertThat(Collections.frequency(lines, line))
                    .as(line)
                    .isCloseTo(count, within(283)));
  }

  @Test
  void aValueIsEscapedForWhereItLands() throws IOException {
    write("r.csv", "\uFEFFFull Name;n\r\n\"a b&c\"\"'é\n\";007\r\n");
    write("b.json", "\uFEFF{\"s\": \"\\\"{r.full name}\", \"t\": {r.n}, \"n\": {n}}");
    String variables =
        "var: {r: 'file:r.csv', n: 'seq:5'}, header: {X: '{r.full name}'}, request: ";
    Request json =
        requests(traffic(variables + "'POST /{r.full name}?n={n} @b.json'"), 1, 0, 1).get(0);
    assertThat(text(json))
        .isEqualTo(
            "POST /api/a%20b%26c%22%27%C3%A9%0A?n=5 {\"s\": \"\\\"a b&c\\\"'é\\n"
                + "\", \"t\": \"007\", \"n\": 5}");
    assertThat(json.headers())
        .contains(
            Map.entry("X", Request.asBytes("a b&c\"'é%0A")),
            Map.entry("Content-Type", "application/json"));
    assertThat(sent(variables + "'POST /f a={r.full name}'", 1))
        .containsExactly("POST /api/f a=a%20b%26c%22%27%C3%A9%0A");
  }

  @Test
  void rowsComeInOrderAndKeepTheirJsonTypes() throws IOException {
    write("r.jsonl", "{\"a\": \"1\", \"b\": [1.50]}\n\n{\"a\": 2, \"b\": null}\n");
    assertThat(sent("var: {r: 'file:r.jsonl'}, body: '[{r.a},{r.b}]'", 3))
        .containsExactly(
            "POST /api [\"1\",[1.50]]", "POST /api [2,null]", "POST /api [\"1\",[1.50]]");
  }

  @Test
  void aReplayedRequestIsKnownByTheValuesInItsHeadersToo() throws IOException {
    write("list", "/me");
    User user =
        new User(
            traffic("replay: list, var: {u: 'pick:a,b'}, header: {X: '{u}'}"),
            new Sequence(1, 1),
            0,
            true);
    assertThat(Stream.generate(user::next).limit(50).map(Call::identity).distinct()).hasSize(2);
  }

  @Test
  void aSecretColumnIsMaskedAndARelativeLocationIsFollowed() throws IOException {
    write("u.csv", "password\nin-a-row-7\n");
    User user =
        new User(
            traffic(
                "var: {u: 'file:u.csv'}, steps: [{request: 'POST /a/b <p>{u.password}</p>',"
                    + " capture: {at: 'header:Location'}}, 'GET {at}']"),
            new Sequence(1, 1),
            0,
            false);
    Call post = user.next();
    user.header(post, "location", "c/5");
    assertThat(user.capture(post, new byte[0])).isNull();
    assertThat(user.next().request().path()).isEqualTo("/api/a/c/5");
    assertThat(masker.mask(text(post.request()))).endsWith("<p>***</p>");
  }

  @Test
  void aLogGivesItsGetsAndHeadsWithoutTheirHosts() throws IOException {
    write(
        "access.log",
        Stream.of(
                    "GET /a?x=\\x22 HTTP/1.1\" 404",
                    "POST /b HTTP/1.1\" 200",
                    "\\x16\\x03\" 400",
                    "HEAD http://other.test/c\\\" HTTP/1.0\" 200")
                .map(rest -> "::1 - - [01/Jan/2026:00:00:00 +0000] \"" + rest + " 5 \"-\" \"x\"\n")
                .collect(joining())
            + "::1 - - [01/Ja");
    assertThat(sent("replay: access.log", 2)).containsExactly("GET /api/a?x=%22", "HEAD /api/c%22");
    assertThat(traffic("replay: access.log").remarks().get(0)).contains("left out 3 lines");
  }

  @Test
  void aHarGivesItsMethodsHeadersAndBodies() throws IOException {
    write(
        "s.har",
        """
        {"log": {"pages": [{}], "entries": [{"request": {"method": "GET", "url": "data:,x"}},
          {"request": {"method": "PUT", "url": "https://other.test/a#b", "postData": {"mimeType": "a/b", "text": "é"},
            "headers": [{"name": ":authority", "value": "x"}, {"name": "Host", "value": "x"}, {"name": "X", "value": "1"}]},
           "response": {"status": 200, "content": {"text": "skipped"}}}]}}\
        """);
    Request request = requests(traffic("replay: s.har"), 1, 0, 1).get(0);
    assertThat(text(request)).isEqualTo("PUT /api/a é");
    assertThat(request.headers())
        .containsExactly(
            Map.entry("Host", "h"), Map.entry("X", "1"), Map.entry("Content-Type", "a/b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl 'https://x.test/a?b=1' \\\n"
            + "  -H 'accept: */*' -b 'k=v' --data-raw $'{\"s\":\"it\\'s\\u0021\"}' --compressed",
        "curl -sSXPOST --url x.test/a?b=1 -H\"Cookie: k=v\" -H 'Content-Length: 1' --json"
            + " \"{\\\"s\\\":\\\"it's!\\\"}\"",
        "curl ^\"https://x.test/a?b=1^\" ^\r\n"
            + "  -b ^\"k=v^\" ^\r\n"
            + "  --data-raw ^\"^{^\\^\"s^\\^\":^\\^\"it's^!^\\^\"^}^\""
      })
  void aCopiedCurlCommandIsReadInEachShellsQuoting(String command) throws IOException {
    Request request = requests(traffic("curl: " + Json.line(command)), 1, 0, 1).get(0);
    assertThat(text(request)).isEqualTo("POST /api/a?b=1 {\"s\":\"it's!\"}");
    assertThat(request.headers()).contains(Map.entry("Cookie", "k=v"), Map.entry("Host", "h"));
  }

  @Test
  void aUserKeepsItsLoginAndCookiesAndAFailedCaptureEndsThePass() throws IOException {
    Traffic traffic =
        traffic(
            "var: {u: 'seq:10', n: 'seq:1'}, before: ['GET /in/{u}'], steps: [{request: 'GET"
                + " /{u}/{n}', capture: {id: '$..id'}}, 'GET /{id}/{n}']");
    Sequence sequence = new Sequence(1, 1);
    sequence.startMeasuring();
    User user = new User(traffic, sequence, 3, false);
    Call login = user.next();
    Stream.of("a=1; Path=/", "b=2", "c=3; Path=/", "c=; Path=/; Max-Age=0")
        .forEach(cookie -> user.header(login, "set-cookie", cookie));
    Call first = user.next();
    assertThat(first.request().headers()).endsWith(Map.entry("Cookie", "a=1"));
    assertThat(user.capture(first, "{}".getBytes(UTF_8))).contains("{id}");
    user.failed(first.step());
    Call again = user.next();
    assertThat(user.capture(again, "[{\"id\": \"x/y\"}]".getBytes(UTF_8))).isNull();
    assertThat(Stream.of(login, first, again, user.next()).map(call -> call.request().path()))
        .containsExactly("/api/in/13", "/api/13/1", "/api/13/2", "/api/x%2Fy/2");
  }

  @Test
  void theStudysHeaderWaitsForTheLoginThatCapturesItsToken() throws IOException {
    Traffic traffic =
        traffic(
            "before: [{request: POST /login, capture: {token: $.token}}], header: {Authorization:"
                + " 'Bearer {token}', X: y}, request: [9 GET /items, 1 GET /search]");
    User user = new User(traffic, new Sequence(1, 1), 0, false);
    Call login = user.next();
    assertThat(login.request().headers())
        .containsExactly(Map.entry("Host", "h"), Map.entry("X", "y"));
    assertThat(user.capture(login, "{\"token\": \"t\"}".getBytes(UTF_8))).isNull();
    assertThat(user.next().request().headers()).contains(Map.entry("Authorization", "Bearer t"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /g?query={user{name}}",
        "GET /{ABCDEF01-2345-6789-ABCD-EF0123456789}?f={\"a\":1}",
        "POST /a {\"text\": \"Hello, {name}\", \"query\": \"{me}\"}",
        "POST /a query {me}"
      })
  void withoutAVariableBracesThatCanBeTextAreSent(String line) throws IOException {
    assertThat(sent("request: " + Json.line(line), 1))
        .containsExactly(line.replaceFirst(" ", " /api"));
  }

  @Test
  void bracesInARecordedRequestAreSent() throws IOException {
    write("list", "/items/{id}");
    assertThat(sent("replay: list", 1)).containsExactly("GET /api/items/{id}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Users, by name\n\nid;name\n1;a|b\n2;c|d\n",
        "Users,\nas of today,\nid,name\n1,a|b\n2,c|d\n",
        "# made, by, hand\nid\tname\n1\ta|b\n2\tc|d\n",
        "name\na|b\nc|d\n"
      })
  void aTablesHeaderIsFoundBelowItsTitle(String table) throws IOException {
    write("t.csv", table);
    assertThat(sent("var: {r: 'file:t.csv'}, body: '{r.name}'", 2))
        .containsExactly("POST /api a|b", "POST /api c|d");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Stock,~name,kg~a,1~b,2     | t.csv:2: this line is taken as the header
          name,kg~a,1~b,2~Total,3    | t.csv:4: this row adds up the others
          name;mass~;kg~a;1,5~b;2    | t.csv:2: this row has text where all the others have a number
          """)
  void whatMayNotBeDataInATableIsPointedOut(String lines, String remark) throws IOException {
    String keys = "var: {r: 'file:t.csv'}, header: {X: '{r.name}', Y: '{r.name}'}";
    write("t.csv", lines.replace('~', '\n'));
    assertThat(traffic(keys).remarks()).singleElement().asString().contains(remark);
    write("t.csv", "name,kg\na,\nb,2\nc,3\n");
    assertThat(traffic(keys).remarks()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          id,name~1,"a~2,b"        | --quotes    | quotes: text     | "a
          id;name;x,y~1;a;b,c~2;a;b,c | --delimiter | delimiter: ';' | a
          Who,What~id,name~1,a        | --skip-rows | skip-rows: 1   | a
          made,today~id,name,x~1,a,b  | --skip-rows | skip-rows: 1   | a
          """)
  void theFlagThatARefusalNamesSettlesTheTable(String lines, String flag, String key, String first)
      throws IOException {
    write("t.csv", lines.replace('~', '\n'));
    String keys = "var: {r: 'file:t.csv'}, header: {X: '{r.name}'}";
    assertThatThrownBy(() -> traffic(keys)).hasMessageContaining(flag);
    assertThat(requests(traffic(keys + ", " + key), 1, 0, 1).get(0).headers())
        .contains(Map.entry("X", first));
  }

  @Test
  void aFileNamedAsJsonIsNotTakenForATable() throws IOException {
    write("rows.jsonl", "// users\n{\"a\": 1, \"b\": 2}");
    assertThatThrownBy(() -> traffic("request: 'GET /{r.a}', var: {r: 'file:rows.jsonl'}"))
        .hasMessageContaining("rows.jsonl:1: not JSON");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              request: 'GET /{usr}', var: {user: uuid} | | unknown placeholder {usr}. Did you mean "user"?
              request: 'GET /items/{id}' | | write %7Bid%7D for plain braces
              request: 'GET /?q={{id}}' | | unknown placeholder {id}
              header: {Authorization: 'Bearer {token}'} | | unknown placeholder {token}
              body: '{"item": {id}}' | | unknown placeholder {id}
              body: 'item={id}' | | unknown placeholder {id}
              replay-host: h | | --replay-host needs --replay
              var: {id: 'int:9..1'} | | --var id: '9..1' is not a range
              request: 'GET items' | | a path that starts with /
              request: 'GET /a b' | | write a space as %20
              request: 'GET /{env.NO_SUCH_VARIABLE}' | | has no NO_SUCH_VARIABLE
              steps: ['GET /{t}', {request: 'GET /', capture: {t: $.t}}] | | s.yaml:1: unknown placeholder {t}
              steps: [{request: 'GET /', capture: {t: 'regex:('}}] | | is malformed
              request: 'GET /{r.a}', var: {r: 'file:f'} | a,b;1,2;3 | f:3: this row has 1 cell
              request: 'GET /{r.c}', var: {r: 'file:f'} | a,b;1,2 | f:1: there is no column c
              request: 'GET /{r.a}', var: {r: 'file:f'} | {"a": 1};{"b": 1} | f:2: this row has no a
              replay: f | POST /a {"b": 1} | f:1: this is no path
              request: 'GET /{i}', var: {i: uuid}, expect-body: 'x{i}' | | {i} is not filled in --expect-body
              steps: ['GET /a', 'GET /b'], burst: 2 | | only the first step
              replay: f | /a;b | f:2: this is no path
              replay: f | {"log": {"entries": [;{}]}} | f:2: this entry has no request
              curl: 'curl http://h/$(id)' | | never run
              curl: 'curl -H "X: $HOME" http://h/' | | never run
              curl: 'curl --proxy p http://h/' | | does not know curl's --proxy
          """)
  void aMistakeIsOneLineWithItsPlace(String keys, String lines, String message) throws IOException {
    write("f", Objects.toString(lines, "").replace(';', '\n'));
    assertThatThrownBy(() -> traffic(keys))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n")
        .message()
        .doesNotContainPattern("s.yaml.*s.yaml");
  }
}
