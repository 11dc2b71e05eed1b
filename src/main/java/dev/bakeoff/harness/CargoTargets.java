package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.process.scratch.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Turns a user's target into the flags with which cargo selects it. */
final class CargoTargets {
  static final List<String> METADATA =
      List.of("cargo", "metadata", "--no-deps", "--format-version=1");

  private final Node metadata;

  CargoTargets(String printedMetadata) {
    metadata = Json.parse(printedMetadata);
  }

  String workspace() {
    return metadata.get("workspace_root").text();
  }

  /**
   * The target is a package, or else the name, file or folder of some bench targets. There are no
   * flags if it is none of these.
   */
  List<String> flagsFor(String target, Path folder) {
    Path path = Folders.real(folder.resolve(target));
    List<String> flags = new ArrayList<>();
    for (Node member : metadata.get("packages").items()) {
      String name = member.get("name").text();
      if (name.equals(target)) {
        return List.of("--package", name);
      }
      for (Node built : member.get("targets").items()) {
        String bench = built.get("name").text();
        if (built.get("kind").texts().contains("bench")
            && (bench.equals(target)
                || Folders.real(Path.of(built.get("src_path").text())).startsWith(path))) {
          flags.addAll(List.of("--package", name, "--bench", bench));
        }
      }
    }
    return flags;
  }
}
