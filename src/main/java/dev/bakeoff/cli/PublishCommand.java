package dev.bakeoff.cli;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.Shell;
import dev.bakeoff.site.Site;
import dev.bakeoff.site.SiteBranch;
import dev.bakeoff.site.SiteFolder;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bakeoff publish}. */
@Command(
    description = "Add runs to a static history site, in a folder or on a git branch.",
    footer = "  bakeoff publish run.jsonl --branch gh-pages --push origin")
final class PublishCommand implements Subcommand {
  @Parameters(paramLabel = "JOURNAL", description = "The runs; the latest by default.")
  List<Path> journals = new ArrayList<>();

  @Option(names = "--site", paramLabel = "DIR", description = "The site's folder.")
  @Nullable Path site;

  @Option(
      names = "--branch",
      paramLabel = "NAME",
      description = "Commit the site to this branch of the current repository.")
  @Nullable String branch;

  @Option(
      names = "--branch-folder",
      paramLabel = "DIR",
      description = "Where in the branch; its top by default.")
  String branchFolder = "";

  @Option(names = "--push", paramLabel = "REMOTE", description = "Push the branch there.")
  @Nullable String remote;

  @Option(names = "--ssh-key", paramLabel = "FILE", description = "The private key to push with.")
  @Nullable Path sshKey;

  @Override
  public int call(Invocation invocation) {
    if (site == null && branch == null) {
      throw new BadInput("give --site DIR or --branch NAME");
    }
    if ((remote != null && branch == null) || (sshKey != null && remote == null)) {
      throw new BadInput("--ssh-key needs --push, and --push needs --branch");
    }
    Path folder = Path.of(branchFolder).normalize();
    if (folder.isAbsolute() || folder.startsWith("..")) {
      throw new BadInput("--branch-folder must be inside the branch");
    }
    List<Site.Addition> additions =
        (journals.isEmpty() ? List.of(StateFolder.latest()) : journals)
            .stream()
                .map(
                    journal -> new Site.Addition(journal, Analysis.of(JournalReader.read(journal))))
                .toList();
    try {
      if (site != null) {
        tell(SiteFolder.publish(site, additions), site.resolve("index.html").toString());
      }
      if (branch != null) {
        SiteBranch target =
            new SiteBranch(
                new Git(Path.of(""), sshEnvironment()),
                branch,
                folder.toString().isEmpty() ? "" : folder + "/",
                remote,
                invocation.interruption());
        tell(
            target.publish(additions),
            branch + (remote == null ? "" : " on " + Secrets.mask(remote)));
      }
    } catch (IOException e) {
      throw BadInput.cannot("publish", e);
    }
    return ExitCode.DONE;
  }

  private Map<String, String> sshEnvironment() {
    if (sshKey == null) {
      return Map.of();
    }
    FileChecks.requireReadable("the --ssh-key", sshKey);
    return Map.of(
        "GIT_SSH_COMMAND",
        Shell.join(
            List.of("ssh", "-i", sshKey.toAbsolutePath().toString(), "-o", "IdentitiesOnly=yes")));
  }

  private static void tell(boolean changed, String where) {
    System.out.println((changed ? "Published to " : "Already published in ") + where);
  }
}
