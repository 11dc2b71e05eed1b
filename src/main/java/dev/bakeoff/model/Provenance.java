package dev.bakeoff.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a run came from, and what it takes to repeat it.
 *
 * @param settings each flag that shapes the measurement; a resumed run must agree on them
 * @param display the flags that shape only the report
 * @param inputs the SHA-256 of each input file
 * @param maskedDigest stands for what masking hid in the settings; null if it hid nothing
 */
public record Provenance(
    String id,
    Instant started,
    long seed,
    List<String> commandLine,
    Map<String, String> settings,
    Map<String, String> display,
    Map<String, String> machine,
    Map<String, String> tools,
    Map<String, String> inputs,
    @Nullable String maskedDigest,
    Sources sources) {

  /** The id of results that came from other tools, or from several files. */
  public static final String IMPORTED = "import";

  /** For results in whose settings nothing was masked. */
  public Provenance(
      String id,
      Instant started,
      long seed,
      List<String> commandLine,
      Map<String, String> settings,
      Map<String, String> display,
      Map<String, String> machine,
      Map<String, String> tools,
      Map<String, String> inputs) {
    this(
        id,
        started,
        seed,
        commandLine,
        settings,
        display,
        machine,
        tools,
        inputs,
        null,
        Sources.NONE);
  }

  public Provenance askedBy(List<String> command) {
    return new Provenance(
        id,
        started,
        seed,
        command,
        settings,
        display,
        machine,
        tools,
        inputs,
        maskedDigest,
        sources);
  }

  /** The end of the id, which is what people type. */
  public String shortId() {
    return id.substring(id.lastIndexOf('-') + 1);
  }
}
