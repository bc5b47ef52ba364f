package dev.troupe.farm.link;

import akka.actor.BootstrapSetup;
import akka.actor.setup.ActorSystemSetup;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.remote.artery.tcp.SSLEngineProvider;
import akka.remote.artery.tcp.SSLEngineProviderSetup;
import com.typesafe.config.ConfigFactory;
import dev.troupe.cluster.Address;
import dev.troupe.cluster.Identity;
import dev.troupe.cluster.Member;
import dev.troupe.input.ToolError;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import scala.Option;

/** Starts and stops the actor system of a farm's member. */
public final class Members {
  private Members() {}

  /** Any holder of a certificate from the farm's authority is a member, at whatever address. */
  private record MutualTls(SSLContext context) implements SSLEngineProvider {
    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
      SSLEngine engine = context.createSSLEngine();
      engine.setUseClientMode(false);
      engine.setNeedClientAuth(true);
      return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
      SSLEngine engine = context.createSSLEngine(host, port);
      engine.setUseClientMode(true);
      return engine;
    }

    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
      return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
      return Option.empty();
    }
  }

  public static <T> ActorSystem<T> start(Behavior<T> guardian, Member member, Identity identity) {
    var tls = new MutualTls(identity.sslContext());
    var setup =
        ActorSystemSetup.create(
            BootstrapSetup.create(
                member.akka().withFallback(ConfigFactory.defaultReference()).resolve()),
            SSLEngineProviderSetup.create(_ -> tls));
    try {
      return ActorSystem.create(guardian, Member.SYSTEM, setup);
    } catch (RuntimeException e) {
      throw cannotListen(member.bind(), e);
    }
  }

  /** Leaves the cluster, and returns once the member's port is free. */
  public static void stop(ActorSystem<?> system) {
    system.terminate();
    system.getWhenTerminated().toCompletableFuture().join();
  }

  public static ToolError cannotListen(Address bind, RuntimeException failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return new ToolError(
        "cannot listen on "
            + bind
            + ": "
            + cause.getMessage()
            + "; stop what uses that port, or bind another address",
        failure);
  }
}
