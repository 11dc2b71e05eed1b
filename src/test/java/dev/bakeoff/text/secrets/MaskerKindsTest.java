package dev.bakeoff.text.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets and ordinary text that look much alike. */
class MaskerKindsTest {
  private final Masker masker = new Masker();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¬',
      textBlock =
          """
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
          connect(password='x',user='y') => connect(password='***',user='y')
          """)
  void theWholeSecretIsMasked(String text, String masked) {
    assertThat(masker.mask(text)).isEqualTo(masked);
    assertThat(masker.mask(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --token-bucket 200 --token-refill 50 token_budget=100,200",
        "run --use-cookie a.log --show-token words --cookie jar.txt",
        "unknown flag --secret. Did you mean --seed?",
        "--secret needs a value, as in --secret NAME",
        "run --key 2 sort_key=a primary_key=id SORT_KEY=name --user-key id SSH_KEY=~/.ssh/id",
        "x264 --pass 1 --two-pass a.y4m --bypass cache GIT_ASKPASS=echo",
        "--- PASS: TestParse123",
        "PASS: test1234",
        "ssh://git@host/a postgres://benchmark_user_2024@db/a",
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
