package dev.bakeoff.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowListTest {
  private final Masker masker = new Masker();

  /** What is published of the texts that the contenders of one case have under a key. */
  private List<String> published(String key, String... texts) {
    AllowList list = new AllowList(masker);
    list.learnCase(Stream.of(texts).map(text -> Map.of(key, text)).toList(), List.of("large"));
    Stream.of(texts).forEach(text -> list.learn(key, text));
    return Stream.of(texts).map(masker::mask).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¬',
      textBlock =
          """
          env => THING=x7kq => THING=***
          env => thing=two words => thing=***
          env => THING='quoted' => THING=***
          env => THREADS=4 => THREADS=4
          env => HEAP=512m => HEAP=512m
          env => CARD=4111111111111111 => CARD=***
          env => DB_PASSWORD=123456 => DB_PASSWORD=***
          env => SIZE=large => SIZE=large
          env => SIZE={size} => SIZE={size}
          service app, env => THING=x7kq => THING=***
          header => X-Team: blue team => X-Team: ***
          header => X-Team:blue => X-Team:***
          header => X-Team: {env.TEAM} => X-Team: {env.TEAM}
          steps => request: GET /, header: X-Team: a-1, body: b => request: GET /, header: X-Team: ***, body: b
          url => http://h/a?who=me&page=2 => http://h/a?who=***&page=2
          url => jdbc:postgresql://h/db?code=x7kq => jdbc:postgresql://h/db?code=***
          request => GET /a?filter[who]=me => GET /a?filter[who]=***
          command => THING=x7kq run => THING=*** run
          command => a=b c=d run if=in.txt => a=*** c=*** run if=in.txt
          command => cd x && export thing='a b'; run => cd x && export thing='***'; run
          command => env -i -u HOME thing=x7kq run if=a => env -i -u HOME thing=*** run if=a
          command => declare -x thing=x7kq; run => declare -x thing=***; run
          command => docker run -e THING=x7kq --cpus=2 x => docker run -e THING=*** --cpus=2 x
          command => env 'THING=two words' run => env 'THING=***' run
          command => sh -c 'THING=x7kq run' && ls 'a' => sh -c 'THING=*** run' && ls 'a'
          command => curl -H 'X-Team: blue' 'h/?a=b' => curl -H 'X-Team: ***' 'h/?a=***'
          command => curl -H X-Team:blue h/ => curl -H X-Team:*** h/
          command => curl -b 'sid=ab; uid=cd' h/ => curl -b 'sid=***; uid=***' h/
          command => THING=$OTHER run --mode=fast => THING=$OTHER run --mode=fast
          command => dd if=/dev/zero of=out bs=1M => dd if=/dev/zero of=out bs=1M
          code => N=len(xs); sorted(xs, key=len) => N=len(xs); sorted(xs, key=len)
          curl => curl h/ -d anything => ***
          """)
  void whatAllContendersShareIsPublishedOnlyIfItIsANumber(String key, String text, String shown) {
    assertThat(published(key, text, text)).containsOnly(shown);
  }

  @Test
  void whatTellsContendersApartIsPublished() {
    assertThat(published("command", "LC_ALL=C TEAM=blue sort", "TEAM=blue sort"))
        .containsExactly("LC_ALL=C TEAM=*** sort", "TEAM=*** sort");
    assertThat(published("url", "http://h/?format=xml", "http://h/?format=json"))
        .containsExactly("http://h/?format=xml", "http://h/?format=json");
  }

  @Test
  void unlessItIsSecretByNameOrShape() {
    assertThat(published("env", "DB_PW=abc", "DB_PW=def")).containsOnly("DB_PW=***");
    assertThat(published("env", "A=ghp_abcdefgh1", "A=Zq9w8e7r6t5y4u3i2o")).containsOnly("A=***");
    assertThat(published("url", "http://h/?key=a1", "http://h/?key=b2"))
        .containsOnly("http://h/?key=***");
  }

  @Test
  void aHiddenWordIsLeftAloneElsewhereAndAnEchoOfAnyOtherValueIsNot() {
    published("env", "MODE=fast\nTHING=x7kq\nOTHER=two\nlong lines");
    assertThat(masker.maskOutput("too fast: MODE=fast, MODE=faster, x7kq, long lines"))
        .isEqualTo("too fast: MODE=***, MODE=faster, ***, ***");
  }

  @Test
  void aLongInheritedValueBecomesItsName() {
    masker.inherit("NOTIFY", "https://chat.example/a/b", false);
    masker.inherit("API_TOKEN", "sunshine", false);
    masker.inherit("JOB", "benchmarks", false);
    masker.inherit("FOLDER", System.getProperty("java.home"), false);
    masker.inherit("BRANCH", "feature/faster", true);
    String ordinary = "benchmarks feature/faster " + System.getProperty("java.home");
    assertThat(masker.maskOutput("https://chat.example/a/b sunshine " + ordinary))
        .isEqualTo("$NOTIFY $API_TOKEN " + ordinary);
  }
}
