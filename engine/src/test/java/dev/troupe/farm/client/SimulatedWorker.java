package dev.troupe.farm.client;

import dev.troupe.model.block.Block;
import dev.troupe.model.block.Ending;
import dev.troupe.model.block.Event;
import dev.troupe.model.block.Progress;
import dev.troupe.pipeline.supervisor.Lease;
import dev.troupe.pipeline.supervisor.Offer;
import dev.troupe.pipeline.supervisor.Schedule;
import dev.troupe.pipeline.supervisor.Ticket;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A worker in virtual time. Each block takes its true length and reports three numbered events. */
final class SimulatedWorker {
  static final int EVENTS = 3;

  private static final long RENEWAL_MICROS = 2_000_000;

  /**
   * Where a worker works.
   *
   * @param latency of each message, in microseconds
   * @param copies how often a report arrives: 0 for one that is lost, 2 for one that is repeated
   * @param lengths the true length of each block
   * @param began hears of each block that the worker starts
   */
  record Site(
      Timeline time,
      Schedule schedule,
      long latency,
      IntSupplier copies,
      Function<Block, Long> lengths,
      BiConsumer<SimulatedWorker, Block> began) {}

  private final Site site;
  private final Offer offer;
  private long lease;
  private long frozenUntil;
  private boolean isDead;

  SimulatedWorker(Site site, Offer offer) {
    this.site = site;
    this.offer = offer;
    ready();
  }

  Offer offer() {
    return offer;
  }

  void kill() {
    isDead = true;
  }

  void freeze(long micros) {
    frozenUntil = site.time.now() + micros;
  }

  void granted(Lease granted) {
    later(
        site.latency,
        () -> {
          lease = granted.id();
          run(granted, 0);
        });
  }

  void revoked(Lease revoked) {
    later(
        site.latency,
        () -> {
          if (lease == revoked.id()) {
            ready();
          }
        });
  }

  private void run(Lease held, int index) {
    if (index == held.tickets().size()) {
      ready();
      return;
    }
    Ticket ticket = held.tickets().get(index);
    site.began.accept(this, ticket.block());
    report(held, List.of(stretch(ticket, 0, null)));
    work(
        held,
        site.lengths.apply(ticket.block()),
        () -> {
          report(held, List.of(stretch(ticket, 1, null), stretch(ticket, 2, Ending.FINISHED)));
          run(held, index + 1);
        });
  }

  private void work(Lease held, long micros, Runnable then) {
    later(
        Math.min(micros, RENEWAL_MICROS),
        () -> {
          if (lease == held.id() && micros <= RENEWAL_MICROS) {
            then.run();
          } else if (lease == held.id()) {
            report(held, List.of());
            work(held, micros - RENEWAL_MICROS, then);
          }
        });
  }

  private Progress stretch(Ticket ticket, int event, @Nullable Ending ending) {
    return new Progress(
        ticket.block().id(),
        ticket.attempt(),
        event,
        List.of(new Event.Printed(Integer.toString(event))),
        ending,
        site.lengths.apply(ticket.block()));
  }

  private void report(Lease held, List<Progress> progress) {
    for (int copies = site.copies.getAsInt(); copies > 0; copies--) {
      later(
          site.latency,
          () -> site.schedule.report(held.id(), progress, List.of(), site.time.nanos()));
    }
  }

  private void ready() {
    lease = 0;
    later(site.latency, () -> site.schedule.ready(offer, site.time.nanos()));
  }

  private void later(long micros, Runnable action) {
    site.time.after(
        micros,
        () -> {
          if (site.time.now() < frozenUntil) {
            later(frozenUntil - site.time.now(), action);
          } else if (!isDead) {
            action.run();
          }
        });
  }
}
