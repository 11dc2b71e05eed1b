package dev.bakeoff.revision;

import dev.bakeoff.process.OsText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One revision in a scratch folder.
 *
 * @param top the top of its repository
 * @param directory its counterpart of the folder in which the study runs
 * @param python null unless the revision has Python code
 * @param fingerprint a text that changes whenever the revision's own files do
 */
public record Checkout(
    Path top,
    Path directory,
    Redirection redirection,
    @Nullable PythonImports python,
    String fingerprint) {
  /** These say where the user's own settings and scratch files are, whatever the revision. */
  static final List<String> USERS_OWN = List.of("HOME", "TMPDIR", "OLDPWD", "_");

  /**
   * The variables that a program needs, beyond the inherited ones, to run in this checkout.
   *
   * @param own those that the study sets
   */
  public Map<String, String> environment(Map<String, String> own) {
    Map<String, String> inherited = OsText.userEnvironment();
    Map<String, String> changed = new LinkedHashMap<>();
    inherited.forEach(
        (name, value) -> {
          String redirected = redirection.apply(value);
          if (!redirected.equals(value) && !USERS_OWN.contains(name)) {
            changed.put(name, redirected);
          }
        });
    changed.put("PWD", directory.toString());
    own.forEach((name, value) -> changed.put(name, redirection.apply(value)));
    if (python != null) {
      changed.putAll(
          python.variables(
              changed.getOrDefault("PYTHONPATH", inherited.getOrDefault("PYTHONPATH", ""))));
    }
    return changed;
  }
}
