package dev.bakeoff.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.secret.UrlPasswords;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTest {
  private static List<String> passwords(String text) {
    return UrlPasswords.find(text).stream()
        .map(at -> text.substring(at.start(), at.end()))
        .toList();
  }

  @Test
  void theAuthorityEndsAtTheFirstSlashQuestionMarkOrHash() {
    assertThat(Url.parse("http://127.0.0.1:81?mail=a@127.0.0.1:82"))
        .isEqualTo(new Url("http", null, "127.0.0.1", 81, "", "mail=a@127.0.0.1:82", null));
    assertThat(Url.parse("http://127.0.0.1:81#a@127.0.0.1:82"))
        .isEqualTo(new Url("http", null, "127.0.0.1", 81, "", null, "a@127.0.0.1:82"));
    assertThat(Url.parse("http://host:8080/a@b"))
        .isEqualTo(new Url("http", null, "host", 8080, "/a@b", null, null));
  }

  @Test
  void takesWhatPeopleType() {
    Url url = Url.parse("HTTP://me:p@ss w@my_db/a b/é/{id}?q=[1]|%20#top");
    assertThat(url)
        .isEqualTo(
            new Url("http", "me:p@ss w", "my_db", Url.NO_PORT, "/a b/é/{id}", "q=[1]|%20", "top"));
    assertThat(url.requestTarget()).isEqualTo("/a%20b/%C3%A9/{id}?q=[1]|%20");
    assertThat(Url.parse("http://[::1]:80?a@b").hostAndPort()).isEqualTo("[::1]:80");
    assertThat(Url.parse("http://me:pw@registry/@scope/name").host()).isEqualTo("registry");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "se/cret",
        "se?cret",
        "se#cret",
        "/secret",
        "12/cret",
        "12#cret",
        "s@e/cret",
        "99999/cret",
        "a/b@c/cret"
      })
  void aPasswordWithARawDelimiterIsRefusedAndNeverShown(String password) {
    String url = "http://me:" + password + "@127.0.0.1:8080/x";
    assertThatThrownBy(() -> Url.parse(url))
        .hasMessageStartingWith("'http://me:***@127.0.0.1:8080/x' has no clear host")
        .hasMessageContaining("%2F");
    assertThat(passwords("curl -s " + url + " | mail a@b")).containsExactly(password);
  }

  @ParameterizedTest
  @ValueSource(strings = {"me:secret@host/", "http://me:secret@host:99999/", "http://me:secret@"})
  void noRefusalShowsThePassword(String url) {
    assertThatThrownBy(() -> Url.parse(url)).hasMessageContaining("me:***@");
  }

  @Test
  void findsEachPasswordInFreeText() {
    assertThat(
            passwords("tcp://a:1,pg://u:one@h/db and {\"u\":\"redis://:t'w@o@h\",\"m\":\"a@b\"}"))
        .containsExactly("one", "t'w@o");
    assertThat(passwords("curl 'http://me:two words@host/a@b.c?d=e@f'"))
        .containsExactly("two words");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://host:8080/a@b",
        "http://host:8080?mail=a@b:80",
        "http://host:{port}/a@b",
        "http://host:$PORT/a@b",
        "http://[::1]:80/a@b",
        "ssh://git@host:22/a@b",
        "http://host:8080 is down, tell a@b",
        "{\"url\":\"http://host:8080\",\"mail\":\"a@b\"}",
        "jdbc:postgresql://a:5432,b:5432/db?user=a@b",
        "jdbc:sqlserver://a:1433;user=a@b"
      })
  void findsNoPasswordWhereThereIsNone(String text) {
    assertThat(passwords(text)).isEmpty();
  }
}
