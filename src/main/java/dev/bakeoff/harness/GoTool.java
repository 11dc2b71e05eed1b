package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code go} command in one module, whose {@code go.mod} may choose the toolchain. */
final class GoTool {
  private static final Pattern MINOR = Pattern.compile("go1\\.(\\d+)");
  private static final String LDFLAGS = "-ldflags=";

  /** This release brought {@code -test.skip}, and marks in the output where a benchmark starts. */
  private static final int OLDEST = 20;

  private static final int FIRST_WITH_LAYOUTS = 23;

  private final Project project;
  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private final List<String> flags = new ArrayList<>();
  private final Node settings;
  private final Optional<Path> clock;

  GoTool(Project project, Path folder, List<String> buildFlags) {
    this.project = project;
    this.folder = folder;
    // An interrupted build leaves its work folder behind, so that is made among Bakeoff's own.
    Path work = project.context().scratch("go-work");
    work.toFile().mkdirs();
    variables.put("GOTMPDIR", work.toString());
    variables.put("PWD", folder.toString());
    Ran ran = launch(List.of("go", "env", "-json"));
    if (!ran.succeeded()) {
      throw new BadInput(ran.failure("go env"));
    }
    settings = Json.parse(ran.output());
    // Go hands its settings to the linker in the environment, and the linker is also run alone.
    for (String name :
        List.of("GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFIPS140")) {
      Optional.ofNullable(settings.get(name).textOrNull())
          .ifPresent(value -> variables.put(name, value));
    }
    if (!isAtLeast(OLDEST)) {
      throw new BadInput(version() + " is too old; install Go 1." + OLDEST + " or later");
    }
    // Flags on the command line replace those in GOFLAGS, and Bakeoff has some for the linker.
    flags.add(LDFLAGS);
    for (String flag : Shell.words(settings.get("GOFLAGS").text())) {
      if (flag.matches("--?(ldflags|overlay)=.*")) {
        flags.add(flag.replaceFirst("^--", "-"));
      }
    }
    flags.addAll(buildFlags);
    clock =
        obstacleToOverlay().isEmpty()
            ? GoClock.overlay(root(), project.context().scratch("go-clock"))
            : Optional.empty();
  }

  /** Why Bakeoff cannot add to the package "testing", and what to do about it. */
  Optional<String> obstacleToOverlay() {
    if (!Launchers.isLinux()) {
      return Optional.of("Go's benchmarks are sampled only on Linux; run the study there");
    }
    if (hasFlag("-overlay=")) {
      return Optional.of("Go takes only one overlay, and the sampler is one; leave out -overlay");
    }
    return root().startsWith(moduleCache())
        ? Optional.of(
            "Go lets no sampler into a toolchain that it downloaded; install "
                + version()
                + " from https://go.dev/dl, and put it first in PATH")
        : Optional.empty();
  }

  boolean hasCpuClock() {
    return clock.isPresent();
  }

  String version() {
    return settings.get("GOVERSION").text();
  }

  Path root() {
    return Path.of(settings.get("GOROOT").text());
  }

  Path moduleCache() {
    return Path.of(settings.get("GOMODCACHE").text());
  }

  private boolean isAtLeast(int minor) {
    Matcher found = MINOR.matcher(version());
    return found.find() && Integer.parseInt(found.group(1)) >= minor;
  }

  boolean hasFlag(String part) {
    return flags.stream().anyMatch(flag -> flag.contains(part));
  }

  /** A user who has chosen a layout keeps it. */
  boolean canLayOut() {
    return isAtLeast(FIRST_WITH_LAYOUTS) && !hasFlag("-randlayout");
  }

  Ran list(String... arguments) {
    List<String> command = new ArrayList<>(List.of("go", "list", "-e"));
    flags.stream().filter(flag -> !flag.startsWith("-vet=")).forEach(command::add);
    command.addAll(List.of(arguments));
    return launch(command);
  }

  /** Builds a package's test program. Like {@code go test}, it leaves out the debugger's tables. */
  Ran compile(String importPath, Path program, String linkerFlags, List<String> more) {
    List<String> command =
        new ArrayList<>(List.of("go", "test", "-c", "-vet=off", "-o", program.toString()));
    // Go takes only the last -ldflags that fits the package, so each of them gets ours too.
    for (String flag : flags) {
      command.add(flag.startsWith(LDFLAGS) ? flag + " -s -w " + linkerFlags : flag);
    }
    clock.ifPresent(overlay -> command.add("-overlay=" + overlay));
    command.addAll(more);
    command.add(importPath);
    return launch(command);
  }

  Ran launch(List<String> command) {
    return project.launch(command, folder, variables, null);
  }
}
