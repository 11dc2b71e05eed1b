package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@link RecordedTrafficIT} cannot ask the real curl: cmd, placeholders and refusals. */
class CurlTest {
  @TempDir Path dir;
  private final Masker masker = new Masker();

  private Request request(String command, Map<String, String> variables) {
    BaseUrl base = new BaseUrl("/", "h", List.of(Map.entry("X-Given", "the study's")));
    Scope scope =
        new Scope(variables, Map.of(), dir, TableFlags.NONE, !variables.isEmpty(), masker);
    return new HttpTemplate(Curl.parse(command, dir).draft(base, scope), base, scope)
        .fill(new Scope.Values(new Sequence(0, 1).ofUser(0)), false);
  }

  private static String body(Request request) {
    return request.body().toString(UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "cmd-curl.txt, '{\"password\":\"made-up-pw-4711\"}'",
    "cmd-one-line.txt, '{\"t\":\"word\"}'"
  })
  void aBrowsersCommandForCmdGivesTheBodyThatItSent(String file, String body) throws IOException {
    String command = Files.readString(Path.of("src/test/resources/traffic", file));
    assertThat(body(request(command, Map.of()))).isEqualTo(body);
  }

  @Test
  void cmdsCaretsAndMicrosoftsQuotesAreUndone() {
    assertThat(
            CurlWords.of(
                """
                curl ^"h/a^%^2Fb?f^\\[s^\\]=1^&c^" ^
                  -d ^"^{^\\^"a^\\^":^\\^"1^\\^\\n2^\\^\\^\\^"^^^é^\\^"^

                ^}^" ^
                  -d "{\\"p\\":\\"x^2\\\\y\\"}" -d "a ""b"" c" -d ""
                """))
        .containsExactly(
            "curl",
            "h/a%2Fb?f\\[s\\]=1&c",
            "-d",
            Request.asBytes("{\"a\":\"1\\n2\\\"^é\"\n}"),
            "-d",
            "{\"p\":\"x^2\\\\y\"}",
            "-d",
            "a \"b\" c",
            "-d",
            "");
  }

  @Test
  void aCaretInACommandForBashIsText() {
    assertThat(CurlWords.of("curl -d 'a ^\"b^\n' -d \"^[a-z]\" h\\\n/x"))
        .containsExactly("curl", "-d", "a ^\"b^\n", "-d", "^[a-z]", "h/x");
  }

  @Test
  void aValueIsFilledInAndEncodedOnce() throws IOException {
    Map<String, String> variables = Map.of("v", "pick:a b");
    Request get = request("curl -G h/é/{v} --data-urlencode 'q=/{v}' -H 'X: {v}'", variables);
    assertThat(get.path()).isEqualTo("/%c3%a9/a%20b?q=%2fa%20b");
    assertThat(get.headers()).contains(Map.entry("X", "a b"));
    assertThatThrownBy(() -> request("curl h --data-urlencode q={typo}", variables))
        .hasMessageContaining("unknown placeholder {typo}");
    Files.writeString(dir.resolve("f"), "{v}\0");
    assertThat(body(request("curl h -F f=@f -F t={v}", variables)))
        .containsSubsequence("\r\n\r\n{v}\0\r\n", "\r\n\r\na b\r\n");
  }

  @Test
  void aPasswordInItsUrlIsSentToAnyContenderAndNamesNone() {
    String command = "curl me:p%40ss@[::1]:81/a -H 'x-given: its own'";
    assertThat(Curl.parse(command, dir).origin()).isEqualTo("http://[::1]:81");
    assertThat(request(command, Map.of()).headers())
        .contains(
            Map.entry("Authorization", "Basic bWU6cEBzcw=="), Map.entry("X-Given", "the study's"))
        .doesNotContain(Map.entry("x-given", "its own"));
  }

  @Test
  void anEchoOfItsValuesIsMaskedWhateverTheirNames() {
    request("curl 'h/?ref=q7-made-up' -H 'X-Shop: h7-made-up' -u me:p7-made-up --json 1", Map.of());
    assertThat(masker.maskOutput("q7-made-up h7-made-up p7-made-up application/json"))
        .isEqualTo("*** *** *** application/json");
  }

  @Test
  void theFramingIsLeftToBakeoff() {
    String command =
        "curl h -H 'Connection: close' -H 'Content-Length: 9' -H 'Expect: 100-continue'";
    assertThat(request(command, Map.of()).headers())
        .isEqualTo(request("curl h", Map.of()).headers());
  }

  @Test
  void itsFilesAreKnownBeforeTheyExist() {
    assertThat(Curl.parse("curl h -H @a -d @b --data-urlencode n@c --url-query @d", dir).files())
        .containsExactly(dir.resolve("a"), dir.resolve("b"), dir.resolve("c"), dir.resolve("d"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          curl 'h/[1-3]' | for a glob
          curl 'h/{a,b}' | for a glob
          curl 'h/o?filter[status]=open' | add -g
          curl 'h/items/{id}' | unknown placeholder {id}
          curl 'h/a b' | a URL with a space
          curl -G h -d 'a=hush 2' | a URL with a space
          curl -G h -d a --url-query b | drops --url-query
          curl h -d a -F b=hush | only one of
          curl h -I -d a | only one of
          curl h -T a -T b | only one of
          curl h -d @- | standard input
          curl h -d @missing | missing
          curl h -F 'a=hush;b' | --form-string
          curl h -F a=@x,y | one text, @FILE or <FILE
          curl h -F a=b -H 'Content-Type: application/json' | leave out the other Content-Type
          curl h -b jar.txt | cookies from a file
          curl h -u me | would ask for the password
          curl h -H 'Host:' | every request has a Host
          curl h -H 'Bearer hush' | a header must be
          curl h -H 'Transfer-Encoding: chunked' | --chunked
          curl h -d 'hush | never closed
          curl h -d $(cat hush) | a $ outside quotes
          curl h -d hush >out | a > outside quotes
          curl h -d hush && curl h | a & outside quotes
          curl h -d "hush$$" | a $ or a
          wget h | must start with curl
          curl -d hush | has no URL
          curl h -H "X: hush$TOKEN" | a $ or a
          curl h --data-raw $'hush\\u0000' | cannot pass \\u0000
          curl "h/a^%^20b" | may be text, or an escape for cmd
          curl ^"h/%TOKEN%^" | %NAME% needs a shell
          curl h --cacert ca.pem | give --cacert to bakeoff load
          curl h --user=me:hush | write a space after --user
          curl h --digest | does not know curl's --digest
          curl h -sx proxy | does not know curl's -x
          curl h hush | more than one URL
          curl h -H | -H has no value
          """)
  void whatCannotBeSentAsCurlWouldIsRefusedByItsFormAndWithoutItsValue(
      String command, String cause) {
    assertThatThrownBy(() -> request(command, Map.of()))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith("--curl: ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hush");
  }
}
