package dev.bakeoff.cli;

import dev.bakeoff.engine.Plan;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.process.Machine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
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
      Map<String, String> settings,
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
    plan.inputs().forEach((name, file) -> inputs.put(name, sha256(file)));
    return new Provenance(
        id,
        now,
        seed != null ? seed : random.nextInt(Integer.MAX_VALUE),
        invocation.words(),
        settings,
        display,
        Machine.describe(),
        tools,
        inputs);
  }

  private static String sha256(Path file) {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
