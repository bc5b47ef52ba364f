package dev.troupe.farm.link;

import akka.actor.typed.ActorRef;
import dev.troupe.farm.api.Api;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The messages that Akka carries between members, serialized by Jackson. */
public sealed interface ClusterMessage {
  /** The name of the coordinator's actor that takes each {@link Hello}. */
  String RECEPTION = "reception";

  /** What a node offers. */
  record Card(String name, int slots, List<String> backends, List<String> labels) {
    public static final int MAX_SLOTS = 1024;

    public Card {
      backends = List.copyOf(backends);
      labels = List.copyOf(labels);
    }

    public Set<String> capabilities() {
      return Stream.concat(backends.stream(), labels.stream().map(Api::label))
          .collect(Collectors.toUnmodifiableSet());
    }
  }

  /** A node asks to work. {@code credential} is the hash of its token. */
  record Hello(Card card, String version, String credential, ActorRef<ToNode> node)
      implements ClusterMessage {
    @Override
    public String toString() {
      return "a hello from " + card.name;
    }
  }

  sealed interface ToNode extends ClusterMessage {}

  /** From now on, both sides speak over a {@link ReliableChannel}. */
  record Welcome(String name, ActorRef<Piece> desk) implements ToNode {}

  /** The coordinator will hear no more from this node, until it joins again. */
  record Goodbye(String reason) implements ToNode {}

  /** Part of a {@link NodeMessage}, small enough for one of Artery's frames. */
  @SuppressWarnings("ArrayRecordComponent") // Jackson sends only an array as plain bytes.
  record Piece(long sequence, byte[] bytes, boolean last) implements ToNode {}
}
