package dev.bakeoff.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsIT extends Cli {
  private void assertNowhere(Result result, String... secrets) throws Exception {
    assertThat(result.text()).doesNotContain(secrets);
    for (String secret : secrets) {
      assertThat(shell("grep -rlF -- '" + secret + "' out").out()).as(secret).isEmpty();
    }
  }

  @Test
  void aStudysSecretsStayOutOfJournalLogsAndSite() throws Exception {
    write("out/.keep", "");
    write(
        "s.yaml",
        """
        secret: SHOP
        parameters: {who: [alice1]}
        run:
          env: {DB_PASSWORD: "two words", SHOP: shop-4711, API_TOKEN: "of-{who}-x"}
        contenders:
          loud: echo "$DB_PASSWORD $SHOP $API_TOKEN $CI_JOB_TOKEN" >&2; exit 1
          served:
            command: "true"
            services:
              app:
                start: echo "denied $KEY_PASSPHRASE"; exit 1
                env: {KEY_PASSPHRASE: s3same}
                ready: path://never
        """);
    environment.put("CI_JOB_TOKEN", "inherited99");
    Result run = bakeoff("study s.yaml -r 1 --out out/j.jsonl --export-html out/h").expect(1);
    bakeoff("publish out/j.jsonl --site out/site").expect(0);
    assertThat(run.text()).contains("*** *** *** $CI_JOB_TOKEN", "denied ***");
    assertThat(read("out/j.logs/served-app.log")).isEqualTo("denied ***\n");
    assertNowhere(run, "two words", "shop-4711", "of-alice1-x", "inherited99", "s3same");
  }

  @Test
  void aCommandLinesSecretsStayOut() throws Exception {
    write("out/.keep", "");
    Result run =
        bakeoff(
                "-r 1 --out out/j --export-csv out/c --env 'PGPASSWORD=two words' -L password"
                    + " first1,second2 --secret pin",
                "echo {password} \"$PGPASSWORD\" --pin 90817263 >&2; false",
                "true --password third3; echo grep -c cookie: a.log")
            .expect(1);
    assertThat(read("out/j")).contains("grep -c cookie: a.log");
    assertNowhere(run, "two words", " words", "first1", "second2", "third3", "90817263");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--show-output", "--show-output --same-output"})
  void shownOutputIsMaskedToo(String flags) throws Exception {
    Result run =
        bakeoff(
                flags + " -r 1 --env API_TOKEN=hunter22 -p 'echo hook $API_TOKEN'",
                "echo err $API_TOKEN >&2; printf \"out $API_TOKEN\"")
            .expect(0);
    assertThat(run.text()).contains("hook ***", "err ***", "out ***").doesNotContain("hunter22");
  }
}
