package dev.troupe.farm;

import static dev.troupe.testing.Sandbox.LEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.cluster.FarmSettings;
import dev.troupe.cluster.Sha256;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedTestFarm.class)
class StatusPageTest {
  @Test
  void chromiumDrawsNodesRunsAndBlocksWithNamesAsText(TestFarm farm, @TempDir Path folder) {
    Sandbox project = farm.client(folder);
    var specs = new GatedTestSpecs(project, 3);
    Running gated = project.begin("--farm-only", "--reporter", "json");
    specs.awaitAttempts(gated, 2);
    var other = new Sandbox(folder.resolve("other"));
    String holder = farm.giveOwnToken(other);
    other
        .write("a&amp;b.spec.luau", LEST + "it('fails', function() error('<b>no') end)")
        .run("--farm-only")
        .exits(1);

    String failed = farm.awaitFinished(holder, 1).id();
    Path screenshot = Sandbox.REPOSITORY.resolve("target/farm-status.png");
    String page =
        project.browse(
            "--ignore-certificate-errors-spki-list=" + keyHash(farm),
            "--virtual-time-budget=500",
            "--window-size=1200,900",
            "--screenshot=" + screenshot,
            farm.url.replace("://", "://me:" + farm.addToken("browser", "viewer") + "@")
                + "/#"
                + failed);
    specs.open();
    specs.check(gated.finish());

    assertThat(page)
        .contains(
            "Live, version",
            "<td>trusting</td>",
            "<td>native, lune</td>",
            ">my projé</a>",
            "<dd>2 of 4</dd>")
        .contains(
            "data-verdict=\"running\"",
            "data-verdict=\"failed\"",
            "<strong>fails</strong>",
            "&lt;b&gt;no",
            "Slowest specs",
            "class=\"block failed\" title=\"a&amp;amp;b.spec.luau: failed");
  }

  /** Has the browser trust this farm's key, and no other. */
  private static String keyHash(TestFarm farm) {
    byte[] key =
        FarmSettings.read(farm.home.root()).identity().certificate().getPublicKey().getEncoded();
    return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Sha256.hex(key)));
  }
}
