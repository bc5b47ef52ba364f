package dev.troupe.farm.link;

import akka.actor.BootstrapSetup;
import akka.actor.PoisonPill;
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
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Starts and stops the actor system of a farm's member. */
public final class Members {
  private static final int LEAVE_SECONDS = 3;
  private static final int STOP_SECONDS = 12;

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

  /** Leaves the cluster, and returns once the member's port is free, or after a bounded wait. */
  public static void stop(ActorSystem<?> system) {
    system.terminate();
    var ended = system.getWhenTerminated().thenApply(_ -> true).toCompletableFuture();
    for (int second = 1; second <= STOP_SECONDS; second++) {
      if (ended.copy().completeOnTimeout(false, 1, TimeUnit.SECONDS).join()) {
        return;
      } else if (second >= LEAVE_SECONDS) {
        // Now and then a TLS stream stalls as it closes, and this actor would wait for it for ever.
        system
            .classicSystem()
            .actorSelection("/system/remoting-terminator")
            .tell(PoisonPill.getInstance(), akka.actor.ActorRef.noSender());
      }
    }
    LoggerFactory.getLogger(Members.class).warn("Akka did not stop; going on without it");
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
