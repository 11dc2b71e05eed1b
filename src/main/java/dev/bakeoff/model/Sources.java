package dev.bakeoff.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a run was made from, with their secrets masked.
 *
 * @param study the study file, if there was one
 * @param files the services' templates
 * @param commit that of the git repository in which it ran, if it ran in one
 * @param ancestors for that commit and each revision's, its latest first parents: {@link
 *     Commit#abbreviated}, the nearest first, with spaces between. A site orders its runs by them
 * @param allowListed false if the run's texts have yet to pass the allow-list, as those of release
 *     0.1.0 and of other tools do
 */
public record Sources(
    @Nullable String study,
    Map<String, String> files,
    @Nullable Commit commit,
    Map<String, String> ancestors,
    boolean allowListed) {
  public static final Sources NONE = new Sources(null, Map.of(), null, Map.of(), false);

  public Sources descendedFrom(Map<String, String> byCommit) {
    return new Sources(study, files, commit, byCommit, allowListed);
  }

  /** The commit as journals and reports give it. */
  public @Nullable String commitText() {
    return commit == null ? null : commit.text();
  }

  public boolean hasUncommittedChanges() {
    return commit != null && commit.edited();
  }
}
