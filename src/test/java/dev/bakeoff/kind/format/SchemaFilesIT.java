package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Schemas and data as other tools write them, and the folder of {@code --emit}. */
class SchemaFilesIT extends Cli {
  private static final String SIZES = "formats --sizes-only --summary - d.json ";

  @BeforeEach
  void privateCache() {
    environment.put("XDG_CACHE_HOME", state.toString());
  }

  private String hexOf(String file) throws Exception {
    return HexFormat.of().formatHex(Files.readAllBytes(dir.resolve(file)));
  }

  @Test
  void idsInHexAreNotReadAsBase64() throws Exception {
    Programs.require("protoc");
    write(
        "s.proto", "syntax = \"proto3\"; message Span { bytes trace_id = 1; bytes span_id = 2; }");
    write(
        "d.json",
        "{\"traceId\": \"5b1c00aa42f34d6e9a07c3d2e1f08899\", \"spanId\": \"7c3e11d09a5b2f44\"}");
    String command = SIZES + "--proto s.proto --codecs protobuf ";
    String flag = "--bytes traceId=hex,spanId=hex";
    bakeoff(command).expectRefusal(flag);
    assertThat(mean(bakeoff(command + flag).expect(0).first(), 0, "size")).isEqualTo(28);
  }

  @Test
  void aMessageWithExtensionsGetsGeneratedCode() throws Exception {
    Programs.require("protoc");
    write(
        "s.proto",
        """
        syntax = "proto2";
        message Stop { optional string id = 1; extensions 1000 to 1999; }
        extend Stop { optional int32 level = 1000; }
        """);
    write("d.json", "{\"id\": \"a\"}");
    JsonNode result =
        bakeoff(SIZES + "--proto s.proto --codecs protobuf-generated").expect(0).first();
    assertThat(mean(result, 0, "size")).isEqualTo(3);
  }

  @Test
  void avroWritesDecimalsInTheirOwnEncodingsWithTypesFromOtherFiles() throws Exception {
    write(
        "order.avsc",
        """
        {"type": "record", "name": "Order", "fields": [{"name": "cost", "type": "shop.Cost"},
          {"name": "rate", "type": {"type": "bytes", "logicalType": "big-decimal"}}]}
        """);
    write(
        "types/shop/cost.avsc",
        """
        {"type": "record", "name": "shop.Cost", "fields": [{"name": "price",
          "type": {"type": "bytes", "logicalType": "decimal", "precision": 8, "scale": 2}}]}
        """);
    write("d.json", "{\"cost\": {\"price\": \"BNI=\"}, \"rate\": \"12.34\"}");
    bakeoff(
            SIZES
                + "--avro order.avsc --avro-path types --bytes price=base64 --codecs"
                + " avro,avro-generated --emit out")
        .expect(0);
    // 1234 is 04d2. A big-decimal wraps those bytes with their length and the scale.
    assertThat(hexOf("out/avro.bin"))
        .isEqualTo("0404d2" + "08" + "0404d2" + "04")
        .isEqualTo(hexOf("out/avro-generated.bin"));
  }

  @Test
  void emitReplacesOnlyWhatAnEarlierRunLeftUnchanged() throws Exception {
    String command = SIZES + "--codecs jackson,protobuf --emit .";
    write("d.json", "{\"a\": 1}");
    write("schema.proto", "// mine");
    bakeoff(command).expectRefusal("--emit would overwrite schema.proto");
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("d.json", "schema.proto");
    assertThat(read("schema.proto")).isEqualTo("// mine");

    Files.delete(dir.resolve("schema.proto"));
    bakeoff(command).expect(0);
    write("d.json", "{\"b\": 2}");
    bakeoff(command).expect(0);
    assertThat(read("jackson.bin")).isEqualTo("{\"b\":2}");

    write("schema.avsc", read("schema.avsc") + " ");
    write("d.json", "{\"c\": 3}");
    bakeoff(command).expectRefusal("--emit would overwrite schema.avsc in");
    assertThat(read("jackson.bin")).isEqualTo("{\"b\":2}");
  }
}
