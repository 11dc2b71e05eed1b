package dev.bakeoff.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Kubernetes' real control plane on loopback, with a stand-in for its only node. */
public final class Cluster {
  private final Path folder;
  private final List<Process> processes = new ArrayList<>();

  public Cluster(Path folder) {
    this.folder = folder;
  }

  public Path kubeconfig() {
    return folder.resolve("kubeconfig");
  }

  /** That of "user", who has only the rights that a test grants. */
  public Path usersKubeconfig() {
    return folder.resolve("users-kubeconfig");
  }

  public void start() throws Exception {
    List.of(
            "etcd",
            "kube-apiserver",
            "kube-controller-manager",
            "kubectl",
            "openssl",
            Programs.PYTHON)
        .forEach(Programs::require);
    String store = "http://127.0.0.1:" + freePort();
    int port = freePort();
    String api = "https://127.0.0.1:" + port;
    String token = UUID.randomUUID().toString();
    Files.writeString(
        folder.resolve("tokens"),
        token + ",test,test,system:masters\n" + token + "-user,user,user\n");
    String config =
        """
        apiVersion: v1
        kind: Config
        clusters: [{name: test, cluster: {server: '%s', certificate-authority: apiserver.crt}}]
        users: [{name: test, user: {token: '%s'}}]
        contexts: [{name: test, context: {cluster: test, user: test}}]
        current-context: test
        """;
    Files.writeString(kubeconfig(), config.formatted(api, token));
    Files.writeString(usersKubeconfig(), config.formatted(api, token + "-user"));
    launch(
        "etcd --unsafe-no-fsync --listen-client-urls "
            + store
            + " --advertise-client-urls "
            + store
            + " --listen-peer-urls http://127.0.0.1:"
            + freePort());
    assertThat(launch("openssl genrsa -out accounts.key").waitFor()).isZero();
    launch(
        "kube-apiserver --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "
            + port
            + " --etcd-servers "
            + store
            + " --authorization-mode RBAC --cert-dir . --token-auth-file tokens"
            + " --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24"
            + " --service-account-issuer test --service-account-key-file accounts.key"
            + " --service-account-signing-key-file accounts.key");
    Cli.await("the API server is ready", () -> launch("kubectl get --raw /readyz").waitFor() == 0);
    launch(
        "kube-controller-manager --kubeconfig kubeconfig --leader-elect=false --secure-port 0"
            + " --controllers job,serviceaccount,garbagecollector");
    launch(
        Programs.PYTHON
            + " \"$PROJECT/src/test/resources/kubernetes/node.py\" "
            + api
            + " "
            + token
            + " \"$PWD\"");
    Cli.await(
        "pods may be made", () -> launch("kubectl get serviceaccount default").waitFor() == 0);
  }

  private Process launch(String command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "PATH=$PROJECT:$PATH exec " + command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    builder.environment().put("PROJECT", Cli.ROOT.toString());
    builder.environment().put("KUBECONFIG", kubeconfig().toString());
    builder.environment().put("KUBECACHEDIR", folder.resolve("cache").toString());
    processes.add(builder.start());
    return processes.get(processes.size() - 1);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public void stop() throws InterruptedException {
    for (Process process : processes) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().waitFor();
    }
  }
}
