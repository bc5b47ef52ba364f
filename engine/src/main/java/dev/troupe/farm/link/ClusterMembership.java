package dev.troupe.farm.link;

import akka.actor.ActorRef;
import akka.actor.BootstrapSetup;
import akka.actor.PoisonPill;
import akka.actor.setup.ActorSystemSetup;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.Behavior;
import akka.actor.typed.javadsl.ActorContext;
import akka.cluster.ClusterEvent.ClusterDomainEvent;
import akka.cluster.typed.Cluster;
import akka.cluster.typed.Subscribe;
import akka.remote.artery.tcp.SSLEngineProvider;
import akka.remote.artery.tcp.SSLEngineProviderSetup;
import com.typesafe.config.ConfigFactory;
import dev.troupe.cluster.Address;
import dev.troupe.cluster.ClusterMember;
import dev.troupe.cluster.Identity;
import dev.troupe.input.ToolError;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.slf4j.LoggerFactory;
import scala.Option;

/** The actor system of a farm's member, and its place in the cluster. */
public final class ClusterMembership {
  private static final int LEAVE_SECONDS = 3;
  private static final int STOP_SECONDS = 12;

  private ClusterMembership() {}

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

  public static <T> ActorSystem<T> start(
      Behavior<T> guardian, ClusterMember member, Identity identity) {
    var tls = new MutualTls(identity.sslContext());
    var setup =
        ActorSystemSetup.create(
            BootstrapSetup.create(
                member.akka().withFallback(ConfigFactory.defaultReference()).resolve()),
            SSLEngineProviderSetup.create(_ -> tls));
    try {
      return ActorSystem.create(guardian, ClusterMember.SYSTEM, setup);
    } catch (RuntimeException e) {
      throw cannotListen(member.bind(), e);
    }
  }

  /** Has an actor hear of every change in the cluster. */
  public static <T> void subscribe(ActorContext<T> context, Function<ClusterDomainEvent, T> wrap) {
    var listener = context.messageAdapter(ClusterDomainEvent.class, wrap::apply);
    Cluster.get(context.getSystem())
        .subscriptions()
        .tell(Subscribe.create(listener, ClusterDomainEvent.class));
  }

  /** A member's host and port. */
  public static String describe(akka.actor.Address member) {
    return member.hostPort().replaceFirst(".*@", "");
  }

  /**
   * Waits, but leaves nothing behind on {@code event}, as a stage that depended on it would for as
   * long as the service runs.
   */
  public static boolean happensWithin(Duration limit, Future<?> event) {
    try {
      var _ = event.get(limit.toNanos(), TimeUnit.NANOSECONDS);
      return true;
    } catch (TimeoutException _) {
      return false;
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Leaves the cluster, and returns once the member's port is free, or after a bounded wait. */
  public static void stop(ActorSystem<?> system) {
    system.terminate();
    var ended = system.getWhenTerminated().toCompletableFuture();
    for (int second = 1; second <= STOP_SECONDS; second++) {
      if (happensWithin(Duration.ofSeconds(1), ended)) {
        return;
      } else if (second >= LEAVE_SECONDS) {
        // Now and then a TLS stream stalls as it closes, and this actor would wait for it for ever.
        system
            .classicSystem()
            .actorSelection("/system/remoting-terminator")
            .tell(PoisonPill.getInstance(), ActorRef.noSender());
      }
    }
    LoggerFactory.getLogger(ClusterMembership.class).warn("Akka did not stop; going on without it");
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
