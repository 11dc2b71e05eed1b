package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudySecretsTest {
  @TempDir Path dir;

  @Test
  void twoStudiesInOneProcessShareNothing() throws IOException {
    Masker first =
        Studies.plan(
                dir,
                """
                secret: SHOP
                run: {env: {SHOP: made-up-1}}
                contenders: {a: "GC=serial true", b: "GC=parallel true"}
                """)
            .masker();
    Masker second = Studies.plan(dir, "contenders: {a: 'GC=serial true'}").masker();
    String text = "made-up-1 SHOP=other GC=serial";
    assertThat(first.maskOutput(text)).isEqualTo("*** SHOP=*** GC=serial");
    assertThat(second.maskOutput(text)).isEqualTo("made-up-1 SHOP=other GC=***");
  }

  @Test
  void eachStudyLearnsTheSecretsOfARecordingThatIsReadOnlyOnce() throws IOException {
    Files.writeString(
        dir.resolve("r.har"),
        """
        {"log": {"entries": [{"request": {"method": "POST", "url": "http://h/?who=made-up-1",
          "headers": [{"name": "X-Team", "value": "made-up-2"}],
          "postData": {"text": "password=made-up-3"}}}]}}
        """);
    for (int study = 0; study < 2; study++) {
      Masker masker =
          Studies.plan(dir, "load: {replay: r.har}\ncontenders: {a: 'http://h/'}").masker();
      assertThat(masker.maskOutput("made-up-1, made-up-2, made-up-3")).isEqualTo("***, ***, ***");
    }
  }

  @Test
  void aPlanKeepsItsNamesPlain() throws IOException {
    assertThat(
            Studies.plan(dir, "contenders: {a token=made-up-1: 'true', a token=made-up-2: 'true'}")
                .study()
                .cases()
                .get(0)
                .names())
        .containsExactly("a token=made-up-1", "a token=made-up-2");
  }

  @Test
  void anErrorLeavesTheStudyMasked() {
    assertThatThrownBy(
            () ->
                Studies.plan(
                    dir,
                    "run: {env: {API_TOKEN: made-up-1}, input: made-up-1.txt}\n"
                        + "contenders: {a: cat}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("***.txt")
        .hasMessageNotContaining("made-up-1");
  }

  @Test
  void anInternalErrorIsMaskedAndKeepsItsPlace() {
    Masker masker = new Masker();
    masker.addValue("made-up-1");
    RuntimeException fault = new NumberFormatException("no number: made-up-1");
    assertThatThrownBy(
            () ->
                MaskedErrors.around(
                    masker,
                    () -> {
                      throw fault;
                    }))
        .hasMessage("java.lang.NumberFormatException: no number: ***")
        .hasNoCause()
        .satisfies(e -> assertThat(e.getStackTrace()).isEqualTo(fault.getStackTrace()));
  }
}
