package dev.bakeoff.text.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskerTest {
  private final Masker masker = new Masker();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¬',
      textBlock =
          """
          Cookie: a="b"; sid=X1y2 => Cookie: ***
          curl -H 'Cookie: a="b"; sid=X1y2' http://h/ => curl -H 'Cookie: ***' http://h/
          curl -H "Cookie: a=\\"b\\"; sid=X" http://h/ => curl -H "Cookie: ***" http://h/
          curl -H'X-Auth-Token: abc' http://h/ => curl -H'X-Auth-Token: ***' http://h/
          bad header Authorization: Bearer abc.def => bad header Authorization: ***
          http://me:pa/ss@host/ => http://me:***@host/
          http://h/?token=X&page=2 => http://h/?token=***&page=2
          jdbc:x://h;user=me;PWD=abc;a=1 => jdbc:x://h;user=me;PWD=***;a=1
          API_TOKEN=X ./run => API_TOKEN=*** ./run
          AWS_SECRET_ACCESS_KEY='a b' aws ls => AWS_SECRET_ACCESS_KEY='***' aws ls
          env 'PGPASSWORD=two words' psql => env 'PGPASSWORD=***' psql
          psql 'password=abc user=me' => psql 'password=*** user=me'
          login --password X --verbose => login --password *** --verbose
          login --api-key=X => login --api-key=***
          run --env=DB_PASS=X => run --env=DB_PASS=***
          java -Ddb.password=X App => java -Ddb.password=*** App
          post '{"user": "me", "clientSecret": "a b"}' => post '{"user": "me", "clientSecret": "***"}'
          curl -u 'me:a b' http://h/ => curl -u 'me:***' http://h/
          mysql -uroot -pabc db => mysql -uroot -p*** db
          """)
  void aNameGivesASecretAway(String text, String masked) {
    assertThat(masker.mask(text)).isEqualTo(masked);
    assertThat(masker.mask(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep -c cookie: a.log",
        "grep -c authorization: access1.log",
        "grep 'password=' a.conf",
        "sort --key=2 --key 3 words.txt",
        "llm --max-tokens 100 --tokenizer bpe",
        "docker login --password-stdin host",
        "psql --no-password db",
        "ffmpeg -pass 2 in.mp4",
        "run --password-file a.txt",
        "PWD=/srv ls",
        "http://h:8080/a@b?mail=a@b",
        "curl -H \"Authorization: Bearer $TOKEN\" http://h/",
        "./tokenize secrets.txt",
        "token: unexpected end of input"
      })
  void ordinaryTextStays(String text) {
    masker.learn(text);
    assertThat(masker.mask(text)).isEqualTo(text);
  }

  @Test
  void aLearnedValueIsMaskedWhereverItStands() {
    masker.learn("PGPASSWORD", "two words");
    masker.learn("login --token hunter22");
    assertThat(masker.mask("denied: two words, two+words, two%20words, xhunter22x; two"))
        .isEqualTo("denied: ***, ***, ***, x***x; two");
  }

  @Test
  void aUrlsPasswordIsKnownDecodedAndAsAHeader() {
    masker.learn("http://me:p%40ssw0rd@host/");
    // The Base64 of me:p@ssw0rd.
    assertThat(masker.mask("got p@ssw0rd and bWU6cEBzc3cwcmQ=")).isEqualTo("got *** and ***");
  }

  @Test
  void aValueThatIsAWordLeavesLongerWordsAlone() {
    masker.learn("DB_PASSWORD", "postgres");
    assertThat(masker.mask("postgresql refused postgres")).isEqualTo("postgresql refused ***");
  }

  @Test
  void aValueCutByAnExcerptIsMaskedToo() {
    masker.learn("API_TOKEN", "abcdefghijkl");
    assertThat(masker.mask("expected: x abcdef… got: …ghijkl y"))
        .isEqualTo("expected: x ***… got: …*** y");
  }

  @Test
  void aNameCanBeAdded() {
    assertThat(masker.mask("run --pin 4711 SHOP_ID=77")).doesNotContain("*");
    masker.addName("--pin");
    masker.addName("shop-id");
    assertThat(masker.mask("run --pin 4711 SHOP_ID=77")).isEqualTo("run --pin *** SHOP_ID=***");
  }

  @Test
  void aStreamIsMaskedAcrossWritesAndKeepsOtherBytes() throws IOException {
    masker.learn("TOKEN", "hunter22");
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    try (OutputStream stream = new MaskingStream(seen, masker)) {
      stream.write(new byte[] {(byte) 0xFF, '\n', 'h', 'u', 'n'});
      stream.write("ter22".getBytes(UTF_8));
    }
    assertThat(seen.toByteArray()).containsExactly(0xFF, '\n', '*', '*', '*');
  }
}
