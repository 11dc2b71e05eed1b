package dev.bakeoff.kind.load.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ShopSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtoSourceTest {
  @TempDir Path dir;

  @BeforeEach
  void needsProtoc() {
    Programs.require("protoc");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(dir.resolve(name).getParent());
    return Files.writeString(dir.resolve(name), "syntax = \"proto3\";\n" + text);
  }

  private ProtoSource source(String protoc, Path... files) {
    return new ProtoSource(List.of(files), List.of(), protoc, dir);
  }

  @Test
  void itIsCompiledAgainOnlyAfterAChangeToAFileOrAnImport() throws IOException {
    Path common = write("api/v1/common.proto", "message M {}");
    Path file =
        write("api/v1/a.proto", "import 'v1/common.proto'; service A { rpc Go(M) returns (M); }");
    ProtoFiles first = source("protoc", file).read();
    assertThat(source("protoc", file).read()).isSameAs(first);
    assertThat(source("protoc", file).sources()).containsExactly(file, common);
    write("api/v1/common.proto", "message M {} message N {}");
    assertThat(source("protoc", file).read().messages()).containsKey("N");
  }

  @Test
  void filesMayShareANameOrImportEachOther() throws IOException {
    Path one =
        write("one/api.proto", "package one; message M {} service S { rpc Go(M) returns (M); }");
    Path two =
        write(
            "two/api.proto",
            "package two; import 'one/api.proto'; service S { rpc Go(one.M) returns (one.M); }");
    ProtoFiles both = source("protoc", one, two).read();
    assertThat(both.method("one.S/Go").reply().name()).isEqualTo("one.M");
    assertThat(both.method("two.S/Go").reply().name()).isEqualTo("one.M");
  }

  @Test
  void aDescriptorSetNeedsNoCompilerNoOrderAndNoWellKnownFiles() throws IOException {
    FileDescriptorSet.Builder set = FileDescriptorSet.newBuilder();
    ShopSchema.read().files().stream()
        .filter(file -> file.getPackage().equals("shop.v1"))
        .forEach(file -> set.addFile(0, file.toProto()));
    Path file = Files.write(dir.resolve("shop.protoset"), set.build().toByteArray());
    assertThat(source("absent", file).read().method("shop.v1.Items/Echo").givesStream()).isFalse();

    Files.write(file, set.removeFile(1).build().toByteArray());
    assertThatThrownBy(source("absent", file)::read)
        .hasMessageContaining("imports shop/v1/common.proto");
  }

  @Test
  void aMistakeNamesItsPlaceOrItsRemedy() throws IOException {
    Path file = write("a.proto", "import 'google/api/annotations.proto';");
    assertThatThrownBy(source("protoc", file)::read)
        .hasMessageStartingWith(file + ":2:1")
        .hasMessageContaining("--proto-path");
    assertThatThrownBy(source(dir.resolve("absent").toString(), file)::read)
        .hasMessageContaining("install protoc");
    assertThatThrownBy(source("protoc", write("a.txt", ""))::read)
        .hasMessageContaining("descriptor set");
  }
}
