package dev.troupe.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.input.TextFile;
import dev.troupe.input.ToolError;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FarmFolderTest {
  private static final FarmUrl URL = FarmUrl.parse("https://farm.example.com:7420/");

  @TempDir Path folder;

  @BeforeEach
  void create() {
    var _ = FarmFolder.create(folder, URL, null);
  }

  @Test
  void theFilesDescribeOneFarm() {
    var farm = FarmSettings.read(folder);
    var node = NodeSettings.read(folder.resolve(FarmFolder.NODE));
    assertThat(farm.bind()).isEqualTo(new Address("0.0.0.0", 7420));
    assertThat(node.coordinator())
        .isEqualTo(farm.member().advertised())
        .isEqualTo(new Address("farm.example.com", 7421));
    assertThat(farm.tokens().holderOf(node.token().text()).orElseThrow().role())
        .isEqualTo(Role.NODE);
    assertThat(farm.tokens().holderOf(token().text()).orElseThrow().role()).isEqualTo(Role.CLIENT);
    assertThat(node + " " + farm + farm.member().akka())
        .doesNotContain(node.token().secret())
        .doesNotContainIgnoringCase("private");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerCanReadThem() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .isEqualTo("rw-------");
      }
    }
  }

  @Test
  void aSecondInitLeavesTheFirstAlone() {
    FarmToken before = token();
    assertThatThrownBy(() -> FarmFolder.create(folder, URL, null))
        .hasMessageContaining("would lock out");
    assertThat(token()).isEqualTo(before);
  }

  @Test
  void bindAndAdvertisedAddressesReachAkka() {
    edit("# bind = \"0.0.0.0:7421\"", "bind = \"10.0.0.2:9000\"");
    var artery = FarmSettings.read(folder).member().akka().getConfig("akka.remote.artery");
    assertThat(
            Stream.of(
                    "canonical.hostname",
                    "canonical.port",
                    "bind.hostname",
                    "bind.port",
                    "transport")
                .map(artery::getString))
        .containsExactly("farm.example.com", "7421", "10.0.0.2", "9000", "tls-tcp");
  }

  @Test
  void filesSavedOnWindowsReadTheSame() {
    var clean = FarmSettings.read(folder);
    FarmToken token = token();
    for (String name : List.of(FarmFolder.FARM, FarmFolder.TOKENS)) {
      TextFile.replace(
          folder.resolve(name),
          "\uFEFF" + TextFile.read(folder.resolve(name)).replace("\n", "\r\n"));
    }
    assertThat(FarmSettings.read(folder)).isEqualTo(clean);
    assertThat(clean.tokens().holderOf(token.text())).isPresent();
    assertThat(FarmToken.from(Map.of(FarmToken.VARIABLE, "\uFEFF" + token.text() + "\r\n")))
        .isEqualTo(token);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "# runs = 64|rnus = 3|limits.rnus is not a known key",
        "# runs = 64|runs = 0|limits.runs must be from 1",
        "https://farm|http://farm|URL is https://HOST:PORT",
        "advertise = |advertize = |cluster.advertise is missing; is \"advertize\"",
        ".com:7421\"|.com\"|cluster.advertise needs a port",
        "PRIVATE KEY-----|PRIVATE KEY-----AAAA|not a whole private key"
      })
  void aMistakeIsNamedWithItsFile(String from, String to, String complaint) {
    edit(from, to);
    assertThatThrownBy(() -> FarmSettings.read(folder))
        .isInstanceOf(ToolError.class)
        .hasMessageContainingAll("farm.toml:", complaint);
  }

  @Test
  void aNodeNeedsTheCoordinatorsPort() {
    Path file = folder.resolve(FarmFolder.NODE);
    TextFile.replace(file, TextFile.read(file).replace(":7421", ""));
    assertThatThrownBy(() -> NodeSettings.read(file))
        .hasMessageContaining("coordinator needs a port");
  }

  @Test
  void eachCommandNoticesTheOthersFile() {
    assertThatThrownBy(() -> FarmSettings.read(folder.resolve(FarmFolder.NODE)))
        .hasMessageContaining("this needs farm.toml");
    assertThatThrownBy(() -> NodeSettings.read(folder.resolve(FarmFolder.FARM)))
        .hasMessageContaining("this needs node.toml");
  }

  @Test
  void revokingHoldsAtOnceForAnotherReader() {
    var farm = FarmSettings.read(folder);
    Tokens serving = farm.tokens();
    FarmToken ci = farm.tokens().issue("ci", Role.CLIENT, URL, farm.identity());
    assertThat(serving.holderOf(ci.text())).isPresent();
    farm.tokens().revoke("ci");
    assertThat(serving.holderOf(ci.text())).isEmpty();
    assertThat(serving.holderOf(token().text())).isPresent();
    assertThat(TextFile.read(folder.resolve(FarmFolder.TOKENS))).doesNotContain(token().secret());
  }

  @Test
  void rekeyingKeepsTheOperatorsSettingsHoweverOftenItIsDone() {
    edit("# runs = 64", "runs = 3 # a note");
    Identity api = FarmSettings.read(folder).identity();
    for (int time = 0; time < 2; time++) {
      var before = FarmSettings.read(folder);
      var node = NodeSettings.read(FarmFolder.rekey(before));
      var after = FarmSettings.read(folder);
      assertThat(node.identity().authority())
          .isEqualTo(after.clusterIdentity().authority())
          .isNotEqualTo(before.clusterIdentity().authority());
      assertThat(after.identity()).isEqualTo(api);
      assertThat(TextFile.read(after.file())).contains("runs = 3 # a note");
      edit("\n", "\r\n");
    }
  }

  @Test
  void aDamagedTokenIsNotQuoted() {
    String cut = token().text().substring(0, token().text().length() - 1);
    assertThatThrownBy(() -> FarmToken.from(Map.of(FarmToken.VARIABLE, cut)))
        .hasMessageContaining("copy all of it")
        .hasMessageNotContaining(cut.substring(cut.length() - 20));
  }

  @Test
  void aTokenTrustsOnlyItsOwnFarmsCoordinator() throws CertificateException {
    Identity coordinator = FarmSettings.read(folder).identity();
    Identity node = NodeSettings.read(folder.resolve(FarmFolder.NODE)).identity();
    Identity stranger = Authority.create("farm.example.com").coordinator();
    var trust = new PinnedTrust(token().pin());

    trust.checkServerTrusted(
        new X509Certificate[] {coordinator.certificate(), coordinator.authority()}, "EC");
    for (var chain :
        List.of(
            new X509Certificate[] {node.certificate(), node.authority()},
            new X509Certificate[] {stranger.certificate(), stranger.authority()},
            new X509Certificate[] {stranger.certificate(), coordinator.authority()})) {
      assertThatThrownBy(() -> trust.checkServerTrusted(chain, "EC"))
          .isInstanceOf(CertificateException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "farm:7420",
        "http://farm:7420",
        "https://",
        "https://me:secret@farm",
        "https://farm/path",
        "https://farm:0",
        "https://farm:99999",
        "https://a b"
      })
  void aUrlOfAnotherShapeIsRefused(String text) {
    assertThatThrownBy(() -> FarmUrl.parse(text))
        .isInstanceOf(ToolError.class)
        .hasMessageNotContaining("secret");
  }

  private FarmToken token() {
    return FarmToken.from(
        Map.of(FarmToken.VARIABLE, TextFile.read(folder.resolve(FarmFolder.TOKEN))));
  }

  private void edit(String from, String to) {
    Path file = folder.resolve(FarmFolder.FARM);
    TextFile.replace(file, TextFile.read(file).replace(from, to));
  }
}
