package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.html.Templates;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works out the files that add runs to a history site. It writes nothing itself. */
public final class Site {

  static final String INDEX = "index.html";

  private final Map<String, PublishedRun> runsById = new HashMap<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private String id = "";
  private @Nullable String url;

  /**
   * A run that has passed the allow-list, and how its page is to look.
   *
   * @param command the words that {@code bakeoff bisect} takes after its range; empty if none do
   */
  public record Addition(Analysis analysis, Display display, List<String> command) {
    public Addition(Analysis analysis, Display display) {
      this(analysis, display, List.of());
    }
  }

  /**
   * What to publish.
   *
   * @param url where the site is served, ending in a slash; null to keep what it has
   * @param allowList masks a run of release 0.1.0 as a new one is masked, so that the two can be
   *     compared
   */
  public record Update(
      List<Addition> additions, @Nullable String url, UnaryOperator<Run> allowList) {}

  /** Reads a file of the site as it is now. */
  interface Reader {
    /** Null if there is no such file. */
    @Nullable String read(String path) throws IOException;
  }

  private Site() {}

  /**
   * By path, each file before any that links to it, and the manifest last; none if the site has
   * these runs already. Other runs' pages are not among them.
   */
  static Map<String, byte[]> changes(Reader existing, Update update) throws IOException {
    Site site = new Site();
    String manifest = existing.read(Manifest.FILE);
    if (manifest != null) {
      site.load(Manifest.parse(manifest));
    }
    boolean moved = update.url != null && !update.url.equals(site.url);
    site.url = moved ? update.url : site.url;
    Set<String> studies = new LinkedHashSet<>();
    for (Addition addition : update.additions) {
      PublishedRun run = PublishedRun.of(addition.analysis, addition.command);
      PublishedRun known = site.runsById.get(run.id());
      // A run that was resumed since has more trials.
      if (known == null || known.trials() < run.trials()) {
        if (studies.isEmpty()) {
          new TreeMap<>(Templates.siteAssets())
              .forEach((name, text) -> site.put("assets/" + name, text));
        }
        site.id = site.id.isEmpty() ? PublishedRun.uuid("site " + run.id()) : site.id;
        site.completeEntriesLike(run, existing, update.allowList);
        studies.add(site.join(run));
        site.files.put(journalOf(run), Journal.bytesOf(addition.analysis.run()));
        site.put(
            "runs/" + run.id() + "/" + INDEX,
            SitePages.runPage(requireNonNull(site.runsById.get(run.id())), addition));
      }
    }
    if (!studies.isEmpty() || moved) {
      site.addListings();
    }
    if (manifest == null) {
      site.requireNothingOverwritten(existing);
    }
    return site.files;
  }

  /** Without a manifest, only a publish that crashed after its first file has left files here. */
  private void requireNothingOverwritten(Reader existing) throws IOException {
    boolean first = true;
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      String there = existing.read(file.getKey());
      if (first && new String(file.getValue(), UTF_8).equals(there)) {
        return;
      }
      if (there != null) {
        throw new BadInput(
            "the site would replace a file "
                + file.getKey()
                + " that is not Bakeoff's; choose another --site or --branch-folder");
      }
      first = false;
    }
  }

  private static String journalOf(PublishedRun run) {
    return "runs/" + run.id() + "/journal.jsonl";
  }

  /**
   * An earlier release listed less of a run, or told its setups by another rule. Its journal has
   * what it takes for a new run to continue its lines.
   */
  private void completeEntriesLike(
      PublishedRun added, Reader existing, UnaryOperator<Run> allowList) throws IOException {
    // The release showed values that are masked today, so such a name may have been any other.
    boolean masked = added.points().keySet().stream().anyMatch(name -> name.contains(Masker.MASK));
    for (PublishedRun old : List.copyOf(runsById.values())) {
      boolean related =
          masked
              || old.study().equals(added.study())
              || Objects.equals(old.family(), added.family())
              || !Collections.disjoint(old.points().keySet(), added.points().keySet());
      String journal = old.isOutdated() && related ? existing.read(journalOf(old)) : null;
      if (journal != null) {
        Run run =
            JournalReader.read(journalOf(old), new ByteArrayInputStream(journal.getBytes(UTF_8)));
        PublishedRun remade = PublishedRun.of(Analysis.of(allowList.apply(run)));
        runsById.put(old.id(), remade.inStudy(old.study()));
      }
    }
  }

  /**
   * Adds a run, and returns its study: that of the oldest run of its family, which all then share.
   */
  private String join(PublishedRun run) {
    List<PublishedRun> family =
        runsById.values().stream()
            .filter(other -> Objects.equals(other.family(), run.family()))
            .toList();
    String study =
        family.stream().min(Comparator.comparing(PublishedRun::started)).orElse(run).study();
    family.forEach(other -> runsById.put(other.id(), other.inStudy(study)));
    runsById.put(run.id(), run.inStudy(study));
    return study;
  }

  private void load(Manifest manifest) {
    id = manifest.id();
    url = manifest.url();
    manifest.runs().forEach(run -> runsById.put(run.id(), run));
  }

  private void put(String path, String text) {
    files.put(path, text.getBytes(UTF_8));
  }

  private void addListings() {
    List<PublishedRun> newestFirst =
        runsById.values().stream()
            .sorted(
                Comparator.comparing(PublishedRun::started)
                    .thenComparing(PublishedRun::id)
                    .reversed())
            .toList();
    SitePages.listings(id, url, newestFirst, new History(newestFirst, Map.of())).forEach(this::put);
    put(Manifest.FILE, new Manifest(Manifest.FORMAT, id, url, newestFirst).text());
  }
}
