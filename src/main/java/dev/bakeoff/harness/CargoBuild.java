package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.io.Resources;
import dev.bakeoff.process.OsText;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Builds criterion's programs with {@code cargo bench}, into folders of one contender's own. Cargo
 * goes by files' times, so a shared folder could hand one revision the other's code.
 */
final class CargoBuild {
  private static final List<String> MARKS = List.of("This executable is a Criterion.rs benchmark");
  private static final Set<String> OUR_FLAGS = Set.of("--target-dir", "--message-format", "--");

  /** Of a compiler's errors, the first lines say most. */
  private static final int ERROR_LINES = 10;

  private final Project project;
  private final Path notes;
  private final Path wrapper;
  private final Map<String, Path> outputsByWorkspace = new HashMap<>();
  private final Map<String, RustProgram> programs = new LinkedHashMap<>();
  private final Map<String, String> broken = new LinkedHashMap<>();

  CargoBuild(Project project) {
    this.project = project;
    for (String flag : project.buildFlags()) {
      if (OUR_FLAGS.contains(flag.replaceFirst("=.*", ""))) {
        throw new BadInput(
            "--build-flags cannot have " + flag + ", since Bakeoff places and reads cargo's build");
      }
    }
    notes = project.context().scratch("cargo");
    wrapper = notes.resolve("rustc-wrapper");
    try {
      Files.createDirectories(notes);
      Files.writeString(wrapper, Resources.text(CargoBuild.class, "rustc-wrapper.sh"));
      wrapper.toFile().setExecutable(true);
    } catch (IOException e) {
      throw BadInput.cannot("write " + wrapper, e);
    }
  }

  /** The programs by their parts' names, such as {@code parser/lexing} for a package's target. */
  Map<String, RustProgram> programs() {
    return programs;
  }

  Map<String, String> broken() {
    return broken;
  }

  /** Builds everything, and returns the parts that each target stands for. */
  Map<String, List<String>> build() {
    programs.clear();
    broken.clear();
    if (project.targets().isEmpty()) {
      build(project.directory(), "", List.of());
    }
    Map<String, List<String>> parts = new LinkedHashMap<>();
    project.targets().forEach(target -> parts.put(target, build(target)));
    return parts;
  }

  private List<String> build(String target) {
    Path path = project.directory().resolve(target);
    Path named = path.endsWith("Cargo.toml") ? path.resolveSibling("") : path;
    boolean isProject = Files.isRegularFile(named.resolve("Cargo.toml"));
    Path folder = isProject ? named : project.directory();
    Ran described = cargo(CargoTargets.METADATA, folder, Map.of());
    if (!described.succeeded()) {
      return whollyBroken(described.failure("cargo metadata"));
    }
    CargoTargets targets = new CargoTargets(described.output());
    List<String> flags = isProject ? List.of() : targets.flagsFor(target, folder);
    return isProject || !flags.isEmpty() ? build(folder, targets.workspace(), flags) : List.of();
  }

  private List<String> build(Path folder, String workspace, List<String> selection) {
    String outputs =
        outputsByWorkspace
            .computeIfAbsent(workspace, unused -> project.context().scratch("target"))
            .toString();
    List<String> command =
        new ArrayList<>(List.of("cargo", "bench", "--no-run", "--message-format=json"));
    command.addAll(selection);
    command.addAll(project.buildFlags());
    Map<String, String> variables =
        Map.of(
            "CARGO_TARGET_DIR", outputs,
            "CARGO_BUILD_BUILD_DIR", outputs,
            "RUSTC_WORKSPACE_WRAPPER", wrapper.toString());
    Ran ran = cargo(command, folder, variables);
    // A procedural macro may print lines of its own.
    List<Node> messages =
        ran.output()
            .lines()
            .filter(line -> line.startsWith("{\"reason\""))
            .map(Json::parse)
            .toList();
    if (!ran.succeeded()) {
      String errors = errorsIn(messages);
      return whollyBroken(
          errors.isEmpty()
              ? new Ran(ran.exit(), "", ran.errors()).failure("cargo bench")
              : "the project does not build\n" + errors);
    }
    List<String> parts = new ArrayList<>();
    for (Node message : messages) {
      if (message.get("executable").isPresent()) {
        collect(message, messages, parts);
      }
    }
    return parts;
  }

  private Ran cargo(List<String> command, Path folder, Map<String, String> variables) {
    return project.launch(command, folder, variables, null);
  }

  private List<String> whollyBroken(String reason) {
    broken.putIfAbsent(Listing.WHOLE, reason);
    return List.of(Listing.WHOLE);
  }

  private void collect(Node artifact, List<Node> messages, List<String> parts) {
    String file = artifact.get("executable").text();
    String hash = file.substring(file.lastIndexOf('-') + 1);
    if (!artifact.get("profile").get("test").isTrue()
        || !Files.exists(notes.resolve(hash + ".link"))) {
      return;
    }
    Map<String, String> variables = variablesIn(notes.resolve(hash + ".env"));
    String part = variables.get("CARGO_PKG_NAME") + "/" + artifact.get("target").get("name").text();
    Path link = notes.resolve(hash + ".link");
    if (link.toFile().length() == 0) {
      List<Node> own =
          messages.stream()
              .filter(each -> each.get("target").equals(artifact.get("target")))
              .toList();
      broken.put(part, (part + " does not build\n" + errorsIn(own)).strip());
      parts.add(part);
    } else if (NativePrograms.hasAnyOf(Path.of(file), MARKS)) {
      programs.put(part, new RustProgram(project, Path.of(file), variables, link));
      parts.add(part);
    } else {
      project.context().notice(part + " is left out, since it does not take criterion's flags.");
    }
  }

  /** Cargo runs a benchmark with the variables that it compiled it with, except the build's own. */
  private static Map<String, String> variablesIn(Path note) {
    Map<String, String> variables = new HashMap<>();
    for (String entry : OsText.entries(note)) {
      String[] sides = entry.split("=", 2);
      if (sides.length == 2) {
        variables.put(sides[0], sides[1]);
      }
    }
    variables.keySet().removeAll(List.of("CARGO_MAKEFLAGS", "RUSTC_WORKSPACE_WRAPPER", "PWD"));
    return variables;
  }

  private static String errorsIn(List<Node> messages) {
    return messages.stream()
        .map(message -> message.get("message"))
        .filter(message -> "error".equals(message.get("level").value()))
        .flatMap(message -> message.get("rendered").text().lines())
        .filter(line -> !line.isBlank())
        .limit(ERROR_LINES)
        .collect(Collectors.joining("\n"));
  }
}
