package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.secret.Masker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected requests are what a server received from curl 7.88.1 for these options. */
class CurlRequestsTest {
  private static final List<String> USUAL_HEADERS =
      List.of("Host: h", "User-Agent: curl/7.88.1", "Accept: */*");

  @TempDir Path dir;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(dir.resolve("lines.txt"), "a b\r\nc\n");
    Files.writeString(dir.resolve("headers.txt"), "X-A: 1\n\nX-B: 2\n");
    Files.writeString(dir.resolve("p.png"), "PNG");
  }

  private Request request(String command) {
    BaseUrl base = new BaseUrl("/", "h", List.of());
    Scope scope = new Scope(Map.of(), Map.of(), dir, TableFlags.NONE, false, new Masker());
    return new HttpTemplate(Curl.parse(command, dir).draft(base, scope), base, scope)
        .fill(new Scope.Values(new Sequence(0, 1).ofUser(0)), false);
  }

  private static Stream<String> headers(Request request) {
    return request.headers().stream().map(each -> (each.getKey() + ": " + each.getValue()).strip());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          curl h                                              => GET /
          curl 'h?x=1#part'                                   => GET /?x=1
          curl h/a/x/../b/./c                                 => GET /a/b/c
          curl --path-as-is h/a/../b                          => GET /a/../b
          curl 'h/café'                                       => GET /caf%c3%a9
          curl 'h/o?f\\[s\\]=1&g[]=2'                         => GET /o?f[s]=1&g[]=2
          curl -g 'h/o?f[s]=1'                                => GET /o?f[s]=1
          curl --url h/a\\?b=1\\&c=2 -sSLkfi -o /dev/null -m 60 => GET /a?b=1&c=2
          curl -sSXDELETE h                                   => DELETE /
          curl -X patch -da=1 h                               => patch /
          curl -I h                                           => HEAD /
          curl h -d ''                                        => POST /
          curl -G 'h?x' -d a=1 --data-urlencode 'q=é /'       => GET /?x&a=1&q=%c3%a9+%2f
          curl 'h?x=1' --url-query 'a=1 2' --url-query '+b=%20' => GET /?x=1&a=1+2&b=%20
          curl h/name -T lines.txt                            => PUT /name
          curl h/folder/ -T ./lines.txt                       => PUT /folder/lines.txt
          """)
  void theMethodAndTheTargetAreCurls(String command, String expected) {
    Request request = request(command);
    assertThat(request.method() + " " + request.path()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          -d a=1 --data 'b=2 3' --data-ascii c --data-raw @d    => a=1&b=2 3&c&@d
          -d @lines.txt                                         => a bc
          --data-binary @lines.txt                              => a b\\r\\nc\\n
          -T lines.txt                                          => a b\\r\\nc\\n
          --data-urlencode 'a=1 2*~é+&' --data-urlencode '=b=c' => a=1+2%2A~%C3%A9%2B%26&b%3Dc
          --data-urlencode n@lines.txt                          => n=a+b%0D%0Ac%0A
          --json '{"a":' --json '1}'                            => {"a":1}
          """)
  void theBodyIsCurls(String options, String expected) {
    assertThat(request("curl h " + options).body().toString(UTF_8))
        .isEqualTo(expected.translateEscapes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          -d a                                   => Content-Type: application/x-www-form-urlencoded
          --json 1                               => Accept: application/json | Content-Type: application/json
          -H 'X;' -H 'Y:' -H 'Z:a' -H 'Z: b'     => X: | Z: a | Z: b
          -H 'Host: shop.test'                   => Host: shop.test
          -H @headers.txt                        => X-A: 1 | X-B: 2
          -A first -A second -r 5                => Range: bytes=5- | User-Agent: second
          -e 'http://shop.test/;auto'            => Referer: http://shop.test/
          --compressed                           => Accept-Encoding: deflate, gzip, br, zstd
          -b 'a=1; b=2' --cookie c=3             => Cookie: a=1; b=2;c=3
          -u 'me:p%41'                           => Authorization: Basic bWU6cCU0MQ==
          -u me:pw -H 'Authorization: Token t'   => Authorization: Token t
          --oauth2-bearer made-up                => Authorization: Bearer made-up
          """)
  void theHeadersBesideTheUsualOnesAreCurls(String options, String expected) {
    assertThat(
            headers(request("curl h " + options))
                .filter(header -> !USUAL_HEADERS.contains(header))
                .collect(joining(" | ")))
        .isEqualTo(expected);
  }

  @Test
  void aUsualHeaderIsSentUnlessItIsEmptied() {
    assertThat(headers(request("curl h"))).containsExactlyElementsOf(USUAL_HEADERS);
    assertThat(headers(request("curl h -d a -H 'Content-Type:' -H 'Accept:' -A ''")))
        .containsExactly("Host: h");
  }

  @Test
  void aFormHasCurlsNamesAndTypes() {
    Request request =
        request(
            "curl h -F 'title= hi ' -F file=@p.png -F 'inline=<headers.txt'"
                + " -F 'j=\"{;}\";type=application/json' -F 'b=@p.png;filename=z.txt'"
                + " --form-string 'raw=@x;y'");
    assertThat(headers(request))
        .contains("Content-Type: multipart/form-data; boundary=" + Multipart.BOUNDARY);
    assertThat(
            request
                .body()
                .toString(UTF_8)
                .split("--" + Multipart.BOUNDARY + "(\r\nContent-Disposition: form-data; )?", -1))
        .containsExactly(
            "",
            "name=\"title\"\r\n\r\nhi\r\n",
            "name=\"file\"; filename=\"p.png\"\r\nContent-Type: image/png\r\n\r\nPNG\r\n",
            "name=\"inline\"\r\n\r\nX-A: 1\n\nX-B: 2\n\r\n",
            "name=\"j\"\r\nContent-Type: application/json\r\n\r\n{;}\r\n",
            "name=\"b\"; filename=\"z.txt\"\r\nContent-Type: text/plain\r\n\r\nPNG\r\n",
            "name=\"raw\"\r\n\r\n@x;y\r\n",
            "--\r\n");
  }

  @ParameterizedTest
  @CsvSource({
    "curl HTTPS://h:8443/a -k --http2, https://h:8443, true, true",
    "curl h --http2, http://h, false, false",
    "/usr/bin/curl h --http2-prior-knowledge, http://h, false, true"
  })
  void itSaysHowToConnect(String command, String origin, boolean insecure, boolean http2) {
    Curl curl = Curl.parse(command, dir);
    assertThat(List.of(curl.origin(), curl.isInsecure(), curl.speaksHttp2()))
        .isEqualTo(List.of(origin, insecure, http2));
  }

  /** One request in the styles of Chrome, Firefox, Safari, Postman and Chrome for cmd. */
  static Stream<String> copies() {
    return Stream.of(
            """
            curl 'https://h/a?f\\[s\\]=1&q=%2F' \\
              -H 'content-type: application/json' \\
              -b 'id=7; b=2' \\
              --data-raw $'{"t":"it\\'s é\\u0021\\\\n"}'\
            """,
            """
            curl 'https://h/a?f[s]=1&q=%2F' --globoff -X POST -H 'content-type: application/json' \
            -H 'Cookie: id=7; b=2' --data-raw $'{"t":"it\\'s é\\041\\\\n"}'\
            """,
            """
            curl 'https://h/a?f\\[s\\]=1&q=%2F' \\
            -X 'POST' \\
            -H 'content-type: application/json' \\
            -H 'Content-Length: 19' \\
            -H 'Cookie: id=7; b=2' \\
            --data-binary $'{"t":"it\\'s \\u00e9!\\\\n"}'\
            """,
            """
            curl --location --globoff 'https://h/a?f[s]=1&q=%2F' \\
            --header 'content-type: application/json' \\
            --header 'Cookie: id=7; b=2' \\
            --data '{"t":"it'\\''s é!\\n"}'\
            """,
            """
            curl ^"https://h/a?f^\\[s^\\]=1^&q=^%^2F^" ^
              -H ^"content-type: application/json^" ^
              -b ^"id=7; b=2^" ^
              --data-raw ^"^{^\\^"t^\\^":^\\^"it's ^é^!^\\^\\n^\\^"^}^\"\
            """)
        .flatMap(copy -> Stream.of(copy, copy.replace("\n", "\r\n") + "\r\n", "$ " + copy + " ;"));
  }

  @ParameterizedTest
  @MethodSource("copies")
  void eachToolsCopyOfARequestGivesThatRequest(String command) {
    Request request = request(command);
    assertThat(request.method() + " " + request.path()).isEqualTo("POST /a?f[s]=1&q=%2F");
    assertThat(headers(request).filter(header -> !USUAL_HEADERS.contains(header)))
        .containsExactlyInAnyOrder("content-type: application/json", "Cookie: id=7; b=2");
    assertThat(request.body().toString(UTF_8)).isEqualTo("{\"t\":\"it's é!\\n\"}");
  }
}
