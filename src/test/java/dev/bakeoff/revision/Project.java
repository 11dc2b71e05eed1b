package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.List;

/**
 * A repository whose code prints its cost: 1 on main, and 2 on the branch that is checked out. So a
 * test can tell which code each revision ran without timing it.
 */
abstract class Project extends Cli {
  static final String GIT =
      "git() { command git -c user.name=test -c user.email=test@example.com"
          + " -c protocol.file.allow=always \"$@\"; }; ";
  static final String COST = " --extract 'cost=(?<cost>\\d+)' --metric cost:1:lower --primary cost";
  static final String REVISIONS = " --git-rev main,HEAD -r 1 --summary - ";

  /**
   * Runs {@code tracked} in a new repository, and then {@code untracked} once it has both commits.
   */
  void project(String tracked, String untracked) throws Exception {
    Programs.require("git");
    // Python then writes and reads compiled modules, as it does for most users.
    environment.put("PYTHONDONTWRITEBYTECODE", "");
    shell(
            "set -e; "
                + GIT
                + "script() { mkdir -p \"$(dirname \"$1\")\"; printf '#!/bin/sh\\n"
                + "%s\\n"
                + "' \"$2\" >\"$1\"; chmod +x \"$1\"; }; git init -qb main 'my repo'; cd 'my"
                + " repo'\n"
                + tracked
                + "\n"
                + "git add -A; git commit -qm one; git checkout -qb slow\n"
                + "git grep -lz cost=1 | xargs -0 -r sed -i s/cost=1/cost=2/; git commit -qam two"
                + " --allow-empty\n"
                + untracked)
        .expect(0);
  }

  /**
   * Runs a line in the repository, with {@code B} for Bakeoff, and sees that it writes nothing
   * there.
   */
  Result run(String line) throws Exception {
    String listing = "find 'my repo' -name .git -prune -o -printf '%p %s %T@\\n' | sort";
    String before = shell(listing).out();
    Result result = shell("B() { '" + BAKEOFF + "' \"$@\"; }; cd 'my repo'; " + line);
    assertThat(shell(listing).out()).as("the user's tree").isEqualTo(before);
    return result;
  }

  void expectOwnCode(String line) throws Exception {
    JsonNode result = run(line).expect(0).first();
    assertThat(List.of(mean(result, 0, "cost"), mean(result, 1, "cost")))
        .as(line)
        .containsExactly(1.0, 2.0);
    assertThat(caveats(result)).doesNotContain("changes_unread", "checkout_unused", "unwatched");
  }
}
