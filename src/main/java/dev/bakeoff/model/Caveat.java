package dev.bakeoff.model;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.text.secrets.Secrets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reason to doubt a figure.
 *
 * @param contender whom it concerns, or null for the whole case
 * @param message what was seen, and what to do
 */
public record Caveat(String code, @Nullable String contender, String message) {
  public static final String GENERATOR_BOUND = "generator_bound";
  public static final String NO_SAMPLES = "no_samples";
  public static final String SINGLE_PROCESS = "single_process";
  public static final String THIN_PERCENTILE = "thin_percentile";

  public Map<String, @Nullable Object> toJson() {
    return Json.object("code", code, "contender", contender, "message", Secrets.mask(message));
  }

  public static Caveat fromJson(Node json) {
    return new Caveat(
        json.get("code").text(), json.get("contender").textOrNull(), json.get("message").text());
  }

  public static Caveat general(String code, String message) {
    return new Caveat(code, null, message);
  }

  /** Whether it is about this contender, or about the whole case. */
  public boolean concerns(String name) {
    return contender == null || contender.equals(name);
  }
}
