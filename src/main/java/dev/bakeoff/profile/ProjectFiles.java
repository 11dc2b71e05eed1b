package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.scratch.Folders;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives one contender's frames the paths that they have within its project or their library, and
 * marks the functions that differ from the baseline's. No path of this machine is left in them.
 */
public final class ProjectFiles {
  /** What follows the last of these folders is a path within a library. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "(?s).*/((?:site|dist)-packages|node_modules|vendor|lib/(?:python|pypy)[\\d.]+t?)/(.+)");

  private static final Pattern NATIVE_SOURCE =
      Pattern.compile("(?s).*\\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|rs|go)");

  private final SourceTree tree;
  private final @Nullable SourceTree baseline;
  private final Map<Frame, Placed> placed = new HashMap<>();
  private @Nullable List<String> editedNativeSources;
  private boolean hasClassSources;

  /** {@code isStranger} holds for a class of whose package the project has no source. */
  private record Placed(Frame frame, boolean isStranger) {}

  /**
   * Reads nothing yet.
   *
   * @param root the contender's checkout, or else the user's project
   * @param baselineRoot the baseline's checkout, if that is another
   */
  public ProjectFiles(Path root, @Nullable Path baselineRoot) {
    tree = new SourceTree(root);
    baseline = baselineRoot == null ? null : new SourceTree(baselineRoot);
  }

  /** It is called for every batch at every look, so whatever is slow is remembered. */
  public Profile place(Profile profile) {
    // Every frame is looked up first, since a stranger's role depends on what the others found.
    profile.seconds().keySet().forEach(stack -> stack.forEach(this::lookUp));
    return profile.mapped(stack -> stack.stream().map(this::place).toList());
  }

  /** Where only jars are at hand, nothing tells the project's classes from its libraries'. */
  private Frame place(Frame frame) {
    Placed found = lookUp(frame);
    return found.isStranger && hasClassSources
        ? Frame.library(frame.name(), frame.file())
        : found.frame;
  }

  private Placed lookUp(Frame frame) {
    return placed.computeIfAbsent(
        frame,
        any ->
            frame.isOwn() && frame.file().matches("[^/].*\\.java")
                ? ofClass(frame)
                : new Placed(ofFile(frame), false));
  }

  /** A class is known only by its package and name, as in {@code a/b/Outer.java}. */
  private Placed ofClass(Frame frame) {
    List<String> sources = tree.ofClass(frame.file());
    hasClassSources |= !sources.isEmpty();
    if (!sources.isEmpty()) {
      return new Placed(
          own(frame, sources.size() == 1 ? sources.get(0) : frame.file(), sources), false);
    }
    // A class need not have a file of its own name. One with no package is no library's.
    List<String> beside = tree.inPackageOf(frame.file());
    return new Placed(
        own(frame, frame.file(), beside), beside.isEmpty() && frame.file().contains("/"));
  }

  private Frame ofFile(Frame frame) {
    String whole = real(frame.file());
    Optional<String> within = tree.within(whole).or(() -> tree.within(frame.file()));
    Matcher installed = INSTALLED.matcher(whole.startsWith("/") ? whole : "");
    if (installed.matches() && !(frame.isOwn() && within.isPresent())) {
      Optional<String> source =
          installed.group(1).endsWith("-packages")
              ? tree.ofModule(installed.group(2))
              : Optional.empty();
      return source
          .map(file -> own(frame, file, List.of(file)))
          .orElseGet(() -> new Frame(frame.name(), installed.group(2), frame.line(), frame.role()));
    }
    String file =
        within.orElse(whole.matches("(?s)(\\.\\.)?/.*") ? SourceTree.nameOf(whole) : whole);
    if (!frame.isOwn()) {
      return new Frame(frame.name(), file, frame.line(), frame.role());
    }
    // A native function is known by its program alone, so any source may hold it.
    return own(frame, file, frame.line() == 0 ? editedNativeSources() : within.stream().toList());
  }

  private static String real(String file) {
    try {
      return file.startsWith("/") ? Folders.real(Path.of(file)).toString() : file;
    } catch (InvalidPathException e) {
      // A program may give its generated code any name for a file.
      return file;
    }
  }

  private Frame own(Frame frame, String file, List<String> sources) {
    boolean changed = sources.stream().anyMatch(source -> isChangedIn(source, frame));
    return new Frame(
        frame.name(), file, frame.line(), changed ? Frame.Role.CHANGED : Frame.Role.OWN);
  }

  /** A function has changed if the baseline's version of its file has none with the same text. */
  private boolean isChangedIn(String file, Frame frame) {
    SourceTree before = baseline;
    if (before == null || tree.hasSame(file, before)) {
      return false;
    }
    return tree.read(file).textsOf(frame).stream()
        .anyMatch(
            text ->
                before.versionsOf(file, tree).stream()
                    .noneMatch(version -> before.read(version).hasFunction(text)));
  }

  private List<String> editedNativeSources() {
    SourceTree before = baseline;
    if (editedNativeSources == null) {
      editedNativeSources =
          before == null
              ? List.of()
              : tree.all()
                  .filter(file -> NATIVE_SOURCE.matcher(file).matches())
                  .filter(file -> !tree.hasSame(file, before))
                  .toList();
    }
    return editedNativeSources;
  }
}
