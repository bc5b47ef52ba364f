package dev.troupe.frontend.runner;

import akka.actor.BootstrapSetup;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;

/** Starts the local actor system, as quickly as Akka allows. */
final class LocalActorSystem {
  private LocalActorSystem() {}

  static <T> ActorSystem<T> start(Behavior<T> guardian) {
    // Akka parses every reference.conf that its class loader offers. Those of the cluster and HTTP
    // would double the time to start, and a local run needs neither. It would also read every
    // manifest, to compare versions that the build has fixed.
    var loader =
        new ClassLoader(LocalActorSystem.class.getClassLoader()) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            List<URL> all =
                name.endsWith("MANIFEST.MF")
                    ? new ArrayList<>()
                    : Collections.list(super.getResources(name));
            all.removeIf(
                url -> name.equals("reference.conf") && !url.getPath().contains("akka-actor"));
            return Collections.enumeration(all);
          }
        };
    Config config =
        ConfigFactory.parseResources(loader, "troupe/local.conf")
            .withFallback(ConfigFactory.defaultReference(loader));
    return ActorSystem.create(
        guardian,
        "troupe",
        BootstrapSetup.create(Optional.of(loader), Optional.of(config), Optional.empty()));
  }
}
