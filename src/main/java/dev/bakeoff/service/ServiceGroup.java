package dev.bakeoff.service;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.ServiceTrees;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.Placeholders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Services that start together, in order: the shared ones, or one contender's. */
final class ServiceGroup {
  private final Services study;
  private final List<Service> services;
  private final String owner;
  private final Map<String, String> placeholders;
  private final Map<String, Supervisor.Running> running = new LinkedHashMap<>();
  private final Site site;
  private final Path studyFolder;
  private Path scratch;
  private ServiceTrees trees = new ServiceTrees(this::roots);

  ServiceGroup(
      Services study,
      List<Service> services,
      String owner,
      Site site,
      Path studyFolder,
      Map<String, String> inherited) {
    this.study = study;
    this.services = services;
    this.owner = owner;
    this.site = site;
    this.studyFolder = studyFolder;
    scratch = studyFolder;
    placeholders = new HashMap<>(inherited);
    placeholders.put("study.tmp", studyFolder.toString());
    assignPorts();
  }

  private void assignPorts() {
    for (Service service : services) {
      if (!running.containsKey(service.name())) {
        placeholders.put(service.name() + ".port", Integer.toString(study.ports.take()));
      }
      placeholders.put(service.name() + ".tmp", scratch.toString());
    }
    placeholders.put("tmp", scratch.toString());
    if (services.size() > 1) {
      // It would be a shared service's, and the wrong server would be measured.
      placeholders.remove("port");
    } else if (services.size() == 1) {
      placeholders.put("port", placeholders.getOrDefault(services.get(0).name() + ".port", ""));
    }
  }

  Map<String, String> placeholders() {
    return placeholders;
  }

  boolean isEmpty() {
    return services.isEmpty();
  }

  /** Gives a trial an empty folder and new ports, unless a kept service still has them. */
  void renew() {
    if (services.stream().noneMatch(Service::keep) || running.isEmpty()) {
      if (!scratch.equals(studyFolder)) {
        Folders.delete(scratch);
      }
      scratch = study.newFolder();
    }
    assignPorts();
    // The last trial's process ids may be anyone's by now.
    trees = new ServiceTrees(this::roots);
  }

  /**
   * Starts those that are not running, and returns the seconds that they took; 0 if none.
   *
   * @param samplers in a profiled trial, what adds to each service's variables
   */
  double start(@Nullable UnaryOperator<Map<String, String>> samplers) throws Supervisor.Down {
    double seconds = 0;
    for (Service service : services) {
      if (!running.containsKey(service.name())) {
        Map<String, String> own = new HashMap<>(placeholders);
        own.put("port", placeholders.getOrDefault(service.name() + ".port", ""));
        own.putAll(service.parameters());
        own.put("dir", site.directory().toAbsolutePath().toString());
        Supervisor.Running started =
            study.supervisor.context.during(
                "starting the service " + service.name(),
                () ->
                    study.supervisor.start(
                        site.adapt(service),
                        owner,
                        site.directory(),
                        scratch,
                        text -> site.paths().apply(Placeholders.fill(text, own)),
                        samplers));
        running.put(service.name(), started);
        seconds += started.startupSeconds;
      }
    }
    return seconds;
  }

  Optional<String> death() {
    return running.values().stream().flatMap(each -> each.death().stream()).findFirst();
  }

  /** The outcome of a trial, which has failed if one of these has died. */
  Outcome unlessDead(Outcome outcome) {
    return death().map(reason -> outcome.rejected(Status.FAILED, reason)).orElse(outcome);
  }

  double cpuSeconds() {
    return Proc.cpuSeconds(Proc.trees(roots()));
  }

  List<Integer> roots() {
    return running.values().stream().flatMap(each -> each.watchdog.roots().stream()).toList();
  }

  /** Holds their processes with SIGSTOP for as long as {@code waiting} takes. */
  void stopDuring(Runnable waiting) {
    if (running.isEmpty()) {
      waiting.run();
    } else {
      trees.stopDuring(waiting);
    }
  }

  /** Stops them, last first. */
  void stop(boolean keptOnesToo) {
    for (int i = services.size() - 1; i >= 0; i--) {
      Supervisor.Running each =
          (keptOnesToo || !services.get(i).keep()) ? running.remove(services.get(i).name()) : null;
      if (each != null) {
        study.supervisor.stop(each);
      }
    }
  }
}
