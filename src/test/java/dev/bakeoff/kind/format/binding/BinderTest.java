package dev.bakeoff.kind.format.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Messages;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What does not fit a schema is refused by its path, and a mistake in a schema by its line. */
class BinderTest {
  private static final Path SCHEMAS = Path.of("src/test/resources/schemas");

  @TempDir Path dir;

  /** The fitted message. */
  private String bind(Path file, String root, String json, String... bytes) throws IOException {
    SchemaLanguage language =
        Stream.of(SchemaLanguage.values())
            .filter(each -> file.toString().endsWith(each.extension()))
            .findFirst()
            .orElseThrow();
    String compiler =
        language == SchemaLanguage.AVRO
            ? ""
            : Programs.require(language == SchemaLanguage.PROTO ? "protoc" : "thrift");
    SchemaUse use =
        new SchemaUse(
            language,
            new SchemaChoice(file.toString(), root),
            List.of(SCHEMAS.toString()),
            compiler,
            SchemaUse.Code.NONE,
            false,
            false,
            Stream.of(bytes).map(ByteSpelling.Choice::parse).toList());
    Object tree = JsonInput.load(Files.writeString(dir.resolve("in.json"), json));
    Binder.Bound bound =
        new Binder(use, Files.createTempDirectory(dir, "bound"))
            .bind(Messages.of(tree, null), null);
    return Files.readString(Path.of(bound.binding().data()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop/order.proto | {"lines": [{"parts": [{"skew": null}]}]} | $.lines[0].parts[0].skew: Line has no such field
          shop/order.proto | {"state": "LOST"} | $.state: "LOST" is not a value of the enum State
          shop/order.proto | {"card": "a", "voucher": 1} | $.voucher: "card" has already set the oneof payment
          shop/order.proto | {"order_id": 1, "orderId": 1} | $.orderId: "order_id" has already set this field
          shop/order.proto | {"orderId": -1} | $.orderId: -1 does not fit in uint64
          shop/order.proto | {"rating": 2147483648} | $.rating: 2147483648 does not fit in int32
          shop/order.proto | {"rating": 1.5} | $.rating: 1.5 is not a whole number
          shop/order.proto | {"weight": 0.123456789012} | $.weight: 0.123456789012 would lose digits in a float
          shop/order.proto | {"weight": 1e39} | $.weight: 1.0E39 would lose digits
          shop/order.proto | {"loose": 9007199254740993} | $.loose: 9007199254740993 would lose digits in a double
          shop/order.proto | {"token": "a b"} | $.token: "a b" is not bytes in Base64
          shop/order.proto | {"weight": "1e-400"} | $.weight: 1E-400 would lose digits
          shop/order.proto | {"rating": "1.0000000000000000001"} | $.rating: 1.0000000000000000001 is not a whole number
          order.avsc | {"id": 1, "price": "12,50"} | $.price: "12,50" is not a decimal
          shop/order.proto | {"card": 5} | $.card: 5 is not text
          shop/order.proto | {"tag": ["a", null]} | $.tag[1]: null is not text
          shop/order.proto | {"placedAt": "2024-05-01 12:00"} | $.placedAt: "2024-05-01 12:00" is not a timestamp
          shop/order.proto | {"steps": {"x": 1}} | $.steps.x: "x" is not a whole number
          shop/order.proto | {"steps": {"1": 1, "1.0": 1}} | $.steps["1.0"]: another key stands for 1 too
          shop/order.proto | {"attached": {"@type": "x/Other"}} | $.attached["@type"]: "x/Other" is not a message
          shop/order.proto | [{}] | $: a list is not one Order; if that describes a record, give --each-record
          legacy.proto | {} | $.id: Legacy requires this field
          legacy.proto | {"id": 1, "kind": 2} | $.kind: 2 is not a value of the enum Kind
          order.thrift | {"id": 1, "fees": [{"currency": "GBP"}]} | $.fees[0].currency: "GBP" is not a value
          order.thrift | {"id": 1, "parts": [{}]} | $.parts[0].id: Order requires this field
          order.thrift | {"id": 1, "chanel": "a"} | $.chanel: Order has no such field. Did you mean
          order.thrift | {"id": 1, "small": 128} | $.small: 128 does not fit in i8
          order.thrift | {"id": 1, "tags": ["a", "a"]} | $.tags: a set cannot hold an item twice
          order.thrift | {"id": 1, "payment": {}} | $.payment: the union Payment needs exactly one field
          order.avsc | {} | $.id: Order requires this field
          order.avsc | {"id": 1, "other": 1} | $.other: Order has no such field
          order.avsc | {"id": 1, "payment": {"cents": 1, "tip": 1}} | $.payment.
          order.avsc | {"id": 1, "loose": true} | $.loose: true is not one of int, string, map
          order.avsc | {"id": 1, "hash": "abc"} | $.hash: "abc" is not 2 bytes long
          order.avsc | {"id": 1, "token": "€"} | $.token: "€" is not bytes
          order.avsc | {"id": 1, "hash": "c0de"} | $.hash: "c0de" is not 2 bytes long, as Hash is; if it is hex, give --bytes hash=hex
          order.avsc | {"id": 1, "price": "BNI="} | $.price: "BNI=" is not a decimal such as 12.50; if it is Base64, give --bytes price=base64
          order.avsc | {"id": 1, "price": 1.234} | $.price: 1.234 does not fit in a decimal
          order.avsc | {"id": 1, "placed": "2024-05-01T12:00:00.0001Z"} | $.placed: 2024-05-01T12:00:00.000100Z would lose digits
          """)
  void dataThatDoesNotFitIsRefusedByItsPath(String schema, String json, String reason) {
    assertThatThrownBy(() -> bind(SCHEMAS.resolve(schema), null, json))
        .isInstanceOf(CannotHold.class)
        .hasMessageStartingWith(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.proto | syntax = "proto3";~message A {~  Missing m = 1;~} | a.proto:3:3: "Missing" is not defined
          a.proto | syntax = "proto3";~import "none.proto"; | --proto-path
          a.proto | syntax = "proto3"; message A {} message B {} | has several types; name one of A, B
          a.thrift | struct A {~  1: i32 a~  2 i32 b~} | a.thrift:3: syntax error
          a.thrift | struct A {~  1: Missing a~} | a.thrift:2: the type Missing is not defined
          a.thrift | ~include "none.thrift"~struct A {} | a.thrift:2: Could not find include
          a.thrift | enum E { A } | defines no type
          a.avsc | {"type": "record",~ "name": "A"~ "fields": []} | a.avsc:3:
          a.avsc | {"type": "record", "name": "A", "fields": [~{"name": "a", "type": "Missing"}]} | a.avsc:2:
          a.avsc | {"type": "record", "name": "A", "fields": [~{"name": "n", "type": "int", "default": "x"}]} | a.avsc:2:
          """)
  void aMistakeInASchemaIsToldWithItsPlace(String name, String text, String message)
      throws IOException {
    Path file = Files.writeString(dir.resolve(name), text.replace('~', '\n'));
    assertThatThrownBy(() -> bind(file, null, "{}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void theRootMayBeNamedWithOrWithoutItsPackage() throws IOException {
    for (String root : List.of("Line", "Order.Line", "shop.Order.Line", ".shop.Order.Line")) {
      assertThat(bind(SCHEMAS.resolve("shop/order.proto"), root, "{\"sku\": \"a\"}"))
          .isEqualTo("{\"sku\":\"a\"}");
    }
    assertThat(SchemaChoice.parse("a:b.proto", SchemaLanguage.PROTO).root()).isNull();
    assertThatThrownBy(() -> bind(SCHEMAS.resolve("order.avsc"), "Cart", "{}"))
        .hasMessageContaining("has no Cart; name one of org.example.shop.Order");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.proto | syntax = "proto3"; message A { repeated bytes id = 1; } | ["61626364"] | id=hex
          a.proto | syntax = "proto3"; message A { repeated bytes id = 1; } | ["0x61626364", ""] | id=hex
          a.proto | syntax = "proto3"; message A { bytes id = 1; } | "61626364-6162-6364-6162-636461626364" | id=hex
          a.proto | syntax = "proto3"; import "google/protobuf/wrappers.proto"; message A { google.protobuf.BytesValue id = 1; } | "61626364" | id=hex
          a.thrift | struct A { 1: map<string, binary> id } | {"k": "61626364"} | id=hex
          a.avsc | {"type": "record", "name": "A", "fields": [{"name": "id", "type": "bytes"}]} | "61626364" | id=hex
          a.avsc | {"type": "record", "name": "A", "fields": [{"name": "id", "type": ["null", "bytes"]}]} | "YWJjZA==" | id=base64
          """)
  void bytesThatFitTwoSpellingsAreRefusedUntilTheFlagSettlesThem(
      String name, String schema, String value, String choice) throws IOException {
    Path file = Files.writeString(dir.resolve(name), schema);
    String json = "{\"id\": " + value + "}";
    assertThatThrownBy(() -> bind(file, null, json))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("--bytes " + choice);
    assertThat(bind(file, null, json, choice)).contains("\"abcd");
  }

  @Test
  void base64ThatHasOnlyHexDigitsByChanceIsBase64() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("a.proto"), "syntax = \"proto3\"; message A { repeated bytes id = 1; }");
    assertThat(bind(file, null, "{\"id\": [\"AAEC\", \"AAEC\"]}"))
        .contains("\\u0000\\u0001\\u0002");
    assertThat(bind(file, null, "{\"id\": [\"AAAAAAAA\", \"YWJj\"]}")).endsWith("\"abc\"]}");
  }

  private Path avroRecord(String file, String name, String fieldType) throws IOException {
    return Files.writeString(
        dir.resolve(file),
        """
        {"type": "record", "name": "%s", "namespace": "x", "fields": [{"name": "f", "type": %s}]}
        """
            .formatted(name, fieldType));
  }

  @Test
  void avroTypesAreFoundInTheFilesBesideTheSchema() throws IOException {
    Path file = avroRecord("a.avsc", "A", "\"x.B\"");
    avroRecord("second.avsc", "B", "[\"null\", \"C\", \"A\"]");
    Files.writeString(dir.resolve("broken.avsc"), "{");
    String json = "{\"f\":{\"f\":null}}";
    assertThatThrownBy(() -> bind(file, null, json))
        .hasMessageContainingAll("x.C is not defined", "--avro-path");
    avroRecord("third.avsc", "C", "\"int\"");
    assertThat(bind(file, null, json)).isEqualTo(json);
    avroRecord("third-v2.avsc", "C", "\"long\"");
    assertThatThrownBy(() -> bind(file, null, json))
        .hasMessageContainingAll("both define x.C", "--avro-path");
  }

  @Test
  void aDefaultIsCheckedAgainstAnAvroTypeFromAnotherFile() throws IOException {
    Files.writeString(
        dir.resolve("kind.avsc"),
        "{\"type\": \"enum\", \"name\": \"x.Kind\", \"symbols\": [\"B\"]}");
    Path file = avroRecord("a.avsc", "A", "\"Kind\", \"default\": \"B\"");
    assertThat(bind(file, null, "{}")).isEqualTo("{\"f\":\"B\"}");
    avroRecord("a.avsc", "A", "\"Kind\", \"default\": 1");
    assertThatThrownBy(() -> bind(file, null, "{}"))
        .hasMessageContaining("a.avsc:1: Invalid default");
  }

  @Test
  void aNegativeZeroIsNotTheDefault() throws IOException {
    assertThat(bind(SCHEMAS.resolve("shop/order.proto"), null, "{\"weight\": \"-0.0\"}"))
        .isEqualTo("{\"weight\":-0.0}");
  }

  @Test
  void aListOfAvroTypesStandsForTheOneThatHoldsTheOthers() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("a.avsc"),
            """
            [{"type": "record", "name": "In", "fields": []},
             {"type": "record", "name": "Out", "fields": [{"name": "in", "type": "In", "default": {}}]}]
            """);
    assertThat(bind(file, null, "{}")).isEqualTo("{\"in\":{}}");
  }

  @Test
  void javaWritesAnAbsentPrimitiveOfThriftUnlessItIsOptional() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("a.thrift"),
            "struct A { 1: i32 a; 2: optional i32 b = 2; 3: bool c = true; 4: optional string d ="
                + " 'x'; 5: string e }");
    assertThat(bind(file, null, "{}")).isEqualTo("{\"a\":0,\"c\":true,\"d\":\"x\"}");
  }
}
