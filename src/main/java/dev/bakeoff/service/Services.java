package dev.bakeoff.service;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the servers of one study. Nothing starts before a trial needs it. */
public final class Services {
  private static final String SAMPLE_PORT = "50000";

  /** Numbering from here gives the revisions' folders paths of the same length. */
  private static final int FIRST_FOLDER = 100;

  private static final String NO_RESTART =
      "\n"
          + "It had started before, and was stopped for another case. Let it start with the files"
          + " that it left in {tmp}.";

  final Ports ports = new Ports();
  final Supervisor supervisor;

  private final Path root;
  private final Path scratch;
  private final Site sharedSite;
  private final Map<Path, Path> revisionFolders = new HashMap<>();
  private final Map<List<Service>, ServiceGroup> sharedGroups = new HashMap<>();
  private final List<ServiceGroup> ownGroups = new ArrayList<>();
  private final Set<ServiceGroup> startedBefore = new HashSet<>();
  private @Nullable ServiceGroup currentShared;
  private Optional<String> sharedFailure = Optional.empty();
  private String currentCase = "";
  private int folders;

  public Services(RunContext context, Site sharedSite) {
    this.sharedSite = sharedSite;
    root = context.openScratch();
    supervisor = new Supervisor(context);
    scratch = newFolder();
  }

  /** The placeholders that a contender will have, with made-up values. Nothing is created. */
  public static Map<String, String> samplePlaceholders(List<Service> shared, List<Service> own) {
    String folder = System.getProperty("java.io.tmpdir");
    Map<String, String> sample = new HashMap<>(Map.of("tmp", folder, "study.tmp", folder));
    for (Service service : Stream.concat(shared.stream(), own.stream()).toList()) {
      sample.put(service.name() + ".port", SAMPLE_PORT);
      sample.put(service.name() + ".tmp", folder);
    }
    // A bare {port} stands for a service only where there is no doubt which.
    if ((own.isEmpty() ? shared : own).size() == 1) {
      sample.put("port", SAMPLE_PORT);
    }
    return sample;
  }

  /** The scratch folder of the shared services. */
  public Path sharedFolder() {
    return scratch;
  }

  /** By the folder in which each revision runs, its scratch folder. */
  public Map<Path, Path> revisionFolders() {
    return Map.copyOf(revisionFolders);
  }

  Path newFolder() {
    try {
      return Files.createDirectory(root.resolve(Integer.toString(FIRST_FOLDER + folders++)));
    } catch (IOException e) {
      throw BadInput.cannot("make a scratch folder in " + root, e);
    }
  }

  /** What surrounds one contender in one case. Cases whose shared services are alike share them. */
  public Surroundings surroundings(
      String caseLabel,
      String owner,
      List<Service> sharedServices,
      List<Service> ownServices,
      Site site) {
    if (!(sharedServices.isEmpty() && ownServices.isEmpty()) && !Launchers.isLinux()) {
      throw new BadInput("services need Linux; start the servers yourself, and name them by URL");
    }
    ServiceGroup shared =
        sharedGroups.computeIfAbsent(
            sharedServices,
            services -> new ServiceGroup(this, services, "shared-", sharedSite, scratch, Map.of()));
    // What one revision's setup builds there must not take the place of another's.
    Path folder =
        site.isRevision()
            ? revisionFolders.computeIfAbsent(site.directory(), directory -> newFolder())
            : scratch;
    ServiceGroup own =
        new ServiceGroup(this, ownServices, owner + "-", site, folder, shared.placeholders());
    Map<String, String> sample = Map.copyOf(own.placeholders());
    ownGroups.add(own);
    return new Surroundings() {
      private ServerMeter meter = new ServerMeter(own);

      @Override
      public Map<String, String> placeholders() {
        return sample;
      }

      @Override
      public Optional<String> awaitShared() {
        return enter(caseLabel, shared);
      }

      @Override
      public void stopDuring(Runnable waiting) {
        own.stopDuring(waiting);
      }

      @Override
      public void slicesEnded() {
        meter.slicesEnded();
      }

      @Override
      public Outcome around(Work work) {
        meter = new ServerMeter(own);
        Outcome outcome = own.isEmpty() ? work.run(sample, () -> {}) : withOwn(own, meter, work);
        return shared.unlessDead(outcome);
      }

      @Override
      public Outcome aroundProfiled(UnaryOperator<Map<String, String>> samplers, Work work) {
        return shared.unlessDead(
            own.isEmpty() ? work.run(sample, () -> {}) : withOwnProfiled(own, samplers, work));
      }

      @Override
      public void stopKept() {
        own.stop(true);
      }

      @Override
      public List<Integer> ownProcesses() {
        return Proc.trees(own.roots());
      }

      @Override
      public double cpuSeconds() {
        return own.cpuSeconds() + shared.cpuSeconds();
      }
    };
  }

  /**
   * Between two races, stops the kept services, and lets shared ones that have died start again.
   */
  public void rest() {
    ownGroups.forEach(group -> group.stop(true));
    if (currentShared != null && sharedFailure.or(currentShared::death).isPresent()) {
      currentShared.stop(true);
      currentShared = null;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Optional<String> enter(String caseLabel, ServiceGroup shared) {
    if (!caseLabel.equals(currentCase)) {
      ownGroups.forEach(group -> group.stop(true));
    }
    currentCase = caseLabel;
    if (shared != currentShared) {
      if (currentShared != null) {
        currentShared.stop(true);
      }
      currentShared = shared;
      try {
        sharedFailure = Optional.empty();
        shared.start(null);
        startedBefore.add(shared);
      } catch (Supervisor.Down e) {
        sharedFailure =
            Optional.of(e.getMessage() + (startedBefore.contains(shared) ? NO_RESTART : ""));
      }
    }
    return sharedFailure.or(shared::death);
  }

  private static Outcome withOwnProfiled(
      ServiceGroup own, UnaryOperator<Map<String, String>> samplers, Surroundings.Work work) {
    try {
      own.renew();
      own.start(samplers);
      return own.unlessDead(work.run(own.placeholders(), () -> {}));
    } catch (Supervisor.Down e) {
      return Outcome.failed(String.valueOf(e.getMessage()));
    } finally {
      own.stop(false);
    }
  }

  private static Outcome withOwn(ServiceGroup own, ServerMeter meter, Surroundings.Work work) {
    Outcome outcome = null;
    try {
      own.renew();
      double startup = own.start(null);
      Map<Metric, Double> values;
      try {
        outcome = work.run(own.placeholders(), meter::start);
      } finally {
        values = meter.stop(outcome);
      }
      if (startup > 0) {
        values.put(Metric.seconds("startup_time"), startup);
      }
      outcome = own.unlessDead(meter.withCaveats(outcome.withValues(values)));
      return outcome;
    } catch (Supervisor.Down e) {
      return Outcome.failed(String.valueOf(e.getMessage()));
    } finally {
      own.stop(outcome == null || !outcome.ok());
    }
  }
}
