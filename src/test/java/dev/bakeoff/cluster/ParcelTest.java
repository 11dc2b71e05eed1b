package dev.bakeoff.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.Options;
import dev.bakeoff.process.Captured;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each parcel is unpacked as a pod unpacks it. */
class ParcelTest {
  @TempDir Path dir;
  @TempDir Path pod;
  private Path folder;

  @BeforeEach
  void makeTheStudysFolder() throws IOException {
    Programs.require("git");
    folder = Files.createDirectory(dir.resolve("my study"));
  }

  private static String shell(Path directory, String script, String input) throws IOException {
    return Captured.run(
            new ProcessBuilder("sh", "-ec", script).directory(directory.toFile()), input)
        .orElse(IOException::new);
  }

  private Parcel parcel(String script, String... listed) throws IOException {
    shell(folder, script, "");
    return new Parcel(
        Studies.read(folder, "contenders: {a: sh work.sh}\n", Options.NONE),
        Stream.of(listed).map(folder::resolve).toList(),
        List.of(folder.resolve("report.html")),
        new Masker());
  }

  private List<String> unpacked(Parcel parcel) throws IOException {
    return shell(pod, "base64 -d | tar -xzmf -; find . ! -type d | cut -c3-", parcel.packed())
        .lines()
        .toList();
  }

  @Test
  void theFolderGoesWithoutWhatIsHiddenOrIgnoredAndWithoutThisRunsExports() throws IOException {
    Parcel parcel =
        parcel(
            """
            git init -q ..; printf 'node_modules\\n*.log\\n' >../.gitignore; touch ../outside
            mkdir data node_modules; touch data/a.csv data/.b data/c.log node_modules/d report.html
            echo API_TOKEN=tz7k2q >.env; echo 'echo ran' >work.sh; chmod +x work.sh; git add work.sh
            """);
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "work.sh", "data/a.csv");
    assertThat(shell(pod, "./work.sh", "")).isEqualTo("ran\n");
    assertThat(parcel.description())
        .isEqualTo(
            "These travel with the Job: data/a.csv, s.yaml, work.sh. These stay here, unless"
                + " --pod-file names them: .env, data/.b, data/c.log, node_modules, report.html.");
  }

  @Test
  void aFolderGoesEvenIfNothingInItDoes() throws IOException {
    assertThat(unpacked(parcel("mkdir out logs; touch logs/.gitkeep"))).containsOnly("s.yaml");
    assertThat(pod.resolve("out")).isEmptyDirectory();
    assertThat(pod.resolve("logs")).isEmptyDirectory();
  }

  @Test
  void aRepositoryInsideTheFolderHasItsOwnRules() throws IOException {
    Parcel parcel =
        parcel("touch a.o; git init -q lib; cd lib; echo '*.o' >.gitignore; touch b.c b.o");
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "a.o", "lib/b.c");
  }

  @Test
  void aLinkGoesAsALinkAndOnlyIfItStaysInside() throws IOException {
    Parcel parcel =
        parcel(
            """
            mkdir v1; echo one >v1/a; echo private | tee .hidden >../outside; mkfifo pipe
            ln -s "$PWD/v1" latest; ln -s .. v1/up; ln -s .hidden shown
            ln -s ../outside out; ln -s .. parent; ln -s missing broken
            """);
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "v1/a", "v1/up", "latest", "shown");
    assertThat(pod.resolve("v1/up/latest/a").toRealPath()).startsWith(pod).hasContent("one");
    assertThat(Files.exists(pod.resolve("shown"))).isFalse();
  }

  @Test
  void whatIsListedGoesInPlaceOfTheFolderEvenIfHiddenIgnoredOrALink() throws IOException {
    Parcel parcel =
        parcel(
            """
            git init -q; echo build >.gitignore; mkdir -p build/bin; echo far >../outside
            touch build/bin/prog build/.cache .settings other; ln -s ../outside link
            """,
            "build",
            ".settings",
            "link");
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "build/bin/prog", ".settings", "link");
    assertThat(pod.resolve("link")).hasContent("far");
  }

  @Test
  void theFolderItselfMayBeListedBesideMore() throws IOException {
    Parcel parcel =
        parcel("touch work.sh .settings .other; ln -s work.sh link", ".", ".settings", "link");
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "work.sh", ".settings", "link");
    assertThat(parcel.description()).endsWith("names them: .other.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          head -c 300000 /dev/urandom >noise     => the largest is noise
          truncate -s 100G vast                  => the largest so far is vast
          echo export API_TOKEN=tz7k2q >login.sh => login.sh looks like a secret
          touch staging.env                      => staging.env looks like a secret
          echo '{"client_secret": "tz7k2q"}' >a.json => a.json seems to hold a password
          echo 'password: tz7k2q' >secrets.yaml  => secrets.yaml seems to hold a password
          echo 'secret_key = tz7k2q' >credentials => credentials seems to hold a password
          mkdir .git; echo broken >.git/HEAD     => git cannot tell what it ignores
          """)
  void aFolderThatCannotGoIsRefusedAndItsOtherFilesCanBeListed(String script, String cause)
      throws IOException {
    assertThatThrownBy(() -> parcel(script))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll(cause, "--pod-file");
    assertThat(unpacked(parcel("touch work.sh", "work.sh"))).containsOnly("s.yaml", "work.sh");
  }

  @Test
  void settingsThatSeemSecretGoIfTheyAreNamed() throws IOException {
    Parcel parcel = parcel("echo 'password: tz7k2q' >login.yaml", ".", "login.yaml");
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "login.yaml");
  }

  @Test
  void aListedPathMayReachTheFolderThroughALink() throws IOException {
    Parcel parcel = parcel("touch work.sh other; ln -s 'my study' ../alias", "../alias/work.sh");
    assertThat(unpacked(parcel)).containsOnly("s.yaml", "work.sh");
  }

  @Test
  void aListedPathMustBeInTheFolderAndBeNoSecret() {
    assertThatThrownBy(() -> parcel("touch ../outside", "../outside"))
        .hasMessageContaining("to something in " + folder);
    assertThatThrownBy(() -> parcel(":", "missing")).hasMessageContaining("missing must be a path");
    assertThatThrownBy(() -> parcel("touch .env", ".env")).hasMessageContaining("like a secret");
  }
}
