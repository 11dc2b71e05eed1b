package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.testing.Given;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadKindTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "connections: 5|throughput",
        "rate: 6000|latency_p99",
        "rate: 100|latency_mean",
        "burst: 5|latency_max",
        "rate: 100, primary: latency_p99|latency_p99"
      })
  void theShapeOfTheLoadChoosesThePrimary(String keys, String primary) throws IOException {
    assertThat(Studies.plan(dir, "load: {" + keys + "}\ncontenders: {a: 'http://a/'}").primary())
        .isEqualTo(primary);
  }

  @Test
  void eachQueryAtEachUrlIsAContender() {
    List<CaseSpec> cases =
        new LoadKind()
            .expand(
                List.of("jdbc:a", "jdbc:b"),
                Given.options(LoadOptions.TABLE, "query=q", "query=r"),
                Options.NONE);
    assertThat(cases.get(0).contenders())
        .extracting(each -> each.subject() + " asks " + each.options().get(LoadOptions.QUERY))
        .containsExactly("jdbc:a asks q", "jdbc:a asks r", "jdbc:b asks q", "jdbc:b asks r");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "url: 'zmq://a:1', header: 'A: b'|--header does not apply to zmq",
        "url: 'scgi://a:1', http2: true|--http2 does not apply to scgi",
        "url: 'http://a/', query: q|--query does not apply to http",
        "url: 'jdbc:sqlite::memory:'|needs --query",
        "url: 'jdbc:sqlite::memory:', query: q, body: b|--body does not apply to jdbc",
        "url: 'zmq://a:1', connections: 1001|its limit is 1,000",
        "url: 'scgi://a'|needs a port",
        "url: 'ftp://a/'|there is no protocol ftp",
        "url: 'http://a/', burst: 2, rate: 5|--burst sets",
        "url: 'http://a/', body-file: nosuch|no such file"
      })
  void whatCouldNeverWorkIsRefusedWhilePlanning(String keys, String message) {
    assertThatThrownBy(() -> Studies.plan(dir, "contenders: {a: {" + keys + "}}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
