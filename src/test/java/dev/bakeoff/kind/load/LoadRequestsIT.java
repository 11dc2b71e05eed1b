package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Gate;
import dev.bakeoff.api.Request;
import dev.bakeoff.api.Study;
import dev.bakeoff.api.Verdict;
import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One request of several is far slower in new, and the other is as much quicker. */
class LoadRequestsIT extends Servers {
  private static final String STUDY =
      """
      load:
        steps: ['GET /items', 'GET /search?q=shoes', 'GET /search?q=socks']
        connections: 2
        requests: 6
        warmup-time: 0
        runs: 8
      contenders: {old: 'URLold', new: 'URLnew'}
      """;

  private final ScriptedServer server =
      new ScriptedServer(
          call -> {
            boolean isSlow = call.head().matches("(?s)GET (/old/items|/new/search\\?q=socks) .*");
            Thread.sleep(isSlow ? 200 : 10);
            call.reply(ScriptedServer.OK);
          });

  LoadRequestsIT() throws IOException {}

  @AfterEach
  void stopServer() throws IOException {
    server.close();
  }

  @Test
  void aSlowRequestTripsTheGateThoughTheWholeHidesIt() throws Exception {
    write("s.yaml", STUDY.replace("URL", server.url()));
    JsonNode summary =
        bakeoff("study s.yaml --fail-if-worse 50% --out run.jsonl --summary -").expect(3).json();
    assertThat(summary.at("/gate/reason").asText()).contains("GET /search?q=*** #2");
    JsonNode requests = summary.at("/cases/0/contenders/1/requests");
    assertThat(requests.at("/0/comparisons/0/verdict").asText()).isEqualTo("better");
    assertThat(requests.at("/2/comparisons/0/verdict").asText()).isEqualTo("worse");

    String report = "report run.jsonl --fail-if-worse";
    bakeoff(report, "latency_mean@GET /items=10%").expect(0);
    bakeoff(report, "latency_max@GET /search?q=*** #2=10%").expect(3);
    bakeoff(report, "latency_mean@GET /item=10%").expectRefusal("GET /items");
  }

  @Test
  void aLimitOnAnUnknownRequestIsRefusedBeforeAnyIsSent() throws Exception {
    write("s.yaml", STUDY.replace("URL", server.url()));
    String study = "study s.yaml --fail-if-worse";
    bakeoff(study, "latency_p99@GET /serch=10%")
        .expectRefusal("'GET /items', 'GET /search?q=***', 'GET /search?q=*** #2'");
    bakeoff(study, "latency_p99@GET /search?q=socks=10%").expectRefusal("as reports do");
    bakeoff("load --fail-if-worse", "latency_p99@GET /=10%", server.url(), server.url() + "b")
        .expectRefusal("several requests");
    bakeoff("study s.yaml --find-max-rate --fail-if-worse", "latency_p99@GET /items=10%").expect(2);
    assertThat(server.requests()).isZero();
  }

  @Test
  void theJavaApiHasEachRequestsComparison() throws InterruptedException {
    dev.bakeoff.api.Result result =
        Study.load()
            .directory(dir)
            .option("steps", "GET /items", "GET /search?q=socks")
            .option("connections", 2)
            .option("requests", 4)
            .option("warmup-time", 0)
            .option("fail-if-worse", "latency_mean@GET /items=10%")
            .contender("old", server.url() + "old")
            .contender("new", server.url() + "new")
            .rounds(8)
            .run();
    Request items = result.onlyCase().contender("new").request("GET /items");
    assertThat(items.count()).isEqualTo(16);
    assertThat(items.comparison().verdict()).isEqualTo(Verdict.BETTER);
    assertThat(result.onlyCase().contender("old").request("GET /items").comparisons()).isEmpty();
    assertThat(result.gate().orElseThrow().outcome()).isEqualTo(Gate.Outcome.PASSED);
  }
}
