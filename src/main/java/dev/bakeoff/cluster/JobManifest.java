package dev.bakeoff.cluster;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import dev.bakeoff.plan.Options;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The Indexed Job that runs a study's shards. It holds all that they need, so it is all there is to
 * delete.
 */
public final class JobManifest {
  /** Linux allows one variable 128 KiB. pod.sh joins up to four of them. */
  private static final int VARIABLE_LENGTH = 100_000;

  /**
   * Bakeoff's code for a mistake in the study, and the shell's and the runtime's for a missing
   * program.
   */
  private static final List<Integer> HOPELESS_EXIT_CODES = List.of(2, 126, 127, 128);

  /**
   * If Bakeoff is killed and cannot delete the Job, Kubernetes does so a day after it has ended.
   */
  private static final int KEPT_SECONDS = 86_400;

  static final String LABEL = "bakeoff-run";

  private final String name =
      "bakeoff-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  private final Options options;
  private final String text;

  /** {@code arguments} are those of {@code bakeoff study} in a pod. */
  public JobManifest(Options options, Parcel parcel, List<String> arguments) {
    this.options = options;
    Map<String, @Nullable Object> metadata = Json.object("name", name, "labels", labels());
    options
        .find(ClusterOptions.NAMESPACE)
        .ifPresent(namespace -> metadata.put("namespace", namespace));
    text =
        Json.pretty(
            Json.object(
                "apiVersion",
                "batch/v1",
                "kind",
                "Job",
                "metadata",
                metadata,
                "spec",
                job(pod(container(parcel, arguments)))));
  }

  String name() {
    return name;
  }

  /** It is JSON, which kubectl takes as it does YAML. */
  public String text() {
    return text;
  }

  private Object labels() {
    return Json.object("app.kubernetes.io/name", "bakeoff", LABEL, name);
  }

  private Object job(Object pod) {
    int shards = options.get(ClusterOptions.SHARDS);
    Object evictionsAreFree =
        Json.object(
            "action",
            "Ignore",
            "onPodConditions",
            List.of(Json.object("type", "DisruptionTarget", "status", "True")));
    Object mistakesAreFinal =
        Json.object(
            "action",
            "FailJob",
            "onExitCodes",
            Json.object("operator", "In", "values", HOPELESS_EXIT_CODES));
    Map<String, Object> job = new LinkedHashMap<>();
    job.put("completionMode", "Indexed");
    job.put("completions", shards);
    job.put("parallelism", shards);
    job.put("backoffLimit", shards + 2);
    job.put("podFailurePolicy", Map.of("rules", List.of(evictionsAreFree, mistakesAreFinal)));
    job.put("ttlSecondsAfterFinished", KEPT_SECONDS);
    job.put("template", Json.object("metadata", Map.of("labels", labels()), "spec", pod));
    return job;
  }

  private Object pod(Object container) {
    Object otherShards =
        Json.object(
            "topologyKey",
            "kubernetes.io/hostname",
            "labelSelector",
            Map.of("matchLabels", Map.of(LABEL, name)));
    Object apart =
        Map.of(
            "preferredDuringSchedulingIgnoredDuringExecution",
            List.of(Json.object("weight", 100, "podAffinityTerm", otherShards)));
    Map<String, Object> pod = new LinkedHashMap<>();
    pod.put("restartPolicy", "Never");
    pod.put("automountServiceAccountToken", false);
    pod.put("enableServiceLinks", false);
    // With the container's settings, this meets the strictest Pod Security Standard. The user's id
    // is left to the image, since some clusters assign their own and refuse any other.
    pod.put(
        "securityContext",
        Json.object("runAsNonRoot", true, "seccompProfile", Map.of("type", "RuntimeDefault")));
    pod.put("affinity", Map.of("podAntiAffinity", apart));
    pod.put("containers", List.of(container));
    return pod;
  }

  private Object container(Parcel parcel, List<String> arguments) {
    List<Object> variables =
        new ArrayList<>(
            List.of(
                Json.object(
                    "name",
                    "BAKEOFF_SHARDS",
                    "value",
                    options.get(ClusterOptions.SHARDS).toString())));
    String packed = parcel.packed();
    for (int from = 0; from < packed.length(); from += VARIABLE_LENGTH) {
      variables.add(
          Json.object(
              "name",
              "BAKEOFF_FILES_" + variables.size(),
              "value",
              packed.substring(from, Math.min(packed.length(), from + VARIABLE_LENGTH))));
    }
    // With requests equal to limits, a pod is the last to be evicted, and may get cores of its own.
    Object resources =
        Json.object(
            "cpu",
            options.get(ClusterOptions.POD_CPU),
            "memory",
            options.get(ClusterOptions.POD_MEMORY));
    Map<String, Object> container = new LinkedHashMap<>();
    container.put("name", "shard");
    container.put("image", options.get(ClusterOptions.IMAGE));
    container.put(
        "command", List.of("sh", "-c", Resources.text(JobManifest.class, "pod.sh"), "sh"));
    // Kubernetes fills $(NAME) in, and turns $$ into $, unless the sign is doubled.
    container.put(
        "args", arguments.stream().map(word -> word.replaceAll("\\$(?=[$(])", "\\$\\$")).toList());
    container.put("resources", Json.object("requests", resources, "limits", resources));
    container.put(
        "securityContext",
        Json.object(
            "allowPrivilegeEscalation", false, "capabilities", Map.of("drop", List.of("ALL"))));
    container.put(
        "envFrom",
        options.all(ClusterOptions.POD_SECRET).stream()
            .map(secret -> Map.of("secretRef", Map.of("name", secret)))
            .toList());
    container.put("env", variables);
    return container;
  }
}
