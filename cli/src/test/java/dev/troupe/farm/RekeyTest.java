package dev.troupe.farm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.troupe.cluster.FarmFolder;
import dev.troupe.cluster.Identity;
import dev.troupe.cluster.NodeSettings;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RekeyTest {
  @Test
  void aLostNodeFileIsShutOutAndClientsCarryOn(@TempDir Path folder) throws IOException {
    try (var farm = new TestFarm(folder.resolve("farm"))) {
      Path file = farm.home.root().resolve(FarmFolder.NODE);
      Identity lost = NodeSettings.read(file).identity();
      Running coordinator = farm.home.begin("farm", "serve", "farm.toml");
      Running node = farm.home.begin("farm", "join", "node.toml");
      farm.awaitNodes(1);

      farm.home.run("farm", "rekey", ".").exits(0);
      assertThat(node.finish().exits(2).err()).contains("revoked");
      coordinator.interrupt();
      coordinator.finish().exits(0);
      farm.begin("serve farm.toml");
      farm.begin("join node.toml");
      farm.awaitNodes(1);

      Identity fresh = NodeSettings.read(file).identity();
      greet(farm, fresh);
      // It trusts the new coordinator, so only the coordinator can be the one to refuse.
      var stale = new Identity(fresh.authority(), lost.certificate(), lost.key());
      assertThatIOException().isThrownBy(() -> greet(farm, stale));
      farm.client(folder.resolve("client"))
          .write("a.spec.luau", Sandbox.LEST + "it('passes', function() end)")
          .run("--farm-only")
          .exits(0);
    }
  }

  private static void greet(TestFarm farm, Identity member) throws IOException {
    var sockets = member.sslContext().getSocketFactory();
    try (var socket =
        (SSLSocket) sockets.createSocket(InetAddress.getLoopbackAddress(), farm.clusterPort)) {
      // A later version lets the handshake end before the server has judged the certificate.
      socket.setEnabledProtocols(new String[] {"TLSv1.2"});
      socket.startHandshake();
    }
  }
}
