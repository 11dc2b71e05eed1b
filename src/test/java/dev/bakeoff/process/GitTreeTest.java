package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitTreeTest {
  @TempDir Path dir;

  private GitTree after(String script) throws Exception {
    Programs.require("git");
    String start =
        "set -e; git() { command git -c user.name=test -c user.email=test@example.com \"$@\"; };"
            + " git init -qb main; ";
    Captured.run(new ProcessBuilder("sh", "-c", start + script).directory(dir.toFile()), "")
        .orElse(IOException::new);
    return new GitTree(dir);
  }

  private List<String> names(List<Path> paths) {
    return paths.stream().map(path -> dir.relativize(path).toString()).toList();
  }

  @Test
  void anEditIsToldFromAStagedChange() throws Exception {
    GitTree.Status status =
        after(
                """
                touch same staged 'an edit' gone 'in conflict'; echo 1 >moved
                git add .; git commit -qm one
                git checkout -qb other; echo a >'in conflict'; git commit -qam a
                git checkout -q main; echo b >'in conflict'; git commit -qam b
                git merge -q other || true
                echo 1 >staged; git add staged; git mv moved here; echo 1 >'an edit'; rm gone; touch new
                """)
            .status();
    assertThat(status.commit()).isEqualTo(Git.in(dir).commit("HEAD"));
    assertThat(status.edited()).containsOnly("an edit", "gone", "in conflict");
    assertThat(status.changed())
        .containsOnly("an edit", "gone", "in conflict", "staged", "moved", "here");
  }

  @Test
  void aNewRepositoryHasNoCommit() throws Exception {
    assertThat(after("touch a; git add a").status().commit()).isEmpty();
  }

  @Test
  void whatGitIgnoresIsAmongTheOthersButNotAmongTheFiles() throws Exception {
    GitTree tree =
        after(
            """
            mkdir -p src/deep new/deep empty; touch src/deep/a src/gone; ln -s src link
            echo '*.o' >.gitignore; git add .; rm src/gone; touch src/deep/a.o new/deep/b
            git init -q inner; touch inner/c.o
            """);
    assertThat(names(tree.filesIn(dir)))
        .containsExactly(".gitignore", "inner/c.o", "link", "new/deep/b", "src/deep/a");
    assertThat(names(tree.filesIn(dir.resolve("src")))).containsExactly("src/deep/a");
    assertThat(tree.others())
        .containsExactlyElementsOf(
            Git.in(dir).list("ls-files", "-z", "--others", "--directory").stream()
                .map(dir::resolve)
                .toList());
  }
}
