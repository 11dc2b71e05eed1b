package dev.bakeoff.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One of a Job's pods, as Kubernetes last described it.
 *
 * @param shard counted from 1
 */
record Pod(String name, int shard, Node status) {
  /** It asks for a line for each pod, without the spec, which holds all the study's files. */
  static final String LISTING =
      "jsonpath={range .items[*]}{.metadata.name}"
          + " {.metadata.annotations.batch\\.kubernetes\\.io/job-completion-index} {.status}{\"\\n"
          + "\"}{end}";

  /** While a container waits for these reasons, nothing is wrong. */
  private static final Set<String> STARTING = Set.of("ContainerCreating", "PodInitializing");

  static Pod parse(String line) {
    String[] fields = line.split(" ", 3);
    return new Pod(fields[0], Integer.parseInt(fields[1]) + 1, Json.parse(fields[2]));
  }

  boolean is(String phase) {
    return phase.equals(status.get("phase").textOrNull());
  }

  /** Why its container cannot be started, such as an image that cannot be pulled. */
  Optional<String> obstacle() {
    return containerState("waiting")
        .filter(
            state ->
                !STARTING.contains(
                    requireNonNullElse(state.get("reason").textOrNull(), "ContainerCreating")))
        .map(Pod::explain);
  }

  /** Why no node has taken it. That may pass, as when a cluster grows. */
  Optional<String> unscheduled() {
    return condition(status, "PodScheduled", "False").map(Pod::explain);
  }

  boolean wasEvicted() {
    return "Evicted".equals(status.get("reason").textOrNull())
        || condition(status, "DisruptionTarget", "True").isPresent();
  }

  /** How it ended, if it has failed. */
  String failure() {
    return status.get("reason").isPresent()
        ? explain(status)
        : containerState("terminated")
            .map(state -> explain(state) + ", exit code " + state.get("exitCode").textOrNull())
            .orElse("failed");
  }

  private Optional<Node> containerState(String state) {
    return status.get("containerStatuses").items().stream()
        .map(container -> container.get("state").get(state))
        .filter(Node::isPresent)
        .findFirst();
  }

  /** A condition in the status of a pod or of a Job. */
  static Optional<Node> condition(Node status, String type, String value) {
    return status.get("conditions").items().stream()
        .filter(
            each ->
                type.equals(each.get("type").textOrNull())
                    && value.equals(each.get("status").textOrNull()))
        .findFirst();
  }

  /** Kubernetes' own reason and message. */
  static String explain(Node state) {
    return Stream.of("reason", "message")
        .map(key -> state.get(key).textOrNull())
        .filter(Objects::nonNull)
        .collect(joining(": "));
  }
}
