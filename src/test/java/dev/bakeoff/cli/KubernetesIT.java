package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Cluster;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesIT extends Cli {
  private static final String STUDY =
      "study s.yaml --kubernetes --image any --shards 2 --summary - ";
  @TempDir static Path folder;
  private static Cluster cluster;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new Cluster(folder);
    cluster.start();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.stop();
  }

  /** The second shard's first pod notes its process, and hangs if there is a file "hang". */
  @BeforeEach
  void study() throws Exception {
    environment.put("KUBECONFIG", cluster.kubeconfig().toString());
    environment.put("KUBECACHEDIR", folder + "/cache");
    write("s.yaml", "runs: 6\nshard-by: rounds\ncontenders: {plain: 'true', script: sh work.sh}\n");
    write(
        "work.sh",
        "if [ $JOB_COMPLETION_INDEX = 1 ] && rm "
            + dir
            + "/hang; then echo $$ >"
            + dir
            + "/pid; exec sleep 100; fi\n");
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    assertThat(shell("kubectl get jobs -o name").expect(0).out()).isEmpty();
    await("the pods are gone", () -> shell("kubectl get pods -o name").out().isEmpty());
  }

  private Running hanging() throws Exception {
    write("hang", "");
    Running run = start(STUDY);
    await("the second shard hangs", () -> !lines("pid").isEmpty() || !run.process().isAlive());
    return run;
  }

  @Test
  void shardsRunWithTheirFilesAndANamedSecretAndArePooled() throws Exception {
    shell("kubectl create secret generic keys --from-literal API_TOKEN=tz7k2q").expect(0);
    write("work.sh", "test ${#API_TOKEN} = 6\n");
    write("private.txt", "stays here");
    Result manifest = bakeoff(STUDY.replace("--summary -", "--dry-run --pod-cpu 500m")).expect(0);
    JsonNode resources = manifest.json().at("/spec/template/spec/containers/0/resources");
    assertThat(resources.get("limits")).isEqualTo(resources.get("requests"));
    assertThat(resources.at("/limits/cpu").asText()).isEqualTo("500m");
    assertThat(manifest.err()).contains("s.yaml, work.sh.");

    JsonNode pooled = bakeoff(STUDY + "--pod-secret keys --out j").expect(0).first();
    assertThat(pooled.get("rounds").asInt()).isEqualTo(6);
    assertThat(pooled.get("machines")).hasSize(2);
    assertThat(read("j")).doesNotContain("tz7k2q");
    write("work.sh", "export API_TOKEN=tz7k2q\n");
    bakeoff(STUDY).expectRefusal("work.sh looks like a secret");
  }

  @Test
  void anEvictedPodIsRedoneAndCountedOnce() throws Exception {
    Running run = hanging();
    shell(
            """
            pod=$(kubectl get pods -l batch.kubernetes.io/job-completion-index=1 -o jsonpath='{.items[0].metadata.name}')
            echo '{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "'$pod'"}}' |
              kubectl create --raw /api/v1/namespaces/default/pods/$pod/eviction -f -
            """)
        .expect(0);
    JsonNode pooled = run.finish().expect(0).first();
    assertThat(each(pooled, "trials")).containsExactly("6", "6");
    assertThat(caveats(pooled)).doesNotContain("missing_shards");
    assertThat(alive("pid")).isEmpty();
  }

  @Test
  void aPodThatCannotStartGivesTheReasonOfKubernetes() throws Exception {
    assertThat(bakeoff(STUDY.replace("any", "missing") + "--pod-start-timeout 2s").expect(2).text())
        .contains("cannot start: ErrImagePull: not found");
  }

  @Test
  void ctrlCDeletesTheJob() throws Exception {
    hanging().signal("INT").expect(130);
    await("the pod's command ends", () -> alive("pid").isEmpty());
  }
}
