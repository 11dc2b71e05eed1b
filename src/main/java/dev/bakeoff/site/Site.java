package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.bakeoff.io.Json;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.Git;
import dev.bakeoff.report.Display;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a history site should hold once some runs are added, and stages the files that
 * differ. The runs' journals are the record: any other file that is lost is made again.
 */
public final class Site {
  static final String INDEX = "index.html";

  private static final String JOURNAL = "journal.jsonl";
  private static final String ENTRY = "entry.json";
  private static final String HISTORY = "runs/history.json";

  private final SiteFiles existing;
  private final Update update;
  private final Path staging;
  private final Set<String> staged = new LinkedHashSet<>();
  private final Addresses addresses = new Addresses();

  /** By id, every run, with the address at which its trend was when it was first published. */
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  private final Set<String> withSoundPage = ConcurrentHashMap.newKeySet();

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
   * @param prepare does for one of the site's own journals what was done for the additions
   * @param repository is asked in which order the commits came; it need not be a repository
   */
  public record Update(
      List<Addition> additions,
      @Nullable String url,
      Function<Run, Addition> prepare,
      Git repository,
      Consumer<String> warnings) {}

  /** What repositories have told, which the next publish may have no repository to ask for. */
  private record Told(Map<String, List<String>> ancestors) {}

  private Site(SiteFiles existing, Update update, Path staging) {
    this.existing = existing;
    this.update = update;
    this.staging = staging;
  }

  /**
   * Writes the new and changed files in {@code staging}, and returns their paths: a run's before
   * any that lists it, and the manifest last.
   */
  static List<String> stage(SiteFiles existing, Update update, Path staging) throws IOException {
    Site site = new Site(existing, update, staging);
    try {
      site.stage();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return List.copyOf(site.staged);
  }

  private void stage() throws IOException {
    String manifest = existing.text(Manifest.FILE);
    Manifest.Head head = Manifest.headOf(manifest);
    boolean listed = head != null;
    head = head != null ? head : Manifest.recoveredFrom(existing.text("feed.xml"));
    load(head, manifest);
    boolean isOurs = listed || !entries.isEmpty();
    if (isOurs && !listed) {
      update.warnings.accept(
          "the site's " + Manifest.FILE + " was lost or damaged, and is made again from its runs");
    }
    addAll();
    List<PublishedRun> runs = settleRunPages();
    String id =
        requireNonNullElseGet(
            head.id(), () -> PublishedRun.uuid("site " + runs.get(runs.size() - 1).id()));
    list(id, update.url != null ? update.url : head.url(), runs);
    for (String path : isOurs ? Set.<String>of() : staged) {
      if (existing.read(path) != null) {
        throw new BadInput(
            "the site would replace a file "
                + path
                + " that is not Bakeoff's; choose another --site or --branch-folder");
      }
    }
  }

  private static String pathOf(String id, String file) {
    return "runs/" + id + "/" + file;
  }

  /** Takes each run from its entry, else from its journal, else from the manifest. */
  private void load(Manifest.Head head, String manifest) throws IOException {
    Map<String, String> studies = new HashMap<>();
    head.runs().forEach(run -> studies.put(run.id(), run.study()));
    Set<String> ids = new TreeSet<>(existing.runIds());
    ids.addAll(studies.keySet());
    ids.parallelStream().forEach(this::readEntry);
    entries.values().stream()
        .map(Entry::run)
        .sorted(PublishedRun.BY_START)
        .forEach(addresses::place);
    for (String id : ids) {
      if (!entries.containsKey(id)) {
        remake(id, studies.get(id));
      }
    }
    // Where the manifest is the only record of a run, damage to it is an error, and it is kept.
    if (entries.isEmpty() ? !manifest.isEmpty() : !entries.keySet().containsAll(studies.keySet())) {
      for (Manifest.Listed run : Manifest.parse(manifest).runs()) {
        if (!entries.containsKey(run.id())) {
          entries.put(run.id(), new Entry(Entry.FORMAT, null, false, List.of(), run.remains()));
          addresses.place(run.remains());
          if (existing.read(pathOf(run.id(), INDEX)) != null) {
            withSoundPage.add(run.id());
          }
        }
      }
    }
  }

  private void readEntry(String id) {
    try {
      Entry entry = Manifest.tryToRead(existing.text(pathOf(id, ENTRY)), Entry.class);
      if (entry != null && entry.format() == Entry.FORMAT && entry.run().id().equals(id)) {
        entries.put(id, entry);
        if (entry.page() != null && existing.holds(pathOf(id, INDEX), entry.page())) {
          withSoundPage.add(id);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Makes a run's entry and page from the site's copy of its journal, if that can be done.
   *
   * @param study where its trend has been; null if that is not known
   */
  private void remake(String id, @Nullable String study) throws IOException {
    String path = pathOf(id, JOURNAL);
    byte[] journal = existing.read(path);
    if (journal == null) {
      return;
    }
    try {
      Run run = JournalReader.read(path, new ByteArrayInputStream(journal));
      Addition addition = update.prepare.apply(run);
      Entry entry = Entry.of(addition);
      if (!entry.run().id().equals(id) || isOutdone(entry)) {
        throw new BadInput(path + " is not the journal that was published there");
      }
      String released = Addresses.released(run.study());
      boolean wasReleased = study == null && existing.read(Addresses.pathOf(released)) != null;
      keep(entry, addition, wasReleased ? released : study);
    } catch (BadInput e) {
      update.warnings.accept(
          "the site's " + e.getMessage() + "; publish that run's own journal again to mend it");
    }
  }

  private boolean isOutdone(Entry entry) {
    Entry known = entries.get(entry.run().id());
    return known != null && Entry.FULLNESS.compare(known, entry) > 0;
  }

  private Optional<Entry> replacementOf(Entry entry) {
    return entry.partial()
        ? entries.values().stream()
            .filter(entry::isReplacedBy)
            .max(Entry.FULLNESS.thenComparing(Entry::run, PublishedRun.BY_START))
        : Optional.empty();
  }

  private void addAll() throws IOException {
    for (Addition addition : update.additions) {
      Entry entry = Entry.of(addition);
      String id = entry.run().id();
      if (!isOutdone(entry) && replacementOf(entry).isEmpty()) {
        put(pathOf(id, JOURNAL), Journal.bytesOf(addition.analysis.run()));
        Entry known = entries.get(id);
        keep(entry, addition, known == null ? null : known.run().study());
      }
    }
  }

  private void keep(Entry entry, Addition addition, @Nullable String study) throws IOException {
    PublishedRun run = study == null ? entry.run() : entry.run().inStudy(study);
    PublishedRun placed = addresses.place(run);
    byte[] page = SitePages.runPage(placed, addition).getBytes(UTF_8);
    Entry kept = entry.with(SiteFiles.Checksum.of(page), study == null ? placed : run);
    put(pathOf(run.id(), INDEX), page);
    put(pathOf(run.id(), ENTRY), Json.line(kept) + "\n");
    entries.put(run.id(), kept);
    withSoundPage.add(run.id());
  }

  /**
   * Mends the runs' pages, and makes old addresses lead to the new ones. Returns the runs that are
   * to be listed, the newest first.
   */
  private List<PublishedRun> settleRunPages() throws IOException {
    List<PublishedRun> listed = new ArrayList<>();
    Map<String, String> redirects = new TreeMap<>();
    for (Entry entry : new TreeMap<>(entries).values()) {
      PublishedRun run = entry.run();
      Entry fuller = replacementOf(entry).orElse(null);
      if (fuller != null) {
        String target = "../" + fuller.run().id() + "/" + INDEX;
        redirects.put(pathOf(run.id(), INDEX), SitePages.redirect(run.title(), target));
        continue;
      }
      if (!withSoundPage.contains(run.id())) {
        remake(run.id(), run.study());
        if (!withSoundPage.contains(run.id())) {
          update.warnings.accept(
              "the page of the run " + run.id() + " cannot be made again without its journal");
        }
      }
      PublishedRun placed = addresses.place(requireNonNull(entries.get(run.id())).run());
      if (!addresses.isTaken(run.study())) {
        redirects.put(
            Addresses.pathOf(run.study()),
            SitePages.redirect(run.title(), placed.study() + ".html"));
      }
      listed.add(placed);
    }
    for (Map.Entry<String, String> redirect : redirects.entrySet()) {
      put(redirect.getKey(), redirect.getValue());
    }
    listed.sort(PublishedRun.BY_START.reversed());
    return listed;
  }

  private void list(String id, @Nullable String url, List<PublishedRun> newestFirst)
      throws IOException {
    // In a large site, the manifest takes about as long as the pages.
    Future<String> manifest =
        Background.THREADS.submit(
            () ->
                new Manifest(
                        Manifest.FORMAT,
                        id,
                        url,
                        newestFirst.stream().map(Manifest.Listed::of).toList())
                    .text());
    Ancestry history = new Ancestry(newestFirst, toldOf(newestFirst));
    for (Map.Entry<String, String> page :
        SitePages.listings(id, url, newestFirst, history).entrySet()) {
      put(page.getKey(), page.getValue());
    }
    put(Manifest.FILE, Background.await(manifest));
  }

  /** Nothing is forgotten, since a shallow clone or a rebased one knows less than was known. */
  private Map<String, List<String>> toldOf(List<PublishedRun> runs) throws IOException {
    Told before = Manifest.tryToRead(existing.text(HISTORY), Told.class);
    Map<String, List<String>> told = new TreeMap<>(before == null ? Map.of() : before.ancestors);
    Ancestry.ask(update.repository, runs)
        .forEach(
            (commit, ancestors) ->
                told.merge(
                    commit,
                    ancestors,
                    (old, now) -> Stream.concat(old.stream(), now.stream()).distinct().toList()));
    if (!told.isEmpty()) {
      put(HISTORY, Json.line(new Told(told)) + "\n");
    }
    return told;
  }

  private void put(String path, String text) throws IOException {
    put(path, text.getBytes(UTF_8));
  }

  private void put(String path, byte[] content) throws IOException {
    if (staged.contains(path) || !existing.holds(path, SiteFiles.Checksum.of(content))) {
      Files.createDirectories(staging.resolve(path).getParent());
      Files.write(staging.resolve(path), content);
      staged.add(path);
    }
  }
}
