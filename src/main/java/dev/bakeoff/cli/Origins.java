package dev.bakeoff.cli;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.secrets.Secrets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Gathers what a journal's header says about where a run came from. */
final class Origins {
  private Origins() {}

  static Provenance of(
      Invocation invocation,
      Plan plan,
      @Nullable Long seed,
      Settings settings,
      Map<String, String> display) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    ThreadLocalRandom random = ThreadLocalRandom.current();
    String id =
        now.truncatedTo(ChronoUnit.SECONDS).toString().replace("-", "").replace(":", "")
            + "-"
            + HexFormat.of().toHexDigits(random.nextInt());
    Map<String, String> tools = new LinkedHashMap<>();
    tools.put("bakeoff", Subcommands.version());
    tools.put("java", System.getProperty("java.version"));
    tools.putAll(plan.tools());
    Map<String, String> inputs = new LinkedHashMap<>();
    plan.inputs().forEach((name, file) -> inputs.put(Secrets.mask(name), Hashes.sha256(file)));
    return new Provenance(
        id,
        now,
        seed != null ? seed : random.nextInt(Integer.MAX_VALUE),
        invocation.words(),
        settings.masked(Shell::join),
        display,
        Machine.describe(),
        tools,
        inputs,
        settings.digest(id));
  }
}
