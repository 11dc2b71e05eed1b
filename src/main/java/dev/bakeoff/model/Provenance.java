package dev.bakeoff.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a run came from, and what it takes to repeat it.
 *
 * @param commandLine for people to read; nothing is decided by it
 * @param spec the study; a resumed run and other shards must agree on its identity
 * @param settings what release 0.1.0 recorded in place of a spec: the text of each flag that shaped
 *     the measurement
 * @param display the flags that shape only the report
 * @param inputs the SHA-256 of each input file, or of its masked text after {@link #MASKED}
 * @param withheld null in a run that was read from a journal, which never has it
 */
public record Provenance(
    String id,
    Instant started,
    long seed,
    List<String> commandLine,
    Spec spec,
    Map<String, String> settings,
    Map<String, String> display,
    Map<String, String> machine,
    Map<String, String> tools,
    Map<String, String> inputs,
    @Nullable Withheld withheld,
    Sources sources) {

  /** The id of results that came from other tools, or from several files. */
  public static final String IMPORTED = "import";

  /** This stands before the hash of an input that holds a hidden value. */
  public static final String MASKED = "masked:";

  /** This input stands for those that only {@link Withheld#privateInputs} names. */
  public static final String UNNAMED_INPUTS = "uncommitted files";

  private static final String REVISION = "revision ";

  /** For results that have no spec and no sources. */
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
        Spec.NONE,
        settings,
        display,
        machine,
        tools,
        inputs,
        null,
        Sources.NONE);
  }

  /**
   * What a revision is called among the {@link #tools} and the {@link #inputs}. Release 0.1.0 told
   * them from the other entries by this name alone, so it is a part of the journal's format.
   */
  public static String revision(String name) {
    return REVISION + name;
  }

  /** Whether a tool or an input is a {@link #revision}, on which shards must agree. */
  public static boolean isRevision(String key) {
    return key.startsWith(REVISION);
  }

  public Provenance askedBy(List<String> command) {
    return new Provenance(
        id, started, seed, command, spec, settings, display, machine, tools, inputs, withheld,
        sources);
  }

  /** This run under other limits, as when it is extended. */
  public Provenance under(Map<String, Spec.Limit> limits) {
    Spec limited =
        new Spec(
            spec.kind(),
            spec.directory(),
            spec.options(),
            limits,
            spec.report(),
            spec.cases(),
            spec.wording());
    return new Provenance(
        id,
        started,
        seed,
        commandLine,
        limited,
        settings,
        display,
        machine,
        tools,
        inputs,
        withheld,
        sources);
  }

  /** The study's {@link Spec.Wording#arguments}, which release 0.1.0 kept among its settings. */
  public String arguments() {
    return settings.getOrDefault(Spec.ARGUMENTS, spec.wording().arguments());
  }

  /** The end of the id, which is what people type. */
  public String shortId() {
    return id.substring(id.lastIndexOf('-') + 1);
  }
}
