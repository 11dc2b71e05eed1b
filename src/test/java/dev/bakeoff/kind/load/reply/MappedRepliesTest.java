package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.plan.Options;
import dev.bakeoff.testing.ShopSchema;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A REST server's replies beside a gRPC server's, under --same-output=json. */
class MappedRepliesTest {
  private static final Step REST = new Step(1, 0, "rest", Step.Rules.USUAL, null);

  private static Step grpc(String method) {
    return new Step(0, 0, "grpc", Step.Rules.USUAL, ShopSchema.method(method));
  }

  /** What is wrong with a contender's reply, in a trial that starts now; empty if nothing is. */
  private static String fault(References references, Step step, String body) {
    if (step.method() != null) {
      references.learn(List.of(step));
    }
    Options options = Options.NONE.with(LoadOptions.SAME_OUTPUT, LoadOptions.Comparison.JSON);
    BodyCheck check = new BodyCheck(Expectations.of(options, references), step, 1 << 20);
    check.reset(1);
    check.add(Unpooled.wrappedBuffer(body.getBytes(UTF_8)));
    Supplier<String> fault = check.finish();
    return fault == null ? "" : fault.get();
  }

  /** The faults with each of the two as the baseline. */
  private static List<String> faults(String method, String rest, String grpc) {
    References one = new References();
    References other = new References();
    return List.of(
        fault(one, REST, rest) + fault(one, grpc(method), grpc),
        fault(other, grpc(method), grpc) + fault(other, REST, rest));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Get   | {"id": 7, "in_stock": false}    | {"id":"7","name":"","inStock":false,"weight":0}
          Get   | {"id": "7"}                     | {"id":"7","name":"","inStock":false,"weight":0}
          Get   | {"name": null, "note": null}    | {"id":"0","name":"","inStock":false,"weight":0}
          Get   | {"weight": 0.10000000149011612} | {"weight":0.1}
          Get   | ''                              | {"id":"0"}
          List  | [{"id": 1}, {"id": 2}]          | {"items":[{"id":"1"},{"id":"2"}]}
          Watch | [{"id": 1}, {"id": 2}]          | {"id":"1"} {"id":"2"}
          Watch | [{"id": 1}]                     | {"id":"1"}
          Watch | []                              | ''
          Echo  | {"colour": 1, "lasts": "1.5s"}  | {"colour":"RED","lasts":"1.500s"}
          """)
  void equalDataIsEqualWhicheverIsTheBaseline(String method, String rest, String grpc) {
    assertThat(faults(method, rest, grpc)).containsOnly("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Get   | {"id": 7}                | {"id":"7","inStock":true}  | at /inStock
          Get   | {"id": 7, "name": "x"}   | {"id":"7","name":""}       | at /name
          Get   | {"id": 7, "note": "x"}   | {"id":"7"}                 | $.note: Item has no such field
          Get   | {"id": 7}                | {"id":"7","@unknown":"SAE="} | @unknown
          Get   | {"id": 9007199254740992} | {"id":"9007199254740993"}  | at /id
          Get   | {"name": 7}              | {"name":"7"}               | $.name: 7 is not text
          Get   | {"id": 7} {"id": 7}      | {"id":"7"}                 | is no shop.v1.Item
          Watch | [{"id": 1}, {"id": 2}]   | {"id":"2"} {"id":"1"}      | at /0/id
          Watch | [{}]                     | ''                         | at /0
          Echo  | {"count": 0}             | {}                         | at /count
          """)
  void differentDataNeverIs(String method, String rest, String grpc, String where) {
    assertThat(faults(method, rest, grpc)).allSatisfy(fault -> assertThat(fault).contains(where));
  }

  private static boolean finds(Step step, String text) {
    Options options = Options.NONE.with(LoadOptions.EXPECT_BODY, text);
    BodyCheck check = new BodyCheck(Expectations.of(options, new References()), step, 1 << 20);
    check.reset(1);
    String body = "{\"id\":\"7\",\"name\":\"a <b>: \\\"c\\\": d\",\"inStock\":true}";
    check.add(Unpooled.wrappedBuffer(body.getBytes(UTF_8)));
    return check.finish() == null;
  }

  @Test
  void expectedTextMayBeSpacedAsGrpcurlPrintsIt() {
    assertThat(
            List.of(
                "\"inStock\": true",
                "inStock\": true",
                "{\n  \"id\": \"7\",\n  \"name\": \"a \\u003cb\\u003e: \\\"c\\\": d\",",
                "\\\": d\", \"inStock\": true",
                "a <b>: \\\"c\\\": d"))
        .allMatch(text -> finds(grpc("Get"), text));
    assertThat(List.of("\"inStock\": false", "\"id\": \" 7\"", "in Stock"))
        .noneMatch(text -> finds(grpc("Get"), text));
    assertThat(finds(REST, "\"inStock\": true")).isFalse();
  }

  @Test
  void twoRestServersAreComparedAsMessagesOnceTheSchemaIsKnown() {
    References references = new References();
    references.learn(List.of(REST));
    assertThat(fault(references, REST, "{\"in_stock\": true}")).isEmpty();
    assertThat(fault(references, REST, "{\"inStock\": true}")).contains("give --proto");
    references.learn(List.of(grpc("Get")));
    assertThat(fault(references, REST, "{\"inStock\": true}")).isEmpty();
    assertThat(fault(references, REST, "{\"inStock\": false}")).contains("at /inStock");
  }
}
