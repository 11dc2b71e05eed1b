package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.Proc;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Links;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the archive holds, and what works in its folder with no installation. */
class ArchiveIT extends Browser {
  @BeforeEach
  void unpack() throws Exception {
    shell("tar xzf " + archive() + " --strip-components 1").expect(0);
    environment.put("XDG_CACHE_HOME", state.toString());
  }

  @Test
  void everyLinkLeadsToWhatIsShipped() throws Exception {
    assertThat(Links.brokenIn(dir)).isEmpty();
  }

  @Test
  void theReadmesCommandsRun() throws Exception {
    Programs.require(Programs.PYTHON);
    List<String> commands =
        lines("README.md").stream().filter(line -> line.startsWith("./bakeoff")).toList();
    assertThat(commands).hasSizeGreaterThan(2);
    for (String command : commands) {
      shell(command).expect(0);
    }
  }

  @Test
  void itHasTheJarsThatBakeoffLoadsAndNoOther() throws Exception {
    try (JarFile jar = new JarFile(dir + "/lib/bakeoff.jar")) {
      assertThat(libraries())
          .containsExactlyInAnyOrder(
              jar.getManifest().getMainAttributes().getValue("Class-Path").split(" "));
    }
  }

  @Test
  void nativeLibrariesAreThereForLinuxAndMacOnBothProcessorsAndNoOther() throws Exception {
    List<String> others = entries(".*\\.(so|a|dll|dylib|jnilib)");
    for (String library : List.of("brotli", "zstd", "lz4", "snappy", "sqlite", "jnidispatch")) {
      for (String system : List.of("linux", "(darwin|osx|mac)")) {
        for (String processor : List.of("(x86.64|amd64)", "aarch64")) {
          String path =
              "(?i).*" + system + "(-musl)?." + processor + "(-musl)?/lib" + library + ".*";
          assertThat(others)
              .as(path)
              .anyMatch(each -> each.matches(path) && !each.matches("(?i).*musl.*"));
          others.removeIf(each -> each.matches(path));
        }
      }
    }
    assertThat(others)
        .containsExactlyInAnyOrder(
            "linux-x64/libasyncProfiler.so",
            "linux-arm64/libasyncProfiler.so",
            "macos/libasyncProfiler.so",
            "META-INF/native/libnetty_transport_native_epoll_x86_64.so",
            "META-INF/native/libnetty_transport_native_epoll_aarch_64.so");
  }

  @Test
  void epollAndTheNativeSamplerWork() throws Exception {
    try (ScriptedServer server = new ScriptedServer(call -> call.reply(ScriptedServer.OK))) {
      shell("./bakeoff load -r 1 -n 3 --warmup-time 0 --out load.jsonl " + server.url()).expect(0);
    }
    assertThat(read("load.jsonl")).contains(" on epoll");
    shell("./bakeoff -r 3 --explain-time 1s --export-stacks stacks 'seq 2000000' 'seq 6000000'")
        .expect(0);
    assertThat(shell("cat stacks/*").expect(0).out()).containsPattern("seq.* \\d+\n");
  }

  @Test
  void aPageDrawsItsChartsWithTheOneScriptOfEchartsAndKeepsItsNotices() throws Exception {
    assertThat(entries(".*/echarts/.*\\.(js|ts|map)"))
        .singleElement()
        .asString()
        .endsWith(".min.js");
    shell("./bakeoff -r 3 true 'true x' --export-html r.html").expect(0);
    assertThat(read("r.html"))
        .contains("Licensed to the Apache Software Foundation", "Copyright (c) 2013, Baidu Inc.");
    assertThat(probe("r.html", 900, "return all('.chart svg').length").asInt()).isPositive();
  }

  @Test
  void eachLibraryHasItsLicenceAndItsNotices() throws Exception {
    String index = read("licenses/README.txt");
    assertThat(index.lines().filter(line -> line.endsWith(".jar")))
        .containsExactlyInAnyOrderElementsOf(libraries());
    assertThat(index).containsPattern("\njfreechart-.*\\.jar\n +LGPL-2.1");
    // The EPL and the GPL are in the one jar that is under them.
    Pattern.compile("\\b(Apache|BSD|LGPL|MPL)-\\d[.\\w-]*\\w|\\bMIT\\b")
        .matcher(index)
        .results()
        .forEach(
            name -> assertThat(dir.resolve("licenses/" + name.group() + ".txt")).isNotEmptyFile());
    assertThat(shell("cd licenses && find echarts-* avro-1* -name NOTICE | xargs cat").out())
        .contains("Apache ECharts", "Apache Avro");
    assertThat(Proc.list(dir + "/licenses"))
        .anyMatch(name -> name.matches("jfreechart.*sources.jar"));
  }

  @Test
  void aLibraryWithNoLicenceFailsTheBuild() throws Exception {
    write("list", "REPOSITORY/org/slf4j-like/new/1/new-1.jar");
    Result build =
        shell(
            "cd %s && %s/bin/java packaging/Libraries.java %s/list lib %3$s/release"
                .formatted(ROOT, System.getProperty("java.home"), dir));
    assertThat(build.expect(1).err()).containsPattern("gives no licence for .*new-1.jar");
  }

  @Test
  void itInstallsItself() throws Exception {
    assertThat(shell("./install.sh .").expect(2).err()).contains("inside itself");
    write("home/lib/bakeoff/pom.xml", "a clone");
    assertThat(shell("CDPATH=. ./install.sh home").expect(2).err()).contains("would be replaced");
    assertThat(read("home/lib/bakeoff/pom.xml")).isEqualTo("a clone");
    shell("./install.sh '" + state + "/my apps' && rm -r bin lib").expect(0);
    shell("'" + state + "/my apps/bin/bakeoff' --version").expect(0);
  }

  private List<String> libraries() {
    return Proc.list(dir + "/lib").stream()
        .filter(name -> name.endsWith(".jar") && !name.equals("bakeoff.jar"))
        .toList();
  }

  private List<String> entries(String pattern) throws IOException {
    List<String> entries = new ArrayList<>();
    for (String name : libraries()) {
      try (ZipFile jar = new ZipFile(dir + "/lib/" + name)) {
        jar.stream()
            .map(each -> each.getName())
            .filter(each -> each.matches(pattern))
            .forEach(entries::add);
      }
    }
    return entries;
  }
}
