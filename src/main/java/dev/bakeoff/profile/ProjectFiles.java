package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Gives one contender's frames the paths that they have within its project. */
public final class ProjectFiles {
  private final Path root;

  /**
   * @param root the contender's checkout, or else the user's project
   * @param baselineRoot the baseline's checkout, if that is another
   */
  public ProjectFiles(Path root, @Nullable Path baselineRoot) {
    this.root = root;
  }

  /** It is called for every batch at every look, so whatever is slow must be remembered. */
  public Profile place(Profile profile) {
    return profile.mapped(stack -> stack.stream().map(this::place).toList());
  }

  private Frame place(Frame frame) {
    String file = frame.file();
    String within =
        file.startsWith(root + "/")
            ? file.substring(root.toString().length() + 1)
            : file.substring(file.lastIndexOf('/') + 1);
    return new Frame(frame.name(), within, frame.line(), frame.role());
  }
}
