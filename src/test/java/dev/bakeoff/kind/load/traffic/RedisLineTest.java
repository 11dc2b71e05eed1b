package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a typed command to its bytes. Nothing here connects. */
class RedisLineTest {
  @TempDir Path dir;
  private final Masker masker = new Masker();

  private Traffic traffic(String line, String keys) throws IOException {
    String study =
        "load: {request: '%s', var: {k: 'seq:7'}, %s}\ncontenders: {a: 'redis://localhost:1'}"
            .formatted(line.replace("'", "''"), keys);
    ContenderSpec contender = Studies.plan(dir, study).study().cases().get(0).baseline();
    return Workload.of(contender, new References(), masker).traffic();
  }

  private static String sent(Traffic traffic) {
    Sequence sequence = new Sequence(0, 1);
    sequence.startMeasuring();
    return new User(traffic, sequence, 0, false).next().request().body().toString(UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          9 get   k:{k}               | *2 $3 get $3 k:7
          SET "" ''                   | *3 $3 SET $0  $0
          ECHO "a b\\x41\\"\\q\\\\"   | *2 $4 ECHO $7 a bA"q\\
          ECHO 'it\\'s \\n "so"'      | *2 $4 ECHO $12 it's \\n "so"
          ECHO pre"fix é{k}"          | *2 $4 ECHO $10 prefix é7
          ECHO "@text"                | *2 $4 ECHO $5 @text
          MGET {{k}}:a "\\x7bk}:{k}"  | *3 $4 MGET $5 {7}:a $5 {k}:7
          ECHO '{"id": {k}}'          | *2 $4 ECHO $9 {"id": 7}
          EVAL 'return {KEYS[1],2}' 0 | *3 $4 EVAL $18 return {KEYS[1],2} $1 0
          """)
  void wordsAreReadAsRedisCliReadsThem(String line, String expected) throws IOException {
    assertThat(sent(traffic(line, "")).replace("\r\n", " ").strip()).isEqualTo(expected);
  }

  @Test
  void aValueIsOneArgumentWhateverItHolds() throws IOException {
    Files.writeString(dir.resolve("v.jsonl"), "{\"v\": \"a \\\"b\\\"\\r\\nQUIT é\"}\n");
    Files.writeString(dir.resolve("big"), "x y\n".repeat(50_000) + "{r.v}");
    String study =
        "load: {request: 'SET {r.v} @big \"\\n\"', var: {r: 'file:v.jsonl'}}\n"
            + "contenders: {a: 'redis://localhost:1'}";
    ContenderSpec contender = Studies.plan(dir, study).study().cases().get(0).baseline();
    String value = "a \"b\"\r\nQUIT é";
    assertThat(sent(Workload.of(contender, new References(), masker).traffic()))
        .isEqualTo(
            "*4\r\n$3\r\nSET\r\n$14\r\n%s\r\n$200014\r\n%s\r\n$1\r\n\n\r\n",
            value, "x y\n".repeat(50_000) + value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SET k "open                        |             | word 3 of the request for SET has a quote
          SET k {"a": 1}                     |             | text after its closing quote
          GET {user}:{k}                     |             | write "\\x7buser}"
          {k} a                              |             | is not a command's name
          FT.SEARCH i @title:x               |             | put it in quotes
          subscribe news                     |             | SUBSCRIBE cannot be measured
          client "reply" off                 |             | CLIENT REPLY cannot be measured
          HELLO 3                            |             | HELLO 3 cannot be measured
          MULTI                              |             | transaction
          BLPOP q 1                          | pipeline: 2 | BLPOP changes or blocks
          XREAD COUNT 1 BLOCK 0 STREAMS s $  | pipeline: 2 | XREAD changes or blocks
          select 1                           | pipeline: 2 | SELECT changes or blocks
          PING                 | pipeline: 2, no-keepalive: true | kept alive
          PING                               | header: 'A: b' | --header does not apply to redis
          """)
  void whatCannotWorkIsRefused(String line, String keys, String message) {
    assertThatThrownBy(() -> traffic(line, keys == null ? "" : keys))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"XREAD STREAMS BLOCK 0", "GET MULTI", "EXECUTE", "CLIENT ID"})
  void aPipelineTakesWhatOnlyLooksLikeThose(String line) throws IOException {
    assertThat(traffic(line, "pipeline: 2").steps().get(0).name()).isEqualTo(line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "AUTH %s",
        "auth ann \"%s\"",
        "HELLO 2 AUTH ann %s",
        "CONFIG SET requirepass %s",
        "ACL SETUSER ann on >%s"
      })
  void passwordsAreMasked(String line) throws IOException {
    String name = traffic(line.formatted("opensesame"), "").steps().get(0).name();
    assertThat(masker.mask(name)).isEqualTo(line, "***");
  }
}
