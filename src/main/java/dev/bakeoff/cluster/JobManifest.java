package dev.bakeoff.cluster;

import dev.bakeoff.cluster.KubernetesApi.Affinity;
import dev.bakeoff.cluster.KubernetesApi.AffinityTerm;
import dev.bakeoff.cluster.KubernetesApi.Allotment;
import dev.bakeoff.cluster.KubernetesApi.AntiAffinity;
import dev.bakeoff.cluster.KubernetesApi.Condition;
import dev.bakeoff.cluster.KubernetesApi.Container;
import dev.bakeoff.cluster.KubernetesApi.ContainerSecurity;
import dev.bakeoff.cluster.KubernetesApi.ExitCodeMatch;
import dev.bakeoff.cluster.KubernetesApi.FailurePolicy;
import dev.bakeoff.cluster.KubernetesApi.FailureRule;
import dev.bakeoff.cluster.KubernetesApi.Job;
import dev.bakeoff.cluster.KubernetesApi.JobSpec;
import dev.bakeoff.cluster.KubernetesApi.LabelSelector;
import dev.bakeoff.cluster.KubernetesApi.Metadata;
import dev.bakeoff.cluster.KubernetesApi.PodSecurity;
import dev.bakeoff.cluster.KubernetesApi.PodSpec;
import dev.bakeoff.cluster.KubernetesApi.PodTemplate;
import dev.bakeoff.cluster.KubernetesApi.Requirements;
import dev.bakeoff.cluster.KubernetesApi.Variable;
import dev.bakeoff.cluster.KubernetesApi.VariableSource;
import dev.bakeoff.cluster.KubernetesApi.WeightedTerm;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import dev.bakeoff.plan.Options;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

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
    Metadata metadata = new Metadata(name, labels(), options.orNull(ClusterOptions.NAMESPACE));
    JobSpec spec = job(pod(container(parcel, arguments)));
    text = Json.pretty(new Job("batch/v1", "Job", metadata, spec));
  }

  String name() {
    return name;
  }

  /** It is JSON, which kubectl takes as it does YAML. */
  public String text() {
    return text;
  }

  private Map<String, String> labels() {
    return new TreeMap<>(Map.of("app.kubernetes.io/name", "bakeoff", LABEL, name));
  }

  private JobSpec job(PodSpec pod) {
    int shards = options.get(ClusterOptions.SHARDS);
    FailureRule evictionsAreFree =
        new FailureRule("Ignore", List.of(new Condition("DisruptionTarget", "True")), null);
    FailureRule mistakesAreFinal =
        new FailureRule("FailJob", List.of(), new ExitCodeMatch("In", HOPELESS_EXIT_CODES));
    return new JobSpec(
        "Indexed",
        /* completions= */ shards,
        /* parallelism= */ shards,
        /* backoffLimit= */ shards + 2,
        new FailurePolicy(List.of(evictionsAreFree, mistakesAreFinal)),
        KEPT_SECONDS,
        new PodTemplate(new Metadata(null, labels(), null), pod));
  }

  private PodSpec pod(Container container) {
    AffinityTerm otherShards =
        new AffinityTerm("kubernetes.io/hostname", new LabelSelector(Map.of(LABEL, name)));
    // With the container's settings, this meets the strictest Pod Security Standard. The user's id
    // is left to the image, since some clusters assign their own and refuse any other.
    PodSecurity security =
        new PodSecurity(/* runAsNonRoot= */ true, Map.of("type", "RuntimeDefault"));
    return new PodSpec(
        /* restartPolicy= */ "Never",
        /* automountServiceAccountToken= */ false,
        /* enableServiceLinks= */ false,
        security,
        new Affinity(new AntiAffinity(List.of(new WeightedTerm(100, otherShards)))),
        List.of(container));
  }

  private Container container(Parcel parcel, List<String> arguments) {
    // With requests equal to limits, a pod is the last to be evicted, and may get cores of its own.
    Allotment allotment =
        new Allotment(options.get(ClusterOptions.POD_CPU), options.get(ClusterOptions.POD_MEMORY));
    return new Container(
        "shard",
        options.get(ClusterOptions.IMAGE),
        List.of("sh", "-c", Resources.text(JobManifest.class, "pod.sh"), "sh"),
        // Kubernetes fills $(NAME) in, and turns $$ into $, unless the sign is doubled.
        arguments.stream().map(word -> word.replaceAll("\\$(?=[$(])", "\\$\\$")).toList(),
        new Requirements(allotment, allotment),
        new ContainerSecurity(
            /* allowPrivilegeEscalation= */ false, Map.of("drop", List.of("ALL"))),
        options.all(ClusterOptions.POD_SECRET).stream()
            .map(secret -> new VariableSource(Map.of("name", secret)))
            .toList(),
        variables(parcel));
  }

  private List<Variable> variables(Parcel parcel) {
    List<Variable> variables = new ArrayList<>();
    variables.add(new Variable("BAKEOFF_SHARDS", options.get(ClusterOptions.SHARDS).toString()));
    String packed = parcel.packed();
    for (int from = 0; from < packed.length(); from += VARIABLE_LENGTH) {
      String part = packed.substring(from, Math.min(packed.length(), from + VARIABLE_LENGTH));
      variables.add(new Variable("BAKEOFF_FILES_" + variables.size(), part));
    }
    return variables;
  }
}
