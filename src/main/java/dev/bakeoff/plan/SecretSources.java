package dev.bakeoff.plan;

import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.secrets.Masker;
import dev.bakeoff.text.secrets.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Teaches the masker the secrets that a study gives, before any of its text is shown or saved. */
public final class SecretSources {
  private static final Set<String> ASSIGNING_FLAGS = Set.of("--env", "--cgi-param");

  private final Masker masker = Secrets.masker();
  private final List<Map<String, String>> combinations;

  /** {@code names} are those of --secret. A secret may be made from any of the parameters. */
  public SecretSources(List<String> names, List<Map<String, String>> combinations) {
    this.combinations = combinations;
    names.forEach(masker::addName);
    System.getenv().forEach(masker::learn);
    combinations.forEach(parameters -> parameters.forEach(masker::learn));
  }

  /** Takes the value of a flag or of a study's key. */
  public void learn(String key, String value) {
    int equals = value.indexOf('=');
    if (equals > 0 && (ASSIGNING_FLAGS.contains(key) || ASSIGNING_FLAGS.contains("--" + key))) {
      learn(value.substring(0, equals), value.substring(equals + 1));
    } else if (!value.contains("{")) {
      masker.learn(key, value);
    } else if (!masker.mask(key, value).equals(value)) {
      combinations.forEach(parameters -> masker.learn(key, Placeholders.fill(value, parameters)));
    }
  }
}
