package dev.bakeoff.cli;

import static dev.bakeoff.plan.ValueTypes.PATH;
import static dev.bakeoff.plan.ValueTypes.TEXT;

import dev.bakeoff.importer.ResultFile;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.Git;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.report.Display;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.site.Site;
import dev.bakeoff.site.SiteBranch;
import dev.bakeoff.site.SiteFolder;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code bakeoff publish}. */
final class PublishCommand implements Subcommand {
  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<Path> SITE =
        TABLE.add(Option.of("site", PATH, "DIR", "The site's folder."));
    static final Option<String> SITE_URL =
        TABLE.add(
            Option.of(
                "site-url",
                PublishCommand::siteUrl,
                "URL",
                "Where the site is served, for the links in its feed."));
    static final Option<String> BRANCH =
        TABLE.add(
            Option.of(
                "branch",
                TEXT,
                "NAME",
                "Commit the site to this branch of the current repository."));
    static final Option<Path> BRANCH_FOLDER =
        TABLE.add(
            Option.of(
                "branch-folder",
                PATH,
                "DIR",
                "The site's folder in the branch (default its top)."));
    static final Option<String> PUSH =
        TABLE.add(Option.of("push", TEXT, "REMOTE", "Push the branch there."));
    static final Option<Path> SSH_KEY =
        TABLE.add(Option.of("ssh-key", PATH, "FILE", "The private key to push with."));

    static {
      GateRequest.OPTIONS.forEach(TABLE::add);
    }
  }

  @Override
  public String name() {
    return "publish";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Add results to a static history site",
        "Add runs to a static history site, in a folder or on a git branch.",
        "bakeoff publish run.jsonl --branch gh-pages --push origin",
        "[JOURNAL...]",
        "The runs, as files or ids; the latest by default.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return Flags.TABLE;
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    Options options = arguments.options();
    Path site = options.orNull(Flags.SITE);
    String branch = options.orNull(Flags.BRANCH);
    String remote = options.orNull(Flags.PUSH);
    if (site == null && branch == null) {
      throw new BadInput("give --site DIR or --branch NAME");
    }
    if ((remote != null && branch == null) || (options.has(Flags.SSH_KEY) && remote == null)) {
      throw new BadInput("--ssh-key needs --push, and --push needs --branch");
    }
    Path folder = options.find(Flags.BRANCH_FOLDER).orElse(Path.of("")).normalize();
    if (folder.isAbsolute() || folder.startsWith("..")) {
      throw new BadInput("--branch-folder must be inside the branch");
    }
    Gate gate = GateRequest.of(options);
    Site.Update update =
        new Site.Update(
            arguments.journals().stream().map(journal -> addition(journal, gate)).toList(),
            options.orNull(Flags.SITE_URL),
            run -> {
              // Making a large site again from its journals takes minutes.
              interruption.check();
              return prepare(Redaction.of(run));
            },
            Git.in(Path.of("")),
            warning -> System.err.println("bakeoff: " + Text.printable(warning)));
    // Only a script that asks for a gate is told how the runs fared.
    int code =
        update.additions().stream()
            .filter(addition -> gate.isSet())
            .mapToInt(addition -> Reporter.exitCode(addition.analysis(), gate))
            .filter(each -> each != ExitCode.DONE)
            .min()
            .orElse(ExitCode.DONE);
    try {
      if (site != null) {
        tell(SiteFolder.publish(site, update), site.resolve("index.html").toString());
      }
      if (branch != null) {
        Git git =
            new Git(
                Path.of(""),
                options.find(Flags.SSH_KEY).map(PublishCommand::sshEnvironment).orElse(Map.of()));
        SiteBranch target =
            new SiteBranch(
                git, branch, folder.toString().isEmpty() ? "" : folder + "/", remote, interruption);
        tell(
            target.publish(update),
            branch + (remote == null ? "" : " on " + new Masker().mask(remote)));
      }
    } catch (IOException e) {
      throw BadInput.cannot("publish", e);
    }
    return code;
  }

  private static void requireJournal(Path file) {
    try {
      if (Files.isRegularFile(file)
          && Files.size(file) > 0
          && !new ResultFile(file.toString(), file).startsWithHeader()) {
        throw new BadInput(
            file
                + " is not a Bakeoff journal, which is all that publish takes; bakeoff report reads"
                + " other tools' results");
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  private static Site.Addition addition(Path journal, Gate gate) {
    requireJournal(journal);
    Run run = Redaction.of(JournalReader.read(journal));
    if (run.study().shard() != null) {
      throw new BadInput(
          journal
              + " is a shard; pool the shards first, with bakeoff report SHARD... --out JOURNAL");
    }
    GateRequest.requireInterleaved(gate, run.study());
    Site.Addition addition =
        prepare(gate.isSet() && run.bisection() == null ? run.with(gate) : run);
    gate.limits().forEach(limit -> Reporter.requireReachable(limit, addition.analysis()));
    return addition;
  }

  private static Site.Addition prepare(Run run) {
    Masker masker = new Masker();
    Display.Command command = ShownCommand.toRepeat(run, List.of(), masker);
    return new Site.Addition(
        Analysis.of(run),
        ReportOptions.display(Options.NONE, run.provenance(), false, command, masker),
        ShownCommand.toBisect(run));
  }

  private static String siteUrl(String text) {
    try {
      if (text.matches("https?://[^/@?#]+(/[^?#]*)?")) {
        return new URI(text.endsWith("/") ? text : text + "/").toASCIIString();
      }
    } catch (URISyntaxException e) {
      throw new BadInput("'" + text + "' is not a URL: " + e.getReason());
    }
    throw new BadInput(
        "must be the address of the site's folder, such as https://example.org/bench/");
  }

  private static Map<String, String> sshEnvironment(Path key) {
    FileChecks.requireReadable("the --ssh-key", key);
    return Map.of(
        "GIT_SSH_COMMAND",
        Shell.join(
            List.of("ssh", "-i", key.toAbsolutePath().toString(), "-o", "IdentitiesOnly=yes")));
  }

  private static void tell(boolean changed, String where) {
    System.out.println((changed ? "Published to " : "Already published in ") + where);
  }
}
