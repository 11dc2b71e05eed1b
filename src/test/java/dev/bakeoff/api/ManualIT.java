package dev.bakeoff.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The code in docs/java-api.md, run as its reader would, but for shorter warm-ups. */
class ManualIT extends Cli {
  private static final String SHORT_WARM_UP = ".option(\"warmup-time\", \"200ms\")";

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(ROOT.resolve("docs/java-api.md")))
        .results()
        .map(match -> match.group(1).replace(".rounds(", SHORT_WARM_UP + ".rounds("))
        .toList();
  }

  @Test
  void theJshellSessionFindsTheSlowerSnippet() throws Exception {
    List<String> session = blocks("console").get(0).lines().toList();
    write(
        "typed",
        session.stream()
            .filter(line -> line.startsWith("jshell> "))
            .map(line -> line.substring(8) + "\n")
            .collect(joining()));
    Result result =
        shell("cd " + ROOT + " && " + session.get(0).substring(2) + " <" + dir + "/typed")
            .expect(0);
    assertThat(result.out()).contains("==> WORSE").doesNotContain("Exception", "Error");
  }

  @Test
  void anotherProjectTestsWithTheInstalledArtifact() throws Exception {
    // A repository of links has all that the user's has, and keeps this install out of it.
    // It gets the four files that this build would install, since a second build takes a minute.
    String maven = "mvn -B -ntp -q -Dmaven.repo.local=" + dir + "/repository ";
    shell(
            "cp -rs "
                + System.getProperty("localRepository")
                + "/. repository && rm -rf repository/dev/bakeoff"
                + " && find repository -type l ! -name '*.jar' ! -name '*.pom' -delete"
                + " && cp "
                + ROOT
                + "/target/{.flattened-pom.xml,lib/bakeoff.jar,*-sources.jar,*-javadoc.jar} . && "
                + maven
                + "org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file"
                + " -Dfile=bakeoff.jar -DpomFile=.flattened-pom.xml"
                + " -Dsources=$(echo *-sources.jar) -Djavadoc=$(echo *-javadoc.jar)")
        .expect(0);
    assertThat(
            shell(
                    "cd repository/dev/bakeoff/bakeoff/*/; jar tf *-sources.jar; jar tf"
                        + " *-javadoc.jar")
                .out())
        .contains("dev/bakeoff/api/Study.java", "dev/bakeoff/api/Study.html");
    write(
        "pom.xml",
        Files.readString(ROOT.resolve("src/test/resources/api/pom.xml"))
            .replace("<!-- Bakeoff -->", blocks("xml").get(0)));
    write("src/test/java/example/JoinTest.java", blocks("java").get(0));
    shell(maven + "test").expect(0);
    assertThat(read("target/surefire-reports/example.JoinTest.txt"))
        .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
  }
}
