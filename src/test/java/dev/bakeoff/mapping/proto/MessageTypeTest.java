package dev.bakeoff.mapping.proto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.testing.ShopSchema;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTypeTest {
  private static String bytes(String method, String json) {
    return HexFormat.of()
        .formatHex(ShopSchema.method(method).request().encode(json.getBytes(UTF_8)));
  }

  private static String json(String method, String hex) throws IOException {
    return new String(
        ShopSchema.method(method).reply().json(ByteBuffer.wrap(HexFormat.of().parseHex(hex))),
        UTF_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id": 7, "in_stock": true}    | 08071801
          {"inStock": "true", "id": "7"} | 08071801
          {"id": 7.0, "name": null}      | 0807
          {"id": 9007199254740993}       | 088180808080808010
          {"name": 42}                   | 12023432
          {"name": 1e5}                  | 1203316535
          {"name": 1.50}                 | 1204312e3530
          {"weight": 0.123456789012}     | 25ead6fc3d
          {}                             | ''
          ''                             | ''
          """)
  void aRequestIsWrittenAsForGrpcurl(String json, String hex) {
    assertThat(bytes("Get", json)).isEqualTo(hex);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"big": 18446744073709551615}                | "big":"18446744073709551615"
          {"small": "4294967295"}                      | "small":4294967295
          {"ratio": 0.10000000000000000001}            | "ratio":0.1
          {"ratio": 1e7}                               | "ratio":10000000,
          {"ratio": -0.00025}                          | "ratio":-0.00025,
          {"ratio": 1e300}                             | "ratio":1.0E300,
          {"ratio": "-Infinity"}                       | "ratio":"-Infinity"
          {"blob": "-_8"}                              | "blob":"+/8="
          {"blob": 1234}                               | "blob":"MTIzNA=="
          {"colour": 1}                                | "colour":"RED"
          {"colour": 9}                                | "colour":9
          {"price": {}}                                | "price":{"cents":0}
          {"labels": {"2": "b", "0": ""}}              | "labels":{"0":"","2":"b"}
          {"steps": [-1, "2"]}                         | "steps":[-1,2]
          {"count": 0, "team": 0}                      | "count":0,"team":0
          {"user": "é😀"}                              | "user":"é😀"
          {"made_at": "2024-05-01T14:00:00.5+02:00"}   | "madeAt":"2024-05-01T12:00:00.500Z"
          {"lasts": "-0.5s"}                           | "lasts":"-0.500s"
          {"lasts": "1000s"}                           | "lasts":"1000s"
          {"lasts": "0s"}                              | "lasts":"0s"
          {"limit": 0}                                 | "limit":"0"
          {"extra": {"b": [1.5, null, 0], "a": {}}}    | "extra":{"a":{},"b":[1.5,null,0]}
          {"mask": "madeAt,price.cents"}               | "mask":"madeAt,price.cents"
          {"details": [{"@type": "x/shop.v1.Money"}]}  | "details":[{"@type":"x/shop.v1.Money","cents":0}]
          {"details": [{"@type": "x/google.protobuf.Duration", "value": "1s"}]} | "value":"1s"
          """)
  void aValueComesBackInTheMappingsOwnSpelling(String json, String part) throws IOException {
    assertThat(json("Echo", bytes("Echo", json))).contains(part);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"price": {"cent": 1}}      | $.price.cent: Money has no such field. Did you mean "cents"?
          {"nmae": null}              | $.nmae: Everything has no such field
          {"steps": [1, 2.5]}         | $.steps[1]: 2.5 is not a whole number
          {"small": -1}               | $.small: -1 does not fit in uint32
          {"small": 1e99999999}       | $.small:
          {"ratio": 1e999}            | $.ratio:
          {"blob": "!"}               | $.blob: "!" is not bytes in Base64
          {"blob": "k11"}             | $.blob: "k11" is not bytes in Base64
          {"colour": "BLUE"}          | $.colour: "BLUE" is not a value of the enum Colour
          {"user": "a", "team": 1}    | $.team: "user" has already set the oneof owner
          {"big": 1, "big": 2}        | not JSON: it has the key "big" twice
          {"big": 1                   | not JSON:
          {} {}                       | more follows
          [1]                         | $: a list is not an object
          """)
  void aMisfitIsOneLineWithItsPath(String json, String message) {
    assertThatThrownBy(() -> bytes("Echo", json))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aReplyShowsItsDefaultsAndWhatTheSchemaLacks() throws IOException {
    assertThat(json("Get", ""))
        .isEqualTo("{\"id\":\"0\",\"name\":\"\",\"inStock\":false,\"weight\":0}");
    assertThat(json("Get", "4801")).endsWith("\"@unknown\":\"SAE=\"}");
    assertThatThrownBy(() -> json("Get", "1205")).isInstanceOf(IOException.class);
  }

  @Test
  void aMethodIsFoundByEitherSpelling() {
    ProtoFiles schema = ShopSchema.read();
    assertThat(schema.method("shop.v1.Items.Watch").name()).isEqualTo("shop.v1.Items/Watch");
    assertThat(schema.method("/shop.v1.Items/Watch").givesStream()).isTrue();
    assertThat(schema.method("shop.v1.Items/Upload").takesStream()).isTrue();
    assertThatThrownBy(() -> schema.method("Items/Get"))
        .hasMessageEndingWith("Did you mean \"shop.v1.Items/Get\"?");
    assertThatThrownBy(() -> schema.method("shop.v1.Items/Lost"))
        .hasMessageEndingWith("Did you mean \"shop.v1.Items/List\"?");
  }
}
