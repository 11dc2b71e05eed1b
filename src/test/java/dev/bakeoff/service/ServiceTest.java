package dev.bakeoff.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.Options;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceTest {
  @TempDir Path dir;

  private List<Service> shared(String keys, int caseIndex) throws IOException {
    return Studies.read(
            dir,
            "parameters: {n: [1, 2]}\nservices: {app: {" + keys + "}}\ncontenders: {a: x, b: y}",
            Options.NONE)
        .cases()
        .get(caseIndex)
        .sharedServices();
  }

  @Test
  void aServerThatIsGivenAPortIsReadyWhenItListens() throws IOException {
    assertThat(shared("start: 'serve {port}'", 0).get(0).checks())
        .containsExactly("tcp://127.0.0.1:{port}");
    assertThat(shared("start: serve", 0).get(0).checks()).isEmpty();
    assertThat(shared("start: 'serve {port}', ready: 'path://up'", 0).get(0).checks())
        .containsExactly("path://up");
  }

  @Test
  void casesShareAServerUnlessAParameterChangesIt() throws IOException {
    Files.writeString(dir.resolve("fixed.conf"), "workers 1");
    Files.writeString(dir.resolve("varied.conf"), "workers {n}");
    assertThat(shared("start: s, templates: fixed.conf", 0))
        .isEqualTo(shared("start: s, templates: fixed.conf", 1));
    assertThat(shared("start: s, templates: varied.conf", 0))
        .isNotEqualTo(shared("start: s, templates: varied.conf", 1));
  }

  @Test
  void aServiceIsPinnedToItsCpus() throws IOException {
    assertThat(shared("start: serve, cpus: [0, 2]", 0).get(0).command(text -> text, List.of()))
        .containsSequence("taskset", "-c", "0,2")
        .endsWith("-c", "serve");
  }

  @Test
  void aBarePortStandsForAServiceOnlyWhereThereIsNoDoubt() throws IOException {
    Service app = shared("start: s", 0).get(0);
    assertThat(Services.samplePlaceholders(List.of(app), List.of()))
        .containsKeys("port", "app.port");
    assertThat(Services.samplePlaceholders(List.of(app), List.of(app, app)))
        .doesNotContainKey("port");
  }

  @Test
  void anyOneOfACommaListIsEnoughButEachArgumentMustPass() throws IOException {
    Files.writeString(dir.resolve("up"), "");
    Readiness readiness =
        new Readiness(
            Duration.ofMillis(50),
            Duration.ofSeconds(5),
            Duration.ofMillis(10),
            dir,
            new Interruption());
    assertThat(
            readiness.await(
                List.of("path://down,path://up", "path://absent"), () -> true, line -> {}))
        .singleElement()
        .asString()
        .contains("path://absent");
  }

  @Test
  void signalsAreNamedAsKillNamesThem() {
    assertThat(Stream.of("TERM", "sigint", "3").map(Service::signal)).containsExactly(15, 2, 3);
    assertThatThrownBy(() -> Service.signal("STOP")).hasMessageContaining("is not one of");
  }
}
