package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The example's shop, which answers both ways. */
class RestAgainstGrpcIT extends Cli {
  private static final String GRPC =
      """
        grpc:
          url: grpc://127.0.0.1:{shop.port}
          services:
            shop:
              start: protoc --python_out={tmp} shop.proto && exec /usr/bin/python3 shop.py grpc {port}
              env: {PYTHONPATH: '{tmp}'}
      """;
  private static final String REST =
      """
        rest:
          url: http://127.0.0.1:{shop.port}
          services: {shop: {start: 'exec /usr/bin/python3 shop.py rest {port}'}}
      """;

  @BeforeEach
  void copyTheShop() throws Exception {
    Programs.require("protoc");
    Programs.requirePython("grpc", "google.protobuf", "aiohttp");
    shell("cp " + ROOT + "/examples/rest-or-grpc/shop.* .").expect(0);
  }

  private void writeStudy(String contenders) throws Exception {
    write(
        "s.yaml",
        """
        load:
          proto: shop.proto
          var: {id: 'int:1..12'}
          same-output: json
          connections: 2
        contenders:
        """
            + contenders);
  }

  private JsonNode run(int code, String flags) throws Exception {
    return bakeoff("study s.yaml -n 40 --warmup-time 0 --out j.jsonl --summary - " + flags)
        .expect(code)
        .first();
  }

  @Test
  void stepsArePairedByTheirPlacesWhateverComesBeforeThem() throws Exception {
    writeStudy(
        GRPC
            + """
                before:
                  - request: 'shop.Items/Get {"id": 9007199254740993}'
                    capture: {big: $.id, stocked: $.in_stock}
                  - request: 'shop.Items/Get {"id": {big}}'
                    header: {stocked: '{stocked}'}
                    expect-body: '"name":"Item 9007199254740993"'
                steps: ['shop.Items/Get {"id": {id}}', 'shop.Items.List {"after": "{id}"}']
            """
            + REST
            + "    steps: ['GET /items/{id}', 'GET /items?after={id}']\n");
    JsonNode result = run(0, "-r 2");
    assertThat(each(result, "status")).containsExactly("ok", "ok");
    assertThat(caveats(result)).contains("paired_by_place").doesNotContain("partly_compared");
    JsonNode requests = result.at("/contenders/1/requests");
    assertThat(requests.valueStream().map(each -> each.get("name").asText()))
        .containsExactly("shop.Items/Get", "shop.Items/List");
    assertThat(requests).allSatisfy(each -> assertThat(each.findValues("ratio")).isNotEmpty());
    assertThat(read("j.jsonl")).contains("\"shop.proto\":", "GET /items?after={id}");
  }

  @Test
  void twoHttpServersArePairedByNameAlone() throws Exception {
    write(
        "s.yaml",
        "load: {connections: 2}\ncontenders:\n"
            + REST
            + "    steps: ['GET /items/1', 'GET /items?after=1']\n"
            + REST.replace("rest:", "other:")
            + "    steps: ['GET /items?after=2', 'GET /items/2']\n");
    JsonNode result = run(0, "-r 1");
    assertThat(caveats(result)).doesNotContain("paired_by_place");
    assertThat(result.at("/contenders/1/requests/1/name").asText()).isEqualTo("GET /items/2");
    assertThat(bakeoff("study s.yaml --fail-if-worse latency_mean@none=5%").expect(2).err())
        .contains("'GET /items/1'", "'GET /items/2'");
  }

  @Test
  void otherDataFails() throws Exception {
    writeStudy(
        REST
            + "    request: GET /items/{id}\n"
            + GRPC
            + "    request: 'shop.Items/Get {\"id\": \"{id}0\"}'\n");
    JsonNode result = run(1, "-r 1");
    assertThat(each(result, "status")).containsExactly("ok", "wrong");
    assertThat(each(result, "reason").get(1)).contains("at /id");
  }

  @Test
  void eachRevisionIsCalledByItsOwnSchema() throws Exception {
    writeStudy(GRPC + "    request: 'shop.Items/Get {\"id\": {id}}'\n");
    shell(
            "git init -q && git add . && git -c user.name=a -c user.email=a@b.test commit -qm old"
                + " && sed -i 's/int64 id = 1;/sint64 id = 9;/; s/tags = 5;/& int64 sold = 6;/'"
                + " shop.proto && git -c user.name=a -c user.email=a@b.test commit -qam new")
        .expect(0);
    assertThat(each(run(0, "-r 1 --git-rev HEAD~1 --git-rev HEAD"), "status"))
        .containsExactly("ok", "ok");
  }

  @Test
  void aSchemaThatNoContenderNeedsIsRefused() throws Exception {
    writeStudy(REST);
    assertThat(bakeoff("study s.yaml").expect(2).err()).contains("proto does not apply to http");
  }
}
