package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedirectionTest {
  private final Redirection redirection =
      new Redirection(
          Map.of(Path.of("/nowhere/app"), Path.of("/rev")),
          Path.of("/nowhere/app/tmp/1"),
          "/nowhere");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '%',
      textBlock =
          """
          /nowhere/app                                 | /rev
          /usr/bin:/nowhere/app/bin:/nowhere/app/sbin/ | /usr/bin:/rev/bin:/rev/sbin/
          cc -I/nowhere/app/include '/nowhere/app/a b' | cc -I/rev/include '/rev/a b'
          --file=/nowhere/app/*.c </nowhere/app/in     | --file=/rev/*.c </rev/in
          ~/app/x $HOME/app ${X:-/nowhere/app}/y       | /rev/x /rev ${X:-/rev}/y
          {"url": "file:///nowhere/app"}               | {"url": "file:///rev"}
          /nowhere/other/../app/x                      | /rev/x
          """)
  void aPathIntoTheTreeLeadsIntoTheCheckout(String text, String expected) {
    assertThat(redirection.apply(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/nowhere/application",
        "/nowhere/app.old/x",
        "/srv/nowhere/app",
        "./nowhere/app",
        "/nowhere/app/../target",
        "/nowhere/app/tmp/1/rev100",
        "http://localhost:8000/nowhere/app",
        "sed s/a/b/ | awk '/x/ { print $1 / 2 }'"
      })
  void anyOtherTextStays(String text) {
    assertThat(redirection.apply(text)).isEqualTo(text);
  }
}
