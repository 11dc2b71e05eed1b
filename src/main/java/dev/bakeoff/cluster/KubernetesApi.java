package dev.bakeoff.cluster;

import dev.bakeoff.io.CamelCase;
import dev.bakeoff.io.OmitIfEmpty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects of Kubernetes' API that make up a Job, with only the fields that Bakeoff sets. */
@CamelCase
final class KubernetesApi {
  private KubernetesApi() {}

  record Job(String apiVersion, String kind, Metadata metadata, JobSpec spec) {}

  record Metadata(
      @OmitIfEmpty @Nullable String name,
      Map<String, String> labels,
      @OmitIfEmpty @Nullable String namespace) {}

  record JobSpec(
      String completionMode,
      int completions,
      int parallelism,
      int backoffLimit,
      FailurePolicy podFailurePolicy,
      int ttlSecondsAfterFinished,
      PodTemplate template) {}

  record FailurePolicy(List<FailureRule> rules) {}

  record FailureRule(
      String action,
      @OmitIfEmpty List<Condition> onPodConditions,
      @OmitIfEmpty @Nullable ExitCodeMatch onExitCodes) {}

  record Condition(String type, String status) {}

  record ExitCodeMatch(String operator, List<Integer> values) {}

  record PodTemplate(Metadata metadata, PodSpec spec) {}

  record PodSpec(
      String restartPolicy,
      boolean automountServiceAccountToken,
      boolean enableServiceLinks,
      PodSecurity securityContext,
      Affinity affinity,
      List<Container> containers) {}

  record PodSecurity(boolean runAsNonRoot, Map<String, String> seccompProfile) {}

  record Affinity(AntiAffinity podAntiAffinity) {}

  record AntiAffinity(List<WeightedTerm> preferredDuringSchedulingIgnoredDuringExecution) {}

  record WeightedTerm(int weight, AffinityTerm podAffinityTerm) {}

  record AffinityTerm(String topologyKey, LabelSelector labelSelector) {}

  record LabelSelector(Map<String, String> matchLabels) {}

  record Container(
      String name,
      String image,
      List<String> command,
      List<String> args,
      Requirements resources,
      ContainerSecurity securityContext,
      List<VariableSource> envFrom,
      List<Variable> env) {}

  record Requirements(Allotment requests, Allotment limits) {}

  record Allotment(String cpu, String memory) {}

  record ContainerSecurity(
      boolean allowPrivilegeEscalation, Map<String, List<String>> capabilities) {}

  record VariableSource(Map<String, String> secretRef) {}

  record Variable(String name, String value) {}
}
