package dev.bakeoff.cluster;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Creates a Job, fetches each shard's journal as soon as it is done, and deletes the Job unless it
 * still has results that were not fetched.
 */
public final class JobRun {
  private static final Pattern JOURNAL =
      Pattern.compile("(?s)@bakeoff journal\\r?\n(.*)@bakeoff end");

  /** One failed pull may be a registry's hiccup, which the node tries again. */
  private static final Duration OBSTACLE_PATIENCE = Duration.ofSeconds(15);

  private static final Duration OUTAGE_PATIENCE = Duration.ofMinutes(2);

  /** The Role in docs/shards.md grants exactly these. To show a log, kubectl gets its pod first. */
  private static final List<String> RIGHTS =
      List.of(
          "create jobs.batch",
          "get jobs.batch",
          "delete jobs.batch",
          "list pods",
          "get pods",
          "get pods --subresource=log",
          "list events");

  private final JobManifest job;
  private final Options options;
  private final Interruption interruption;
  private final Consumer<String> progress;
  private final Kubectl kubectl;
  private final int shards;
  private final Map<Integer, Run> journals = new TreeMap<>();
  private final Set<String> said = new HashSet<>();

  /** By each pod that cannot start, since when. */
  private final Map<String, Instant> stuck = new HashMap<>();

  private Instant lastActive = Instant.now();
  private String state = "";

  /**
   * What came back.
   *
   * @param journals by shard; a shard that was run twice counts once
   * @param trouble why some are missing, unless Ctrl-C is why
   */
  public record Fetched(Map<Integer, Run> journals, @Nullable String trouble) {}

  public JobRun(
      JobManifest job, Options options, Interruption interruption, Consumer<String> progress) {
    this.job = job;
    this.options = options;
    this.interruption = interruption;
    this.progress = progress;
    kubectl = new Kubectl(options.orNull(ClusterOptions.NAMESPACE));
    shards = options.get(ClusterOptions.SHARDS);
  }

  public Fetched run() {
    boolean created = false;
    String trouble = null;
    try {
      requireRights();
      // Unlike apply, create keeps no second copy of the manifest in an annotation.
      kubectl.feed(job.text(), "create", "--filename=-");
      created = true;
      progress.accept(
          "Created the Job " + job.name() + ", with " + Words.count(shards, "shard") + ".");
      follow();
    } catch (Interrupted e) {
      // What has finished is still fetched and reported.
    } catch (IOException e) {
      // Ctrl-C reaches kubectl too, and its failure then says nothing.
      trouble = interruption.wasRequested() ? null : "kubectl: " + e.getMessage();
    } catch (BadInput e) {
      trouble = e.getMessage();
    }
    if (created && !fetchWhatIsLeft()) {
      return new Fetched(journals, (trouble == null ? "" : trouble + ". ") + whereResultsAre());
    }
    delete(created);
    return new Fetched(journals, trouble);
  }

  /** A right that is found missing only when the shards have finished would waste them. */
  private void requireRights() throws IOException {
    List<String> missing = new ArrayList<>();
    for (String right : RIGHTS) {
      if (!kubectl.may(right)) {
        missing.add(right.replace(" --subresource=", "/"));
      }
    }
    if (!missing.isEmpty()) {
      throw new BadInput(
          "--kubernetes: in this namespace you may not "
              + String.join(", ", missing)
              + "; docs/shards.md has a Role with the rights that it needs");
    }
  }

  /** Returns whether every finished shard's journal is now known to be here. */
  private boolean fetchWhatIsLeft() {
    boolean all = true;
    try {
      for (Pod pod : journals.size() < shards ? pods() : List.<Pod>of()) {
        try {
          fetchIfFinished(pod);
        } catch (IOException | BadInput e) {
          all = false;
        }
      }
    } catch (IOException e) {
      all = false;
    }
    return all;
  }

  private String whereResultsAre() {
    return "The Job "
        + job.name()
        + " is kept, since its pods' logs may hold results that were not fetched; docs/shards.md"
        + " says how to read them. Afterwards: "
        + kubectl.spell("delete", "job", job.name());
  }

  /** A create that failed may still have gone through, so the Job is deleted even then. */
  private void delete(boolean created) {
    try {
      kubectl.run(
          "delete",
          "job",
          job.name(),
          "--ignore-not-found",
          "--cascade=background",
          "--wait=false");
    } catch (IOException e) {
      if (created) {
        progress.accept(
            "Could not delete the Job ("
                + e.getMessage()
                + "). To do so: "
                + kubectl.spell("delete", "job", job.name()));
      }
    }
  }

  private void follow() throws IOException {
    Instant lastAnswer = Instant.now();
    while (journals.size() < shards) {
      interruption.sleep(Duration.ofMillis(500L + 10L * shards));
      try {
        look();
        lastAnswer = Instant.now();
      } catch (IOException e) {
        interruption.check();
        if (hasPassed(OUTAGE_PATIENCE, lastAnswer)) {
          throw e;
        }
        sayOnce("kubectl failed, and is tried again: " + e.getMessage());
      }
    }
  }

  private void look() throws IOException {
    // The Job is read first, so that if it has ended, the pods that are read next show all of that.
    String found =
        kubectl.run("get", "job", job.name(), "--ignore-not-found", "--output=jsonpath={.status}");
    if (found.isBlank()) {
      throw new BadInput("the Job " + job.name() + " has been deleted");
    }
    Node status = Json.parse(found);
    List<Pod> pods = pods();
    for (Pod pod : pods) {
      fetchIfFinished(pod);
      if (pod.is("Failed") && pod.wasEvicted()) {
        sayOnce(
            "The pod "
                + pod.name()
                + " was evicted, so Kubernetes runs shard "
                + pod.shard()
                + " again.");
      }
    }
    long running = pods.stream().filter(pod -> pod.is("Running")).count();
    String now =
        journals.size() + " of " + Words.count(shards, "shard") + " done, " + running + " running.";
    if (!now.equals(state)) {
      state = now;
      progress.accept(now);
    }
    lastActive = running > 0 ? Instant.now() : lastActive;
    if (journals.size() < shards) {
      requireAlive(status, pods);
      requireStarting(pods);
    }
  }

  private List<Pod> pods() throws IOException {
    return kubectl
        .run(
            "get",
            "pods",
            "--selector=" + JobManifest.LABEL + "=" + job.name(),
            "--output=" + Pod.LISTING)
        .lines()
        .map(Pod::parse)
        .toList();
  }

  private void fetchIfFinished(Pod pod) throws IOException {
    if (pod.is("Succeeded") && !journals.containsKey(pod.shard())) {
      journals.put(pod.shard(), fetch(pod));
      lastActive = Instant.now();
    }
  }

  private Run fetch(Pod pod) throws IOException {
    Matcher log = JOURNAL.matcher(kubectl.run("logs", pod.name()));
    String cut =
        "the log of the pod "
            + pod.name()
            + " lacks part of its journal, as when a node rotates logs sooner than at 10 MiB; use"
            + " more --shards";
    if (!log.find()) {
      throw new BadInput(cut);
    }
    // Gzip's checksum shows whether any line between the two marks was lost.
    try (InputStream journal =
        new GZIPInputStream(
            new ByteArrayInputStream(Base64.getMimeDecoder().decode(log.group(1))))) {
      return JournalReader.read("the journal of shard " + pod.shard(), journal);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInput(cut);
    }
  }

  private void requireAlive(Node status, List<Pod> pods) {
    if (Pod.condition(status, "Complete", "True").isPresent()) {
      throw new BadInput("a finished pod was removed before its journal could be fetched");
    }
    Optional<Node> failed =
        Pod.condition(status, "FailureTarget", "True")
            .or(() -> Pod.condition(status, "Failed", "True"));
    if (failed.isPresent()) {
      // Once the Job has failed, Kubernetes ends the other pods, which are not the cause.
      Optional<Pod> culprit =
          pods.stream()
              .filter(pod -> pod.is("Failed") && !pod.wasEvicted())
              .min(Comparator.comparing(pod -> !Pod.explain(failed.get()).contains(pod.name())));
      throw new BadInput(
          culprit
              .map(
                  pod ->
                      "shard " + pod.shard() + " failed (" + pod.failure() + ")" + lastWords(pod))
              .orElse("the Job failed: " + Pod.explain(failed.get())));
    }
  }

  private String lastWords(Pod pod) {
    try {
      String log =
          kubectl.run("logs", pod.name(), "--tail=20").strip().replaceAll("(?m)^bakeoff: ", "");
      return log.isEmpty() ? "" : ": " + log;
    } catch (IOException neverStarted) {
      return "";
    }
  }

  private void requireStarting(List<Pod> pods) throws IOException {
    Duration timeout = options.get(ClusterOptions.POD_START_TIMEOUT);
    String waitingFor = "";
    for (Pod pod : pods.stream().filter(each -> each.is("Pending")).toList()) {
      Optional<String> obstacle = pod.obstacle();
      if (obstacle.isPresent()
          && hasPassed(
              Collections.min(List.of(timeout, OBSTACLE_PATIENCE)),
              stuck.computeIfAbsent(pod.name(), unused -> Instant.now()))) {
        throw new BadInput("the pod of shard " + pod.shard() + " cannot start: " + obstacle.get());
      }
      waitingFor = obstacle.or(pod::unscheduled).orElse(waitingFor);
    }
    if (pods.stream().noneMatch(pod -> pod.is("Pending") || pod.is("Running"))
        && hasPassed(Duration.ofSeconds(2), lastActive)) {
      // A quota or a policy that refuses the pods shows only in the Job's events.
      waitingFor =
          kubectl
              .run(
                  "get",
                  "events",
                  "--field-selector=reason=FailedCreate,involvedObject.name=" + job.name(),
                  "--output=jsonpath={range .items[*]}{.message}{\"\\n\"}{end}")
              .lines()
              .findFirst()
              .orElse("");
    }
    if (hasPassed(timeout, lastActive) && stuck.isEmpty()) {
      throw new BadInput(
          "no pod has run for "
              + Amounts.roughly(Quantities.seconds(timeout))
              + (waitingFor.isEmpty() ? "" : ": " + waitingFor)
              + "; --pod-start-timeout waits longer");
    }
    if (!waitingFor.isEmpty()) {
      sayOnce("A pod is waiting: " + waitingFor);
    }
    stuck
        .keySet()
        .retainAll(pods.stream().filter(pod -> pod.obstacle().isPresent()).map(Pod::name).toList());
  }

  private static boolean hasPassed(Duration time, Instant since) {
    return Instant.now().isAfter(since.plus(time));
  }

  private void sayOnce(String message) {
    if (said.add(message)) {
      progress.accept(message);
    }
  }
}
