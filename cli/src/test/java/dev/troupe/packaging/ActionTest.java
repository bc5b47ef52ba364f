package dev.troupe.packaging;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GitHub Action's script, with a runner's variables, and the built zip served on loopback. */
class ActionTest {
  private final Sandbox box;
  private final HttpServer github;

  ActionTest(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
    Path zip = ReleaseTest.builtZip();
    String[] name = zip.getFileName().toString().split("[-.](?=[a-z])");
    Path site = box.outside().resolve("site");
    Path release =
        site.resolve("someone/troupe/releases/download/" + name[0].replace("troupe-", "v"));
    Files.copy(zip, Files.createDirectories(release).resolve(zip.getFileName()));
    github =
        SimpleFileServer.createFileServer(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
            site,
            SimpleFileServer.OutputLevel.NONE);
    github.start();
    box.setEnv("CI", "true")
        .setEnv("no_proxy", "127.0.0.1")
        .setEnv("GITHUB_SERVER_URL", "http://127.0.0.1:" + github.getAddress().getPort())
        .setEnv("GITHUB_ACTION_PATH", Sandbox.REPOSITORY.toString())
        .setEnv("GITHUB_WORKSPACE", box.root().toString())
        .setEnv("GITHUB_PATH", box.outside().resolve("path").toString())
        .setEnv(
            "RUNNER_TEMP", Files.createDirectory(box.outside().resolve("runner temp")).toString())
        .setEnv("RUNNER_OS", "Linux")
        .setEnv("RUNNER_ARCH", name[2].equals("aarch64") ? "ARM64" : "X64")
        .setEnv("ACTION_REPOSITORY", "someone/troupe")
        .setEnv("ACTION_VERSION", "")
        .setEnv("ACTION_RELEASES", "")
        .setEnv("ACTION_ARGS", "");
  }

  @AfterEach
  void stop() {
    github.stop(0);
  }

  private Outcome step() {
    return box.start(List.of("bash", Sandbox.REPOSITORY.resolve("scripts/action").toString()))
        .finish();
  }

  private Outcome step(String arguments) {
    box.setEnv("ACTION_ARGS", arguments);
    return step();
  }

  @Test
  void installsOnceAndAnnotatesARunOrItsMergedShards() throws IOException {
    box.write("a.spec.luau", LEST + "it('costs $(5) each', function() end)")
        .write("b.spec.luau", LEST + "\nit('fails', function() error('boom') end)");
    String annotation = "::error file=b.spec.luau,line=2,title=fails::";

    assertThat(step().exits(1).out()).contains(annotation);
    assertThat(Path.of(Files.readString(box.outside().resolve("path")).strip(), "troupe"))
        .isExecutable();

    github.stop(0);
    assertThat(step("-t \"costs $(5) each\"\n").exits(0).out()).contains("1 passed");
    for (int part = 1; part <= 2; part++) {
      String shard = "--shard %d/2 --coverage --reporter pretty --report blob=blobs/%1$d.json";
      assertThat(step(shard.formatted(part)).out()).doesNotContain("::error");
    }
    assertThat(step("merge blobs/*.json").exits(1).out()).contains(annotation, "1 passed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ACTION_VERSION    | latest  | must name one release
          ACTION_VERSION    | v9.9.9  | /v9.9.9/troupe-9.9.9-linux-
          ACTION_ARGS       | -t "a   | a quote that is never closed
          ACTION_REPOSITORY | ''      | set the input
          RUNNER_ARCH       | X86     | no release for Linux on X86
          """)
  void saysWhatIsWrong(String variable, String value, String message) {
    box.setEnv(variable, value);

    assertThat(step().exits(2).out()).startsWith("::error title=Troupe::").contains(message);
  }
}
