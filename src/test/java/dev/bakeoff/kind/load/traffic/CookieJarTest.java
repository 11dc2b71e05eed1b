package dev.bakeoff.kind.load.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RFC 6265, sections 5.2 to 5.4. */
class CookieJarTest {
  private long now = 1_700_000_000_000L;
  private final CookieJar jar = new CookieJar(true, () -> now);

  private static Request get(String path, List<Map.Entry<String, String>> headers) {
    return new Request("GET", path, headers, Unpooled.EMPTY_BUFFER, false);
  }

  private static Request get(String url) {
    String[] parts = url.split("/", 2);
    return get("/" + parts[1], List.of(Map.entry("Host", parts[0])));
  }

  private String sent(Request request) {
    return BaseUrl.find(jar.addTo(request).headers(), "Cookie").orElse("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h/ | a=1; Path=/ & b=2; Path=/app & c=3; Path=/ & a=4; Path=/ | h/app/x | b=2; a=4; c=3
          h/ | a=1; Path=/app & b=2; Path=/apple/ | h/apple?x | ''
          h/app/in?to=/a/b | a=1 & b=2; Path=x | h/app | a=1; b=2
          h/app/in | a=1 | h/ | ''
          w.shop.test:81/ | a=1; Domain=other.test & b=2; Domain=.Shop.test & c=3; Domain=test | w.shop.test/ | b=2
          shop.test/ | a=1 & b=2; Domain=shop.test | w.shop.test/ | b=2
          127.0.0.1/ | a=1; Domain=0.0.1 & b=2; Domain=127.0.0.1 | 127.0.0.1/ | b=2
          shop.test/ | a=1; Secure & b=2; HttpOnly | shop.test/ | b=2
          localhost:81/ | a=1; secure | localhost:81/ | a=1
          h/ | a=1 & a=; Expires=Thu, 01-Jan-1970 00:00:01 GMT & b=2; Expires=never | h/ | b=2
          h/ | a=1; Max-Age=99999999999999999999; Expires=Thu, 01 Jan 1970 00:00:01 GMT | h/ | a=1
          h/ | a = "x=y ; Path = / & nothing & =1 | h/ | a="x=y
          """)
  void theCookiesThatWereSetAreSentWhereTheyBelong(
      String from, String cookies, String to, String expected) {
    Stream.of(cookies.split(" & ", -1)).forEach(cookie -> jar.take(cookie, get(from)));
    assertThat(sent(get(to))).isEqualTo(expected);
  }

  @Test
  void aCookieEndsAtItsAge() {
    jar.take("a=1; Max-Age=2", get("h/"));
    now += 1999;
    assertThat(sent(get("h/"))).isEqualTo("a=1");
    now += 1;
    assertThat(sent(get("h/"))).isEmpty();
  }

  @Test
  void aNewSessionTakesThePlaceOfARecordedOne() {
    jar.take("sid=new", get("h/"));
    assertThat(sent(get("/", List.of(Map.entry("Host", "h"), Map.entry("cookie", "sid=old; t=1")))))
        .isEqualTo("t=1; sid=new");
  }
}
