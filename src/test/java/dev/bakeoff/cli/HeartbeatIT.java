package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class HeartbeatIT extends Cli {
  @Test
  void aRedirectedRunTellsOfALongSetupWithoutItsSecretsUnlessItIsToBeSilent() throws Exception {
    String study = "-r 1 -s 'until test -e go; do sleep 0.1; done' 'TOKEN=hunter2hunter2 true'";
    Running silent = start("--style none " + study);
    Running told = start(study);
    await("a line of progress", () -> Files.readString(told.err()).endsWith("\n"));
    write("go", "");
    assertThat(told.finish().expect(0).err())
        .matches("\\[0:\\d\\d] round 1, TOKEN=\\*\\*\\* true: running --setup\n");
    assertThat(silent.finish().expect(0).err()).isEmpty();
  }
}
