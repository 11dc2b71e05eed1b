package dev.bakeoff.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
          https://ghp_Zq9abcdef0123456789@host/a => https://***@host/a
          https://0a1b2c3d4e5f60718293:x-oauth-basic@host/ => https://***:***@host/
          STRIPE_KEY=X OPENAI_KEY=X run => STRIPE_KEY=*** OPENAI_KEY=*** run
          run --stripe-key sk_live_abcdefgh => run --stripe-key ***
          DBPASS=X PASS=X run --pass X => DBPASS=*** PASS=*** run --pass ***
          GITHUB_TOKEN_CI=abc run --secret abc => GITHUB_TOKEN_CI=*** run --secret ***
          sshpass -p X ssh -p 22 h => sshpass -p *** ssh -p 22 h
          redis-cli -h h -a 'a b' ping => redis-cli -h h -a '***' ping
          password = two words => password = ***
          api_key = "a b" # live => api_key = "***" # live
          echo 'password = a b' >a.ini => echo 'password = ***' >a.ini
          bad line: password = abc => bad line: password = ***
          PGPASSWORD=ab\\&Zq9amp psql => PGPASSWORD=*** psql
          PGPASSWORD=a'b c'"d e"f psql => PGPASSWORD=*** psql
          run --password 'Zq9 it'\\''s Zq9tail' -v => run --password '***' -v
          env 'PASSWORD=it'\\''s mine' run => env 'PASSWORD=***' run
          run --password a\\ b\\;c; ls => run --password ***; ls
          sh -c "run --password \\"a b\\" -v" => sh -c "run --password \\"***\\" -v"
          curl 'http://h/?token=X' -H 'a: b' => curl 'http://h/?token=***' -H 'a: b'
          DB_PW=x7kq GH_PAT=x7kq run => DB_PW=*** GH_PAT=*** run
          http --auth me:pw h/ => http --auth *** h/
          http -a me:pw h/ => http -a me:*** h/
          tool --user me:pw => tool --user me:***
          http://h/?key=AIzaSyA1b2&n=2 => http://h/?key=***&n=2
          tool ghp_Zq9abcdef0123456789 => tool ***
          post https://hooks.slack.com/services/T0/B0/x9 => post https://hooks.slack.com/services/***
          connect(password='x',user='y') => connect(password='***',user='y')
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
        "token: unexpected end of input",
        "run --token-bucket 200 --token-refill 50 token_budget=100,200",
        "run --use-cookie a.log --show-token words --cookie jar.txt",
        "unknown flag --secret. Did you mean --seed?",
        "--secret needs a value, as in --secret NAME",
        "run --key 2 sort_key=a primary_key=id SORT_KEY=name --user-key id SSH_KEY=~/.ssh/id",
        "x264 --pass 1 --two-pass a.y4m --bypass cache GIT_ASKPASS=echo",
        "--- PASS: TestParse123",
        "PASS: test1234",
        "ssh://git@host/a postgres://benchmark_user_2024@db/a",
        "http --auth none h/; docker run -u 1000:1000 x; rsync -a host:dir .",
        "pip install scikit-learn sk-learn-some-long-package",
        "sshpass -e ssh -p 2222 h",
        "redis-cli keys x | grep -a word",
        "select 1 from a, b where a.token = b.token or token = ?",
        "    token = next(words)"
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
    assertThat(masker.mask("run --code 4711 SHOP_ID=77")).doesNotContain("*");
    masker.addName("--code");
    masker.addName("shop-id");
    assertThat(masker.mask("run --code 4711 SHOP_ID=77")).isEqualTo("run --code *** SHOP_ID=***");
  }

  @Test
  void aStreamIsMaskedAcrossWritesAndKeepsOtherBytes() throws IOException {
    masker.learn("TOKEN", "hunter22");
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    try (OutputStream stream = new MaskingStream(seen, masker::mask)) {
      stream.write(new byte[] {(byte) 0xFF, '\n', 'h', 'u', 'n'});
      stream.write("ter22".getBytes(UTF_8));
    }
    assertThat(seen.toByteArray()).containsExactly(0xFF, '\n', '*', '*', '*');
  }

  @Test
  void neitherACountOfTokensNorAnAddedNameIsLearned() {
    masker.addName("SHOP_PIN");
    masker.learn("--secret", "SHOP_PIN");
    masker.learn("token_budget", "100");
    assertThat(masker.mask("--secret SHOP_PIN 100 SHOP_PIN=1"))
        .isEqualTo("--secret SHOP_PIN 100 SHOP_PIN=***");
  }

  @Test
  void aValueIsLearnedAsTheProgramGetsIt() {
    masker.learn("PGPASSWORD=ab\\&Zq9amp run --password 'Zq9 it'\\''s Zq9tail'");
    assertThat(masker.mask("got ab&Zq9amp and Zq9 it's Zq9tail")).isEqualTo("got *** and ***");
  }

  /** A linear search of these megabytes takes a second, and a quadratic one takes hours. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "token=",
        "key=",
        "a:key=",
        "my_key=",
        "'token: ",
        "token = ",
        "\\\"",
        "'\\''",
        "://a:@",
        "sshpass -P "
      })
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aLongLineNeedsNeitherADeepStackNorQuadraticTime(String piece) {
    String line = "--password " + piece.repeat(1_000_000 / piece.length()) + "\nPASS=abc";
    assertThat(masker.mask(line)).endsWith("\nPASS=***");
  }
}
