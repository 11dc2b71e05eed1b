package dev.bakeoff.revision;

import dev.bakeoff.io.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Leads Python's imports into a checkout. An editable install in an environment outside the
 * repository names the user's tree in files that are not Bakeoff's to change, so a module that
 * Python runs at its start corrects them in memory.
 *
 * @param hook the folder that holds that module
 */
record PythonImports(Path hook, Path tree, Path checkout) {
  private static final String MODULE = "sitecustomize.py";

  static PythonImports install(Path hook, Path tree, Path checkout) throws IOException {
    Files.writeString(
        Files.createDirectories(hook).resolve(MODULE), Resources.text(PythonImports.class, MODULE));
    return new PythonImports(hook, tree, checkout);
  }

  Map<String, String> variables(String pythonPath) {
    return Map.of(
        "PYTHONPATH",
        hook + (pythonPath.isEmpty() ? "" : File.pathSeparator + pythonPath),
        "BAKEOFF_TREE",
        tree.toString(),
        "BAKEOFF_CHECKOUT",
        checkout.toString());
  }
}
