package dev.troupe.farm.coordinator;

import dev.troupe.farm.api.FarmStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The farm in Prometheus's terms. Thread-safe. */
final class Metrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  /** What the scrape under way reads, so that its figures agree with each other. */
  private @Nullable FarmStatus scraped;

  Metrics() {
    gauge("nodes", "Nodes that are taking work", farm -> farm.nodes().size());
    gauge(
        "slots",
        "Slots of those nodes",
        farm -> farm.nodes().stream().mapToInt(FarmStatus.Node::slots).sum());
    gauge(
        "slots.busy",
        "Slots that hold a lease",
        farm -> farm.nodes().stream().mapToInt(FarmStatus.Node::busy).sum());
    gauge("runs", "Open runs", farm -> farm.runs().size());
    gauge(
        "blocks.queued",
        "Blocks that wait for a slot",
        farm -> farm.runs().stream().mapToInt(FarmStatus.Run::queued).sum());
    gauge("store.bytes", "Room taken in the store", farm -> farm.store().bytes());
    FunctionCounter.builder(
            "troupe.farm.received.bytes", this, reading(farm -> farm.store().receivedBytes()))
        .description("File content that clients have sent")
        .register(registry);
  }

  void record(FarmStatus.Span span) {
    registry
        .timer("troupe.farm.blocks", "outcome", span.outcome())
        .record(Duration.ofMillis(span.ended() - span.began()));
  }

  void refused(int status) {
    registry.counter("troupe.farm.refusals", "status", Integer.toString(status)).increment();
  }

  synchronized String scrape(FarmStatus farm) {
    scraped = farm;
    return registry.scrape();
  }

  private void gauge(String name, String description, ToDoubleFunction<FarmStatus> value) {
    Gauge.builder("troupe.farm." + name, this, reading(value))
        .description(description)
        .register(registry);
  }

  private static ToDoubleFunction<Metrics> reading(ToDoubleFunction<FarmStatus> value) {
    return metrics -> metrics.scraped == null ? 0 : value.applyAsDouble(metrics.scraped);
  }
}
