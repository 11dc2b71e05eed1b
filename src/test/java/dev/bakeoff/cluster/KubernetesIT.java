package dev.bakeoff.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bakeoff has exactly the manual's Role, in a namespace under Pod Security "restricted". */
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
    write("s.yaml", "runs: 6\nshard-by: rounds\ncontenders: {plain: 'true', script: sh work.sh}\n");
    write(
        "work.sh",
        "if [ $JOB_COMPLETION_INDEX = 1 ] && rm "
            + dir
            + "/hang; then echo $$ >"
            + dir
            + "/pid; exec sleep 100; fi\n");
  }

  @BeforeEach
  void rights() throws Exception {
    environment.put("KUBECONFIG", cluster.usersKubeconfig().toString());
    environment.put("KUBECACHEDIR", folder + "/cache");
    Matcher role =
        Pattern.compile("(?s)```yaml\n(apiVersion: rbac.*?)```")
            .matcher(Files.readString(ROOT.resolve("docs/shards.md")));
    assertThat(role.find()).isTrue();
    write("role.yaml", role.group(1));
    asAdministrator(
        """
        kubectl label --overwrite namespace default pod-security.kubernetes.io/enforce=restricted
        kubectl create rolebinding bakeoff --role bakeoff --user user --dry-run=client -o yaml >binding.yaml
        kubectl apply -f role.yaml -f binding.yaml
        """);
  }

  private Result asAdministrator(String script) throws Exception {
    return shell("set -e; export KUBECONFIG=" + cluster.kubeconfig() + "\n" + script).expect(0);
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    assertThat(asAdministrator("kubectl get jobs -o name").out()).isEmpty();
    await("the pods are gone", () -> asAdministrator("kubectl get pods -o name").out().isEmpty());
  }

  private Running hanging() throws Exception {
    write("hang", "");
    Running run = start(STUDY);
    await("the second shard hangs", () -> !lines("pid").isEmpty() || !run.process().isAlive());
    return run;
  }

  @Test
  void shardsRunWithTheirFilesAndANamedSecretAndArePooled() throws Exception {
    asAdministrator("kubectl create secret generic keys --from-literal API_TOKEN=tz7k2q");
    write("work.sh", "test ${#API_TOKEN} = 6\n");
    write(".private", "stays here");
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
  void aHomeFolderIsNotSentButWhatIsListedInItIs() throws Exception {
    environment.put("HOME", dir.toString());
    String dryRun = STUDY.replace("--summary -", "--dry-run");
    bakeoff(dryRun).expectRefusal("would send your home folder");
    assertThat(bakeoff(dryRun + "--pod-file work.sh").expect(0).err())
        .contains("with the Job: s.yaml, work.sh.");
  }

  @Test
  void anEvictedPodIsRedoneAndCountedOnce() throws Exception {
    Running run = hanging();
    asAdministrator(
        """
        pod=$(kubectl get pods -l batch.kubernetes.io/job-completion-index=1 -o jsonpath='{.items[0].metadata.name}')
        echo '{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "'$pod'"}}' |
          kubectl create --raw /api/v1/namespaces/default/pods/$pod/eviction -f -
        """);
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
  void aMissingRightIsNamedBeforeAJobIsMade() throws Exception {
    asAdministrator("sed 's/\\[get, list]/[list]/' role.yaml | kubectl apply -f -");
    assertThat(bakeoff(STUDY).expect(2).text())
        .contains("you may not get pods;")
        .doesNotContain("Created");
  }

  @Test
  void aJobWithResultsThatWereNotFetchedIsKept() throws Exception {
    assertThat(bakeoff(STUDY.replace("any", "rotated")).expect(2).text())
        .contains("lacks part of its journal", "is kept", "delete job bakeoff-");
    asAdministrator("kubectl wait --for condition=Complete jobs --all --timeout 120s");
    shell(
            """
            pod=$(kubectl get pods -l batch.kubernetes.io/job-completion-index=1 -o name)
            kubectl logs $pod | sed -n '/^@bakeoff journal/,/^@bakeoff end/{//!p;}' | base64 -d | gunzip >2.jsonl
            """)
        .expect(0);
    assertThat(bakeoff("report 2.jsonl --summary -").first().get("rounds").asInt()).isEqualTo(3);
    asAdministrator("kubectl delete jobs --all");
  }

  @Test
  void ctrlCDeletesTheJob() throws Exception {
    hanging().signal("INT").expect(130);
    await("the pod's command ends", () -> alive("pid").isEmpty());
  }
}
